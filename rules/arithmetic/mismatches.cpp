// Each formula that the labels propose is tried on a sample of the line. A fit earns the bits that it would take to
// hit the figure by chance, and a miss and a far-fetched formula lose some. The best, if it is good enough, is then
// worked out at every position. The positions that miss it are searched once more, since a table may use two formulas,
// such as two baselines.
#include "rules/arithmetic/mismatches.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "engine/doubts.h"
#include "engine/frequency.h"
#include "rules/arithmetic/proposals.h"
#include "text/hash.h"
#include "text/strings.h"

namespace benchlint::rules::arithmetic {
namespace {

using Positions = std::vector<std::uint32_t>;
using Support = LineCheck::Support;

constexpr double bits_to_confirm = 3;
constexpr double bits_to_warn = 6;
constexpr double bits_for_a_miss = 2;
constexpr double near_deviation = 0.05;
constexpr double skew = 0.5;  // between a mean of ratios and the ratio of the means

// How a formula fares at some positions.
struct Trial {
  std::size_t fits = 0;
  std::size_t misses = 0;
  std::size_t far = 0;  // of the misses
  double score = -HUGE_VAL;
  double bits = 0;
  double deviation = 0;  // summed

  std::size_t tested() const { return fits + misses; }
};

class Examiner {
 public:
  Examiner(const Lines& lines, const Line& target) : lines_(lines), target_(target) {}

  const Working& at(const Formula& formula, std::size_t position) {
    work_out(formula, lines_, target_, position, working_);
    if (working_.outcome == Working::Outcome::reversed && may_go_either_way(formula)) {
      working_.outcome = Working::Outcome::fits;
      working_.bits *= 0.75;
      working_.deviation = 0;
    }
    // A baseline agrees with itself under any formula.
    const bool is_own_baseline = formula.baselines && (*formula.baselines)[position] == position;
    if (is_own_baseline && working_.outcome == Working::Outcome::fits) working_.outcome = Working::Outcome::untested;
    return working_;
  }

  Trial trial(const Formula& formula, const Positions& positions) {
    // Giving up early keeps the search quick, but the first few rows must not decide it.
    const std::size_t hopeless = std::clamp<std::size_t>(positions.size() / 2 + 1, 4, 8);
    Trial trial;
    double bits = 0;  // of the figures that differ from the one before
    double last = HUGE_VAL;
    for (const std::uint32_t position : positions) {
      const Working& working = at(formula, position);
      if (working.outcome == Working::Outcome::untested) continue;
      trial.deviation += std::min(working.deviation, 10.0);
      if (working.outcome == Working::Outcome::fits) {
        ++trial.fits;
        trial.bits += working.bits;
        bits += working.stated.value != last ? working.bits : 0;
        last = working.stated.value;
        continue;
      }
      ++trial.misses;
      trial.far += working.deviation > near_deviation ? 1 : 0;
      if (trial.far >= hopeless + 2 * trial.fits) return trial;
    }
    trial.score = bits - formula.cost - bits_for_a_miss * static_cast<double>(trial.misses);
    return trial;
  }

 private:
  bool may_go_either_way(const Formula& formula) const {
    const bool is_magnitude = formula.operation != Operation::ratio && !target_.has_signs && working_.result < 0;
    return working_.stated.has_direction || is_magnitude || lines_.mixes_measurements();
  }

