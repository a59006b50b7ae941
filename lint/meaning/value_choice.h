#pragma once

#include <vector>

#include "meaning/value_chains.h"

namespace benchlint {

// The open columns that hold measured numbers. It binds the others as configuration or provenance, and tells `chains`
// what the headers, the corner and the row labels say.
std::vector<ValueColumn> choose_value_columns(ResolvedTable& table, std::vector<OpenColumn> open, ValueChains& chains);

}  // namespace benchlint
