#include "dataset/logged.h"

#include <cmath>

namespace benchlint {

bool has_more_digits_than_typed(const Sheet& sheet, const Column& column) {
  constexpr std::size_t enough_rows = 100;
  constexpr int most_typed_digits = 7;
  const double scale = column.unit.name.empty() ? 1 : column.unit.size / column.field->unit.size;
  int balance = 0;
  for (std::size_t row = 0; row < sheet.size(); row += sheet.size() / enough_rows + 1) {
    const Number& number = column.number(row);
    if (!number.is_comparable()) continue;
    balance += std::abs(number.value) / scale >= power_of_ten(number.last_place + most_typed_digits) ? 1 : -1;
  }
  return balance > 0;
}

}  // namespace benchlint
