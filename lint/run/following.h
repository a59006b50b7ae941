#pragma once

#include "run/run.h"
#include "verdicts/checked_files.h"

namespace benchlint {

// As recheck_for(), for fixes that bring copies up to date. With a change in the request, it gives the findings that
// the change adds. Without one it gives all, and the rules that follow edits see the files as a change to HEAD or,
// outside git, to the disk; or it gives nothing, where there is no page. `first` is the disk's plain check. Throws
// Failure.
std::optional<Recheck> recheck_following_edits(const Request& request, const CheckedFiles& first);

}  // namespace benchlint
