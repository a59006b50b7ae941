#pragma once

#include <span>

#include "engine/rule.h"

namespace benchlint {

// Every rule, in the order that they run: a cell that an earlier rule sets aside is hidden from the later ones.
std::span<const RuleSource> all_rules();

}  // namespace benchlint
