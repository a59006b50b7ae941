#pragma once

#include <string>
#include <unordered_set>

#include "engine/context.h"

namespace benchlint::expectations {

// The values that a key's `in` allows. Throws Failure, at the key's line, if the file is broken or lacks the column.
std::unordered_set<std::string> referenced_values(const DeclaredKey& declared, const Context& context);

}  // namespace benchlint::expectations
