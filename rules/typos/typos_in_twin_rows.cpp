// Two rows that have the same numbers, but for two digits that have changed places in one cell.
#include <fmt/core.h>

#include <bit>
#include <unordered_map>

#include "rules/typos/typed_columns.h"
#include "text/hash.h"
#include "values/slip.h"

namespace benchlint::rules::typos {
namespace {

bool has_three_digits(const TypedCell& cell) {
  return cell && cell.figure.last_place < 0 && cell.value() >= 100 * power_of_ten(cell.figure.last_place);
}

std::uint64_t part_of_key(const TypedColumn& column, std::size_t row) {
  return column.cells[row] ? mix(column.index, std::bit_cast<std::uint64_t>(column.cells[row].value())) : 0;
}

bool has_swapped_digits(const TypedCell& cell, const TypedCell& twin) {
  constexpr double apart = 1.05;  // nearer than this, it may be another run
  const double ratio = cell.value() / twin.value();
  const std::optional<Slip> slip =
      slip_between(cell.value(), cell.figure.last_place, Interval::around(twin.value(), twin.figure.rounding / 2));
  return slip && slip->distance == 1 && (ratio > apart || ratio < 1 / apart);
}

}  // namespace

void find_typos_in_twin_rows(const std::vector<TypedColumn>& columns, std::vector<Typo>& found) {
  constexpr std::size_t fewest_long_cells = 3;
  const std::size_t height = columns.empty() ? 0 : columns.front().cells.size();
  std::unordered_map<std::uint64_t, std::size_t> first_rows;  // by all the numbers of a row but one
  for (std::size_t row = 0; row < height; ++row) {
    std::uint64_t key = 0;
    std::size_t long_cells = 0;
    for (const TypedColumn& column : columns) {
      key += part_of_key(column, row);
      long_cells += has_three_digits(column.cells[row]) ? 1 : 0;
    }
    for (const TypedColumn& column : columns) {
      const TypedCell& cell = column.cells[row];
      if (long_cells < fewest_long_cells || !has_three_digits(cell)) continue;
      const auto [first, is_new] = first_rows.try_emplace(mix(key - part_of_key(column, row), column.index), row);
      const TypedCell& twin = column.cells[first->second];
      if (is_new || !has_swapped_digits(cell, twin)) continue;
      found.push_back({cell,
                       fmt::format("is the {} of {} with two digits swapped, and their other numbers are the same",
                                   twin.text(), refer_to(twin.in.record, cell.in.record)),
                       "check both cells",
                       {},
                       twin});
    }
  }
}

}  // namespace benchlint::rules::typos
