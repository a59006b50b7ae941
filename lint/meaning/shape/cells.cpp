#include "meaning/shape/cells.h"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

#include "text/hash.h"
#include "text/strings.h"

namespace benchlint {
namespace {

std::vector<std::uint32_t> rows_that_match(const ResolvedTable& resolved,
                                           const std::map<std::string, Pattern>& conditions) {
  std::vector<std::uint32_t> rows;
  if (std::any_of(conditions.begin(), conditions.end(),
                  [&](const auto& when) { return !resolved.find(field_id(when.first)); })) {
    return rows;
  }
  for (std::uint32_t row = 0; row < resolved.size(); ++row) rows.push_back(row);
  std::string scratch;
  for (const auto& condition : conditions) {
    const ColumnMeaning& column = *resolved.find(field_id(condition.first));
    std::unordered_map<std::uint64_t, bool> verdicts;
    std::erase_if(rows, [&](std::uint32_t row) {
      const std::string_view text = trim(resolved.table.text(resolved.cell(column, row), scratch));
      const auto [verdict, is_new] = verdicts.try_emplace(hash_text(text));
      if (is_new) verdict->second = condition.second.found_in(text);
      return !verdict->second;
    });
  }
  return rows;
}

// `made` holds the table's columns that routes have added. A field with a column of its own is left to that.
void move_cells(ResolvedTable& resolved, std::size_t from, const Field& to, const std::vector<std::uint32_t>& rows,
                std::set<std::uint32_t>& made) {
  const ColumnMeaning& source = resolved.columns[from];
  const std::uint32_t source_index = source.index;
  const bool keeps_unit = !source.unit.name.empty() && to.accepts(source.unit);
  ColumnMeaning target = known_column(to, keeps_unit ? &source.unit : nullptr, source.field->statistic);
  target.averaged = source.averaged;
  target.basis = source.basis;
  const ColumnMeaning* existing = resolved.find(target.field->id);
  if (existing != nullptr && !made.contains(existing->index)) return;
  const std::uint32_t index = existing != nullptr
                                  ? existing->index
                                  : resolved.add_column(std::move(target), resolved.header(source),
                                                        resolved.table.columns[source_index].header_span);
  made.insert(index);
  for (const std::uint32_t row : rows) {
    Cell& cell = resolved.table.columns[source_index].cells[row];
    if (!cell.is_absent()) resolved.table.columns[index].cells[row] = std::exchange(cell, Cell{});
  }
}

Cell part_of(Table& table, Cell whole, std::string_view text, std::string_view part) {
  if (whole.kind > Cell::Kind::quoted) return implied_cell(table, part, table.span(whole));
  return part.size() == text.size() ? whole : Cell::of(table.document->span_of(part));
}

bool apply_split(ResolvedTable& resolved, const Split& split) {
  const ColumnMeaning& source = *resolved.find(field_id(split.from));
  const std::uint32_t from = source.index;
  const bool is_numeric = source.is_numeric();
  const std::vector<std::string> names = split.pattern.group_names();
  bool changed = false;
  for (std::size_t row = 0; row < resolved.size(); ++row) {
    const Cell whole = resolved.table.columns[from].cells[row];
    std::string scratch;
    const std::string_view written = trim(resolved.table.text(whole, scratch));
    const std::string kept(whole.kind == Cell::Kind::stored ? written : "");  // storing a part moves the others
    const std::string_view text = whole.kind == Cell::Kind::stored ? kept : written;
    if (text.empty() || (is_numeric && all_digits(text))) continue;
    const std::vector<std::string_view> groups = split.pattern.search(text);
    if (groups.size() < 2 || std::all_of(groups.begin() + 1, groups.end(), [](auto group) { return group.empty(); }))
      continue;
    // A cell that is nothing but its parts would keep the points of a series apart.
    if (groups[0].size() == text.size() || is_among(split.from, names)) resolved.table.columns[from].cells[row] = {};
    for (std::size_t group = 1; group < groups.size(); ++group) {
      const Field* field = resolved.schema->find(names[group]);
      if (field == nullptr || groups[group].empty()) continue;
      if (resolved.find(field->id) == nullptr) {
        ColumnMeaning column = known_column(*field);
        column.implied = true;
        column.reason = "from the cells of " + split.from;
        resolved.add_column(std::move(column), field->name, resolved.table.columns[from].header_span);
      }
      Cell& cell = resolved.table.columns[resolved.find(field->id)->index].cells[row];
      if (resolved.is_blank(cell)) cell = part_of(resolved.table, whole, text, groups[group]);
    }
    changed = true;
  }
  return changed;
}

}  // namespace

void route_cells(ResolvedTable& resolved) {
  std::set<std::uint32_t> made;
  for (const Route& route : resolved.schema->routes) {
    const FieldId from = field_id(route.from);
    if (resolved.find(from) == nullptr) continue;
    const std::vector<std::uint32_t> rows = rows_that_match(resolved, route.when);
    const std::size_t count = rows.empty() ? 0 : resolved.columns.size();
    for (std::size_t index = 0; index < count; ++index) {
      const Field& field = *resolved.columns[index].field;
      if (field.id == from || field.statistic_of == from)
        move_cells(resolved, index, *resolved.schema->find(route.to), rows, made);
    }
  }
}

void split_text_cells(ResolvedTable& resolved) {
  for (const Split& split : resolved.schema->splits) {
    const ColumnMeaning* column = resolved.find(field_id(split.from));
    if (column != nullptr && !column->is_numeric()) apply_split(resolved, split);
  }
}

bool split_numeric_cells(ResolvedTable& resolved, FieldId field) {
  bool changed = false;
  for (const Split& split : resolved.schema->splits)
    changed |= field_id(split.from) == field && apply_split(resolved, split);
  return changed;
}

void take_links_as_names(ResolvedTable& resolved) {
  Table& table = resolved.table;
  if (table.stored.empty() || resolved.size() < 2) return;
  const auto column = std::ranges::find_if(
      resolved.columns, [](const ColumnMeaning& any) { return any.field->role == Role::configuration; });
  if (column == resolved.columns.end() || column->known) return;
  const std::span cells(table.columns[column->index].cells.data(), resolved.size());
  const std::string first = table.text(cells[0]);
  const auto is_like_first = [&](Cell cell) { return !table.link(cell).empty() && table.text(cell) == first; };
  if (std::count_if(cells.begin(), cells.end(), is_like_first) * 10 < std::ssize(cells) * 9) return;
  for (Cell& cell : cells) {
    if (!is_like_first(cell)) continue;
    const std::string link(table.link(cell));
    cell = table.store({link, table.span(cell), link});
  }
}

void take_links_as_sources(ResolvedTable& resolved) {
  const Field* source = resolved.schema->find("source");
  if (resolved.table.stored.empty() || source == nullptr || resolved.find(source->id) != nullptr) return;
  PageArray<Cell> linked(resolved.size());
  std::size_t count = 0;
  for (std::size_t row = 0; row < resolved.size(); ++row) {
    for (const ColumnMeaning& column : resolved.columns) {
      const Cell cell = resolved.cell(column, row);
      if (!resolved.table.link(cell).starts_with("http")) continue;
      // A link on the number itself is the nearest to its source.
      if (linked[row].is_absent() || column.field->role == Role::measurement) linked[row] = cell;
    }
    if (!linked[row].is_absent()) ++count;
  }
  if (count == 0 || count * 2 < resolved.size()) return;
  ColumnMeaning links = known_column(*source);
  links.reason = "from the links in its row";
  resolved.add_constant(std::move(links), {}, resolved.table.header_span);
  resolved.table.columns.back().cells = std::move(linked);
}

}  // namespace benchlint
