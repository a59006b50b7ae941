// Two cells side by side, against the same two in the other rows.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/doubts.h"
#include "engine/frequency.h"
#include "rules/typos/typed_columns.h"
#include "text/wording.h"
#include "values/order.h"
#include "values/slip.h"

namespace benchlint::rules::typos {
namespace {

// The cells of one row, with first the column that is the lower in most rows.
struct Pair {
  TypedCell low;
  TypedCell high;
};

Interval range_of(const std::vector<Pair>& pairs, TypedCell Pair::*side) {
  const auto [least, most] = std::ranges::minmax(pairs, {}, [&](const Pair& pair) { return (pair.*side).value(); });
  return {(least.*side).value(), (most.*side).value()};
}

// Of the first two rows, which are enough to show.
std::vector<TypedCell> cells_in(const std::vector<Pair>& pairs) {
  std::vector<TypedCell> cells;
  for (const Pair& pair : std::span(pairs).first(2)) cells.insert(cells.end(), {pair.low, pair.high});
  return cells;
}

bool is_near(double value, Interval range) {
  constexpr double margin = 1.1;
  return value >= range.low / margin && value <= range.high * margin;
}

// Whether the two columns keep nearly one ratio, as a size and its cost do, and the odd row keeps it upside down.
bool has_ratio_turned(const Pair& odd, const std::vector<Pair>& usual) {
  constexpr double widest = 2;
  const auto ratio_of = [](const Pair& pair) { return pair.high.value() / pair.low.value(); };
  const auto [least, most] = std::ranges::minmax(usual, {}, ratio_of);
  return ratio_of(most) <= widest * ratio_of(least) && is_near(1 / ratio_of(odd), {ratio_of(least), ratio_of(most)});
}

// The rows in which the low cell is not below the high one, where all the others keep the two well apart.
void find_swapped_or_equal(const std::vector<Pair>& pairs, const TypedColumn& low, const TypedColumn& high,
                           std::vector<Typo>& found) {
  constexpr std::size_t fewest = 3;
  constexpr double apart = 1.05;
  std::vector<Pair> usual;
  std::vector<Pair> odd;
  for (const Pair& pair : pairs) (pair.low.value() < pair.high.value() ? usual : odd).push_back(pair);
  const auto is_apart = [](const Pair& pair) { return pair.high.value() > apart * pair.low.value(); };
  if (usual.size() < fewest || is_too_common(odd.size(), pairs.size()) || !std::ranges::all_of(usual, is_apart)) return;
  const std::size_t before = found.size();
  const bool are_scores = low.is_score && high.is_score;
  const Interval lows = range_of(usual, &Pair::low);
  const Interval highs = range_of(usual, &Pair::high);
  for (const Pair& pair : odd) {
    const double value = pair.high.value();
    const bool is_equal = are_scores && pair.low.value() == value && pair.high.figure.last_place < 0 &&
                          value >= 100 * power_of_ten(pair.high.figure.last_place);
    const bool is_swapped = is_near(value, lows) && is_near(pair.low.value(), highs) && !is_near(value, highs) &&
                            !is_near(pair.low.value(), lows) && (are_scores || has_ratio_turned(pair, usual));
    if (!is_equal && !is_swapped) continue;
    const bool blames_low = is_swapped || std::abs(value - highs.middle()) < std::abs(value - lows.middle());
    Typo& typo = found.emplace_back(Typo{.cell = blames_low ? pair.low : pair.high,
                                         .witnesses = cells_in(usual),
                                         .partner = blames_low ? pair.high : pair.low});
    const std::string other = in_quotes((blames_low ? high : low).header);
    const std::string rule = fmt::format("though it is well {} in the {}", blames_low ? "lower" : "higher",
                                         counted(usual.size(), "other row"));
    typo.why = is_swapped ? fmt::format("is above the {} under {}, {}", pair.high.text(), other, rule)
                          : fmt::format("is the same as under {}, {}", other, rule);
    typo.help = is_swapped ? "the two cells fit their columns if they change places"
                           : "one cell may have been pasted over the other";
    typo.doubts.add(Doubt::few_witnesses, !are_scores);
  }
  // An odd row that no slip explains shows that the two columns need not keep their order.
  const std::size_t unexplained = odd.size() - (found.size() - before);
  if (usual.size() < fewest * (unexplained + 1)) found.resize(before);
}

// The straight line that most rows of two columns keep, by the medians of slopes and offsets.
struct Fit {
  double slope = 0;
  double offset = 0;

