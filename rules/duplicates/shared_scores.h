#pragma once

#include "engine/context.h"

namespace benchlint::rules::duplicates {

// For copied-measurement: reports the rows of a page's table that have all the scores of another, and another size.
void check_shared_scores(const Sheet& sheet, Context& context);

}  // namespace benchlint::rules::duplicates
