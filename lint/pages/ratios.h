#pragma once

#include <string_view>
#include <vector>

#include "pages/texts.h"

namespace benchlint::pages {

// A ratio or a percentage that stands with the two numbers it compares: "2.1x faster (31.6 → 66.2 tok/s)".
struct StatedRatio {
  WrittenNumber ratio;
  WrittenNumber first;
  WrittenNumber second;
  bool is_percentage = false;
  bool is_rough = false;  // "about", "over" or "~" stands before one of the three
  // All that it may rightly be, by each way in which people compare two numbers. The first is the plainest.
  std::vector<Interval> readings;
  std::vector<double> values;  // the same, from the numbers as printed
};

std::vector<StatedRatio> ratios_in(std::string_view shown, Span sentence, const Context& context);

}  // namespace benchlint::pages
