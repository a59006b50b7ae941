#pragma once

#include <vector>

#include "engine/context.h"
#include "expectations/breach.h"

namespace benchlint::expectations {

struct LearnedChecks {
  bool holds_results = false;  // or else nothing was checked
  std::vector<Breach> breaches;
  std::vector<AddedEntry> added;  // of files that give the dataset no records
};

// Learns what a collection has kept to, and holds its entries against that. What the config declares is left to it.
LearnedChecks check_learned(const Collection& collection, const Context& context);

}  // namespace benchlint::expectations