  double expected(const Pair& pair) const { return offset + slope * pair.low.value(); }
  double miss(const Pair& pair) const { return std::abs(pair.high.value() - expected(pair)); }
};

std::optional<Fit> fit_of(std::vector<Pair> pairs) {
  constexpr std::size_t most_partners = 8;
  std::ranges::sort(pairs, {}, [](const Pair& pair) { return pair.low.value(); });
  std::vector<double> slopes;
  for (std::size_t from = 0; from < pairs.size(); ++from) {
    for (std::size_t to = from + 1; to < pairs.size(); to += pairs.size() / most_partners + 1) {
      const double run = pairs[to].low.value() - pairs[from].low.value();
      if (run > 0) slopes.push_back((pairs[to].high.value() - pairs[from].high.value()) / run);
    }
  }
  if (slopes.size() < pairs.size()) return std::nullopt;
  Fit fit{.slope = median_of(slopes)};
  std::vector<double> offsets;
  for (const Pair& pair : pairs) offsets.push_back(pair.high.value() - fit.expected(pair));
  fit.offset = median_of(offsets);
  return fit;
}

bool is_one_slip_from(const TypedCell& cell, Interval expected) {
  const double step = power_of_ten(cell.figure.last_place);
  const double stride = std::max(step, (expected.high - expected.low) / 200);
  const double first = std::ceil(expected.low / step);
  for (int tried = 0;; ++tried) {
    const double at = first + tried * std::round(stride / step);
    if (!(at * step <= expected.high)) return false;
    if (digits_of_slip(cell.value(), at * step, step) > 0) return true;
  }
}

// Two scores that rise together in all rows but a few, as those on two test sets do.
void find_rows_off_line(std::vector<Pair> pairs, const TypedColumn& low, std::vector<Typo>& found) {
  constexpr std::size_t fewest_on_line = 4;
  constexpr double times_the_worst = 5;
  const std::optional<Fit> fit = pairs.size() <= fewest_on_line ? std::nullopt : fit_of(pairs);
  if (!fit || fit->slope <= 0) return;
  std::ranges::sort(pairs, {}, [&](const Pair& pair) { return fit->miss(pair); });
  const auto scatter_below = [&](std::size_t at) {
    return fit->miss(pairs[at - 1]) + pairs[at].high.figure.rounding + fit->slope * pairs[at].low.figure.rounding;
  };
  std::size_t on_line = std::max(fewest_on_line, pairs.size() / 2 + 1);
  while (on_line < pairs.size() && fit->miss(pairs[on_line]) < times_the_worst * scatter_below(on_line)) ++on_line;
  if (on_line == pairs.size()) return;
  const std::vector<Pair> others(pairs.begin(), pairs.begin() + static_cast<std::ptrdiff_t>(on_line));
  const double scatter = scatter_below(on_line);
  const Interval highs = range_of(others, &Pair::high);
  const Interval lows = range_of(others, &Pair::low);
  // A flat cloud of points is no line.
  if (highs.high - highs.low < times_the_worst * scatter) return;
  for (const Pair& odd : std::span(pairs).subspan(on_line)) {
    // Outside the others' range the line may bend.
    if (!lows.overlaps(odd.low.figure.range()) && !highs.overlaps(odd.high.figure.range())) continue;
    const Interval for_high = Interval::around(fit->expected(odd), scatter);
    const Interval for_low = Interval::around((odd.high.value() - fit->offset) / fit->slope, scatter / fit->slope);
    if (!is_one_slip_from(odd.high, for_high) && !is_one_slip_from(odd.low, for_low)) continue;
    found.push_back(
        {odd.high,
         fmt::format("does not go with the {} under {}: the {} would put it near {}", odd.low.text(),
                     in_quotes(low.header), counted(on_line, "other row"), odd.high.figure.spelt(for_high.middle())),
         "one mistyped digit in either cell would explain it", cells_in(others), odd.low});
    found.back().doubts.add(Doubt::few_witnesses);
  }
}

}  // namespace

void find_typos_between(const TypedColumn& left, const TypedColumn& right, std::vector<Typo>& found) {
  std::vector<Pair> pairs;
  std::size_t rising = 0;
  for (const std::size_t row : left.filled_rows()) {
    if (!right.cells[row] || left.cells[row].value() <= 0 || right.cells[row].value() <= 0) continue;
    pairs.push_back({left.cells[row], right.cells[row]});
    rising += left.cells[row].value() < right.cells[row].value() ? 1 : 0;
  }
  const bool is_left_low = rising * 2 > pairs.size();
  for (Pair& pair : pairs) {
    if (!is_left_low) std::swap(pair.low, pair.high);
  }
  const TypedColumn& low = is_left_low ? left : right;
  find_swapped_or_equal(pairs, low, is_left_low ? right : left, found);
  if (left.is_score && right.is_score) find_rows_off_line(std::move(pairs), low, found);
}

}  // namespace benchlint::rules::typos
