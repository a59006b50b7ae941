#pragma once

#include <optional>
#include <string>

#include "change/repository.h"

namespace benchlint {

// The commit that a change is compared with.
struct Base {
  std::string commit;  // "" before the first commit
  std::string label;   // for people
};

Base head_as_base(const Repository& repository);
// The other parent of the merge that is under way.
Base merged_as_base(const Repository& repository);

// Throws Failure for a revision that names no commit.
Base commit_as_base(const Repository& repository, const std::string& revision);

// Where the current branch, or else `tip`, left `revision`. Throws Failure with what to do, such as the command that
// fetches it.
Base merge_base_with(const Repository& repository, const std::string& revision, const std::optional<Base>& tip = {});

}  // namespace benchlint
