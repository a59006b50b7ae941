#pragma once

#include <vector>

#include "expectations/breach.h"
#include "expectations/expectation.h"

namespace benchlint::expectations {

// Holds values against an expectation. One that was learned from a base applies to the added entries only.
std::vector<Breach> check_values(const Collection& collection, const KeyValues& seen, const Expectation& expected,
                                 bool has_base);

}  // namespace benchlint::expectations
