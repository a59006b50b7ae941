#include "rules/arithmetic/formula.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "text/strings.h"
#include "values/order.h"

namespace benchlint::rules::arithmetic {
namespace {

using Outcome = Working::Outcome;

// Every aggregate grows with each of its inputs, so it is enough to take it of their ends.
double aggregate(Operation operation, std::span<const Interval> inputs, double Interval::*end) {
  const auto count = static_cast<double>(inputs.size());
  if (operation == Operation::median) {
    std::vector<double> values;
    for (const Interval& input : inputs) values.push_back(input.*end);
    return median_of(std::move(values));
  }
  double sum = 0;
  for (const Interval& input : inputs) {
    const double value = input.*end;
    sum += operation == Operation::geometric_mean  ? std::log(value)
           : operation == Operation::harmonic_mean ? 1 / value
                                                   : value;
  }
  if (operation == Operation::geometric_mean) return std::exp(sum / count);
  return operation == Operation::harmonic_mean ? count / sum : operation == Operation::mean ? sum / count : sum;
}

Interval unscaled(const Formula& formula, std::span<const Interval> in, Interval total) {
  const Interval one = Interval::exactly(1);
  switch (formula.operation) {
    case Operation::ratio:
    case Operation::quotient: return in[0] / in[1];
    case Operation::change: return in[0] / in[1] - one;
    case Operation::reduction: return one - in[0] / in[1];
    case Operation::difference: return in[0] - in[1];
    case Operation::portion: return in[0] / (in[0] + in[1]);
    case Operation::share: return in[0] / total;
    case Operation::complement: return Interval::exactly(100) - in[0];
    case Operation::reciprocal: return one / in[0];
    case Operation::after_first: return (in[0] - one) / in[1];
    case Operation::product_per: return in[0] * in[1] / in[2];
    case Operation::sum_per: return (in[0] + in[1]) / in[2];
    case Operation::scaling: return (in[0] / in[1]) / (in[2] / in[3]);
    default:
      return {aggregate(formula.operation, in, &Interval::low), aggregate(formula.operation, in, &Interval::high)};
  }
}

enum class Reading : std::uint8_t { as_printed, with_rounding, exchanged };

Interval evaluate(const Formula& formula, std::span<const Figure> inputs, Reading reading) {
  std::array<Interval, 4> few;
  std::vector<Interval> many(inputs.size() > few.size() ? inputs.size() : 0);
  Interval* const ranges = many.empty() ? few.data() : many.data();
  std::size_t count = 0;
  const bool is_exact = reading == Reading::as_printed;
  for (const Figure& input : inputs) {
    if (input.is_number) ranges[count++] = is_exact ? Interval::exactly(input.value) : input.range();
  }
  if (reading == Reading::exchanged) std::swap(ranges[0], ranges[1]);
  const Interval total = is_exact ? Interval::exactly(formula.total.middle()) : formula.total;
  const Interval result = unscaled(formula, {ranges, count}, total);
  return formula.scale == 1 ? result : result * Interval::exactly(formula.scale);
}

// The result that gives the figure once the two inputs are exchanged or the sign is turned, if one does.
std::optional<Interval> reversed_result(const Formula& formula, std::span<const Figure> inputs, Interval expected,
                                        Interval stated) {
  if (!formula.is_comparison()) return std::nullopt;
  const Interval negated{-stated.high, -stated.low};
  if (expected.overlaps(negated)) return expected;
  const Interval exchanged = evaluate(formula, inputs, Reading::exchanged);
  if (exchanged.is_finite() && (exchanged.overlaps(stated) || exchanged.overlaps(negated))) return exchanged;
  return std::nullopt;
}

// Returns false for a figure of another kind.
bool convert(Figure& figure, const Unit* unit) {
  if (figure.unit == nullptr || unit == nullptr || figure.unit == unit) return true;
  if (figure.unit->quantity != unit->quantity) return false;
  const double factor = figure.unit->size / unit->size;
  figure.value *= factor;
  figure.rounding *= factor;
  figure.slack *= factor;
  // People mix up 1000 and 1024.
  if (std::abs(std::log2(factor) - std::round(std::log2(factor))) < 1e-6 ||
      contains(unit->name + figure.unit->name, "B")) {
    figure.slack += std::abs(figure.value) * 0.025;
  }
  figure.last_place += static_cast<int>(std::floor(std::log10(factor) + 1e-9));
  figure.unit = unit;
  return true;
}

bool load_inputs(const Formula& formula, const Lines& lines, std::size_t position, Working& working) {
  const bool are_alike = formula.operation <= Operation::median;
  const bool keeps_unit = formula.is_aggregate() || formula.operation == Operation::difference;
  const Unit* shared = keeps_unit ? working.stated.unit : nullptr;
  std::uint64_t ending = keeps_unit ? working.stated.ending : 0;
  std::size_t numbers = 0;
  for (const Input& input : formula.inputs) {
    const std::size_t from = formula.position_of(input, position);
    if (from == no_baseline) return false;
    Figure& figure = working.inputs.emplace_back(lines.at(*input.line, from));
    if (!figure.is_number && !formula.is_aggregate()) return false;
    if (!figure.is_number) continue;
    const bool must_be_positive =
        formula.operation == Operation::geometric_mean || formula.operation == Operation::harmonic_mean;
    if (must_be_positive && figure.value <= 0) return false;
    // Among decimals, a bare 0 is none at all.
    if (figure.value == 0 && figure.last_place == 0 && working.stated.last_place < 0) figure.rounding = 0;
    ++numbers;
    if (shared == nullptr) shared = figure.unit;
    if (ending == 0) ending = figure.ending;
    if (!convert(figure, are_alike ? shared : input.line->unit)) return false;
    if (are_alike && ending != 0 && (figure.ending != 0 ? figure.ending != ending : figure.unit != nullptr))
      return false;
  }
  return numbers >= std::min<std::size_t>(2, formula.inputs.size());
}

Interval span_of(std::span<const Figure> inputs) {
  Interval all{HUGE_VAL, -HUGE_VAL};
  for (const Figure& input : inputs) {
    if (input.is_number) all = {std::min(all.low, input.value), std::max(all.high, input.value)};
  }
  return all;
}

// How far from the figure a wrong formula would usually land.
double reach_of(const Formula& formula, const Working& working) {
  const double value = std::abs(working.stated.value);
  if (formula.operation == Operation::ratio) return std::min(value, 2 * std::abs(value - formula.scale));
  // a/(a+b) is near 100% whenever a is much larger than b, so a fit there proves little.
  if (formula.operation == Operation::portion) return std::min(value, std::abs(formula.scale - value));
  if (!formula.is_aggregate()) return value;
  const Interval all = span_of(working.inputs);
  if (formula.operation == Operation::sum) return std::min(value, 2 * std::abs(value - all.high));
  return std::min(value, all.high - all.low);
}

double deviation_of(const Formula& formula, const Working& working) {
  double size = std::abs(working.result);
  if (formula.operation == Operation::change || formula.operation == Operation::reduction)
    size = std::max(size, formula.scale);
  if (formula.operation == Operation::difference) size = std::max(size, std::abs(working.inputs[1].value));
  return std::abs(working.stated.value - working.result) / std::max(size, 1e-300);
}

// A total leaves out what it cannot add up, and a row of totals gives the mean of what makes no sense as a sum.
bool says_nothing(const Formula& formula, const Lines& lines, const Working& working) {
  if (!formula.is_aggregate()) return false;
  const auto is_missing = [](const Figure& input) { return !input.is_number; };
  if (std::any_of(working.inputs.begin(), working.inputs.end(), is_missing)) return true;
  return lines.are_rows() && formula.operation == Operation::sum &&
         span_of(working.inputs).overlaps(working.stated.range());
}

}  // namespace

void work_out(const Formula& formula, const Lines& lines, const Line& target, std::size_t position, Working& working) {
  constexpr double most_bits = 12;
  working.outcome = Outcome::untested;
  working.inputs.clear();
  working.stated = lines.at(target, position);
  const Figure& stated = working.stated;
  const bool has_other_mark = !formula.is_aggregate() && stated.mark != target.mark &&
                              (stated.mark != Figure::Mark::none || stated.unit != nullptr || stated.ending != 0 ||
                               mark_of(target.parts.unit) == Figure::Mark::none);
  if (!stated.is_number || has_other_mark || !load_inputs(formula, lines, position, working)) return;
  // "1.1x faster" and "1.1x slower" both divide the larger by the smaller.
  if (formula.operation == Operation::ratio && stated.has_direction && stated.mark == Figure::Mark::factor &&
      (stated.value > 1) != (working.inputs[0].value > working.inputs[1].value))
    std::swap(working.inputs[0], working.inputs[1]);
  const Interval expected = evaluate(formula, working.inputs, Reading::with_rounding);
  working.result = evaluate(formula, working.inputs, Reading::as_printed).middle();
  if (!expected.is_finite() || !std::isfinite(working.result)) return;
  const Interval range = stated.range();
  const auto width_with = [&](Interval result) { return result.high - result.low + range.high - range.low + 1e-300; };
  const auto bits_with = [&](Interval result) {
    return std::min(most_bits, std::log2(1 + reach_of(formula, working) / width_with(result)));
  };
  working.deviation = deviation_of(formula, working);
  working.excess = std::abs(stated.value - working.result) / width_with(expected);
  working.bits = bits_with(expected);
  if (expected.overlaps(range)) {
    working.outcome = Outcome::fits;
  } else if (const std::optional<Interval> reversed = reversed_result(formula, working.inputs, expected, range);
             reversed && (working.bits >= 2 || stated.has_direction)) {
    working.outcome = Outcome::reversed;
    // 1 - a / b is narrow where b / a - 1 is wide, and only the one that fits is evidence.
    working.bits = std::min(working.bits, bits_with(*reversed));
  } else if (!stated.is_annotated && !says_nothing(formula, lines, working) &&
             (stated.value != 0 || target.is_change)) {
    working.outcome = Outcome::misses;
  }
}

bool gives(const Formula& formula, std::span<const Figure> inputs, const Figure& stated) {
  const Interval expected = evaluate(formula, inputs, Reading::with_rounding);
  return expected.is_finite() && expected.overlaps(stated.range());
}

std::string spell(const Formula& formula, std::vector<std::string> inputs) {
  constexpr std::size_t most_spelt = 6;
  const std::size_t count = inputs.size();
  if (count > most_spelt) {
    inputs.erase(inputs.begin() + 3, inputs.end() - 1);
    inputs.insert(inputs.end() - 1, "…");
  }
  const std::vector<std::string>& in = inputs;
  // That of a percentage goes without saying.
  const bool is_plain = formula.scale == 1 || (formula.scale == 100 && formula.operation <= Operation::share);
  const std::string times = is_plain ? "" : print_short(formula.scale, 6) + " × ";
  switch (formula.operation) {
    case Operation::ratio:
    case Operation::quotient: return fmt::format("{}{} / {}", times, in[0], in[1]);
    case Operation::change: return fmt::format("{} / {} - 1", in[0], in[1]);
    case Operation::reduction: return fmt::format("1 - {} / {}", in[0], in[1]);
    case Operation::difference:
      return fmt::format("{}{} - {}", formula.scale == 1 ? "" : "100 × (", in[0],
                         in[1] + (formula.scale == 1 ? "" : ")"));
    case Operation::portion: return fmt::format("{0} / ({0} + {1})", in[0], in[1]);
    case Operation::sum: return join(in, " + ");
    case Operation::mean: return fmt::format("({}) / {}", join(in, " + "), count);
    case Operation::geometric_mean: return fmt::format("({})^(1/{})", join(in, " × "), count);
    case Operation::harmonic_mean: return fmt::format("{} / (1/{})", count, join(in, " + 1/"));
    case Operation::median: return fmt::format("median({})", join(in, ", "));
    case Operation::share: return fmt::format("{} / {}", in[0], print_short(formula.total.middle(), 4));
    case Operation::complement: return fmt::format("100 - {}", in[0]);
    case Operation::reciprocal: return fmt::format("{} / {}", print_short(formula.scale, 6), in[0]);
    case Operation::after_first: return fmt::format("{}({} - 1) / {}", times, in[0], in[1]);
    case Operation::product_per: return fmt::format("{}{} × {} / {}", times, in[0], in[1], in[2]);
    case Operation::sum_per: return fmt::format("{}({} + {}) / {}", times, in[0], in[1], in[2]);
    case Operation::scaling: return fmt::format("({} / {}) / ({} / {})", in[0], in[1], in[2], in[3]);
  }
  return {};
}

}  // namespace benchlint::rules::arithmetic
