#pragma once

#include <cstdint>

#include "values/date.h"

namespace benchlint {

// What latest_today() was at a time, in seconds since 1970.
Date latest_date_at(std::int64_t seconds);

}  // namespace benchlint
