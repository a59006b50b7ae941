#pragma once

#include <optional>
#include <vector>

#include "pages/moves.h"

// The base of a change shows a tie that one snapshot cannot: two numbers were equal, and only one has moved.
namespace benchlint::pages {

// A number that still has the old value of one that has moved.
struct StaleCopy {
  const Move* move = nullptr;
  const DataFile* file = nullptr;
  WrittenNumber number;
  double scale = 1;        // from the moved number's unit to its own
  Span around;             // its row, or its sentence
  bool may_follow = true;  // the change says what it should be: it is no raw file's, and has one source

  Place place() const { return {file->document.get(), number.span}; }
  // Writes the new value as the old one is written.
  std::optional<Fix> fix() const;
};

// For Context::shared. Both lists are by file and offset.
class LeftBehind {
 public:
  explicit LeftBehind(Context& context);

  const std::vector<StaleCopy>& cells() const { return cells_; }
  const std::vector<StaleCopy>& sentences() const { return sentences_; }
  const Moves& moves() const { return moves_; }

 private:
  Moves moves_;
  std::vector<StaleCopy> cells_;
  std::vector<StaleCopy> sentences_;
};

}  // namespace benchlint::pages
