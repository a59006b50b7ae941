#pragma once

#include <span>
#include <vector>

#include "rules/trends/series.h"

namespace benchlint::trends {

inline constexpr double gross_excess = 1.386;  // a factor of 4

// A point that its series jumps to or from.
struct Break {
  enum class Shape : std::uint8_t {
    spike,  // the series leaves its course for this point, and comes back
    end,    // its first or last point
    shift,  // it jumps here, and stays
    pair,   // it has two points, and either may be the wrong one
  };

  std::span<const Point> series;
  std::size_t blamed = 0;
  std::size_t partner = 0;  // the other end of the step
  Shape shape = Shape::pair;
  double excess = 0;      // how far the step lies outside what was expected
  double usual_rise = 0;  // from the partner to the blamed point
  std::size_t peers = 0;  // the other series that this rests on; 0 if it rests on the series itself
  // For a gross spike that its peers excuse by having it too: all the series that cover its stretch. Otherwise 0.
  std::size_t shared_among = 0;
};

std::vector<Break> find_breaks(const std::vector<Point>& points, const Peers& peers, const Trend& trend);

}  // namespace benchlint::trends
