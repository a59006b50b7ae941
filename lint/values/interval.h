#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace benchlint {

// All the values that a printed number, or an expression over such numbers, could stand for.
struct Interval {
  double low = 0;
  double high = 0;

  static Interval exactly(double value) { return {value, value}; }
  static Interval around(double value, double radius) { return {value - radius, value + radius}; }
  static Interval everything() {
    return {-std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};
  }

  double middle() const { return (low + high) / 2; }
  bool is_finite() const { return std::isfinite(low) && std::isfinite(high); }
  bool overlaps(Interval other) const { return low <= other.high && other.low <= high; }
};

inline Interval operator+(Interval left, Interval right) {
  return {left.low + right.low, left.high + right.high};
}

inline Interval operator-(Interval left, Interval right) {
  return {left.low - right.high, left.high - right.low};
}

inline Interval operator*(Interval left, Interval right) {
  const double a = left.low * right.low;
  const double b = left.low * right.high;
  const double c = left.high * right.low;
  const double d = left.high * right.high;
  if (std::isnan(a) || std::isnan(b) || std::isnan(c) || std::isnan(d)) return Interval::everything();
  return {std::min({a, b, c, d}), std::max({a, b, c, d})};
}

inline Interval operator/(Interval left, Interval right) {
  if (right.low <= 0 && right.high >= 0) return Interval::everything();
  return left * Interval{1 / right.high, 1 / right.low};
}

}  // namespace benchlint
