#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "values/interval.h"

// How one printed number relates to another: the same, or the same but for a slip of the fingers.
namespace benchlint {

enum class Likeness : std::uint8_t {
  same,    // the coarser is the finer, rounded: 41.3 and 41.32
  nearly,  // it was cut off, rounded twice or padded with zeros: 41.3 and 41.38, 1200 and 1234
  different,
};

// Each is a number with its rounding.
Likeness likeness(Interval one, Interval other);

// As a program prints a float, with seven digits or more.
inline bool is_printed_in_full(double value, double rounding) {
  return rounding < std::abs(value) * 2e-6;
}

struct Slip {
  double factor = 1;  // what was meant, over what was written
  int places = 0;     // by which the point moves to give that; 0 for swapped digits
  int distance = 0;   // between the swapped digits: 1 for neighbours
};

// The plainest slip in a number that `explains` accepts: a moved point, else two swapped digits. `last_place` is the
// power of ten of its last digit.
std::optional<Slip> find_slip(double written, int last_place, const std::function<bool(const Slip&)>& explains);

// The slip without which the number would be in the expected range.
std::optional<Slip> slip_between(double written, int last_place, Interval expected);

// How many digits two numbers have, if one is the other with a digit changed, dropped or swapped with its neighbour.
// Otherwise 0. `step` is their last place.
std::size_t digits_of_slip(double one, double other, double step);

}  // namespace benchlint
