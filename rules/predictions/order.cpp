#include <algorithm>
#include <cmath>

#include "engine/doubts.h"
#include "engine/frequency.h"
#include "rules/predictions/surprise.h"
#include "text/hash.h"
#include "text/strings.h"

namespace benchlint::predictions {
namespace {

constexpr double wide_step = 1.5;  // between magnitudes; a 7B and an 8B model may run either way round
constexpr double narrow_step = 1.2;
constexpr double clear_step = 0.03;
constexpr double step_against_order = 0.223;  // a factor of 1.25
constexpr double far_out_of_order = 0.405;    // 1.5
constexpr double spike_height = 0.588;        // 1.8
constexpr std::size_t shown_each_side = 3;

// +1 where the schema has the measurement rise along the field, -1 where it falls, else 0.
double direction_of(const GridCell& cell, const Field* along) {
  for (const Trend& trend : cell.record.sheet->schema->trends) {
    if (along == nullptr || trend.of != cell.column->field->name || trend.along != along->name) continue;
    return trend.least_slope >= 0 ? 1 : trend.most_slope <= 0 ? -1 : 0;
  }
  return 0;
}

// Another rule follows the series along such an axis.
bool has_trends(const Dimension& dimension, const Schema& schema) {
  return dimension.field->type != Type::name &&
         std::ranges::any_of(schema.trends, [&](const Trend& trend) { return trend.along == dimension.field->name; });
}

// "3.8 GB" or "6.74", which go with the model. A number of devices that does so is still part of the set-up.
bool only_describes(const Dimension& dimension) {
  return dimension.is_redundant && std::ranges::all_of(dimension.levels, [](const Level& level) {
           return level.text.empty() ||
                  (is_digit(level.text.front()) && (contains(level.text, ".") || !is_digit(level.text.back())));
         });
}

// The points of one family that differ only in magnitude.
std::vector<std::vector<std::uint32_t>> families_along(const Grid& grid, std::size_t index) {
  const Dimension& dimension = grid.dimensions[index];
  std::vector<std::uint64_t> keys(grid.points.size(), 1);
  for (std::size_t other = 0; other < grid.dimensions.size(); ++other) {
    if (other == index || only_describes(grid.dimensions[other])) continue;
    for (std::size_t point = 0; point < keys.size(); ++point) keys[point] += grid.part(other, point);
  }
  for (std::size_t point = 0; point < keys.size(); ++point) {
    const Level& level = dimension.levels[dimension.level_of[point]];
    keys[point] = level.magnitude > 0 && !level.is_sparse ? mix(keys[point], level.family) : 0;
  }
  return lines_by(keys);
}

// How one measurement moves along a dimension, in all families.
struct Steps {
  std::size_t up = 0;
  std::size_t down = 0;
  std::size_t level = 0;

  // The way that four steps go for each that does not, or 0.
  double direction() const {
    constexpr std::size_t fewest = 4;
    if (std::max(up, down) < fewest * std::max<std::size_t>(std::min(up, down) + level, 1)) return 0;
    return up > down ? 1 : -1;
  }
};

// One measurement along one family, ascending in magnitude.
class OrderedLine {
 public:
  OrderedLine(const Grid& grid, const Dimension& along, const std::vector<std::uint32_t>& points, std::size_t measure)
      : grid_(grid), along_(along) {
    for (const std::uint32_t point : points) {
      if (grid.cells[grid.cell_at(point, measure)]) cells_.push_back(grid.cell_at(point, measure));
    }
    std::ranges::stable_sort(
        cells_, {}, [&](CellIndex cell) { return along.levels[along.level_of[grid.point_of(cell)]].magnitude; });
  }

  // Returns how many cells lie between two others.
  std::size_t find_spikes(std::vector<Surprise>& found) const {
    for (std::size_t at = 1; at + 1 < cells_.size(); ++at) {
      const double side = cell(at).value > cell(at - 1).value ? 1 : -1;
      const double height = std::min(beyond(at, at - 1, side), beyond(at, at + 1, side));
      if (height < spike_height ||
          std::min(magnitude(at) / magnitude(at - 1), magnitude(at + 1) / magnitude(at)) < narrow_step)
        continue;
      const double share =
          std::log(magnitude(at) / magnitude(at - 1)) / std::log(magnitude(at + 1) / magnitude(at - 1));
      found.push_back(
          surprise(at, Surprise::Grounds::spike, std::lerp(cell(at - 1).value, cell(at + 1).value, share), height));
      found.back().doubts.add(Doubt::few_witnesses);
    }
    return std::max<std::size_t>(cells_.size(), 2) - 2;
  }

  void count_steps(Steps& steps) const {
    for (std::size_t at = 1; at < cells_.size(); ++at) {
      if (magnitude(at) < wide_step * magnitude(at - 1)) continue;
      ++(beyond(at, at - 1, 1) > clear_step    ? steps.up
         : beyond(at, at - 1, -1) > clear_step ? steps.down
                                               : steps.level);
    }
  }

