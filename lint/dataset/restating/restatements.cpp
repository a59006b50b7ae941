#include "dataset/restating/restatements.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <unordered_map>

#include "dataset/restating/anchors.h"
#include "system/parallel.h"
#include "text/hash.h"
#include "text/strings.h"
#include "values/slip.h"

// Restatements are found by their numbers and labels, so headers and layout may differ.
//
// 1. Each row of a table that could restate others looks its numbers up in the index. A rawer record that has many of
//    its digits, or a few and its labels, is the row's anchor.
// 2. The anchors show which columns belong together, and which labels, or else that the rows keep their order.
// 3. A row with no anchor gets the one record that those labels, or its place, lead to.
// 4. In a column in which three cells agree, a cell that does not has drifted.
// 5. A column that is left over goes through the same alone, since in a pivoted table each has its own originals.
namespace benchlint {
namespace restating {
namespace {

constexpr std::size_t fewest_agreeing = 3;
constexpr std::size_t most_searched = 5000;

using Layouts = std::unordered_map<std::uint64_t, std::vector<const Sheet*>>;

bool agree(const Number& one, const Number& other) {
  return one.is_readable() && other.is_readable() && likeness(one.interval(), other.interval()) != Likeness::different;
}

// Some columns of one sheet, set against the records that they restate.
class Alignment {
 public:
  Alignment(const Sheet& sheet, std::span<const Column* const> columns, const Candidates& candidates,
            const Dataset& dataset)
      : sheet_(sheet),
        columns_(columns),
        dataset_(dataset),
        origins_(dataset.origins),
        anchors_(choose_anchors(sheet, columns, candidates, origins_)) {
    for (std::uint32_t row = 0; row < anchors_.size(); ++row) {
      if (!anchors_[row].other) continue;
      anchored_.push_back(row);
      ++anchors_in_[anchors_[row].other.sheet];
    }
  }

  // The tables whose rows are other runs of the same things, as on a second device: the scores agree, and the times do
  // not. Tables with too few anchors to tell are judged together.
  std::set<const Sheet*> other_runs() const {
    const Origin& own = origins_[sheet_];
    const auto group_of = [&](const Sheet* other) { return anchors_in_.at(other) < fewest_agreeing ? nullptr : other; };
    std::set<const Sheet*> found;
    for (const Column* column : sheet_.measurements) {
      std::map<const Sheet*, std::pair<std::size_t, std::size_t>> tallies;  // the rows that differ, and all
      for (const std::uint32_t row : anchored_) {
        const Record other = anchors_[row].other;
        const Origin& origin = origins_[*other.sheet];
        const Number* theirs = other.number(column->field->id);
        const bool is_like_it = origin.is_page == own.is_page && (!own.is_page || origin.marks_hash == own.marks_hash);
        const bool differs = is_like_it && theirs != nullptr && theirs->is_readable() &&
                             column->number(row).is_readable() && !agree(column->number(row), *theirs);
        auto& [differing, all] = tallies[group_of(other.sheet)];
        differing += differs ? 1 : 0;
        ++all;
      }
      for (const auto& [other, count] : anchors_in_) {
        const auto [differing, all] = tallies.at(group_of(other));
        if (differing >= fewest_agreeing && 10 * differing >= 9 * all) found.insert(other);
      }
    }
    return found;
  }

  // Column by column.
  std::vector<Restated> cells(const Layouts& layouts) {
    std::vector<Restated> cells;
    if (anchored_.empty()) return cells;
    if (anchored_.size() >= fewest_confirming() && anchored_.size() < sheet_.size()) place_other_rows(layouts);
    for (const Column* column : columns_) add_column(*column, cells);
    if (columns_.size() < sheet_.measurements.size()) return cells;
    for (const Column* column : sheet_.configuration) {
      if (is_like_a_measurement(*column)) add_column(*column, cells);
    }
    return cells;
  }

 private:
  // The cells of a column that must agree before one that does not counts. Two will do where each of their rows has two
  // numbers of a raw file.
  std::size_t fewest_confirming() const {
    const auto is_firm = [&](std::uint32_t row) {
      return anchors_[row].cells.size() > 1 && anchors_[row].digits >= 4 && anchors_[row].labels > 0 &&
             !origins_[*anchors_[row].other.sheet].is_page;
    };
    return anchored_.size() == 2 && std::ranges::all_of(anchored_, is_firm) ? 2 : fewest_agreeing;
  }

