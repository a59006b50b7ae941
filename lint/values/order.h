#pragma once

#include <span>
#include <vector>

namespace benchlint {

// For each value: whether it is one of the fewest without which the values never fall.
std::vector<bool> out_of_order(std::span<const double> values);

// Of one value or more.
double median_of(std::vector<double> values);

}  // namespace benchlint
