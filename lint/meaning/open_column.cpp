#include "meaning/open_column.h"

#include <algorithm>

#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

// Over counts, "w" and "h" are a width and a height, and the "(s)" of "CPU(s)" is a plural.
bool has_false_unit(const OpenColumn& column, const LabelParser& labels) {
  const LabelParts& parts = column.parts;
  if (parts.unit == nullptr || !parts.statistic.empty() || (parts.senses & (labels.kinds | labels.phases)) != 0)
    return false;
  const std::size_t at = column.header.find("(s)");
  const bool is_plural =
      at != std::string::npos && at > 0 && is_letter(column.header[at - 1]) && parts.unit == labels.schema.unit("s");
  const auto has_point = [](const std::string& text) { return contains(text, "."); };
  return (is_plural || (column.header.size() == 1 && is_lower(column.header[0]))) &&
         std::ranges::none_of(column.profile.texts, has_point);
}

// Only differences are written with a plus. Numbers that are mostly below zero are differences too, unless the header
// plainly names a result, or they are the -1 that stands for "not measured".
bool are_differences(const OpenColumn& column, const LabelParser& labels) {
  const Profile& profile = column.profile;
  const bool is_plain_result =
      column.parts.rest.empty() && (labels.is_result(column.parts.unit) || column.parts.unit == nullptr);
  const auto count = [&](const auto& test) {
    return static_cast<std::size_t>(std::ranges::count_if(profile.values, test));
  };
  const std::size_t with_sign = profile.with_plus + count([](double value) { return value <= 0; });
  const std::size_t negative = count([](double value) { return value < 0; });
  const bool are_stand_ins = 2 * static_cast<std::size_t>(std::ranges::count(profile.texts, "-1")) > negative ||
                             count([](double value) { return value == -1; }) == negative;
  return (profile.with_plus > 1 && 4 * with_sign > 3 * profile.values.size()) ||
         (negative > 2 && 2 * negative > profile.values.size() && !are_stand_ins && !is_plain_result);
}

}  // namespace

OpenColumn open_column(const Table& table, std::size_t index, const std::string& header, std::span<const Cell> cells,
                       const LabelParser& labels) {
  OpenColumn column{static_cast<std::uint32_t>(index), header,
                    table.has_keys() ? labels.parse_path(header) : *labels.parse(header), Profile(table, cells, labels),
                    labels.schema.lexicon->choice(header)};
  if (labels.schema.is_chosen) return column;
  if (has_false_unit(column, labels)) column.parts = {.rest = header_words(header), .rest_text = header};
  // "2048 tokens" is the size of a test.
  if (!header.empty() && is_digit(header.front()) && column.parts.senses == 0)
    column.parts.has_measurement_word = false;
  if (are_differences(column, labels)) {
    column.parts.senses |= labels.schema.sense("change");
    column.parts.listed.clear();
  }
  return column;
}

std::vector<OpenColumn> open_columns(const Table& table, const LabelParser& labels) {
  std::vector<OpenColumn> open;
  open.reserve(table.columns.size());
  for (const TableColumn& column : table.columns) {
    open.push_back(open_column(table, open.size(), column.header, column.cells.view(), labels));
  }
  return open;
}

std::optional<ColumnMeaning> chosen_meaning(const OpenColumn& column, const LabelParser& labels) {
  const ColumnChoice* choice = column.choice;
  const Field* field = choice == nullptr || choice->is_role ? nullptr : labels.schema.find(choice->field);
  if (field == nullptr) return std::nullopt;
  const Unit* unit = choice->unit.empty() ? column.parts.unit : labels.schema.unit(choice->unit);
  if (unit == nullptr || !field->accepts(*unit)) unit = labels.listed_headers().usual_unit(*field);
  const Unit* in_cells = labels.schema.unit(column.profile.unit_text);
  const bool takes_it = in_cells != nullptr && (field->unit.name.empty() || field->accepts(*in_cells));
  if (unit == nullptr && takes_it && field->role == Role::measurement) unit = in_cells;
  ColumnMeaning meaning = known_column(*field, unit, choice->statistic);
  meaning.basis = choice->is_built_in ? Basis::tool : Basis::declared;
  if (!choice->is_built_in) meaning.reason = "by [columns]";
  return meaning;
}

void report_if_repeated(Table& table, std::size_t first, std::size_t second, Problem::Kind kind) {
  const TableColumn& column = table.columns[second];
  if (!table.is_delimited() || column.header != table.columns[first].header) return;
  // A pivot table's export gives a column again for each place where it is used, and nothing is lost.
  const auto is_same = [&](Cell own, Cell other) { return own.is_empty() || table.text(own) == table.text(other); };
  if (std::equal(column.cells.begin(), column.cells.end(), table.columns[first].cells.begin(), is_same)) return;
  table.problems.push_back(
      {column.header_span,
       "two columns have the header " + in_quotes(column.header) + ", and only the first is checked",
       "give each a header that says what it holds", 0, kind});
}

}  // namespace benchlint
