#pragma once

#include <vector>

#include "rules/predictions/grid.h"

namespace benchlint::predictions {

// A cell that the rest of its grid speaks against.
struct Surprise {
  enum class Grounds : std::uint8_t {
    ratio,    // the other lines keep a ratio between its column and another
    order,    // it is on the wrong side of a smaller or a larger one
    spike,    // it lies far outside both of its neighbours
    sorting,  // its table is sorted by its column, but for it
  };

  CellIndex cell = 0;
  Grounds grounds = Grounds::ratio;
  const Dimension* along = nullptr;  // null across the measurements of one row
  double expected = 0;               // for `order` and `sorting`, the neighbour's value
  double excess = 0;                 // how far off it is, at the least
  std::size_t predictions = 1;
  Doubts doubts;
  bool crosses_subjects = false;  // other models and other hardware both speak against it
  // For `ratio`: pairs of a partner and a cell in this one's place, its own pair first. Else its line, ascending.
  std::vector<CellIndex> shown;

  bool is_sure() const { return doubts.empty(); }
};

// By the ratios that rows and columns keep.
std::vector<Surprise> surprises_by_ratio(const Grid& grid, Coverage& coverage);
// By the order along a model's size, bits or a number.
std::vector<Surprise> surprises_by_order(const Grid& grid, const Context& context);
// By the order of the rows of a page's table.
std::vector<Surprise> surprises_by_sorting(const Grid& grid, const Dataset& dataset);

// Whether it is slow, and the last along a size or a number, as a run is that no longer fits in memory.
bool is_at_edge_of_memory(const Surprise& surprise, const Grid& grid, const std::vector<bool>& is_last);
// By point: whether it is the largest of a line.
std::vector<bool> last_points(const Grid& grid);

}  // namespace benchlint::predictions
