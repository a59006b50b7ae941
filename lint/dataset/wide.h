#pragma once

#include <vector>

#include "dataset/profile.h"
#include "dataset/sheet.h"

namespace benchlint {

// Recasts a bound sheet whose headers are configurations, such as "8B Q4_K_M" or "tg128", as a record for each
// cell. The cells of a row whose headers differ only in what they measure stay one record. Returns whether the
// table was wide.
bool recast_wide_table(Sheet& sheet, const std::vector<Profile>& profiles);

}  // namespace benchlint