  // A label such as a file's size: it has decimals, and differs from row to row.
  bool is_like_a_measurement(const Column& column) const {
    if (column.known || column.implied || column.dictionary.size() <= fewest_agreeing) return false;
    const auto has_decimals = [&](std::uint32_t row) { return number_of(sheet_[row], column).last_place < 0; };
    return 2 * static_cast<std::size_t>(std::ranges::count_if(anchored_, has_decimals)) > anchored_.size();
  }

  // The fields whose labels the anchored rows share with their originals.
  std::vector<FieldId> shared_fields() const {
    std::vector<FieldId> shared;
    for (const Column* column : sheet_.configuration) {
      const std::vector<FieldId> one{column->field->id};
      const auto is_equal = [&](std::uint32_t row) {
        return labels_of(sheet_[row], one) == labels_of(anchors_[row].other, one);
      };
      if (10 * static_cast<std::size_t>(std::ranges::count_if(anchored_, is_equal)) >= 9 * anchored_.size())
        shared.push_back(one.front());
    }
    return shared;
  }

  // The fields in which all originals have one label that others of their table lack, as in an excerpt for one machine.
  std::vector<FieldId> fixed_fields() const {
    const Record model = anchors_[anchored_.front()].other;
    std::vector<FieldId> fixed;
    for (const Column* column : model.sheet->configuration) {
      const std::vector<FieldId> one{column->field->id};
      const auto is_equal = [&](std::uint32_t row) {
        return labels_of(anchors_[row].other, one) == labels_of(model, one);
      };
      if (sheet_.find(one.front()) == nullptr && column->dictionary.size() > 2 &&
          std::ranges::all_of(anchored_, is_equal))
        fixed.push_back(one.front());
    }
    return fixed;
  }

  static std::uint64_t labels_of(Record record, const std::vector<FieldId>& fields) {
    std::uint64_t key = 0;
    for (const FieldId field : fields) {
      const Column* column = record.sheet->find(field);
      key =
          mix(key, column != nullptr && column->storage == Column::Storage::labels ? column->label(record.row).key : 0);
    }
    return key;
  }

  // Where each run has a file of its own, the file of a row that has drifted is not among the anchors'.
  std::vector<const Sheet*> sheets_to_search(const Layouts& layouts) const {
    std::vector<const Sheet*> sheets;
    sheets.reserve(anchored_.size());
    for (const std::uint32_t row : anchored_) sheets.push_back(anchors_[row].other.sheet);
    std::ranges::sort(sheets, {}, &Sheet::first);
    sheets.erase(std::unique(sheets.begin(), sheets.end()), sheets.end());
    const std::vector<const Sheet*>& alike = layouts.at(origins_[*sheets.front()].layout);
    if (2 * sheets.size() > anchored_.size() && alike.size() <= most_searched) sheets = alike;
    std::erase_if(sheets, [&](const Sheet* other) {
      return origins_.kinship(sheet_, *other) == Kinship::peers || !origins_.is_rawer(*other, sheet_);
    });
    std::size_t rows = 0;
    for (const Sheet* other : sheets) rows += other->size();
    if (rows > most_searched + 4 * sheet_.size()) sheets.clear();
    return sheets;
  }

  // The record between those that the rows above and below restate, as in an excerpt.
  Record between_anchors(std::uint32_t row) const {
    if (row == 0 || row + 1 == sheet_.size()) return {};
    const Record above = anchors_[row - 1].other;
    const Record below = anchors_[row + 1].other;
    return above && above.sheet == below.sheet && above.row + 2 == below.row ? (*above.sheet)[above.row + 1] : Record();
  }

