#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace benchlint {

enum class DecimalMark : std::uint8_t { unknown, point, comma };

// A number as someone wrote it.
struct Printed {
  double value = 0;
  int last_place = 0;                        // the power of ten of its last digit: -1 for 3.9
  int digits = 0;                            // from the first digit that is not zero
  bool ambiguous = false;                    // "1,234" with no decimal mark to go by; value is then the larger reading
  DecimalMark shows = DecimalMark::unknown;  // the mark that this spelling proves, if any
  std::string_view text;                     // the sign, digits, marks and exponent
  std::string_view rest;                     // what follows

  // Half of the last place, plus the slack of single precision for a number printed in full.
  double rounding() const;
};

// Reads the number that text starts with: "-1.5e3", "1,020.58", "1 020,58", "1'020".
std::optional<Printed> leading_number(std::string_view text, DecimalMark mark);

// A cell that holds a number with its trimmings: "~63", "200+", "4505.82 ± 12.90 t/s", "4.50 GB (19.05%)".
struct Quantity {
  Printed number;
  double spread = 0;         // what follows ±
  bool approximate = false;  // ~63
  bool bound = false;        // 200+, >200
  std::string_view unit;     // as written; not checked here
};
std::optional<Quantity> parse_quantity(std::string_view text, DecimalMark mark);

double power_of_ten(int exponent);

// With the decimals that `last_place` asks for, and at least one digit that is not zero.
std::string print_at(double value, int last_place);
// To about `digits` significant digits, with no exponent and no zeros after the last decimal.
std::string print_short(double value, int digits = 4);

// How many of a number's digits say something: those of its reciprocal, where that is much shorter, since
// 22.57336343 is only 1000 / 44.3.
int independent_digits(double value, double rounding);

// The digits that it takes to write a positive number as a fraction, if those are three fewer than its own `digits`, or
// less. Otherwise its own. 224.5614035 is only 12800 / 57, a count over a short time.
int digits_as_fraction(double value, double rounding, int digits);

}  // namespace benchlint
