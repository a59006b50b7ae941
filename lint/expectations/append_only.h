#pragma once

#include <vector>

#include "expectations/breach.h"

namespace benchlint::expectations {

// The entries of the base that a change edits or removes. One that moves to another file is neither.
std::vector<Breach> check_append_only(const std::vector<Collection>& collections,
                                      const std::vector<const DataFile*>& broken);

}  // namespace benchlint::expectations
