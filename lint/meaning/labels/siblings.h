#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "meaning/open_column.h"

// What the other columns, or the other cells of a column, say about a label.
namespace benchlint {

// Takes back the statistics that are only names: the prompts "P1" and "P3", or "Std" beside "Mmap".
void settle_statistics(std::vector<OpenColumn>& columns, const LabelParser& labels);

// The unit that a cell ends in, if that makes it another measurement than its column's, as "1.5x" is among times.
// Under a header that states a unit, any other is a slip, unless the row has a label of its own.
std::string telling_ending(std::string_view cell, const OpenColumn& column, bool has_label, const LabelParser& labels);

}  // namespace benchlint
