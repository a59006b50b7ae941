#pragma once

#include "engine/context.h"

namespace benchlint::names {

// For label-mismatch: reports the rows whose own link names another size, version or length of training. Returns
// whether there were any.
bool check_linked_numbers(const Sheet& sheet, Context& context);

}  // namespace benchlint::names
