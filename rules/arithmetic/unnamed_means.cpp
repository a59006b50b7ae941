#include "rules/arithmetic/unnamed_means.h"

#include <algorithm>
#include <cmath>

namespace benchlint::rules::arithmetic {
namespace {

// Whether most rows, and three or more, have the mean of the parts under the target.
bool is_mean_of(const Lines& lines, const Line& target, std::span<const Line* const> parts) {
  constexpr std::size_t fewest_fits = 3;
  constexpr double roundings_apart = 50;  // between parts that are nearer, any number among them is near their mean
  std::size_t tested = 0;
  std::size_t fits = 0;
  for (const std::uint32_t position : lines.sample(target)) {
    const Figure stated = lines.at(target, position);
    Interval sum = Interval::exactly(0);
    double farthest = 0;
    const bool has_all = std::ranges::all_of(parts, [&](const Line* part) {
      const Figure figure = lines.at(*part, position);
      sum = sum + Interval::around(figure.value, figure.rounding);
      farthest = std::max(farthest, std::abs(figure.value - stated.value));
      return figure.is_number;
    });
    if (!has_all) continue;
    ++tested;
    const Interval mean = sum * Interval::exactly(1.0 / static_cast<double>(parts.size()));
    fits +=
        mean.overlaps(stated.range()) && farthest > roundings_apart * (mean.high - mean.low + stated.rounding) ? 1 : 0;
    if (tested - fits > fewest_fits + fits) return false;
  }
  return fits >= fewest_fits && 2 * fits > tested;
}

// The parts are the lines next to it, up to some place.
bool is_mean_of_next(const Lines& lines, std::span<const Line* const> all) {
  constexpr std::size_t most_left_out = 3;
  for (std::size_t end = all.size(); end > 2 && end + most_left_out >= all.size(); --end) {
    if (is_mean_of(lines, *all.front(), all.subspan(1, end - 1))) return true;
  }
  return false;
}

}  // namespace

std::vector<const Line*> unnamed_means(const Lines& lines) {
  constexpr std::size_t most_before = 2;  // lines between it and the edge, such as a model's size
  std::vector<const Line*> plain;
  for (const Line& line : lines.all()) {
    if (line.sums_up()) return {};
    if (line.piece == Piece::whole && !line.is_whole && !line.compares() && line.parts.statistic.empty())
      plain.push_back(&line);
  }
  std::vector<const Line*> means;
  for (int side = 0; side < 2; ++side, std::ranges::reverse(plain)) {
    for (std::size_t at = 0; at <= most_before && at < plain.size(); ++at) {
      if (is_mean_of_next(lines, std::span(plain).subspan(at))) means.push_back(plain[at]);
    }
  }
  return means;
}

}  // namespace benchlint::rules::arithmetic
