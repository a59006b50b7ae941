#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "engine/finding.h"

namespace benchlint {

// What one policy finds in some data, and another does not, or takes less seriously.
struct Hidden {
  std::map<std::string_view, std::size_t> by_rule;
  std::size_t findings = 0;
  std::size_t added = 0;  // of those, the ones that the change itself causes
  std::string example;    // the place of the worst
};

// Both take unfolded findings in the same files. `is_added` goes with `under_old`.
Hidden hidden_findings(const std::vector<Finding>& under_old, const std::vector<bool>& is_added,
                       const std::vector<Finding>& under_new);

// "3 findings (1 outlier and 2 unit-mismatch; see a.csv:4), of which the change itself causes 1".
std::string describe(const Hidden& hidden);

}  // namespace benchlint
