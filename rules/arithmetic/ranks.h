#pragma once

#include <vector>

#include "engine/finding.h"
#include "rules/arithmetic/lines.h"

namespace benchlint::rules::arithmetic {

// The ranks of a line that are out of step with the score that most of them follow.
std::vector<Finding> check_ranks(const Lines& lines, const Line& ranks);

}  // namespace benchlint::rules::arithmetic
