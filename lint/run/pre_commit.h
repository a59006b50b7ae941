#pragma once

#include "run/run.h"

namespace benchlint {

// What a run of the pre-commit framework asks for: a commit, a range of commits, or files as they are. The request's
// paths are the files that pre-commit passed, and any folders from the hook's `args`. Throws Failure.
Request as_pre_commit_asks(Request request);

}  // namespace benchlint
