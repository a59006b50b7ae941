#include "dataset/rows.h"

#include <array>

#include "dataset/columns.h"
#include "dataset/unknown.h"
#include "text/strings.h"

namespace benchlint {
namespace {

bool is_for_the_eye(const Table& table) {
  return table.format == Format::markdown || table.format == Format::html;
}

void skip_rows(Table& table, const std::vector<std::uint32_t>& rows) {
  table.erase_rows(rows);
  table.skipped_rows += rows.size();
}

// Its one label is a word such as "Average".
bool is_total(Record record) {
  const Sheet& sheet = *record.sheet;
  std::size_t labels = 0;
  std::string scratch;
  for (const Column& column : sheet.columns) {
    if (column.field->role == Role::measurement || column.is_numeric() || record.cell(column).is_empty()) continue;
    std::string_view text = record.text(column, scratch);
    if (text.ends_with(':')) text.remove_suffix(1);
    if (sheet.schema->lexicon->is(Word::total, text)) {
      ++labels;
    } else if (!is_blank(sheet.table, record.cell(column), *sheet.schema) && (column.known || !has_digit(text))) {
      return false;
    }
  }
  return labels > 0;
}

// A row of "..." stands for others that were left out.
bool is_filler(Record record) {
  const Table& table = record.sheet->table;
  const auto is_empty = [&](const TableColumn& column) {
    return is_blank(table, column.cells[record.row], *record.sheet->schema);
  };
  return table.format != Format::json && table.format != Format::jsonl &&
         std::all_of(table.columns.begin(), table.columns.end(), is_empty);
}

void skip_totals(Sheet& sheet) {
  // A spreadsheet may have a total under each block. A long export has one at its end, if any.
  constexpr std::size_t spreadsheet_rows = 5000;
  constexpr std::size_t last_rows = 16;
  std::vector<std::uint32_t> totals;
  for (std::size_t row = sheet.size() > spreadsheet_rows ? sheet.size() - last_rows : 0; row < sheet.size(); ++row) {
    if (is_total(sheet[row]) || is_filler(sheet[row])) totals.push_back(static_cast<std::uint32_t>(row));
  }
  if (totals.size() < sheet.size()) skip_rows(sheet.table, totals);
}

void skip_by_schema(Sheet& sheet) {
  for (const auto& [field, pattern] : sheet.schema->skip) {
    const Column* column = sheet.find(field_id(field));
    if (column == nullptr) continue;
    std::vector<std::uint32_t> rows;
    std::string scratch;
    for (std::uint32_t row = 0; row < sheet.size(); ++row) {
      if (pattern.found_in(sheet[row].text(*column, scratch))) rows.push_back(row);
    }
    skip_rows(sheet.table, rows);
  }
}

}  // namespace

void merge_units_row(Table& table, const Schema& schema) {
  if (table.rows.empty() || table.is_block || table.format == Format::json || table.format == Format::jsonl) return;
  std::vector<std::size_t> with_unit;
  for (std::size_t index = 0; index < table.columns.size(); ++index) {
    const Cell cell = table.columns[index].cells[0];
    const std::string text = table.text(cell);
    if (has_digit(text)) return;
    // A tool's own schema may have units that this one lacks, such as "samples/s".
    const bool is_rate = !is_blank(table, cell, schema) && text.ends_with("/s") && !contains(text, " ");
    if (schema.unit(text) != nullptr || text == "%" || is_rate) {
      with_unit.push_back(index);
    } else if (!is_blank(table, cell, schema) && !is_among(header_key(text), std::array{"unit", "units", ""})) {
      return;
    }
  }
  if (with_unit.empty()) return;
  for (const std::size_t index : with_unit) {
    TableColumn& column = table.columns[index];
    const std::string unit = table.text(column.cells[0]);
    // A unit that cannot be the column's, as "GB" under "Hardware", is kept from spoiling a header that is known.
    const std::string joined = column.header + " " + unit;
    if ((" " + header_key(column.header)).ends_with(" " + header_key(unit))) continue;
    if (schema.lexicon->meanings(column.header).empty() || !schema.lexicon->meanings(joined).empty())
      column.header = joined;
  }
  skip_rows(table, {0});
}

void skip_other_rows(Sheet& sheet) {
  if (!sheet.table.is_block) skip_totals(sheet);
  skip_by_schema(sheet);
}

void fill_from_above(Sheet& sheet) {
  if (!is_for_the_eye(sheet.table) || sheet.size() == 0) return;
  // One hyphen in the first column is a missing name. Several are a habit.
  const PageArray<Cell>& labels = sheet.table.columns.front().cells;
  const auto is_hyphen = [&](Cell cell) { return is_among(sheet.table.text(cell), std::array{"-", "--"}); };
  const bool hyphens_repeat = std::count_if(labels.begin(), labels.end(), is_hyphen) > 1;
  for (std::size_t row = 1; row < sheet.size(); ++row) {
    for (const Column& column : sheet.columns) {
      if (is_row_number(column)) continue;
      PageArray<Cell>& cells = sheet.table.columns[column.index].cells;
      const bool is_ditto = is_among(sheet.table.text(cells[row]), std::array{"", "\"", "〃", "↑", "^"}) ||
                            (hyphens_repeat && &cells == &labels && is_hyphen(cells[row]));
      if (column.field->type != Type::name || !is_ditto) break;
      if (!sheet.table.text(cells[row - 1]).empty()) cells[row] = cells[row - 1];
    }
  }
}

}  // namespace benchlint
