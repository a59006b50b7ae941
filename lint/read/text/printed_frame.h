#pragma once

#include <optional>

#include "read/page/lines.h"

namespace benchlint {

// A pivot or a grouped frame as pandas prints it, with the names of its index on a line of their own.
std::optional<Found> read_printed_frame(const Region& region, const Line& first);

}  // namespace benchlint
