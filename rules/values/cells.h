#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "engine/context.h"
#include "text/strings.h"
#include "values/slip.h"

// What the rules about single cells share.
namespace benchlint::rules {

inline State state_of(const Column& column, std::size_t row) {
  switch (column.storage) {
    case Column::Storage::numbers: return column.numbers[row].state;
    case Column::Storage::labels: return column.label(row).state;
    case Column::Storage::text: break;
  }
  return State::valid;
}

// Calls visit(sheet, column) for each column of which enough is known to object to a cell.
template <class Visit>
void for_each_checked_column(const Dataset& dataset, const Visit& visit) {
  for (const Sheet* sheet : dataset.sheets) {
    for (const Column& column : sheet->columns) {
      if (column.is_checked) visit(*sheet, column);
    }
  }
}

// explain(record) for each record whose cell is in that state.
template <class Explain>
std::vector<Finding> explain_cells(const Sheet& sheet, const Column& column, State state, const Explain& explain) {
  if (!column.has_faults) return {};
  return collect_in_parallel<Finding>(sheet.size(), [&](std::size_t row, std::vector<Finding>& found) {
    if (state_of(column, row) == state && !sheet.is_mirrored(row)) found.push_back(explain(sheet[row]));
  });
}

// For findings of one column that one config key would settle: many are shown as one.
inline std::vector<Finding> with_one_cause(std::vector<Finding> findings) {
  if (findings.size() < fewest_folded) return findings;
  const Finding& first = findings.front();
  const std::string cause =
      first.place.document->path() + '\n' + std::to_string(first.place.span.begin) + '\n' + first.field;
  for (Finding& finding : findings) {
    finding.fold = Finding::Fold::alike;
    finding.kind = cause;
  }
  return findings;
}

inline bool is_printed_in_full(const Number& number) {
  return benchlint::is_printed_in_full(number.value, number.rounding);
}

// Whether such a number is within 0.1% of what it should be, as sums over several clients are.
inline bool is_float_noise(Record record, const Column& column, double expected) {
  const Number& number = column.number(record.row);
  return !column.is_strict && is_printed_in_full(number) &&
         std::abs(number.value - expected) < std::abs(number.value) * 1e-3;
}

// Nobody slips into thousands of tokens a second, as they do into seconds.
inline bool is_rare_rate(const Unit& unit, const Schema& schema) {
  return unit.size != 1 && contains(unit.name, "/") &&
         std::ranges::any_of(schema.results, [&](const auto& kind) { return is_among(unit.quantity, kind.second); });
}

// A value with its unit, if it has one: "41.3 tok/s".
inline std::string with_unit(std::string value, const Unit& unit) {
  return unit.name.empty() ? value : value.append(" ").append(unit.name);
}

}  // namespace benchlint::rules
