#include "meaning/resolved_table.h"

#include <algorithm>
#include <array>

#include "schema/lexicon.h"
#include "text/strings.h"

namespace benchlint {

std::string_view name_of(Basis basis) {
  static constexpr std::array<std::string_view, 5> names{"inferred", "stated", "learned", "tool", "declared"};
  return names[static_cast<std::size_t>(basis)];
}

const ColumnMeaning* ResolvedTable::find(FieldId field) const {
  const auto found = std::find_if(columns.begin(), columns.end(),
                                  [&](const ColumnMeaning& column) { return column.field->id == field; });
  return found == columns.end() ? nullptr : &*found;
}

bool ResolvedTable::names_all_subjects() const {
  return std::all_of(schema->fields.begin(), schema->fields.end(),
                     [&](const Field& field) { return !field.identifies || find(field.id) != nullptr; });
}

bool ResolvedTable::is_blank(Cell cell) const {
  std::string scratch;
  const std::string_view text = trim(table.text(cell, scratch));
  return text.empty() || schema->lexicon->is(Word::empty, text);
}

std::uint32_t ResolvedTable::add_column(ColumnMeaning column, std::string header, Span header_span) {
  column.index = static_cast<std::uint32_t>(table.columns.size());
  table.columns.push_back({std::move(header), header_span, PageArray<Cell>(size())});
  return columns.emplace_back(std::move(column)).index;
}

void ResolvedTable::add_constant(ColumnMeaning column, Cell cell, Span header_span) {
  column.implied = true;
  std::string header = column.field->name;
  const std::uint32_t index = add_column(std::move(column), std::move(header), header_span);
  std::fill_n(table.columns[index].cells.data(), size(), cell);
}

std::string ResolvedTable::unused_name(std::string name) const {
  const auto is_taken = [&](const std::string& wanted) {
    return schema->find(wanted) != nullptr || find(field_id(wanted)) != nullptr;
  };
  if (name.empty()) name = "column";
  if (is_taken(name)) name += "_column";
  std::string unique = name;
  for (std::size_t number = 2; is_taken(unique); ++number) unique = name + "_" + std::to_string(number);
  return unique;
}

ColumnMeaning known_column(const Field& field, const Unit* unit, const std::string& statistic) {
  ColumnMeaning column{.field = &field, .unit = unit != nullptr ? *unit : field.unit};
  column.is_result = field.role == Role::measurement && !field.supporting;
  column.averaged = statistic == "mean";
  if (!statistic.empty() && !column.averaged) {
    column.own_field = std::make_shared<Field>(statistic_field(field, statistic));
    column.field = column.own_field.get();
  }
  return column;
}

ColumnMeaning own_column(Field field) {
  field.id = field_id(field.name);
  if (field.description.empty()) field.description = field.name;
  const auto own = std::make_shared<const Field>(std::move(field));
  return {.field = own.get(), .own_field = own, .known = false, .is_checked = false, .unit = own->unit};
}

ColumnMeaning own_column(const std::string& name, Role role) {
  const bool is_measured = role == Role::measurement;
  return own_column(
      {.name = name, .role = role, .type = is_measured ? Type::number : Type::text, .compared = !is_measured});
}

Cell implied_cell(Table& table, std::string_view text, Span span) {
  return table.store({.text = std::string(text), .span = span});
}

std::vector<WrittenColumn> as_written(const std::vector<TableColumn>& columns) {
  std::vector<WrittenColumn> written;
  written.reserve(columns.size());
  for (const TableColumn& column : columns) {
    written.push_back({column.header, column.header_span, {column.cells.begin(), column.cells.end()}});
  }
  return written;
}

std::string field_name_for(std::string_view header) {
  return replace_all(header_key(header), " ", "_");
}

}  // namespace benchlint
