#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/request.h"
#include "fix/files/rewrite.h"

namespace benchlint {

// --fix, --unsafe-fixes and --diff.
std::vector<Option> fix_options();

// Throws Failure.
void print_patch(std::span<const Rewrite> files);

// Does what those options ask: writes the fixes, or prints their patch. It returns sentences for the report, and
// throws Failure.
std::vector<std::string> apply_fix_options(const Arguments& arguments, const Request& request);

}  // namespace benchlint
