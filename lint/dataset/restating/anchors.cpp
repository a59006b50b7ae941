#include "dataset/restating/anchors.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <unordered_map>

#include "text/strings.h"

namespace benchlint::restating {
namespace {

// Digits, beyond the first of each number, that no other record shares by chance.
constexpr int sure_digits = 7;

int digits_beyond_first(const Number& number) {
  return static_cast<int>(std::log10(std::clamp(std::abs(number.value) / (2.0 * number.rounding + 1e-300), 1.0, 1e12)));
}

// The minimum, mean and maximum of one sample are one number.
int digits_of(Record record, const AlignedRow& row) {
  int digits = 0;
  for (auto cell = row.cells.begin(); cell != row.cells.end(); ++cell) {
    const Number& number = cell->first->number(record.row);
    const auto is_equal = [&](const auto& earlier) { return earlier.first->number(record.row).value == number.value; };
    if (std::none_of(row.cells.begin(), cell, is_equal)) digits += digits_beyond_first(number);
  }
  return digits;
}

// A translation keeps the order of the rows, though not their labels.
bool has_same_place(Record record, Record other) {
  return record.sheet->size() > 2 && record.sheet->size() == other.sheet->size() && record.row == other.row;
}

// With `exactly`, two spellings of a name do not agree.
int agreement_of_labels(Record record, Record other, bool exactly) {
  int equal = 0;
  int unequal = 0;
  for (const Column* column : record.sheet->configuration) {
    const Column* theirs = other.sheet->find(column->field->id);
    if (theirs == nullptr || theirs->storage != Column::Storage::labels) continue;
    const std::uint64_t here = column->label(record.row).key;
    const std::uint64_t there = theirs->label(other.row).key;
    if (here == 0 || there == 0) continue;
    ++(here == there || (column->field->identifies && !exactly) ? equal : unequal);
  }
  return equal - 2 * unequal;
}

Anchor best_anchor(Record record, std::span<const Column* const> columns, std::span<const Anchor> candidates,
                   const Origins& origins) {
  const auto given = static_cast<std::size_t>(std::ranges::count_if(columns, [&](const Column* column) {
    return column->number(record.row).is_readable() && column->number(record.row).value != 0;
  }));
  Anchor best;
  for (Anchor anchor : candidates) {
    if (columns.size() < record.sheet->measurements.size()) {
      std::erase_if(anchor.cells, [&](const auto& cell) { return !is_among(cell.first, columns); });
      anchor.digits = digits_of(record, anchor);
    }
    if (anchor.digits < std::max(1, best.digits)) continue;
    // Among the many numbers of a wide record, a few are near enough by chance.
    const bool has_most = 2 * anchor.cells.size() >= given;
    anchor.is_sure = anchor.digits >= (has_most ? sure_digits : 2 * sure_digits);
    if (!anchor.is_sure && !(has_most && anchor.labels > 0)) continue;
    const bool is_better = anchor.digits != best.digits   ? anchor.digits > best.digits
                           : anchor.labels != best.labels ? anchor.labels > best.labels
                                                          : origins.is_rawer(*anchor.other.sheet, *best.other.sheet);
    if (is_better) best = std::move(anchor);
  }
  return best;
}

}  // namespace

Candidates find_candidates(const Sheet& sheet, const Dataset& dataset) {
  const Origins& origins = dataset.origins;
  std::unordered_map<const Sheet*, bool> known;
  const std::function<bool(const Sheet&)> may_be_restated = [&](const Sheet& other) {
    const auto [entry, is_new] = known.try_emplace(&other);
    if (is_new) entry->second = origins.is_rawer(other, sheet) && origins.kinship(sheet, other) != Kinship::peers;
    return entry->second;
  };
  Candidates candidates(sheet.size());
  for (std::size_t row = 0; row < sheet.size(); ++row) {
    if (sheet.is_mirrored(row)) continue;
    for (AlignedRow& aligned : dataset.numbers().rows_like(sheet[row], may_be_restated)) {
      const int digits = digits_of(sheet[row], aligned);
      // Two digits, as in 67%, need the very same labels.
      const bool is_short = digits < 2;
      const int labels = !is_short && has_same_place(sheet[row], aligned.other)
                             ? 1
                             : agreement_of_labels(sheet[row], aligned.other, is_short);
      if (digits > 0 && (labels > 0 || digits >= sure_digits) &&
          !origins.name_different_things(sheet[row], aligned.other))
        candidates[row].push_back({std::move(aligned), digits, labels});
    }
  }
  return candidates;
}

std::vector<Anchor> choose_anchors(const Sheet& sheet, std::span<const Column* const> columns,
                                   const Candidates& candidates, const Origins& origins) {
  std::vector<Anchor> anchors(sheet.size());
  // A source is a field in the tables of one layout.
  std::map<std::pair<std::uint64_t, FieldId>, std::size_t> rows;
  const auto rows_of = [&](const Anchor& anchor, const Column* column) -> std::size_t& {
    return rows[{origins[*anchor.other.sheet].layout, column->field->id}];
  };
  std::size_t sure = 0;
  for (std::size_t row = 0; row < sheet.size(); ++row) {
    anchors[row] = best_anchor(sheet[row], columns, candidates[row], origins);
    std::set<const Column*> sources;
    for (const auto& [own, theirs] : anchors[row].cells)
      rows_of(anchors[row], theirs) += sources.insert(theirs).second ? 1 : 0;
    sure += anchors[row].is_sure ? 1 : 0;
  }
  for (Anchor& anchor : anchors) {
    const std::size_t fewest = anchor.is_sure ? 0 : anchor.digits < 2 ? 5 : 3;
    const auto is_usual = [&](const auto& cell) {
      return 2 * rows_of(anchor, cell.second) > std::max(sheet.size(), fewest);
    };
    if (!anchor.other || std::ranges::any_of(anchor.cells, is_usual)) continue;
    // Short numbers agree by chance unless most rows have one source. A data file that shares just a few rows with
    // another has duplicates, while a page may quote a few.
    const bool may_quote = origins.kinship(sheet, *anchor.other.sheet) == Kinship::restating;
    if (!anchor.is_sure || !(may_quote || 2 * sure > sheet.size())) anchor = {};
  }
  return anchors;
}

}  // namespace benchlint::restating
