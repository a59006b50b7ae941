#include "dataset/logged.h"

#include <cmath>

namespace benchlint {

bool has_more_digits_than_typed(const Sheet& sheet, const Column& column) {
  constexpr std::size_t enough_rows = 100;
  constexpr int most_typed_digits = 7;
  constexpr int printed_decimals = 6;
  int balance = 0;
  for (std::size_t row = 0; row < sheet.size(); row += sheet.size() / enough_rows + 1) {
    const Number& number = column.number(row);
    if (!number.is_comparable()) continue;
    // 2.577000 is as C prints any float, and 0.000003 is only small.
    const int digits = number.last_place <= -printed_decimals ? printed_decimals - 1 : most_typed_digits;
    balance += std::abs(number.value) / column.scale() >= power_of_ten(number.last_place + digits) ? 1 : -1;
  }
  return balance > 0;
}

}  // namespace benchlint
