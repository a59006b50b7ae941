#pragma once

#include <vector>

#include "expectations/breach.h"

namespace benchlint::expectations {

// What the checks of values have found out about each key.
struct KeyFacts {
  bool is_number = false;
  bool is_measurement = false;
  bool is_name = false;
  bool is_declared = false;  // the config says whether it is required
};

// Finds the keys and headers that an entry has lost or misspelt, where its format has not simply moved on.
std::vector<Breach> check_keys(const Collection& collection, const std::vector<KeyFacts>& facts, bool has_base);

}  // namespace benchlint::expectations
