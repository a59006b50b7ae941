#pragma once

#include <vector>

#include "rules/arithmetic/lines.h"

namespace benchlint::rules::arithmetic {

// The columns near either edge of a table, such as "Score", that most rows show to be the mean of those beside them.
// None where a label names a mean or a total.
std::vector<const Line*> unnamed_means(const Lines& lines);

}  // namespace benchlint::rules::arithmetic
