#pragma once

#include <span>
#include <vector>

#include "pages/left_behind.h"

// The findings about numbers that a change has left behind. None says which side is right.
namespace benchlint::rules::duplicates {

// One for each row of these cells, which are by file and offset. It blames and fixes all the row's stale cells.
std::vector<Finding> stale_rows(std::span<const pages::StaleCopy> cells);

Finding stale_sentence(const pages::StaleCopy& copy);

// The fix for a restated cell that differs from a raw file: that file's value, as the cell is written.
std::optional<Fix> fix_from_raw_file(const Restated& cell, Context& context);

}  // namespace benchlint::rules::duplicates
