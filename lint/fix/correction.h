#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "fix/files/rewrite.h"
#include "verdicts/checked_files.h"

namespace benchlint {

// What a value that a person typed would do. Accepted findings are left out.
struct Correction {
  std::vector<Rewrite> files;
  std::vector<Finding> cleared;  // of the files as they are
  std::vector<Finding> altered;  // that stay, but say something else; these and the caused are of `corrected`
  std::vector<Finding> caused;
  std::shared_ptr<const Corpus> corrected;
};

// Writes `value` into these cells in memory, and checks the files again. `checked` is what `recheck` gave for the disk;
// the cells may be from another run on the same bytes. Throws Failure for a value that is not of a cell's type, and
// for one that cannot be written or would not read back. With `only_shows`, it does not matter whether a file can be
// replaced.
Correction plan_correction(const CheckedFiles& checked, const Recheck& recheck, std::span<const Place> cells,
                           std::string_view value, bool only_shows = false);

// Sets its findings anew, from two runs. `tree` holds the corrected files.
void compare_corrected(const CheckedFiles& old_files, const CheckedFiles& new_files, const Tree& tree,
                       Correction& correction);

}  // namespace benchlint
