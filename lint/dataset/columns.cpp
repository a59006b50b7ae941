#include "dataset/columns.h"

#include "text/strings.h"

namespace benchlint {

Column column_for(const Meaning& meaning, std::size_t index) {
  Column column{.field = meaning.field, .index = static_cast<std::uint32_t>(index)};
  column.unit = meaning.unit != nullptr ? *meaning.unit : meaning.field->unit;
  column.averaged = meaning.statistic == "mean";
  if (!meaning.statistic.empty() && !column.averaged) {
    column.own_field = std::make_shared<Field>(statistic_field(*meaning.field, meaning.statistic));
    column.field = column.own_field.get();
  }
  return column;
}

Column own_column(const Sheet& sheet, std::string name, Role role, std::size_t index) {
  const auto is_taken = [&](const std::string& wanted) {
    return sheet.schema->find(wanted) != nullptr || sheet.find(field_id(wanted)) != nullptr;
  };
  if (name.empty()) name = "column";
  if (is_taken(name)) name += "_column";
  if (is_taken(name)) name += "_" + std::to_string(index + 1);
  const auto field =
      std::make_shared<Field>(Field{.name = name, .id = field_id(name), .description = name, .role = role});
  if (role == Role::measurement) {
    field->type = Type::number;
    field->compared = false;
  }
  return {.field = field.get(), .own_field = field, .index = static_cast<std::uint32_t>(index), .known = false};
}

std::uint32_t add_column(Sheet& sheet, Column column, std::string header, Span header_span) {
  column.index = static_cast<std::uint32_t>(sheet.table.columns.size());
  sheet.table.columns.push_back({std::move(header), header_span, PageArray<Cell>(sheet.size())});
  return sheet.columns.emplace_back(std::move(column)).index;
}

void add_constant(Sheet& sheet, const Field& field, Cell cell, Span header_span) {
  Column column = column_for({&field}, 0);
  column.implied = true;
  const std::uint32_t index = add_column(sheet, std::move(column), field.name, header_span);
  std::fill_n(sheet.table.columns[index].cells.data(), sheet.size(), cell);
}

Cell implied_cell(Table& table, std::string_view text, Span span) {
  return table.store({.text = std::string(text), .span = span});
}

bool is_blank(const Table& table, Cell cell, const Schema& schema) {
  std::string scratch;
  const std::string_view text = trim(table.text(cell, scratch));
  return text.empty() || schema.lexicon->is(Word::empty, text);
}

bool names_all_subjects(const Sheet& sheet) {
  return std::all_of(sheet.schema->fields.begin(), sheet.schema->fields.end(),
                     [&](const Field& field) { return !field.identifies || sheet.find(field.id) != nullptr; });
}

}  // namespace benchlint
