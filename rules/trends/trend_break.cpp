#include <fmt/core.h>

#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "dataset/keys.h"
#include "dataset/logged.h"
#include "dataset/settings.h"
#include "engine/context.h"
#include "engine/doubts.h"
#include "engine/frequency.h"
#include "rules/repeats/authors.h"
#include "rules/repeats/comparison.h"
#include "rules/trends/breaks.h"
#include "text/hash.h"
#include "text/wording.h"

namespace benchlint::rules::trend_break {
namespace {

using trends::Break;
using trends::Point;

constexpr std::size_t most_peers_drawn = 8;
constexpr std::size_t points_each_side = 12;

// The series of one trend, which its breaks point into.
struct TrendSeries {
  const Trend* trend = nullptr;
  std::vector<Point> points;
  std::map<double, std::vector<std::size_t>> starts;  // of a few series, by their first x
};

struct Candidate {
  const TrendSeries* family;
  Break jump;

  const Point& blamed() const { return jump.series[jump.blamed]; }
  const Point& partner() const { return jump.series[jump.partner]; }
};

// By axis, then by measurement. A later declaration replaces an earlier one, so a user's schema can.
std::map<std::string, std::map<std::string, const Trend*>> trends_in(const Dataset& dataset) {
  std::map<std::string, std::map<std::string, const Trend*>> all;
  for (const Sheet* sheet : dataset.sheets) {
    for (const Trend& trend : sheet->schema->trends) {
      const Column* axis = sheet->find(field_id(trend.along));
      if (sheet->find(field_id(trend.of)) == nullptr || axis == nullptr || !axis->is_numeric()) continue;
      all[trend.along][trend.of] = &trend;
    }
  }
  return all;
}

FieldId follower_of(FieldId axis, const Dataset& dataset) {
  for (const Sheet* sheet : dataset.sheets) {
    for (const Column* column : sheet->configuration) {
      if (column->field->follows == axis) return column->field->id;
    }
  }
  return {};
}

void index_starts(TrendSeries& family) {
  for (std::size_t index = 0; index < family.points.size(); ++index) {
    if (!family.points[index].starts_series) continue;
    std::vector<std::size_t>& starts = family.starts[family.points[index].x];
    if (starts.size() <= most_peers_drawn) starts.push_back(index);
  }
}

std::span<const Point> shown_part(const Break& jump) {
  const std::size_t begin = std::max(jump.blamed, points_each_side) - points_each_side;
  return jump.series.subspan(begin, std::min(jump.series.size(), jump.blamed + points_each_side + 1) - begin);
}

std::vector<std::vector<Evidence::Point>> peers_to_draw(const Candidate& candidate) {
  const TrendSeries& family = *candidate.family;
  const std::span<const Point> own = shown_part(candidate.jump);
  std::vector<std::vector<Evidence::Point>> peers;
  const auto starts = family.starts.find(own.front().x);
  if (starts == family.starts.end()) return peers;
  // Were the first point the odd one, peers that start from it would all seem to be wrong.
  const double level =
      candidate.jump.blamed == 0 ? candidate.partner().y * std::exp(candidate.jump.usual_rise) : own.front().y;
  for (const std::size_t first : starts->second) {
    if (&family.points[first] == candidate.jump.series.data() || peers.size() == most_peers_drawn) continue;
    std::vector<Evidence::Point> line;
    for (std::size_t at = first; at < family.points.size() && line.size() < 2 * points_each_side; ++at) {
      const Point& point = family.points[at];
      if ((at > first && point.starts_series) || point.x > own.back().x * 1.25) break;
      line.push_back({{}, point.x, point.y * level / family.points[first].y});
    }
    if (line.size() > 1) peers.push_back(std::move(line));
  }
  return peers;
}

// "down 72%", "up 39%", "up 113-fold".
std::string movement(double ratio) {
  if (ratio >= 3 || ratio <= 0.1) {
    return fmt::format("{} {}-fold", ratio > 1 ? "up" : "down", print_short(std::max(ratio, 1 / ratio), 2));
  }
  return (ratio > 1 ? "up " : "down ") + repeats::percent(std::abs(ratio - 1));
}

std::string grounds_of(const Break& jump, double usual) {
  if (jump.peers > 0) return fmt::format("{} other series typically go {}", grouped(jump.peers), movement(usual));
  return jump.shape == Break::Shape::pair ? "that is more than such a step can account for"
                                          : "the rest of the series does not move that way";
}

// People choose lengths such as 128 and 1000. Where most are like 818, a program counted them, and wrote the table.
bool has_counted_axis(const Break& jump) {
  const std::span<const Point> points = shown_part(jump);
  const auto is_counted = [](const Point& at) {
    return at.x > 100 && std::fmod(at.x, 8) != 0 && std::fmod(at.x, 10) != 0;
  };
  return 2 * std::ranges::count_if(points, is_counted) > std::ssize(points);
}

// In an author's own runs, a cliff is real more often than not: memory ran out, or a cache was hit. What stays likely
// to be wrong is a slip in a typed number, and a result that is far too good.
bool may_be_real(const Candidate& candidate, const Column& column, const Dataset& dataset) {
  constexpr double beyond_any_cache = 2.3;  // a factor of 10
  const Break& jump = candidate.jump;
  const Point& own = candidate.blamed();
  if (!repeats::holds_own_runs(*own.record.sheet)) return false;
  const bool is_typed = !is_logged(*own.record.sheet, column, dataset) && !has_counted_axis(jump);
  const bool is_last = jump.shape == Break::Shape::end && jump.blamed > 0;
  const double ratio = own.y / (candidate.partner().y * std::exp(jump.usual_rise));
  if (is_typed && (jump.shape == Break::Shape::spike || (!is_last && repeats::is_tenfold(ratio)))) return false;
  const bool is_better = (ratio > 1) == (candidate.family->trend->least_slope < 0);
  return !is_better || (!is_typed && (jump.excess < beyond_any_cache || jump.shape == Break::Shape::pair));
}

Finding finding_for(const Candidate& candidate, const Dataset& dataset) {
  const Break& jump = candidate.jump;
  const Point& own = candidate.blamed();
  const Point& partner = candidate.partner();
  const FieldId measure = field_id(candidate.family->trend->of);
  const Field& axis = *own.record.sheet->find(field_id(candidate.family->trend->along))->field;
  const auto reading = [&](const Point& point) {
    return repeats::reading_at(point.record, *point.record.sheet->find(measure));
  };
  const auto where = [&](const Point& point) {
    return fmt::format("{} {}", axis.description, print_short(point.x, 9));
  };
  const Column& column = *reading(own).column;
  const double usual = std::exp(jump.usual_rise);

  Finding finding = finding_at(own.record, column);
  finding.fold = Finding::Fold::never;
  finding.identity = mix(configuration_digest(own.record), hash_text(own.record.text(column)));
  finding.doubts.add(Doubt::slight, jump.excess <= trends::gross_excess);
  finding.doubts.add(Doubt::marked_by_author, repeats::is_marked_by_author(own.record, column));
  finding.doubts.add(Doubt::edge_of_memory, may_be_real(candidate, column, dataset));
  blame(finding);
  const bool is_later = own.x > partner.x;
  const Point& from = is_later ? partner : own;
  const Point& to = is_later ? own : partner;
  finding.message = fmt::format("{} goes from {} at {} to {} at {}, {}; {}", title_of(reading(own)),
                                shown(reading(from)), where(from), shown(reading(to)), print_short(to.x, 9),
                                movement(to.y / from.y), grounds_of(jump, is_later ? usual : 1 / usual));
  finding.label = "expected about " + print_short(partner.y * usual, 3);
  finding.help = jump.shape == Break::Shape::pair
                     ? "check both rows against their sources: either may be the odd one"
                     : "check the source; the run may have failed, run out of memory, or had another set-up";
  const bool is_singled_out = jump.shape == Break::Shape::spike || jump.shape == Break::Shape::end;
  finding.score = 0.85 * (1 - std::exp(-jump.excess)) * (is_singled_out ? 1 : 0.7) * (own.repeats > 1 ? 0.5 : 1);
  finding.evidence = {.kind = Evidence::Kind::series, .measure = column.field, .axis = &axis};
  for (const Point& point : shown_part(jump)) {
    finding.evidence.points.push_back({point.record, point.x, point.y, &point == &own});
    if (std::abs(&point - &own) != 1) continue;
    relate(finding, point.record, point.record.place(*reading(point).column),
           shown(reading(point)) + " at " + where(point));
  }
  finding.evidence.peers = peers_to_draw(candidate);
  finding.evidence.summary = fmt::format("the rows differ only in {}", axis.name);
  return finding;
}

// A wrong record breaks every series that it is in, on both sides. It is reported once, and its neighbours not at all.
void report_once(std::vector<Candidate> candidates, Context& context) {
  const auto rank = [](const Candidate& each) { return std::tuple(each.jump.shape, -each.jump.excess); };
  std::stable_sort(candidates.begin(), candidates.end(),
                   [&](const Candidate& left, const Candidate& right) { return rank(left) < rank(right); });
  std::set<RecordId> blamed;
  std::vector<Finding> shared;
  std::size_t series = 0;
  for (Candidate& candidate : candidates) {
    const Record own = candidate.blamed().record;
    const Record partner = candidate.partner().record;
    if (blamed.contains(own.id()) || blamed.contains(partner.id())) continue;
    if (are_in_conflict(stated_settings(own), stated_settings(partner))) continue;
    if (candidate.jump.shape == Break::Shape::pair && context.is_new(partner) && !context.is_new(own)) {
      std::swap(candidate.jump.blamed, candidate.jump.partner);
      candidate.jump.usual_rise = -candidate.jump.usual_rise;
    }
    blamed.insert(candidate.blamed().record.id());
    if (candidate.jump.shared_among == 0) {
      context.report(finding_for(candidate, context.dataset));
    } else {
      shared.push_back(finding_for(candidate, context.dataset));
      series = std::max(series, candidate.jump.shared_among);
    }
  }
  doubt_if_common(shared, series, context);
  context.report(std::move(shared));
}

void check(Context& context) {
  std::vector<std::unique_ptr<TrendSeries>> all_series;
  std::vector<Candidate> candidates;
  bool has_series = false;
  for (const auto& [axis, by_measure] : trends_in(context.dataset)) {
    const FieldId along = field_id(axis);
    const Groups groups(configuration_keys(context.dataset, along, follower_of(along, context.dataset)).view(), 2);
    for (const auto& [measure, trend] : by_measure) {
      auto family = std::make_unique<TrendSeries>(
          TrendSeries{trend, trends::series_of(context.dataset, groups, *trend, context.aside()), {}});
      for (const trends::Point& point : family->points) {
        context.coverage.add(point.record, *point.record.sheet->find(field_id(trend->of)), Witness::neighbour);
      }
      has_series = has_series || !family->points.empty();
      const std::vector<Break> breaks = find_breaks(family->points, trends::Peers(family->points, *trend), *trend);
      if (breaks.empty()) continue;
      index_starts(*family);
      for (const Break& jump : breaks) candidates.push_back({family.get(), jump});
      all_series.push_back(std::move(family));
    }
  }
  if (!has_series) return context.idle("no records form a series");
  report_once(std::move(candidates), context);
}

}  // namespace

const Rule& rule() {
  static const Rule definition{
      .id = "trend-break",
      .family = "trends",
      .severity = Severity::warning,
      .summary = "A series jumps in a way that its peers do not",
      .manual = R"(Records that differ only along one axis, such as context or batch size, form a series. Each step
is compared with the steps that the other series take over the same stretch or, where there are few, with the
schema's `[[trend]]` and the series' own course. A step that lies 1.25 times outside, beyond rounding and any stated
±, is a note, and from 4 times a warning.

A real cliff looks the same as a wrong number. So in a table with no sources and no declared schema, a warning takes
a result that is far too good, or a typed number that leaves the course and comes back, or is tenfold
off anywhere but at the last point.)",
      .why = R"(A mistyped number or a failed run breaks a curve that is otherwise smooth.)",
      .exceptions = R"(- the rows' notes state different settings
- the repeats of a configuration disagree, which `contradiction` reports)",
      .score =
          "0.85 × (1 − 1 / factor), where the step is that factor outside what was expected. Then × 0.7 unless the "
          "series singles out this point, and × 0.5 if repeats of the point agree.",
      .bad = {{"results.csv",
               "model,hardware,ctx,tps\nAster 8B,Kestrel,512,14.31\nAster 8B,Kestrel,1024,139.0\n"
               "Aster 8B,Kestrel,4096,12.48\n"}},
      .good = {{"results.csv",
                "model,hardware,ctx,tps\nAster 8B,Kestrel,512,14.31\nAster 8B,Kestrel,1024,13.90\n"
                "Aster 8B,Kestrel,4096,12.48\n"}},
      .check = check,
  };
  return definition;
}

}  // namespace benchlint::rules::trend_break
