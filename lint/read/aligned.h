#pragma once

#include <optional>

#include "read/lines.h"

namespace benchlint {

// The table that starts at this line, if only spaces line up its columns, as when a data frame is printed.
std::optional<Found> read_aligned(const Excerpt& excerpt, const Line& first);

}  // namespace benchlint
