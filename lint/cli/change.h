#pragma once

#include <memory>
#include <vector>

#include "cli/pipeline.h"

namespace benchlint {

// --since, --staged and --base-policy.
std::vector<Option> change_options();

// Throws Failure when those options do not go together.
bool names_a_change(const Arguments& arguments);

// A run that is ready for finish_run, with only the findings that the change added. Throws Failure.
std::unique_ptr<Run> check_change(const Arguments& arguments);

}  // namespace benchlint
