#pragma once

#include <cstddef>
#include <vector>

#include "change/change.h"

namespace benchlint {

struct Comparison {
  // By finding after the change.
  std::vector<bool> is_added;  // it is new, or worse
  // For an added one that stands on an old record or table: the changed records that it involves, the likeliest first.
  std::vector<std::vector<Record>> culprits;
  std::size_t fixed = 0;
};

// Takes the unfolded findings of both sides.
Comparison compare_findings(const Change& change, const std::vector<Finding>& before, const std::vector<Finding>& after,
                            const Config& config);

}  // namespace benchlint
