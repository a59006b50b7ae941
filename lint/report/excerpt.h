#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "text/document.h"

namespace benchlint {

// One line of a file, made printable and cut to the cells that matter.
struct Excerpt {
  // Where a marked span stands in `text`, in terminal cells.
  struct Underline {
    std::size_t mark = 0;  // index into the marks given
    std::size_t start = 0;
    std::size_t width = 1;
  };

  std::string text;
  std::vector<Underline> underlines;  // left to right, never overlapping
};

// `marks` all begin on one line, and of two that overlap the first counts. `row` is their record, if one is known:
// the start of a row says which it is, so a cut keeps it. The cost does not grow with the length of the line.
Excerpt excerpt_of(const Document& document, const std::vector<Span>& marks, Span row, std::size_t width);

}  // namespace benchlint
