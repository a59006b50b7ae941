#pragma once

#include <optional>

#include "engine/finding.h"

namespace benchlint {

// How much a finding deserves to be looked at first, from 0 to 1: how often those of its rule and severity are about a
// wrong number, times its own score, times how far off its number is.
double priority_of(const Finding& finding);

// A hash that is equal for unfolded findings that one mistake explains. Nothing for one that stands alone.
std::optional<std::uint64_t> shared_cause_of(const Finding& finding);

}  // namespace benchlint