  void place_other_rows(const Layouts& layouts) {
    const std::vector<FieldId> fields = shared_fields();
    std::set<FieldId> restated;
    for (const std::uint32_t row : anchored_) {
      for (const auto& [own, other] : anchors_[row].cells) restated.insert(other->field->id);
    }
    const Record model = anchors_[anchored_.front()].other;
    const std::vector<FieldId> fixed = fixed_fields();
    // The prefill row of a set-up is not what its decode rate restates.
    const auto could_be_restated = [&](Record record) {
      const auto has_number = [&](FieldId field) {
        const Number* number = record.number(field);
        return number != nullptr && number->is_readable();
      };
      return record.sheet == &sheet_ ||
             (std::ranges::any_of(restated, has_number) && labels_of(record, fixed) == labels_of(model, fixed));
    };
    // Labels that several records have lead to a null one.
    const auto enter = [&](const Sheet& sheet, std::unordered_map<std::uint64_t, Record>& records) {
      for (std::size_t row = 0; row < sheet.size(); ++row) {
        if (!could_be_restated(sheet[row])) continue;
        const auto [entry, is_new] = records.try_emplace(labels_of(sheet[row], fields), sheet[row]);
        if (!is_new) entry->second = {};
      }
    };
    std::unordered_map<std::uint64_t, Record> ours;
    std::unordered_map<std::uint64_t, Record> theirs;
    enter(sheet_, ours);
    for (const Sheet* other : sheets_to_search(layouts)) enter(*other, theirs);
    const auto by_labels = [&](std::uint32_t row) {
      const std::uint64_t labels = labels_of(sheet_[row], fields);
      return ours[labels] ? theirs[labels] : Record();
    };
    const Sheet& first = *anchors_[anchored_.front()].other.sheet;
    const bool keeps_order = first.size() == sheet_.size() && std::ranges::all_of(anchored_, [&](std::uint32_t row) {
                               return anchors_[row].other == first[row];
                             });
    const auto leads_home = [&](std::uint32_t row) { return by_labels(row) == anchors_[row].other; };
    const bool go_by_labels =
        5 * static_cast<std::size_t>(std::ranges::count_if(anchored_, leads_home)) >= 4 * anchored_.size();
    for (std::uint32_t row = 0; row < sheet_.size(); ++row) {
      if (anchors_[row].other || sheet_.is_mirrored(row)) continue;
      const Record other = keeps_order ? first[row] : go_by_labels ? by_labels(row) : between_anchors(row);
      if (other && labels_of(other, fields) == labels_of(sheet_[row], fields) &&
          !origins_.name_different_things(sheet_[row], other))
        anchors_[row].other = other;
    }
  }

  // The field that most anchors have the column's values in. Of several equal cells the index gives one, so the first
  // few rows are searched for the others.
  FieldId counterpart_of(const Column& column) const {
    constexpr std::size_t rows_searched = 4;
    std::map<FieldId, std::size_t> votes;
    for (const std::uint32_t row : anchored_) {
      for (const auto& [own, theirs] : anchors_[row].cells) {
        if (own == &column) votes[theirs->field->id];
      }
    }
    const bool is_label = column.storage != Column::Storage::numbers;
    if (votes.empty() && !is_label) return column.field->id;
    for (const std::uint32_t row : std::span(anchored_).first(std::min(anchored_.size(), rows_searched))) {
      const Record original = anchors_[row].other;
      for (const Column* theirs : is_label ? original.sheet->configuration : original.sheet->measurements) {
        if (agree(number_of(sheet_[row], column), number_of(original, *theirs))) votes[theirs->field->id];
      }
    }
    for (auto& [field, count] : votes) {
      for (const std::uint32_t row : anchored_) {
        const Column* theirs = anchors_[row].other.sheet->find(field);
        if (theirs == nullptr || !agree(number_of(sheet_[row], column), number_of(anchors_[row].other, *theirs)))
          continue;
        // The index's own choice wins a tie.
        count +=
            is_among(std::pair(&column, theirs), anchors_[row].cells) ? anchored_.size() + 2 : anchored_.size() + 1;
      }
    }
    const auto most = std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
    return most == votes.end() ? column.field->id : most->first;
  }

  // Among many pages, some row has a few of any row's numbers by chance. A raw file may hold just one run.
  bool is_restated_at_length(const Sheet& original) const {
    const auto found = anchors_in_.find(&original);
    return !origins_[original].is_page || (found != anchors_in_.end() && found->second >= fewest_agreeing);
  }

