#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "change/repository.h"

namespace benchlint {

struct Commit {
  std::string id;
  std::string short_id;
  std::string parent;  // the first; "" for a root
  bool is_merge = false;
  std::int64_t time = 0;  // when it was committed, in seconds since 1970
  std::string day;        // the same as YYYY-MM-DD, in the committer's time zone
  std::string subject;
};

struct Mainline {
  std::vector<Commit> commits;  // the newest first
  std::optional<Commit> cut;    // where a shallow clone ends: the next commit, whose parent it lacks
};

// HEAD and its first parents, back to `after`, which is left out and may be "". With no `most`, all of them.
Mainline first_parents(const Repository& repository, const std::string& after, std::optional<std::size_t> most);

}  // namespace benchlint
