#pragma once

#include <vector>

#include "change/comparison.h"

namespace benchlint {

// The findings that a change added, each on a record that it touched if it involves one.
std::vector<Finding> added_findings(std::vector<Finding> after, const Comparison& comparison);

}  // namespace benchlint
