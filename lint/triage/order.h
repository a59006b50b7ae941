#pragma once

#include <cstdint>
#include <vector>

#include "engine/finding.h"

namespace benchlint {

// How much a finding deserves to be looked at first, from 0 to 1: how often those of its rule and severity are about a
// wrong number, times its own score, times how far off its number is.
double priority_of(const Finding& finding);

// Hashes, the most telling first, that are equal for unfolded findings which one mistake explains. None for a finding
// that stands alone.
std::vector<std::uint64_t> shared_causes_of(const Finding& finding);

}  // namespace benchlint
