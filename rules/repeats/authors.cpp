#include "rules/repeats/authors.h"

#include <algorithm>

#include "text/strings.h"

namespace benchlint::repeats {
namespace {

bool has_sign(Record record, const Column& column) {
  const std::string text = record.text(column);
  return !record.sheet->table.footnote(record.cell(column)).empty() || text.ends_with('*') || contains(text, "†") ||
         contains(text, "⚠");
}

// A unit or a ± is in the cells around it too.
bool has_remark(Record record, const Column& column) {
  const auto letters_in = [&](Record each) { return std::ranges::count_if(each.text(column), is_letter); };
  const Sheet& sheet = *record.sheet;
  const auto is_barer = [&](std::size_t row) {
    return row < sheet.size() && column.number(row).is_readable() && letters_in(sheet[row]) + 2 < letters_in(record);
  };
  return is_barer(std::size_t{record.row} - 1) || is_barer(std::size_t{record.row} + 1);
}

}  // namespace

bool is_cell_marked_by_author(Record record, const Column& column) {
  return has_sign(record, column) || has_remark(record, column);
}

bool is_row_marked_by_author(Record record) {
  return std::ranges::any_of(record.sheet->configuration, [&](const Column* each) { return has_sign(record, *each); });
}

bool has_only_numbers(const Sheet& sheet) {
  return sheet.measurements.size() > 2 && !sheet.table.has_keys() &&
         std::ranges::all_of(sheet.configuration, &Column::implied);
}

bool holds_own_runs(const Sheet& sheet) {
  return !sheet.is_strict && sheet.find(fields::source) == nullptr;
}

}  // namespace benchlint::repeats