  // `usual` is the direction to expect where the schema gives none.
  void find_inversions(double usual, const Context& context, std::vector<Surprise>& found) const {
    const double declared = cells_.empty() ? 0 : direction_of(cell(0), along_.field);
    const double direction = declared != 0 ? declared : usual;
    for (std::size_t at = 1; direction != 0 && at < cells_.size(); ++at) {
      const double excess = beyond(at - 1, at, direction);
      if (excess < step_against_order || magnitude(at) < wide_step * magnitude(at - 1)) continue;
      // The one to blame is the one without which the line is in order, and of two such, the one further off its
      // course.
      const bool mends_earlier = at < 2 || beyond(at - 2, at, direction) <= 0;
      const bool mends_later = at + 1 == cells_.size() || beyond(at - 1, at + 1, direction) <= 0;
      const bool is_earlier_new = context.is_new(cell(at - 1).record);
      const bool blames_earlier = mends_earlier != mends_later ? mends_earlier
                                  : is_earlier_new != context.is_new(cell(at).record)
                                      ? is_earlier_new
                                      : steepness(at - 2, direction) > std::max(steepness(at, direction), 1.5);
      found.push_back(surprise(blames_earlier ? at - 1 : at, Surprise::Grounds::order,
                               cell(blames_earlier ? at : at - 1).value, excess));
      found.back().doubts.add(Doubt::slight, excess < far_out_of_order);
      found.back().doubts.add(Doubt::few_witnesses,
                              declared == 0 || cells_.size() <= 2 || mends_earlier == mends_later);
    }
  }

 private:
  const GridCell& cell(std::size_t at) const { return grid_.cells[cells_[at]]; }
  double magnitude(std::size_t at) const {
    return along_.levels[along_.level_of[grid_.point_of(cells_[at])]].magnitude;
  }
  double beyond(std::size_t at, std::size_t other, double side) const {
    return side * (cell(at).value - cell(other).value) - cell(at).slack - cell(other).slack;
  }
  // Of the step from `at` to the next, as a power of the magnitude; 0 where there is no such step.
  double steepness(std::size_t at, double direction) const {
    if (at >= cells_.size() - 1) return 0;
    return direction * (cell(at + 1).value - cell(at).value) /
           std::max(std::log(magnitude(at + 1) / magnitude(at)), 0.1);
  }
  Surprise surprise(std::size_t at, Surprise::Grounds grounds, double expected, double excess) const {
    const std::size_t first = at - std::min(at, shown_each_side);
    const auto shown = std::span(cells_).subspan(first, std::min(cells_.size(), at + shown_each_side + 1) - first);
    return {.cell = cells_[at],
            .grounds = grounds,
            .along = &along_,
            .expected = expected,
            .excess = excess,
            .shown = {shown.begin(), shown.end()}};
  }

  const Grid& grid_;
  const Dimension& along_;
  std::vector<CellIndex> cells_;
};

}  // namespace

std::vector<Surprise> surprises_by_order(const Grid& grid, const Context& context) {
  std::vector<Surprise> found;
  for (std::size_t index = 0; index < grid.dimensions.size(); ++index) {
    const Dimension& dimension = grid.dimensions[index];
    if (dimension.field == nullptr || only_describes(dimension) ||
        has_trends(dimension, *grid.points.front().records.front().sheet->schema))
      continue;
    const std::vector<std::vector<std::uint32_t>> families = families_along(grid, index);
    for (std::size_t measure = 0; measure < grid.measures.size(); ++measure) {
      std::vector<Surprise> spikes;
      std::vector<Surprise> inversions;
      std::size_t inner = 0;
      std::vector<OrderedLine> lines;
      lines.reserve(families.size());
      Steps steps;
      for (const std::vector<std::uint32_t>& family : families)
        lines.emplace_back(grid, dimension, family, measure).count_steps(steps);
      for (const OrderedLine& line : lines) {
        line.find_inversions(steps.direction(), context, inversions);
        inner += line.find_spikes(spikes);
      }
      // What most lines do is real: some kernels for 8 bits are slower than those on either side.
      if (!is_too_common(inversions.size(), families.size()))
        found.insert(found.end(), inversions.begin(), inversions.end());
      if (!is_too_common(spikes.size(), inner)) found.insert(found.end(), spikes.begin(), spikes.end());
    }
  }
  return found;
}

std::vector<bool> last_points(const Grid& grid) {
  std::vector<bool> is_last(grid.points.size());
  for (std::size_t index = 0; index < grid.dimensions.size(); ++index) {
    const Dimension& dimension = grid.dimensions[index];
    if (dimension.is_redundant) continue;
    const auto magnitude = [&](std::uint32_t point) { return dimension.levels[dimension.level_of[point]].magnitude; };
    for (std::vector<std::uint32_t>& line : lines_along(grid, index)) {
      // What is larger still may have run out of memory altogether.
      std::erase_if(line,
                    [&](std::uint32_t point) { return !grid.cells[grid.cell_at(point, 0)] || magnitude(point) == 0; });
      if (line.size() < 2) continue;
      const double most = magnitude(std::ranges::max(line, {}, magnitude));
      if (most == magnitude(std::ranges::min(line, {}, magnitude))) continue;
      for (const std::uint32_t point : line) is_last[point] = is_last[point] || magnitude(point) == most;
    }
  }
  return is_last;
}

bool is_at_edge_of_memory(const Surprise& surprise, const Grid& grid, const std::vector<bool>& is_last) {
  const GridCell& cell = grid.cells[surprise.cell];
  if (!is_last[grid.point_of(surprise.cell)] || cell.column->field->supporting) return false;
  const std::vector<Field>& fields = cell.record.sheet->schema->fields;
  // What a larger model does to a measurement is the way in which it gets worse. Most others are rates and scores.
  double worse = 0;
  for (const Field& field : fields) worse += field.identifies ? direction_of(cell, &field) : 0;
  return (cell.value - surprise.expected) * (worse == 0 ? -1 : worse) > 0;
}

}  // namespace benchlint::predictions
