#pragma once

#include "run/run.h"

namespace benchlint {

// Drops the findings that involve none of the request's `shown` paths.
void keep_shown_findings(Run& run);

}  // namespace benchlint
