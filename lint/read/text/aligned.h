#pragma once

#include <optional>

#include "read/page/lines.h"

namespace benchlint {

// The table that starts at this line, if only spaces line up its columns, as when a data frame is printed.
std::optional<Found> read_aligned(const Region& region, const Line& first);

Problem out_of_line(Span row);

}  // namespace benchlint
