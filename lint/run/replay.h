#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "report/replay.h"
#include "run/run.h"

namespace benchlint {

struct ReplayRequest {
  Request gate;                      // with no change
  bool is_day_fixed = false;         // `gate.today` holds for every commit, in place of the commit's own day
  std::size_t last = 0;              // the number of commits
  std::optional<std::string> since;  // or else all those after the merge base with this revision
  std::function<void(std::size_t done, std::size_t all, std::string_view commit)> progress;
};

// Checks each of HEAD's first parents as a change to the one before it, by the config, schemas and verdicts that the
// disk has now. Throws Failure for what would keep every commit from being checked.
Replay replay(const ReplayRequest& request);

}  // namespace benchlint
