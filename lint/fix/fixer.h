#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "fix/files/rewrite.h"
#include "verdicts/checked_files.h"

namespace benchlint {

struct FixOptions {
  bool unsafe = false;
  bool only_shows = false;  // so it does not matter whether a file can be replaced
  // Fix these unfolded findings, and not those that fixing them brings to light.
  std::optional<std::unordered_set<std::uint64_t>> only;
};

struct FixPlan {
  std::vector<Rewrite> files;        // by path; last, the verdict file, if verdicts had to follow their findings
  std::size_t data_files = 0;        // among them
  std::size_t fixed = 0;             // findings
  std::size_t unsafe_left = 0;       // fixes that `unsafe` would add
  std::vector<std::string> refused;  // "a.csv:3: name-variant is not fixed: ..."
};

// Fixes the files in memory and checks them again, until no fix is left. Each round must read back as intended, or
// is taken back. Accepted findings are left alone. `first` is what `recheck` gave for the disk. Throws Failure.
FixPlan plan_fixes(const CheckedFiles& first, const Recheck& recheck, const FixOptions& options);

}  // namespace benchlint