  // The median or the best of several runs takes each of its numbers from whichever run has it.
  bool is_from_another_run(const Restated& cell) const {
    const auto entries = dataset_.numbers().within(number_of(cell.record, *cell.own).interval());
    return std::ranges::any_of(
        entries.first(std::min(entries.size(), NumberIndex::most_candidates)), [&](const NumberIndex::Entry& entry) {
          const Record other = entry.record;
          const Sheet& sheet = *other.sheet;
          return entry.column->field->id == cell.column->field->id && &sheet != &sheet_ &&
                 origins_[sheet].layout == origins_[*cell.original.sheet].layout &&
                 !origins_.name_different_things(other, cell.original) &&
                 (&sheet != cell.original.sheet || configuration_digest(other) == configuration_digest(cell.original));
        });
  }

  void add_column(const Column& column, std::vector<Restated>& cells) const {
    const FieldId counterpart = counterpart_of(column);
    std::vector<Restated> drifted;
    const std::size_t before = cells.size();
    for (std::size_t row = 0; row < sheet_.size(); ++row) {
      const Anchor& anchor = anchors_[row];
      if (!anchor.other || !number_of(sheet_[row], column).is_readable()) continue;
      const auto pair = std::ranges::find_if(anchor.cells, [&](const auto& each) { return each.first == &column; });
      const Column* theirs = pair != anchor.cells.end() ? pair->second : anchor.other.sheet->find(counterpart);
      const Number original = theirs != nullptr ? number_of(anchor.other, *theirs) : Number();
      if (!original.is_readable() || theirs->storage != column.storage) continue;
      const bool agrees = agree(number_of(sheet_[row], column), original);
      const Restated cell{sheet_[row], &column, anchor.other, theirs, agrees};
      // Another cell of the row restates that one, so this is something else.
      const bool is_taken = !agrees && std::ranges::any_of(sheet_.measurements, [&](const Column* own) {
        return own->number(row).is_readable() && own->number(row).interval().overlaps(original.interval());
      });
      if (agrees) {
        cells.push_back(cell);
      } else if (!is_taken && is_restated_at_length(*anchor.other.sheet) && !is_from_another_run(cell)) {
        drifted.push_back(cell);
      }
    }
    // A value that many originals have, such as 0, 100% or a count of 1, ties two columns only if they are of one
    // field.
    std::set<double> values;
    for (const Restated& cell : std::span(cells).subspan(before))
      values.insert(number_of(cell.original, *cell.column).value);
    const std::size_t agreeing = counterpart == column.field->id ? cells.size() - before : values.size();
    if (agreeing >= fewest_confirming()) cells.insert(cells.end(), drifted.begin(), drifted.end());
  }