  const Lines& lines_;
  const Line& target_;
  Working working_;
};

struct Candidate {
  Formula formula;
  Trial trial;
};

// A rate or a share may be measured in another way than the cells beside it, where a speed-up or a mean cannot.
bool may_be_measured(const Formula& formula) {
  return formula.operation == Operation::portion || formula.operation >= Operation::share;
}

bool is_confirmed(const Formula& formula, const Trial& trial) {
  constexpr double bits_of_a_fine_figure = 2.5;
  const std::size_t fits = trial.fits;
  if (trial.score < bits_to_confirm || fits == 0 || is_too_common(trial.misses, trial.tested())) return false;
  if (may_be_measured(formula))
    return fits >= 2 && trial.misses < fits && trial.bits >= bits_of_a_fine_figure * static_cast<double>(fits);
  // As many misses as fits leave only the plainest formula standing.
  return trial.misses < fits || (trial.misses == fits && formula.cost <= static_cast<double>(fits));
}

// Hashes a line's formula by its file and its labels, which outlast a change to the figures.
std::uint64_t fact_of(const Lines& lines, const Line& target, const Formula& formula) {
  std::uint64_t fact = lasting_key(lines.grid.sheet);
  fact = mix(mix(fact, static_cast<std::uint64_t>(formula.operation)), std::bit_cast<std::uint64_t>(formula.scale));
  const auto add = [&](const Line& line, bool is_baseline) {
    fact = mix(mix(fact, hash_text(line.label)), 2 * static_cast<std::uint64_t>(line.piece) + (is_baseline ? 1 : 0));
  };
  add(target, false);
  for (const Input& input : formula.inputs) add(*input.line, input.is_baseline);
  // The first and the last baseline tell one row for all from the row above, and from one for each group.
  for (const std::uint32_t baseline :
       formula.baselines ? Baselines{formula.baselines->front(), formula.baselines->back()} : Baselines())
    fact = mix(fact, baseline == no_baseline ? 0 : hash_text(lines.label_at(baseline)));
  return fact;
}

// The best of the proposals, by three measures.
class Search {
 public:
  Search(const Lines& lines, const Line& target, Positions positions, const Context* context = nullptr)
      : positions_(std::move(positions)) {
    Examiner examiner(lines, target);
    const Consider consider = [&](const Formula& formula) {
      // Once a formula fits every position, a more far-fetched one can only do as well by chance.
      if (best && best->trial.fits == positions_.size() && formula.cost >= best->formula.cost && is_settled()) return;
      const Trial trial = examiner.trial(formula, positions_);
      if (trial.tested() == 0) return;
      if (trial.fits > 0 && (!best || trial.score > best->trial.score)) best = {formula, trial};
      const bool has_held =
          context != nullptr && context->history != nullptr && context->held_before(fact_of(lines, target, formula));
      if (has_held && (!held || trial.fits > held->trial.fits)) held = {formula, trial};
      // Every figure near 0 is near some change in percent.
      const bool is_percent = formula.operation == Operation::change || formula.operation == Operation::reduction;
      if (is_percent && target.mark != Figure::Mark::percent) return;
      if (!nearest || distance(formula, trial) < distance(nearest->formula, nearest->trial)) nearest = {formula, trial};
    };
    propose(lines, target, consider);
    if (!is_settled()) propose_baselines(lines, target, consider);
  }

  std::optional<Candidate> best;     // by the bits of its fits
  std::optional<Candidate> nearest;  // by how little the figures deviate
  std::optional<Candidate> held;     // before the change

 private:
  bool is_settled() const {
    return best && best->trial.misses == 0 && best->trial.fits > 1 && is_confirmed(best->formula, best->trial);
  }

  // A position that is not tested counts as a bad one.
  double distance(const Formula& formula, const Trial& trial) const {
    const auto tested = static_cast<double>(trial.tested());
    const double untested = std::isinf(trial.score) ? 0 : static_cast<double>(positions_.size()) - tested;
    return (trial.deviation + untested / 4) / tested + formula.cost / 20;
  }

