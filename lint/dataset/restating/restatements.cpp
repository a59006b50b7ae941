#include "dataset/restating/restatements.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <set>
#include <unordered_map>

#include "dataset/restating/anchors.h"
#include "system/parallel.h"
#include "text/hash.h"
#include "values/slip.h"

// Restatements are found by their numbers, so headers, labels and layout may all differ.
//
// 1. Each row of a table that could restate others looks its numbers up among all values of the dataset. A rawer
//    record that has many of its digits, or a few and its labels, is the row's anchor.
// 2. The anchors show which columns belong together, and which labels, or else that the rows keep their order.
// 3. A row with no anchor gets the one record that those labels, or its place, lead to.
// 4. In a column in which three cells agree, a cell that does not has drifted.
namespace benchlint {
namespace restating {
namespace {

constexpr std::size_t fewest_agreeing = 3;
constexpr std::size_t most_searched = 5000;

using Layouts = std::unordered_map<std::uint64_t, std::vector<const Sheet*>>;

// The rows of one sheet, set against the records that they restate.
class Alignment {
 public:
  Alignment(const Sheet& sheet, const Dataset& dataset, const ValueIndex& index)
      : sheet_(sheet),
        dataset_(dataset),
        origins_(dataset.origins),
        index_(index),
        anchors_(find_anchors(sheet, dataset, index)) {
    for (std::uint32_t row = 0; row < anchors_.size(); ++row) {
      if (!anchors_[row].original) continue;
      anchored_.push_back(row);
      ++anchors_in_[anchors_[row].original.sheet];
    }
  }

  std::vector<Restated> cells(const Layouts& layouts) {
    if (anchored_.size() >= fewest_agreeing && anchored_.size() < sheet_.size()) place_other_rows(layouts);
    std::vector<Restated> cells;
    for (const Column* column : sheet_.measurements) add_column(*column, cells);
    std::ranges::stable_sort(cells, {}, [](const Restated& cell) { return cell.record.row; });
    return cells;
  }

 private:
  // The fields whose labels the anchored rows share with their originals.
  std::vector<FieldId> shared_fields() const {
    std::vector<FieldId> shared;
    for (const Column* column : sheet_.configuration) {
      const std::vector<FieldId> one{column->field->id};
      const auto is_equal = [&](std::uint32_t row) {
        return labels_of(sheet_[row], one) == labels_of(anchors_[row].original, one);
      };
      if (10 * static_cast<std::size_t>(std::ranges::count_if(anchored_, is_equal)) >= 9 * anchored_.size())
        shared.push_back(one.front());
    }
    return shared;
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
    for (const std::uint32_t row : anchored_) sheets.push_back(anchors_[row].original.sheet);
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
    const Record above = anchors_[row - 1].original;
    const Record below = anchors_[row + 1].original;
    return above && above.sheet == below.sheet && above.row + 2 == below.row ? (*above.sheet)[above.row + 1] : Record();
  }

