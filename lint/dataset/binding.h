#pragma once

#include <vector>

#include "dataset/profile.h"
#include "dataset/sheet.h"

namespace benchlint {

// Gives each column of the sheet's table its field: the schema's, where the header and the cells both fit one, and
// otherwise one of its own, whose role is read off them. `profiles` has one for each column of the table.
void bind_columns(Sheet& sheet, const std::vector<Profile>& profiles);

// Whether a bound sheet is a table of results, and not a price list or a table of options.
bool holds_results(const Sheet& sheet, const std::vector<Profile>& profiles);

}  // namespace benchlint