  Positions positions_;
};

bool is_summary_position(const Lines& lines, std::size_t position) {
  const std::vector<std::string> words = lines.words_of(lines.label_at(position));
  return lines.says(words, "total") || lines.says(words, "average");
}

// Whether there is an honest reason for a miss that no formula shows.
bool is_excused(const LineCheck& check, const Working& working, std::size_t position) {
  const Formula& formula = check.formula;
  const Lines& lines = *check.lines;
  // A program's own sums differ in their last digits.
  if (working.deviation < 1e-3 && working.stated.is_in_full()) return true;
  if (formula.is_aggregate()) {
    // The p99 of all runs is not the mean of theirs.
    const std::string statistic = lines.grid.labels.parse_prose(lines.label_at(position)).statistic;
    return lines.are_rows() && !statistic.empty() && statistic != "mean" && formula.operation != Operation::median;
  }
  // The mean of ratios is not the ratio of the means.
  constexpr double clock_difference = 0.01;
  const bool is_rate = formula.operation >= Operation::reciprocal;
  if (is_rate && working.deviation < clock_difference) return true;
  const bool has_mean_count =
      is_rate && formula.inputs[0].line->is_count && working.inputs[0].value != std::floor(working.inputs[0].value);
  if (has_mean_count && working.deviation < skew) return true;
  return !lines.are_rows() && lines.grid.is_small() && working.deviation < skew &&
         is_summary_position(lines, position) && !lines.mixes_measurements();
}

// "Output tokens" of 128 in every row may be a limit that one run stopped short of, and a card may draw less than its
// "Power cap".
bool may_be_under_limit(const LineCheck& check, const Working& working) {
  const Formula& formula = check.formula;
  if (formula.operation < Operation::quotient) return false;
  if (working.stated.value > working.result) return check.lines->says(formula.inputs.back().line->words, "limit");
  return formula.inputs[0].line->is_count && may_be_limit(working.inputs[0].value);
}

// The figure is an estimate, has no label, or may be made from numbers other than those in its inputs' cells.
bool is_loosely_tied(const LineCheck& check, const Working& working) {
  const Figure& stated = working.stated;
  return stated.slack > std::abs(stated.value) / 50 ||
         (check.target->label.empty() && check.target->piece == Piece::whole) ||
         std::ranges::all_of(working.inputs, &Figure::has_companion) ||
         std::ranges::any_of(working.inputs, &Figure::is_annotated);
}

// A program gets its sums right, so in what it wrote a miss speaks against the formula. A count over a time leaves less
// room for another formula: in a table that is enough, and among keys the rate must be far off too.
bool is_by_program(const LineCheck& check, const Working& working) {
  constexpr double bits_of_three_digits = 4;
  const bool has_keys = check.lines->grid.sheet.table.has_keys();
  if (check.formula.operation > Operation::reciprocal) {
    return has_keys &&
           (working.bits < bits_of_three_digits || std::abs(std::log2(working.stated.value / working.result)) <= 1);
  }
  return has_keys || (working.stated.is_in_full() && std::ranges::any_of(working.inputs, &Figure::is_in_full));
}

Doubts doubts_about(const LineCheck& check, const Working& working) {
  constexpr double slight_deviation = 0.002;
  constexpr double slight_last_places = 1.6;
  constexpr double other_clock = 0.03;
  constexpr double overhead = 0.02;
  constexpr double plain_excess = 4;
  constexpr double narrow_excess = 1.5;
  const Operation operation = check.formula.operation;
  const bool has_overhead = operation == Operation::sum && check.target->is_time &&
                            working.stated.value > working.result && working.deviation < overhead;
  const bool is_tiny =
      working.deviation < slight_deviation && (operation != Operation::difference || working.excess < plain_excess);
  const bool is_in_last_place =
      std::abs(working.stated.value - working.result) < slight_last_places * 2 * working.stated.rounding;
  // The formula may be only nearly the author's, as with a mean that has weights. A ratio of two cells has none.
  const bool is_narrow =
      operation != Operation::ratio && working.excess < narrow_excess && working.deviation < near_deviation / 2;
  const bool is_near_rate =
      operation >= Operation::reciprocal && working.deviation < (check.target->is_mean ? skew : other_clock);
  Doubts doubts;
  doubts.add(Doubt::slight, is_tiny || is_in_last_place || is_narrow || is_near_rate || has_overhead);
  doubts.add(Doubt::marked_by_author, check.target->has_footnote());
  doubts.add(Doubt::other_inputs, is_loosely_tied(check, working) || may_be_under_limit(check, working));
  doubts.add(Doubt::logged, is_by_program(check, working));
  return doubts;
}

// Drops the misses that a second formula explains, and notes one that explains a single miss.
void look_for_other_formulas(LineCheck& check) {
  constexpr std::size_t most_searched = 48;
  constexpr std::size_t most_rounds = 3;
  const Lines& lines = *check.lines;
  Examiner examiner(lines, *check.target);
  const auto is = [&](Working::Outcome outcome, const Formula& formula, const Miss& miss) {
    return examiner.at(formula, miss.position).outcome == outcome;
  };
  // The inverse is a slip, however many figures it gives.
  const auto is_reversal = [&](const Miss& miss) { return is(Working::Outcome::reversed, check.formula, miss); };
  for (std::size_t round = 0; round < most_rounds && check.misses.size() > 1; ++round) {
    Positions positions;
    for (const Miss& miss : std::span(check.misses).first(std::min(check.misses.size(), most_searched))) {
      if (!is_reversal(miss)) positions.push_back(miss.position);
    }
    if (positions.size() < 2) break;
    const std::optional<Candidate> other = Search(lines, *check.target, std::move(positions)).best;
    // Among dozens of formulas, one fits two coarse figures by chance.
    if (!other || other->trial.fits < 2 || other->trial.bits - other->formula.cost < bits_to_warn) break;
    std::erase_if(check.misses, [&](const Miss& miss) { return is(Working::Outcome::fits, other->formula, miss); });
  }
  if (check.misses.size() > 4) return;
  for (Miss& miss : check.misses) {
    const std::optional<Candidate> other = Search(lines, *check.target, {miss.position}).best;
    const bool is_of_best = lines.says(check.target->words, "best") || check.target->parts.statistic == "max";
    if (!other || (other->trial.score < bits_to_confirm && !is_of_best) || is_reversal(miss)) continue;
    const Formula& own = check.formula;
    miss.other = other->formula;
    // Each group of rows may have its own baseline, and each column its own kind of average.
    if (own.is_aggregate()) {
      miss.doubts.add(Doubt::other_formula, lines.are_rows() || other->formula.operation != own.operation);
    } else if (own.baselines) {
      miss.doubts.add(Doubt::other_formula,
                      other->formula.baselines && other->formula.inputs[0].line == own.inputs[0].line);
    } else {
      miss.doubts.add(Doubt::other_formula, !own.is_comparison() || is_of_best);
    }
  }
}

LineCheck check_everywhere(const Lines& lines, const Line& target, const Formula& formula, Support support) {
  constexpr double skew_of_runs = 0.1;
  LineCheck check{&lines, &target, formula, support};
  Examiner examiner(lines, target);
  Positions skewed;
  std::size_t inexact = 0;
  for (std::uint32_t position = 0; position < lines.length(); ++position) {
    const Working& working = examiner.at(formula, position);
    if (working.outcome != Working::Outcome::untested) check.tested.push_back(position);
    check.fits += working.outcome == Working::Outcome::fits ? 1 : 0;
    const bool is_in_full = working.outcome != Working::Outcome::untested && working.stated.is_in_full();
    if (is_in_full && working.deviation > 1e-5 && working.deviation < 1e-3) ++inexact;
    if (is_in_full && working.deviation < skew_of_runs) skewed.push_back(position);
    if (working.outcome <= Working::Outcome::fits || is_excused(check, working, position)) continue;
    check.misses.push_back({position, doubts_about(check, working)});
  }
  // A program would have got its own sum exactly, so these are means of several runs.
  if (inexact >= 2 && formula.operation >= Operation::reciprocal)
    std::erase_if(check.misses, [&](const Miss& miss) { return std::ranges::binary_search(skewed, miss.position); });
  return check;
}

// A speed-up that rises and falls with the ratio of two lines is meant to be that ratio.
bool tracks(const Lines& lines, const Line& target, const Candidate& candidate, const Positions& sample) {
  const Formula& formula = candidate.formula;
  if (!lines.says(target.words, "speedup") || formula.operation != Operation::ratio || formula.baselines) return false;
  // "End-to-end speed-up" only goes with the times of one phase.
  const auto is_of_inputs = [&](const std::string& word) {
    return is_among(word, formula.inputs[0].line->words) || is_among(word, formula.inputs[1].line->words);
  };
  if (target.words.size() - static_cast<std::size_t>(std::ranges::count_if(target.words, is_of_inputs)) > 2)
    return false;
  Interval all{HUGE_VAL, 0};
  for (const std::uint32_t position : sample) {
    const double value = lines.at(target, position).value;
    all = {std::min(all.low, value), std::max(all.high, value)};
  }
  return candidate.trial.far == 0 && candidate.trial.tested() >= 4 && all.high > all.low * 1.5;
}

// A lone "Total" or "Average" has no other figures to say what it takes in, so only a plain slip is more than a note.
std::optional<LineCheck> check_alone(const Lines& lines, const Line& target, const Candidate& nearest) {
  constexpr double most_deviation = 0.2;
  const bool is_bare = target.words.size() <= 2 && target.parts.rest.empty() && target.is_mean != target.is_total &&
                       (target.parts.senses & lines.grid.labels.phases) == 0;
  // The lines of a log need not add up.
  const Table& table = lines.grid.sheet.table;
  const bool is_table = lines.are_rows() || (table.is_for_the_eye() && table.format != Format::text);
  const Formula& formula = nearest.formula;
  const bool is_certain = leaves_no_doubt(lines, target, formula);
  const bool is_plain = formula.operation == Operation::sum || formula.operation == Operation::mean;
  if (!is_certain && (!is_bare || !is_plain || formula.cost > 0 || formula.inputs.size() < 3 || !is_table)) return {};
  LineCheck check = check_everywhere(lines, target, formula, Support::alone);
  Examiner examiner(lines, target);
  std::erase_if(check.misses, [&](const Miss& miss) {
    return Search(lines, target, {miss.position}).best.has_value() ||
           (!is_certain && examiner.at(formula, miss.position).deviation > most_deviation);
  });
  for (Miss& miss : check.misses) miss.doubts.add(Doubt::few_witnesses, !is_certain);
  return check;
}

}  // namespace

std::uint64_t lasting_key(const Sheet& sheet) {
  std::uint64_t key = hash_text(sheet.table.document->path());
  if (!sheet.table.is_for_the_eye()) return mix(key, sheet.context);
  for (const Passage& heading : sheet.table.headings) key = mix(key, hash_text(heading.text));
  return key;
}

std::optional<LineCheck> check_line(const Lines& lines, const Line& target, Context& context) {
  const bool is_derived =
      target.compares() || target.sums_up() || target.is_share || target.is_quotient || target.is_rate;
  if (!is_derived) return std::nullopt;
  const Positions sample = lines.sample(target);
  const Search search(lines, target, sample, &context);
  const bool has_best = search.best && is_confirmed(search.best->formula, search.best->trial);
  // A formula that held stands, however many figures miss it now, unless more of them follow another.
  const bool is_held = search.held && (!has_best || search.best->trial.fits <= search.held->trial.fits);
  if (is_held || has_best) {
    const auto& [formula, trial] = is_held ? *search.held : *search.best;
    LineCheck check = check_everywhere(lines, target, formula, Support::rows);
    check.has_held = is_held;
    if (!is_held && !check.misses.empty()) look_for_other_formulas(check);
    // Among many far-fetched formulas, one fits a few figures by chance. Misses do not make that likelier.
    const bool is_thin =
        !is_held && (trial.score + bits_for_a_miss * static_cast<double>(std::max<std::size_t>(trial.misses, 1) - 1) <
                         bits_to_warn ||
                     formula.cost > 2 * static_cast<double>(check.fits));
    // The formula was chosen on a sample, which the other rows may belie.
    const bool is_common = !is_held && is_too_common(check.misses.size(), check.tested.size());
    if (is_common) check.support = Support::labels;
    for (Miss& miss : check.misses)
      miss.doubts.add(is_common ? Doubt::common : Doubt::few_witnesses, is_common || is_thin);
    if (!is_thin && !is_common) context.remember(fact_of(lines, target, formula));
    return check;
  }
  if (!search.nearest) return std::nullopt;
  const Candidate& nearest = *search.nearest;
  if (sample.size() <= 2) return check_alone(lines, target, nearest);
  if (nearest.trial.tested() < 3) return std::nullopt;
  if (!leaves_no_doubt(lines, target, nearest.formula) && !tracks(lines, target, nearest, sample)) return std::nullopt;
  LineCheck check = check_everywhere(lines, target, nearest.formula, Support::labels);
  if (check.misses.size() < check.fits || check.misses.size() < 2) {
    check.support = Support::rows;
  } else if (check.fits > 0 && nearest.trial.far == 0) {
    // The median of several ratios is near the ratio of the medians, and at times the same.
    for (Miss& miss : check.misses) miss.doubts.add(Doubt::slight);
  }
  return check;
}

}  // namespace benchlint::rules::arithmetic
