#include <algorithm>
#include <cmath>
#include <map>

#include "engine/doubts.h"
#include "rules/predictions/surprise.h"
#include "values/order.h"

// A leaderboard is sorted when it is right, and a cell that is then mistyped stays in its old place.
namespace benchlint::predictions {
namespace {

constexpr std::size_t fewest_sorted = 7;  // fewer are in order by chance
constexpr double tie = 0.03;
constexpr double out_of_place = 0.336;  // a factor of 1.4
constexpr std::size_t listed_each_side = 2;

// `cells` are one column of one table, from its top. None is out of place unless enough others go in this direction.
std::vector<Surprise> cells_out_of_place(const Grid& grid, std::span<const CellIndex> cells, double direction) {
  std::vector<double> values;
  for (const CellIndex cell : cells) values.push_back(direction * grid.cells[cell].value);
  const auto fall = [&](std::size_t from, std::size_t to) {
    return values[from] - values[to] - grid.cells[cells[from]].slack - grid.cells[cells[to]].slack;
  };
  const std::vector<bool> is_odd = out_of_order(values);
  std::vector<std::size_t> kept;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    if (!is_odd[at]) kept.push_back(at);
  }
  std::vector<Surprise> found;
  std::size_t small_falls = 0;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    if (!is_odd[at]) continue;
    const auto next = std::ranges::lower_bound(kept, at);
    const bool is_low = next != kept.begin() && values[at] < values[next[-1]];
    const std::size_t neighbour = is_low ? next[-1] : *next;
    const double excess = is_low ? fall(neighbour, at) : fall(at, neighbour);
    small_falls += excess > tie && excess < out_of_place ? 1 : 0;
    if (excess < out_of_place) continue;
    const std::size_t begin = at - std::min(at, listed_each_side);
    const auto shown = cells.subspan(begin, std::min(cells.size(), at + listed_each_side + 1) - begin);
    found.push_back({.cell = cells[at],
                     .grounds = Surprise::Grounds::sorting,
                     .expected = grid.cells[cells[neighbour]].value,
                     .excess = excess,
                     .shown = {shown.begin(), shown.end()}});
    found.back().doubts.add(Doubt::few_witnesses);
  }
  // A small fall is no slip, and speaks against the order itself. Each cell out of place takes one more in order.
  const std::size_t odd = found.size() + small_falls;
  const std::size_t in_order = cells.size() - odd;
  const bool is_sorted = in_order >= (fewest_sorted - 1) * (small_falls + 1) && in_order >= fewest_sorted - 2 + odd &&
                         fall(kept.back(), kept.front()) >= out_of_place;
  return is_sorted ? found : std::vector<Surprise>();
}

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
        for (Surprise& surprise : cells_out_of_place(grid, cells, direction)) {
          if (!grid.points[grid.point_of(surprise.cell)].is_sparse) found.push_back(std::move(surprise));
        }
      }
    }
  }
  return found;
}

}  // namespace benchlint::predictions
