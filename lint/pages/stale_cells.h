#pragma once

#include "pages/left_behind.h"
#include "pages/standing.h"

namespace benchlint::pages {

// The cells that were copies of numbers that have moved, by file and offset. One was a copy if its table restated the
// other's, or if the two rows had the same name and numbers.
std::vector<StaleCopy> stale_cells(const Moves& moves, const Context& context, const Texts& texts, Rows& rows,
                                   Standing& standing);

}  // namespace benchlint::pages
