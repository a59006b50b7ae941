#pragma once

#include <span>
#include <string>
#include <vector>

#include "fix/edit.h"

namespace benchlint {

// A file's bytes before and after a change.
struct Rewrite {
  // Bytes that stayed, and their offset on either side.
  struct Kept {
    std::size_t before = 0;
    std::size_t after = 0;
    std::size_t size = 0;
  };

  std::string path;
  Bytes before;
  Bytes after;
  std::vector<Kept> kept;  // in order
};

// In the document's own encoding, which must be able to hold the new text. The edits ascend and do not overlap.
Rewrite apply_edits(const Document& document, std::span<const Edit> edits);

// The same for edits of several documents, which are in the order of their paths.
std::vector<Rewrite> rewrites_of(const std::vector<Edit>& edits);

// For a file whose lines are all different.
Rewrite rewrite_lines(const Document& document, std::string text);

// The change that `first` and then `second` make.
Rewrite chain(const Rewrite& first, const Rewrite& second);

// Why a file must not be replaced, or "".
std::string_view obstacle_to_writing(const std::string& path);

// Writes nothing, and throws Failure, unless every file is still as it was read.
void write_rewrites(std::span<const Rewrite> rewrites);

}  // namespace benchlint
