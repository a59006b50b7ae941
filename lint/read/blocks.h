#pragma once

#include "read/lines.h"

namespace benchlint {

// The `key: value` lines that start at this one, as a table of one row, if they give measurements. Either way,
// `end` is after them.
Found read_block(const Excerpt& excerpt, const Line& first);

}  // namespace benchlint
