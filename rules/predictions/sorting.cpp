#include <algorithm>
#include <cmath>
#include <map>

#include "engine/doubts.h"
#include "engine/frequency.h"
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

  // None unless the others are sorted, and are enough to show that.
  std::vector<Surprise> cells_out_of_place() const {
    std::vector<Surprise> found;
    std::vector<std::size_t> kept{0};
    for (std::size_t at = 1; at < cells_.size(); ++at) {
      kept.push_back(at);
      if (fall(at - 1, at) <= tie) continue;
      const std::optional<std::size_t> odd = cause_of_fall(at);
      if (!odd) return {};
      kept.erase(std::remove(kept.end() - std::min<std::ptrdiff_t>(std::ssize(kept), 2), kept.end(), *odd), kept.end());
      if (fall(at - 1, at) >= out_of_place) found.push_back(surprise_at(*odd, at));
    }
    const auto falls = [&](std::size_t from, std::size_t to) { return fall(from, to) > tie; };
    // A small fall is no slip, and speaks against the order itself.
    const std::size_t small_falls = cells_.size() - kept.size() - std::min(found.size(), cells_.size() - kept.size());
    const bool is_sorted = kept.size() >= (fewest_sorted - 1) * (small_falls + 1) &&
                           fall(kept.back(), kept.front()) >= out_of_place &&
                           std::ranges::adjacent_find(kept, falls) == kept.end();
    if (!is_sorted || is_too_common(cells_.size() - kept.size(), cells_.size())) return {};
    return found;
  }

 private:
  // Of a cell and the one above it, the one without which there is no fall.
  std::optional<std::size_t> cause_of_fall(std::size_t later) const {
    const std::size_t earlier = later - 1;
    const bool is_last = later + 1 == cells_.size();
    const bool mends_earlier = earlier == 0 || fall(earlier - 1, later) <= tie;
    const bool mends_later = is_last || fall(earlier, later + 1) <= tie;
    if (!mends_earlier && !mends_later) return std::nullopt;
    // Where either would do, the one that is further from its other neighbour.
    const bool blames_earlier = mends_earlier != mends_later ? mends_earlier
                                : earlier == 0 || is_last    ? earlier == 0
                                                             : fall(earlier - 1, earlier) < fall(later, later + 1);
    return blames_earlier ? earlier : later;
  }

  Surprise surprise_at(std::size_t odd, std::size_t later) const {
    const std::size_t begin = odd - std::min(odd, listed_each_side);
    const auto shown = cells_.subspan(begin, std::min(cells_.size(), odd + listed_each_side + 1) - begin);
    Surprise surprise{.cell = cells_[odd],
                      .grounds = Surprise::Grounds::sorting,
                      .expected = grid_.cells[cells_[odd == later ? later - 1 : later]].value,
                      .excess = fall(later - 1, later),
                      .shown = {shown.begin(), shown.end()}};
    surprise.doubts.add(Doubt::few_witnesses);
    return surprise;
  }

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
      if (!cell || cell.record.sheet->is_recast) continue;
      if (const Origin& origin = dataset.origins[*cell.record.sheet]; origin.is_page || !origin.is_logged)
        by_sheet[cell.record.sheet->first].push_back(grid.cell_at(point, measure));
    }
    for (auto& [first, cells] : by_sheet) {
      if (cells.size() < fewest_sorted) continue;
      std::ranges::sort(cells, {}, [&](CellIndex cell) { return grid.cells[cell].record.row; });
      for (const double direction : {1.0, -1.0}) {
        for (Surprise& surprise : Listing(grid, cells, direction).cells_out_of_place()) {
          if (!grid.points[grid.point_of(surprise.cell)].is_sparse) found.push_back(std::move(surprise));
        }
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
