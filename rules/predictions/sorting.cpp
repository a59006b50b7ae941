#include <algorithm>
#include <cmath>
#include <map>

#include "engine/doubts.h"
#include "rules/predictions/surprise.h"

// A leaderboard is sorted when it is right, and a cell that is then mistyped stays in its old place.
namespace benchlint::predictions {
namespace {

constexpr std::size_t fewest_sorted = 7;  // fewer are in order by chance
constexpr double tie = 0.03;
constexpr double out_of_place = 0.336;  // a factor of 1.4
constexpr std::size_t listed_each_side = 2;

// One column of one table, from its top, seen as if it were to ascend.
class Listing {
 public:
  Listing(const Grid& grid, std::span<const CellIndex> cells, double direction)
      : grid_(grid), cells_(cells), direction_(direction) {}

  std::optional<Surprise> only_cell_out_of_place() const {
    std::vector<std::size_t> falls;
    for (std::size_t at = 1; at < cells_.size() && falls.size() < 2; ++at) {
      if (fall(at - 1, at) > tie) falls.push_back(at);
    }
    if (falls.size() != 1 || fall(falls[0] - 1, falls[0]) < out_of_place) return std::nullopt;
    const std::size_t later = falls[0];
    const std::size_t earlier = later - 1;
    const bool is_last = later + 1 == cells_.size();
    const bool mends_earlier = earlier == 0 || fall(earlier - 1, later) <= tie;
    const bool mends_later = is_last || fall(earlier, later + 1) <= tie;
    if (!mends_earlier && !mends_later) return std::nullopt;
    // Where either would do, the one that is further from its other neighbour.
    const bool blames_earlier = mends_earlier != mends_later ? mends_earlier
                                : earlier == 0 || is_last    ? earlier == 0
                                                             : fall(earlier - 1, earlier) < fall(later, later + 1);
    const std::size_t odd = blames_earlier ? earlier : later;
    const std::size_t first = odd == 0 ? 1 : 0;
    const std::size_t last = cells_.size() - (odd + 1 == cells_.size() ? 2 : 1);
    if (fall(last, first) < out_of_place) return std::nullopt;
    const std::size_t begin = odd - std::min(odd, listed_each_side);
    const auto shown = cells_.subspan(begin, std::min(cells_.size(), odd + listed_each_side + 1) - begin);
    Surprise surprise{.cell = cells_[odd],
                      .grounds = Surprise::Grounds::sorting,
                      .expected = grid_.cells[cells_[blames_earlier ? later : earlier]].value,
                      .excess = fall(earlier, later),
                      .shown = {shown.begin(), shown.end()}};
    surprise.doubts.add(Doubt::few_witnesses);
    return surprise;
  }

 private:
  double fall(std::size_t from, std::size_t to) const {
    const GridCell& one = grid_.cells[cells_[from]];
    const GridCell& other = grid_.cells[cells_[to]];
    return direction_ * (one.value - other.value) - one.slack - other.slack;
  }

  const Grid& grid_;
  std::span<const CellIndex> cells_;
  double direction_;
};

}  // namespace

std::vector<Surprise> surprises_by_sorting(const Grid& grid, const Dataset& dataset) {
  std::vector<Surprise> found;
  for (std::size_t measure = 0; measure < grid.measures.size() && grid.points.size() >= fewest_sorted; ++measure) {
    std::map<RecordId, std::vector<CellIndex>> by_sheet;
    for (std::size_t point = 0; point < grid.points.size(); ++point) {
      const GridCell& cell = grid.cells[grid.cell_at(point, measure)];
      if (cell && !dataset.origins[*cell.record.sheet].is_logged && !cell.record.sheet->is_recast)
        by_sheet[cell.record.sheet->first].push_back(grid.cell_at(point, measure));
    }
    for (auto& [first, cells] : by_sheet) {
      if (cells.size() < fewest_sorted) continue;
      std::ranges::sort(cells, {}, [&](CellIndex cell) { return grid.cells[cell].record.row; });
      for (const double direction : {1.0, -1.0}) {
        std::optional<Surprise> surprise = Listing(grid, cells, direction).only_cell_out_of_place();
        if (surprise && !grid.points[grid.point_of(surprise->cell)].is_sparse) found.push_back(std::move(*surprise));
      }
    }
  }
  // Where two of its numbers are out of place, so is the row.
  std::map<std::size_t, std::size_t> by_point;
  for (const Surprise& surprise : found) ++by_point[grid.point_of(surprise.cell)];
  std::erase_if(found, [&](const Surprise& surprise) { return by_point[grid.point_of(surprise.cell)] > 1; });
  return found;
}

}  // namespace benchlint::predictions