  void place_other_rows(const Layouts& layouts) {
    const std::vector<FieldId> fields = shared_fields();
    std::set<FieldId> restated;
    for (const std::uint32_t row : anchored_) {
      for (const auto& [own, other] : anchors_[row].cells) restated.insert(other->field->id);
    }
    // The prefill row of a set-up is not what its decode rate restates.
    const auto could_be_restated = [&](Record record) {
      return record.sheet == &sheet_ || std::ranges::any_of(restated, [&](FieldId field) {
               const Number* number = record.number(field);
               return number != nullptr && number->is_readable();
             });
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
    const Sheet& first = *anchors_[anchored_.front()].original.sheet;
    const bool keeps_order = first.size() == sheet_.size() && std::ranges::all_of(anchored_, [&](std::uint32_t row) {
                               return anchors_[row].original == first[row];
                             });
    const auto leads_home = [&](std::uint32_t row) { return by_labels(row) == anchors_[row].original; };
    const bool go_by_labels =
        5 * static_cast<std::size_t>(std::ranges::count_if(anchored_, leads_home)) >= 4 * anchored_.size();
    for (std::uint32_t row = 0; row < sheet_.size(); ++row) {
      if (anchors_[row].original || sheet_.is_mirrored(row)) continue;
      const Record other = keeps_order ? first[row] : go_by_labels ? by_labels(row) : between_anchors(row);
      if (other && labels_of(other, fields) == labels_of(sheet_[row], fields) &&
          !origins_.name_different_things(sheet_[row], other))
        anchors_[row].original = other;
    }
  }

  // The field that most anchors have the column's values in.
  FieldId counterpart_of(const Column& column) const {
    std::map<FieldId, std::size_t> votes;
    for (const std::uint32_t row : anchored_) {
      for (const auto& [own, theirs] : anchors_[row].cells) {
        if (own == &column) ++votes[theirs->field->id];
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
    const auto entries = index_.within(cell.own->number(cell.record.row).interval());
    return std::ranges::any_of(
        entries.first(std::min(entries.size(), most_candidates)), [&](const ValueIndex::Entry& entry) {
          const Record other = dataset_[entry.record];
          const Sheet& sheet = *other.sheet;
          return sheet.measurements[entry.column]->field->id == cell.column->field->id && &sheet != &sheet_ &&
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
      const auto& [original, found, is_sure] = anchors_[row];
      if (!original || !column.number(row).is_readable()) continue;
      const auto pair = std::ranges::find_if(found, [&](const auto& each) { return each.first == &column; });
      const Column* theirs = pair != found.end() ? pair->second : original.sheet->find(counterpart);
      if (theirs == nullptr || theirs->storage != Column::Storage::numbers ||
          !theirs->number(original.row).is_readable())
        continue;
      const bool agrees =
          likeness(column.number(row).interval(), theirs->number(original.row).interval()) != Likeness::different;
      const Restated cell{sheet_[row], &column, original, theirs, agrees};
      // Another cell of the row restates that one, so this is something else.
      const bool is_taken =
          !agrees && std::ranges::any_of(sheet_.measurements, [&, &source = original](const Column* own) {
            return own->number(row).is_readable() &&
                   own->number(row).interval().overlaps(theirs->number(source.row).interval());
          });
      if (agrees) {
        cells.push_back(cell);
      } else if (!is_taken && is_restated_at_length(*original.sheet) && !is_from_another_run(cell)) {
        drifted.push_back(cell);
      }
    }
    const std::size_t agreeing = cells.size() - before;
    if (agreeing >= fewest_agreeing) cells.insert(cells.end(), drifted.begin(), drifted.end());
  }

  const Sheet& sheet_;
  const Dataset& dataset_;
  const Origins& origins_;
  const ValueIndex& index_;
  std::vector<Anchor> anchors_;
  std::unordered_map<const Sheet*, std::size_t> anchors_in_;
  std::vector<std::uint32_t> anchored_;  // the rows that their numbers placed
};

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
  const auto is_too_large = [](const Sheet* sheet) { return sheet->size() > restating::most_rows; };
  std::ranges::copy_if(dataset.sheets, std::back_inserter(left_out_), is_too_large);
  std::erase_if(sheets, is_too_large);
  if (sheets.empty()) return;
  const restating::ValueIndex index(dataset);
  restating::Layouts layouts;
  for (const Sheet* sheet : dataset.sheets) layouts[dataset.origins[*sheet].layout].push_back(sheet);
  std::vector<std::vector<Restated>> parts(sheets.size());
  parallel_for(sheets.size(),
               [&](std::size_t at) { parts[at] = restating::Alignment(*sheets[at], dataset, index).cells(layouts); });
  for (const std::vector<Restated>& part : parts) cells_.insert(cells_.end(), part.begin(), part.end());

  for (std::size_t at = 0; at < cells_.size();) {
    const Record record = cells_[at].record;
    const std::span<const Restated> cells = of(record);
    at += cells.size();
    const auto is_given = [&](const Column* column) { return column->number(record.row).is_readable(); };
    if (cells.front().original.sheet->table.document == record.sheet->table.document ||
        std::ranges::count_if(cells, &Restated::agrees) < std::ranges::count_if(record.sheet->measurements, is_given))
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
