#pragma once

#include <span>

#include "dataset/sheet.h"

namespace benchlint::repeats {

// Whether the records have numbers of their own in a column of trials, or are the elements of a list of runs.
bool are_trials(std::span<const Record> records);

}  // namespace benchlint::repeats
