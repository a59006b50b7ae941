#include "rules/trends/breaks.h"

#include <algorithm>
#include <cmath>

#include "system/parallel.h"

namespace benchlint::trends {
namespace {

constexpr double step_margin = 0.223;  // a factor of 1.25, for noise between runs
constexpr double lone_margin = 0.47;   // 1.6, where only the series' own course speaks against a step
constexpr double pair_margin = 0.693;  // 2, where only a few peers do
constexpr std::size_t few_peers = 3;

double beyond(const Step& step, Interval expected) {
  return std::max({0.0, step.rise - step.slack - expected.high, expected.low - step.rise - step.slack});
}

double quantile(const std::vector<double>& sorted, double share) {
  return sorted[static_cast<std::size_t>(std::lround(share * static_cast<double>(sorted.size() - 1)))];
}

// Anything from flat to the slopes of the two steps on either side.
Interval own_course(std::span<const Step> steps, std::size_t index) {
  Interval course = Interval::exactly(0);
  for (std::size_t other = std::max<std::size_t>(index, 2) - 2; other < std::min(steps.size(), index + 3); ++other) {
    if (other == index) continue;
    // Over a very short run, a slope is mostly noise.
    const double rise = steps[other].rise / std::max(steps[other].run, steps[index].run / 8) * steps[index].run;
    course = {std::min(course.low, rise), std::max(course.high, rise)};
  }
  return course;
}

// Tukey's fences within the schema's slopes, but never less than what most series really do.
Interval usual_among(const std::vector<double>& rises, Interval allowed) {
  const double low = quantile(rises, 0.25);
  const double high = quantile(rises, 0.75);
  const double reach = 1.5 * (high - low);
  const double tail = rises.size() >= 40 ? 0.05 : 0.25;
  return {std::min(std::max(low - reach, allowed.low), quantile(rises, tail)),
          std::max(std::min(high + reach, allowed.high), quantile(rises, 1 - tail))};
}

// How far a step is beyond what is expected, where few other series or none cover its stretch. 0 if it passes.
double excess_among_few(const Step& step, const std::vector<double>& rises, Interval allowed, double own) {
  const std::size_t others = rises.size() - 1;
  const auto alike = static_cast<std::size_t>(std::count_if(
      rises.begin(), rises.end(), [&](double rise) { return std::abs(rise - step.rise) <= step_margin; }));
  if (alike > 1 && 2 * (alike - 1) >= others) return 0;
  double excess = beyond(step, allowed) > step_margin ? beyond(step, allowed) : 0;
  // A long stretch leaves room for a curve to bend.
  if (own > std::max(lone_margin, 0.6 * step.run)) excess = std::max(excess, own);
  // So few peers cannot prove a step gross.
  if (others >= few_peers) {
    const Interval rest{rises[rises.front() == step.rise ? 1 : 0], rises[others - (rises.back() == step.rise ? 1 : 0)]};
    if (beyond(step, rest) > pair_margin) excess = std::max(excess, std::min(beyond(step, rest), gross_excess));
  }
  return excess;
}

double excess_of(std::span<const Step> steps, std::size_t index, const Peers& peers, const Trend& trend) {
  const Step& step = steps[index];
  const double own = steps.size() == 1 ? 0 : beyond(step, own_course(steps, index));
  const Interval allowed{trend.least_slope * step.run, trend.most_slope * step.run};
  const std::vector<double>& rises = peers.rises(step);
  const double excess = rises.size() > many_peers ? beyond(step, usual_among(rises, allowed))
                                                  : excess_among_few(step, rises, allowed, own);
  // A series that is smooth on its own terms has another shape than its peers, and no break.
  const bool smooth = steps.size() > 1 && own <= step_margin / 2;
  return smooth || excess <= step_margin ? 0 : excess;
}

// How far the point between two steps lies outside both of its neighbours.
double height_of_spike(const Step& to, const Step& from) {
  return to.rise * from.rise < 0 ? std::min(std::abs(to.rise) - to.slack, std::abs(from.rise) - from.slack) : 0;
}

// The best guess at a step: its peers' median, or else the gentlest slope of the series nearby.
double usual_rise(std::span<const Step> steps, std::size_t index, const Peers& peers, const Trend& trend) {
  const std::vector<double>& rises = peers.rises(steps[index]);
  if (rises.size() > few_peers) return quantile(rises, 0.5);
  std::vector<double> slopes;
  for (std::size_t other = std::max<std::size_t>(index, 2) - 2; other < std::min(steps.size(), index + 3); ++other) {
    slopes.push_back(steps[other].rise / std::max(steps[other].run, 1e-9));
  }
  if (slopes.size() % 2 == 0) slopes.push_back(0);
  std::sort(slopes.begin(), slopes.end());
  const double slope = steps.size() == 1 ? 0 : slopes[slopes.size() / 2];
  return std::max(trend.least_slope, std::min(slope, trend.most_slope)) * steps[index].run;
}

// Step `index` leads from point `index` to the next. A wrong point bends the step on its other side the other way.
Break blame_step(std::span<const Point> series, std::span<const Step> steps, std::size_t index, const Peers& peers,
                 const Trend& trend) {
  const auto surprise = [&](std::size_t at) { return steps[at].rise - usual_rise(steps, at, peers, trend); };
  const double here = surprise(index);
  const auto undone_by = [&](std::size_t at) { return at < steps.size() && here != 0 ? -surprise(at) / here : 0; };
  const double before = undone_by(index - 1);
  const double after = undone_by(index + 1);
  Break found{.series = series, .blamed = index + 1, .partner = index};
  found.usual_rise = usual_rise(steps, index, peers, trend);
  bool blames_left = false;
  if (std::max(before, after) > 0.4) {
    found.shape = Break::Shape::spike;
    blames_left = before > after;
  } else if (steps.size() > 1) {
    found.shape = index == 0 || index + 1 == steps.size() ? Break::Shape::end : Break::Shape::shift;
    blames_left = index == 0;
  } else {
    blames_left = series[0].repeats < series[1].repeats;
  }
  if (blames_left) {
    std::swap(found.blamed, found.partner);
    found.usual_rise = -found.usual_rise;
  }
  const std::size_t others = peers.rises(steps[index]).size() - 1;
  found.peers = others >= few_peers ? others : 0;
  return found;
}

}  // namespace

std::vector<Break> find_breaks(const std::vector<Point>& points, const Peers& peers, const Trend& trend) {
  return collect_in_parallel<Break>(points.size(), [&](std::size_t first, std::vector<Break>& found) {
    if (!points[first].starts_series) return;
    thread_local std::vector<Step> steps;
    steps.clear();
    for (std::size_t next = first + 1; next < points.size() && !points[next].starts_series; ++next) {
      steps.push_back(step_between(points[next - 1], points[next], trend));
    }
    for (std::size_t index = 0; index < steps.size(); ++index) {
      const double excess = excess_of(steps, index, peers, trend);
      const double height = index + 1 < steps.size() ? height_of_spike(steps[index], steps[index + 1]) : 0;
      if (height > gross_excess && std::max(excess, excess_of(steps, index + 1, peers, trend)) <= gross_excess) {
        found.push_back({.series = {&points[first], steps.size() + 1},
                         .blamed = index + 1,
                         .partner = index,
                         .shape = Break::Shape::spike,
                         .excess = height,
                         .shared_among = peers.rises(steps[index]).size()});
      }
      if (excess == 0) continue;
      found.push_back(blame_step({&points[first], steps.size() + 1}, steps, index, peers, trend));
      found.back().excess = excess;
    }
  });
}

}  // namespace benchlint::trends
