#include "rules/repeats/doubts.h"

#include <algorithm>
#include <map>

#include "engine/doubts.h"
#include "rules/duplicates/digits.h"
#include "text/strings.h"

namespace benchlint::repeats {
namespace {

constexpr std::size_t fewest_common = 3;
constexpr std::size_t groups_for_each_mistake = 50;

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

bool has_more_digits_than_typed(Record record, const Column& column) {
  constexpr int most_typed_digits = 7;
  return rules::duplicates::printed_digits(column.number(record.row), column) > most_typed_digits;
}

bool is_logged(Record record, const Column& column, const Dataset& dataset) {
  return has_more_digits_than_typed(record, column) || dataset.origins[*record.sheet].is_logged;
}

bool holds_own_runs(const Sheet& sheet) {
  return !sheet.is_strict && sheet.find(fields::source) == nullptr;
}

void doubt_common_findings(std::vector<Finding>& findings, const Dataset& dataset) {
  std::map<std::uint64_t, std::vector<Finding*>> by_layout;
  for (Finding& finding : findings) {
    if (holds_own_runs(*finding.sheet)) by_layout[dataset.origins[*finding.sheet].layout].push_back(&finding);
  }
  std::erase_if(by_layout, [](const auto& entry) { return entry.second.size() < fewest_common; });
  if (by_layout.empty()) return;
  std::map<std::uint64_t, std::size_t> groups;
  for (std::size_t group = 0; group < dataset.groups.size(); ++group)
    ++groups[dataset.origins[*dataset[dataset.groups[group].front()].sheet].layout];
  for (const auto& [layout, own] : by_layout) {
    if (groups_for_each_mistake * own.size() <= groups[layout]) continue;
    for (Finding* finding : own) {
      finding->doubts.add(Doubt::common);
      finding->help =
          "such repeats are common here; if a column or the path tells them apart, declare it in benchlint.toml";
    }
  }
}

}  // namespace benchlint::repeats
