#pragma once

#include <vector>

#include "engine/finding.h"
#include "rules/arithmetic/mismatches.h"
#include "rules/arithmetic/slips.h"

namespace benchlint::rules::arithmetic {

// A finding about a cell of the grid, which may be in no record.
Finding finding_in(const Grid& grid, Cell cell);
// Points to another cell that the finding rests on.
void refer(Finding& finding, const Grid& grid, Cell cell, std::string message);

Finding explain_miss(const LineCheck& check, const Miss& miss, const Cause& cause);
// One finding, at the label, for a line that is wrong as a whole.
Finding explain_line(const LineCheck& check);
Finding explain_crossed_labels(const LineCheck& check, const LineCheck& other);

}  // namespace benchlint::rules::arithmetic
