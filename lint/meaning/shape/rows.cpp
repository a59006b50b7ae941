#include "meaning/shape/rows.h"

#include <algorithm>
#include <array>

#include "read/rows.h"
#include "system/parallel.h"
#include "text/strings.h"

namespace benchlint {
namespace {

void skip_rows(Table& table, const std::vector<std::uint32_t>& rows) {
  table.erase_rows(rows);
  table.skipped_rows += rows.size();
}

bool has_only_label(const ResolvedTable& table, std::size_t row, const auto& is_wanted) {
  std::size_t labels = 0;
  std::string scratch;
  for (const ColumnMeaning& column : table.columns) {
    const Cell cell = table.cell(column, row);
    if (cell.is_empty() || column.implied) continue;
    std::string_view text = trim(table.table.text(cell, scratch));
    if (text.ends_with(':')) text.remove_suffix(1);
    if (is_wanted(text)) {
      ++labels;
    } else if (!column.is_numeric() && !table.is_blank(cell) && (column.known || !has_digit(text))) {
      return false;
    }
  }
  return labels > 0;
}

// Its one label is a word such as "Average".
bool is_total(const ResolvedTable& table, std::size_t row) {
  return has_only_label(table, row,
                        [&](std::string_view text) { return table.schema->lexicon->is(Word::total, text); });
}

// The rows "min" and "max" that close a page's table of runs, if it has both.
std::vector<std::uint32_t> rows_of_extremes(const ResolvedTable& table) {
  constexpr std::size_t closing_rows = 4;
  std::vector<std::uint32_t> rows;
  if (!table.table.is_for_the_eye() || table.size() < closing_rows + 2) return rows;
  for (const char* statistic : {"min", "max"}) {
    const auto spellings = table.schema->statistics.find(statistic);
    const auto names_it = [&](std::string_view text) {
      return spellings != table.schema->statistics.end() && is_among(lower(text), spellings->second);
    };
    std::size_t row = table.size() - closing_rows;
    while (row < table.size() && !has_only_label(table, row, names_it)) ++row;
    if (row == table.size()) return {};
    rows.push_back(static_cast<std::uint32_t>(row));
  }
  std::ranges::sort(rows);
  return rows;
}

// A row of "..." stands for others that were left out.
bool is_filler(const ResolvedTable& table, std::size_t row) {
  const std::vector<TableColumn>& columns = table.table.columns;
  return !table.table.has_keys() && std::all_of(columns.begin(), columns.end(), [&](const TableColumn& column) {
    return table.is_blank(column.cells[row]);
  });
}

// A column of differences, after its table was turned.
bool holds_differences(const ResolvedTable& table, std::size_t row) {
  if (!table.is_recast || table.is_strict) return false;
  std::size_t numbers = 0;
  std::size_t with_sign = 0;
  bool has_plus = false;
  for (const TableColumn& column : std::span(table.table.columns).subspan(1)) {
    const std::string text = table.table.text(column.cells[row]);
    if (!looks_numeric(text)) continue;
    ++numbers;
    has_plus |= text.starts_with('+');
    with_sign += text.starts_with('+') || text.starts_with('-') ? 1 : 0;
  }
  return (has_plus || with_sign > 2) && with_sign * 3 >= numbers;
}

// A row of totals or of dots has no long name, link or note. This looks at no text, so that a million
// rows cost little.
bool is_short(const ResolvedTable& table, std::size_t row) {
  constexpr std::uint32_t longest_word = 24;
  return std::ranges::none_of(table.columns, [&](const ColumnMeaning& column) {
    const Cell cell = table.cell(column, row);
    return column.known && !column.implied && !column.is_numeric() && cell.kind != Cell::Kind::stored &&
           cell.size > longest_word;
  });
}

void skip_totals(ResolvedTable& table) {
  skip_rows(table.table, rows_of_extremes(table));
  const auto totals =
      collect_in_parallel<std::uint32_t>(table.size(), [&](std::size_t row, std::vector<std::uint32_t>& found) {
        if ((is_short(table, row) && (is_total(table, row) || is_filler(table, row))) || holds_differences(table, row))
          found.push_back(static_cast<std::uint32_t>(row));
      });
  if (totals.size() < table.size()) skip_rows(table.table, totals);
}

void skip_by_schema(ResolvedTable& table) {
  for (const auto& [field, pattern] : table.schema->skip) {
    const ColumnMeaning* column = table.find(field_id(field));
    if (column == nullptr) continue;
    std::vector<std::uint32_t> rows;
    std::string scratch;
    for (std::uint32_t row = 0; row < table.size(); ++row) {
      if (pattern.found_in(trim(table.table.text(table.cell(*column, row), scratch)))) rows.push_back(row);
    }
    skip_rows(table.table, rows);
  }
}

// A pivot table's export names each group once, so that most cells of its first column are blank.
bool names_groups_once(const Table& table) {
  const PageArray<Cell>& first = table.columns.front().cells;
  if (table.has_keys() || first[0].is_empty()) return false;
  const auto blanks =
      static_cast<std::size_t>(std::count_if(first.begin(), first.end(), [](Cell cell) { return cell.is_empty(); }));
  return blanks >= 2 && blanks * 2 >= first.size();
}

}  // namespace

void merge_units_row(Table& table, const LabelParser& labels) {
  if (table.rows.empty() || table.is_block || table.has_keys()) return;
  const Lexicon& lexicon = *labels.schema.lexicon;
  std::vector<std::size_t> with_unit;
  for (std::size_t index = 0; index < table.columns.size(); ++index) {
    const std::string text = table.text(table.columns[index].cells[0]);
    if (has_digit(text)) return;
    if (text.empty() || lexicon.is(Word::empty, text)) continue;
    // A tool's own schema may have units that this one lacks, such as "frames/s".
    if ((text != "x" && lexicon.unit(text) != nullptr) || (text.ends_with("/s") && !contains(text, " "))) {
      with_unit.push_back(index);
    } else if (!header_key(text).empty() && !lexicon.is(Word::unit_header, header_key(text))) {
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
    const std::vector<ListedField> listed = labels.parse(column.header)->listed;
    if (listed.empty() || listed.front().field->role == Role::measurement || !labels.parse(joined)->listed.empty()) {
      column.header = joined;
    }
  }
  skip_rows(table, {0});
}

void skip_other_rows(ResolvedTable& table) {
  if (!table.table.is_block) skip_totals(table);
  skip_by_schema(table);
}

void fill_from_above(ResolvedTable& resolved) {
  Table& table = resolved.table;
  if (resolved.size() == 0 || !(table.is_for_the_eye() || names_groups_once(table))) return;
  // One hyphen in the first column is a missing name. Several are a habit.
  const PageArray<Cell>& labels = table.columns.front().cells;
  const auto is_hyphen = [&](Cell cell) { return is_among(table.text(cell), std::array{"-", "--"}); };
  const bool hyphens_repeat = std::count_if(labels.begin(), labels.end(), is_hyphen) > 1;
  for (std::size_t row = 1; row < resolved.size(); ++row) {
    const auto is_ditto = [&](const ColumnMeaning& column) {
      const Cell cell = resolved.cell(column, row);
      return is_among(table.text(cell), std::array{"", "\"", "〃", "↑", "^"}) ||
             (hyphens_repeat && column.index == 0 && is_hyphen(cell));
    };
    // A blank setting is the one above only where a label further right tells the two rows apart.
    const bool has_own_label =
        std::any_of(resolved.columns.begin(), resolved.columns.end(), [&](const ColumnMeaning& column) {
          return column.field->role == Role::configuration && !column.implied && !is_ditto(column);
        });
    for (std::size_t at = 0; at < resolved.columns.size() && resolved.columns[at].index == at; ++at) {
      const ColumnMeaning& column = resolved.columns[at];
      if (column.is_row_number()) continue;
      const bool may_repeat =
          column.field->type == Type::name || (has_own_label && column.field->role == Role::configuration);
      if (!may_repeat || !is_ditto(column)) break;
      PageArray<Cell>& cells = table.columns[at].cells;
      if (!table.text(cells[row - 1]).empty()) cells[row] = cells[row - 1];
    }
  }
}

}  // namespace benchlint
