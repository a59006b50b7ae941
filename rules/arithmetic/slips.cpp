#include "rules/arithmetic/slips.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "text/strings.h"
#include "text/wording.h"

namespace benchlint::rules::arithmetic {
namespace {

std::string name_of_input(const Input& input) {
  const std::string label = in_quotes(shortened(input.line->label, 32));
  if (input.line->piece != Piece::whole)
    return input.line->piece == Piece::first ? "the first number" : "the second number";
  return input.is_baseline ? "the baseline's " + label : label;
}

Working working_at(const LineCheck& check, std::size_t position) {
  Working working;
  work_out(check.formula, *check.lines, *check.target, position, working);
  return working;
}

std::string name_of_position(const LineCheck& check, std::size_t position) {
  const Lines& lines = *check.lines;
  const Place place = lines.grid.place(lines.cell(check.target->index, position));
  const Place first = lines.grid.place(lines.cell(check.target->index, position == 0 ? 1 : position - 1));
  const std::uint32_t line = place.document->line(place.span.begin);
  const bool has_own_line = line != first.document->line(first.span.begin) && !lines.are_rows();
  return has_own_line ? fmt::format("line {}", line) : in_quotes(lines.label_at(position));
}

// Of two inputs that give the inverse, the figure is right if the other rows lean the way that it does.
Cause reversal(const LineCheck& check, const Working& working) {
  const Formula& formula = check.formula;
  const double neutral = formula.operation == Operation::ratio ? formula.scale : 0;
  const std::vector<std::uint32_t> sample = check.lines->sample(*check.target);
  const bool is_usual = std::all_of(sample.begin(), sample.end(), [&](std::uint32_t position) {
    return (check.lines->at(*check.target, position).value - neutral) * (working.stated.value - neutral) >= 0;
  });
  const std::array exchanged{working.inputs[1], working.inputs[0]};
  const bool is_exchange = gives(formula, exchanged, working.stated);
  if (is_usual && is_exchange && !formula.baselines) {
    return {fmt::format("{} and {} look swapped", working.inputs[0].text(), working.inputs[1].text())};
  }
  if (formula.operation == Operation::ratio) return {"it is the inverse"};
  if ((working.stated.value < 0) == (working.result < 0)) return {"it is a percentage of the other of the two"};
  return {is_exchange ? "it is the change the other way round" : "its sign looks wrong"};
}

std::optional<Cause> swap_with_other_miss(const LineCheck& check, const Miss& miss, const Working& own) {
  constexpr std::size_t most_misses = 8;
  if (check.misses.size() > most_misses) return std::nullopt;
  for (const Miss& other : check.misses) {
    if (other.position == miss.position) continue;
    const Working theirs = working_at(check, other.position);
    const std::string where = name_of_position(check, other.position);
    if (gives(check.formula, own.inputs, theirs.stated) && gives(check.formula, theirs.inputs, own.stated)) {
      return Cause{"it looks swapped with that of " + where, other.position};
    }
    std::vector<Figure> mine = own.inputs;
    std::vector<Figure> others = theirs.inputs;
    for (std::size_t at = 0; at < mine.size(); ++at) {
      std::swap(mine[at], others[at]);
      if (gives(check.formula, mine, own.stated) && gives(check.formula, others, theirs.stated)) {
        return Cause{fmt::format("{} looks swapped with the {} of {}", others[at].text(), mine[at].text(), where),
                     other.position};
      }
      std::swap(mine[at], others[at]);
    }
  }
  return std::nullopt;
}

std::optional<Cause> repetition(const LineCheck& check, const Miss& miss, const Working& working) {
  const Figure& stated = working.stated;
  if (std::abs(stated.value) < 100 * stated.rounding) return std::nullopt;
  for (std::size_t at = 0; at < working.inputs.size(); ++at) {
    if (working.inputs[at].value == stated.value) return Cause{"it repeats " + name_of_input(check.formula.inputs[at])};
  }
  for (const std::uint32_t next : {miss.position - 1, miss.position + 1}) {
    if (next >= check.lines->length() || check.lines->at(*check.target, next).value != stated.value) continue;
    return Cause{"it repeats that of " + name_of_position(check, next)};
  }
  return std::nullopt;
}

// Whether a slip of the fingers in one figure, the stated one or an input, explains the miss.
std::optional<Cause> mistyping(const Formula& formula, Working working) {
  const auto mends = [&](Figure& figure, double value, double factor) {
    const Figure written = figure;
    figure.value = value;
    figure.rounding *= factor;
    const bool is_mended = gives(formula, working.inputs, working.stated);
    figure = written;
    return is_mended;
  };
  // Among many inputs, or with a coarse figure, some pair of digits would do by chance.
  const bool may_be_swapped = !working.stated.is_in_full() && working.bits >= 3;
  std::vector<Figure*> figures{&working.stated};
  if (may_be_swapped && working.inputs.size() <= 3 && working.bits >= 7 && working.deviation > 0.01) {
    for (Figure& input : working.inputs) figures.push_back(&input);
  }
  for (Figure* figure : figures) {
    const bool is_stated = figure == &working.stated;
    const std::optional<Slip> slip = find_slip(figure->value, figure->last_place, [&](const Slip& each) {
      const bool is_plain = each.places != 0 ? is_stated : may_be_swapped && each.distance == 1;
      return is_plain && mends(*figure, figure->value * each.factor, power_of_ten(each.places));
    });
    if (!slip) continue;
    if (is_stated) return Cause{slip->places != 0 ? "a decimal point looks misplaced" : "the digits look swapped"};
    return Cause{fmt::format("{} may be a slip for {}", print_at(figure->value, figure->last_place),
                             print_at(figure->value * slip->factor, figure->last_place))};
  }
  return std::nullopt;
}

}  // namespace

std::string in_words(const Formula& formula) {
  std::vector<std::string> names;
  for (const Input& input : formula.inputs) names.push_back(name_of_input(input));
  if (!formula.is_aggregate()) return spell(formula, std::move(names));
  static constexpr std::array kinds{"sum", "mean", "geometric mean", "harmonic mean", "median"};
  const char* kind = kinds[static_cast<std::size_t>(formula.operation) - static_cast<std::size_t>(Operation::sum)];
  return fmt::format("the {} of {} {} {}", kind, names.front(), names.size() > 2 ? "to" : "and", names.back());
}

Cause likely_cause(const LineCheck& check, const Miss& miss) {
  const Working working = working_at(check, miss.position);
  if (working.outcome == Working::Outcome::reversed) return reversal(check, working);
  std::optional<Cause> cause = swap_with_other_miss(check, miss, working);
  if (!cause) cause = repetition(check, miss, working);
  if (!cause && miss.other) cause = Cause{"it fits " + in_words(*miss.other), std::nullopt, false};
  if (!cause) cause = mistyping(check.formula, working);
  return cause.value_or(Cause{"it may be stale", std::nullopt, false});
}

}  // namespace benchlint::rules::arithmetic
