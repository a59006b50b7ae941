#pragma once

#include <vector>

#include "meaning/open_column.h"

// The columns that are no measurements: what was run, and where the record came from.
namespace benchlint {

// Gives each field that is no measurement the column, or the JSON key above the records, that fits it best. Those
// columns leave `open`, and so do those that are to be ignored. Other keys above go into the table's context.
void bind_set_up(ResolvedTable& table, std::vector<OpenColumn>& open, const LabelParser& labels);

}  // namespace benchlint