  const Sheet& sheet_;
  std::span<const Column* const> columns_;
  const Dataset& dataset_;
  const Origins& origins_;
  std::vector<Anchor> anchors_;
  std::unordered_map<const Sheet*, std::size_t> anchors_in_;
  std::vector<std::uint32_t> anchored_;  // the rows that their numbers placed
};

std::vector<Restated> restated_cells_of(const Sheet& sheet, const Dataset& dataset, const Layouts& layouts) {
  Candidates candidates = find_candidates(sheet, dataset);
  std::optional<Alignment> whole(std::in_place, sheet, sheet.measurements, candidates, dataset);
  if (const std::set<const Sheet*> others = whole->other_runs(); !others.empty()) {
    for (std::vector<Anchor>& row : candidates)
      std::erase_if(row, [&](const Anchor& candidate) { return others.contains(candidate.other.sheet); });
    if (!whole.emplace(sheet, sheet.measurements, candidates, dataset).other_runs().empty()) return {};
  }
  std::vector<Restated> cells = whole->cells(layouts);
  std::map<const Column*, std::size_t> matched;  // cells that agree with some candidate
  std::map<const Column*, std::size_t> placed;
  for (const Restated& cell : cells) placed[cell.own] += cell.agrees ? 1 : 0;
  for (const std::vector<Anchor>& row : candidates) {
    for (const Anchor& candidate : row) {
      for (const auto& [own, theirs] : candidate.cells) ++matched[own];
    }
  }
  for (const Column* const& column : sheet.measurements) {
    if (sheet.measurements.size() == 1 || matched[column] < fewest_agreeing || 2 * placed[column] > sheet.size())
      continue;
    Alignment alone(sheet, {&column, 1}, candidates, dataset);
    if (!alone.other_runs().empty()) continue;
    const std::vector<Restated> own = alone.cells(layouts);
    const auto agreeing = static_cast<std::size_t>(std::ranges::count_if(own, &Restated::agrees));
    // Two pages that share one column, such as a score, may be of different runs.
    const auto is_from_page = [&](const Restated& cell) { return dataset.origins[*cell.original.sheet].is_page; };
    if (agreeing < std::max(fewest_agreeing, placed[column] + 1) || std::ranges::any_of(own, is_from_page)) continue;
    std::erase_if(cells, [&](const Restated& cell) { return cell.own == column; });
    cells.insert(cells.end(), own.begin(), own.end());
  }
  std::ranges::stable_sort(cells, {}, [](const Restated& cell) { return cell.record.row; });
  return cells;
}

// Data files of one kind restate nothing, so a collection of submissions costs no search.
std::vector<const Sheet*> possible_restaters(const Dataset& dataset) {
  const bool has_raw_files = std::ranges::any_of(dataset.sheets, [&](const Sheet* sheet) {
    return !sheet->table.is_delimited() && !dataset.origins[*sheet].is_page;
  });
  const bool has_other_marks = std::ranges::any_of(dataset.sheets, [&](const Sheet* sheet) {
    return dataset.origins[*sheet].marks_hash != dataset.origins[*dataset.sheets.front()].marks_hash;
  });
  std::vector<const Sheet*> sheets;
  for (const Sheet* sheet : dataset.sheets) {
    const Origin& origin = dataset.origins[*sheet];
    const bool stands_apart =
        origin.is_page || (has_raw_files && sheet->table.is_delimited()) || (has_other_marks && origin.marks > 0);
    if (stands_apart && dataset.sheets.size() > 1) sheets.push_back(sheet);
  }
  return sheets;
}

}  // namespace
}  // namespace restating

Restatements::Restatements(const Dataset& dataset) {
  std::vector<const Sheet*> sheets = restating::possible_restaters(dataset);
  if (sheets.empty()) return;
  const auto is_too_large = [](const Sheet* sheet) { return sheet->size() > NumberIndex::most_rows; };
  std::ranges::copy_if(dataset.sheets, std::back_inserter(left_out_), is_too_large);
  std::erase_if(sheets, is_too_large);
  if (sheets.empty()) return;
  restating::Layouts layouts;
  for (const Sheet* sheet : dataset.sheets) layouts[dataset.origins[*sheet].layout].push_back(sheet);
  std::vector<std::vector<Restated>> parts(sheets.size());
  parallel_for(sheets.size(),
               [&](std::size_t at) { parts[at] = restating::restated_cells_of(*sheets[at], dataset, layouts); });
  for (const std::vector<Restated>& part : parts) cells_.insert(cells_.end(), part.begin(), part.end());

  for (std::size_t at = 0; at < cells_.size();) {
    const Record record = cells_[at].record;
    const std::span<const Restated> cells = of(record);
    at += cells.size();
    const auto is_given = [&](const Column* column) { return column->number(record.row).is_readable(); };
    const auto is_kept = [](const Restated& cell) { return cell.agrees && cell.is_measurement(); };
    if (cells.front().original.sheet->table.document == record.sheet->table.document ||
        std::ranges::count_if(cells, is_kept) < std::ranges::count_if(record.sheet->measurements, is_given))
      continue;
    is_copy_.resize(dataset.rows);
    is_copy_[static_cast<std::size_t>(record.id())] = true;
    ++copies_;
  }
}

std::span<const Restated> Restatements::of(Record record) const {
  const auto range =
      std::ranges::equal_range(cells_, record.id(), {}, [](const Restated& cell) { return cell.record.id(); });
  return {range.begin(), range.end()};
}

const Restated* Restatements::original_of(Record record, const Column& column) const {
  const std::span<const Restated> cells = of(record);
  const auto found = std::ranges::find(cells, &column, &Restated::own);
  return found == cells.end() ? nullptr : &*found;
}

}  // namespace benchlint
