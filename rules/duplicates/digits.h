#pragma once

#include <bit>
#include <cmath>
#include <vector>

#include "engine/set_aside.h"
#include "values/slip.h"

// How unlikely it is that two runs gave the same numbers.
namespace benchlint::rules::duplicates {

// Runs of like set-ups agree in about this many digits anyway.
inline constexpr int free_digits = 2;

inline bool is_telling(Record record, const Column& column, const SetAside& aside) {
  return column.storage == Column::Storage::numbers && aside.is_comparable(record, column) &&
         column.numbers[record.row].value != 0;
}

// As written, before any conversion of units. Cheap enough for every cell.
inline int printed_digits(const Number& number, const Column& column) {
  const double value = std::abs(number.value);
  double last_place = 2.0 * number.rounding;
  // The rounding of a long number is mostly slack, and no longer tells where its digits end.
  if (is_printed_in_full(value, number.rounding)) last_place = power_of_ten(number.last_place) * column.scale();
  const double units = std::clamp(value / last_place * 1.000001, 1.0, 1e17);
  const int bits = static_cast<int>(std::bit_cast<std::uint64_t>(units) >> 52U) - 1023;
  const int digits = bits * 1233 / 4096 + 1;
  return units >= power_of_ten(digits) ? digits + 1 : digits;
}

struct Digits {
  const Column* column;
  int digits;  // 0 when an identity derives it from the others
};

// For each measurement that is telling: the digits that are its own.
std::vector<Digits> digits_in(Record record, const SetAside& aside);

struct Shared {
  std::vector<const Column*> columns;  // of the first record
  int evidence = 0;                    // their digits, beyond the free ones and those derived from others
  int unshared = 0;                    // the same for the measurements that differ
};

Shared shared_by(Record record, Record other, const SetAside& aside);

}  // namespace benchlint::rules::duplicates
