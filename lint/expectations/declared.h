#pragma once

#include <vector>

#include "engine/context.h"
#include "expectations/breach.h"
#include "expectations/families.h"

namespace benchlint::expectations {

struct DeclaredChecks {
  std::vector<Breach> breaches;
  std::vector<Part> checked;
  std::vector<std::string> notices;  // of each entry of `expect` that matches no key
};

// Holds a dataset's files against its `expect` and `closed`. Throws Failure for a file that `in` cannot use.
DeclaredChecks check_declared(const std::vector<WrittenFile>& files, const Context& context);

}  // namespace benchlint::expectations
