#include "read/json_matrix.h"

#include "read/grid.h"
#include "read/json_records.h"
#include "text/strings.h"

namespace benchlint {
namespace {

std::vector<Cell> cells_in(const Excerpt& excerpt, Span array) {
  std::vector<Cell> cells;
  for (const Span value : values_of(excerpt, array)) cells.push_back(json_cell(excerpt.document, value));
  return cells;
}

std::optional<Table> table_of_lists(const Excerpt& excerpt, Span header, std::span<const Span> rows) {
  Grid grid(excerpt, Format::json);
  const std::vector<Cell> names = cells_in(excerpt, header);
  const auto is_string = [](Cell cell) { return cell.kind != Cell::Kind::plain; };
  if (names.size() < 2 || !std::all_of(names.begin(), names.end(), is_string)) return std::nullopt;
  grid.add_header(header, names);
  for (const Span row : rows) {
    const std::vector<Cell> cells = cells_in(excerpt, row);
    grid.add_row(row, cells.empty() ? std::vector{json_cell(excerpt.document, row)} : cells);
  }
  return std::move(grid.take().front());
}

// Of an array, or of an object whose keys are the same row numbers as those of `first`.
std::vector<Cell> column_cells(const Excerpt& excerpt, const JsonMember& column, const JsonMember& first) {
  if (column.kind != first.kind || column.members.size() != first.members.size()) return {};
  if (column.kind != JsonMember::Kind::object) return cells_in(excerpt, column.span);
  std::vector<Cell> cells;
  for (const JsonMember& member : column.members) {
    const std::string_view key = excerpt.document.text(member.key);
    if (!is_digit(key[1]) || key != excerpt.document.text(first.members[cells.size()].key)) return {};
    cells.push_back(json_cell(excerpt.document, member.span));
  }
  return cells;
}

}  // namespace

std::optional<Table> read_columns(const Excerpt& excerpt, const JsonMember& object) {
  const std::vector<JsonMember>& members = object.members;
  const auto named = [&](std::string_view one, std::string_view other) {
    return std::find_if(members.begin(), members.end(), [&](const JsonMember& member) {
      return excerpt.document.text(member.key) == one || excerpt.document.text(member.key) == other;
    });
  };
  const auto header = named("\"columns\"", "\"headers\"");
  const auto data = named("\"data\"", "\"rows\"");
  if (header != members.end() && data != members.end()) {
    return table_of_lists(excerpt, header->span, values_of(excerpt, data->span));
  }

  if (members.size() < 2 || members.size() > limits::columns) return std::nullopt;
  Table table{.document = &excerpt.document, .format = Format::json, .header_span = members[0].key};
  for (const JsonMember& member : members) {
    const std::vector<Cell> cells = column_cells(excerpt, member, members[0]);
    if (cells.empty() || (!table.columns.empty() && cells.size() != table.rows.size())) return std::nullopt;
    TableColumn& column =
        table.columns.emplace_back(TableColumn{table.text(json_cell(excerpt.document, member.key)), member.key});
    for (const Cell cell : cells) {
      column.cells.push_back(cell);
      if (table.columns.size() == 1) table.rows.push_back(table.span(cell));
    }
  }
  return table;
}

std::optional<Table> read_lists(const Excerpt& excerpt, Span array) {
  const std::vector<Span> rows = values_of(excerpt, array);
  return rows.empty() ? std::nullopt : table_of_lists(excerpt, rows[0], std::span(rows).subspan(1));
}

}  // namespace benchlint
