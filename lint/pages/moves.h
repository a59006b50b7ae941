#pragma once

#include <span>
#include <vector>

#include "pages/texts.h"

namespace benchlint::pages {

// A number that a change has altered in place.
struct Move {
  Record before;
  Record after;
  const Column* column = nullptr;  // of `after`
  WrittenNumber old;
  WrittenNumber now;      // its value is in the unit of `old`
  std::size_t index = 0;  // among the numbers of its cell
  double to_field = 0;    // from the unit of `old` to that of its field; 0 if the cell had no number to go by

  Place old_place() const { return {before.sheet->table.document, old.span}; }
  Place place() const { return {after.sheet->table.document, now.span}; }
};

class Moves {
 public:
  // There are none without a change. A number that was only rounded anew, or put in another unit, has not moved.
  Moves(const Context& context, const Texts& texts);

  bool empty() const { return moves_.empty(); }
  // In the order of their columns.
  std::span<const Move> of(Record after) const;
  // Those whose old value times `scale` rounds to the number, and whose new value does not. None, if they are very
  // many.
  std::vector<const Move*> left_in(const WrittenNumber& number, double scale) const;

 private:
  void add(const History::Edit& edit, const Texts& texts);

  std::vector<Move> moves_;            // by record
  std::vector<const Move*> by_value_;  // the old one
};

}  // namespace benchlint::pages
