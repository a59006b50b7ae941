// A search of all columns for any formula finds one in a third of all tables, and the rows that break it are nearly
// always innocent. So the label of a line decides which operations are tried, and the units which lines may be their
// inputs. Only the nearest few lines are tried, which keeps the work for a line constant in a table of any width.
#include "rules/arithmetic/proposals.h"

#include <algorithm>
#include <cmath>

#include "rules/arithmetic/baselines.h"
#include "schema/lexicon.h"
#include "text/strings.h"

namespace benchlint::rules::arithmetic {
namespace {

using Candidates = std::vector<const Line*>;

struct Way {
  Operation operation;
  double scale = 1;
};

double cost_of(std::size_t rank) {
  return std::log2(static_cast<double>(rank) + 1);
}

template <class Test>
Candidates nearest(const Lines& lines, const Line& target, std::size_t most, const Test& test) {
  Candidates found = lines.around(target);
  std::erase_if(found, [&](const Line* line) { return !test(*line); });
  found.resize(std::min(found.size(), most));
  return found;
}

bool are_alike(const Line& a, const Line& b) {
  if (a.unit != nullptr && b.unit != nullptr) return a.unit->quantity == b.unit->quantity;
  return a.is_count == b.is_count || (a.is_whole && b.is_whole) || a.is_mean || b.is_mean;
}

std::vector<Way> ways_to_compare(const Line& target) {
  using enum Operation;
  if (target.mark == Figure::Mark::factor) return {{ratio}};
  if (target.mark == Figure::Mark::percent) return {{change, 100}, {reduction, 100}, {ratio, 100}, {difference}};
  if (target.is_change && target.unit != nullptr && !target.is_ratio) return {{difference}};
  if (target.is_change) return {{difference}, {change, 100}, {reduction, 100}, {ratio}, {change}, {reduction}};
  return {{ratio}, {ratio, 100}, {change, 100}};
}

// In each of the ways, and in both orders.
void propose_both_orders(Formula formula, std::span<const Way> ways, const Consider& consider) {
  const double cost = formula.cost;
  for (int order = 0; order < 2; ++order) {
    for (std::size_t rank = 0; rank < ways.size(); ++rank) {
      formula.operation = ways[rank].operation;
      formula.scale = ways[rank].scale;
      formula.cost = cost + cost_of(rank) / 2;
      consider(formula);
    }
    std::swap(formula.inputs[0], formula.inputs[1]);
  }
}

void propose_pair(const Line& a, const Line& b, std::span<const Way> ways, double cost, const Consider& consider) {
  propose_both_orders({.inputs = {{&a}, {&b}}, .cost = cost}, ways, consider);
}

void propose_pairs(const Candidates& near, std::span<const Way> ways, const Consider& consider) {
  for (std::size_t second = 1; second < near.size(); ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      if (!are_alike(*near[first], *near[second])) continue;
      propose_pair(*near[first], *near[second], ways, cost_of(first) / 2 + cost_of(second - 1), consider);
    }
  }
}

const Line* piece_of(const Lines& lines, const Line& target, Piece piece) {
  for (const Line* line = &target; line != lines.all().data() && line[-1].index == target.index; --line) {
    if (line[-1].piece == piece) return line - 1;
  }
  return nullptr;
}

// A remark is about the number before it.
void propose_for_remark(const Lines& lines, const Line& target, const Consider& consider) {
  const std::vector<Way> ways = ways_to_compare(target);
  const Line* first = piece_of(lines, target, Piece::first);
  const Line* second = piece_of(lines, target, Piece::second);
  if (first != nullptr && second != nullptr) propose_pair(*first, *second, ways, 0, consider);
  const Line* own = piece_of(lines, target, Piece::whole);
  if (own == nullptr) return;
  const Candidates near = nearest(lines, *own, 24, [&](const Line& line) { return are_alike(line, *own); });
  for (std::size_t rank = 0; rank < near.size(); ++rank) propose_pair(*own, *near[rank], ways, cost_of(rank), consider);
}

// "Memory saved" is not made from two speeds.
bool could_be_compared(const Lines& lines, const Line& target, const Line& line) {
  const LabelParser& labels = lines.grid.labels;
  const Senses kinds = target.parts.senses & labels.kinds;
  return !line.compares() && (line.unit == nullptr || labels.goes_with(kinds, *line.unit) ||
                              (labels.is_result(kinds) && labels.is_result(line.unit)));
}

void propose_comparisons(const Lines& lines, const Line& target, const Consider& consider) {
  const std::vector<Way> ways = ways_to_compare(target);
  propose_pairs(nearest(lines, target, 16, [&](const Line& line) { return could_be_compared(lines, target, line); }),
                ways, consider);
  // An efficiency is a speed-up for each device.
  const Candidates counts =
      nearest(lines, target, 3, [](const Line& line) { return line.is_whole && !line.compares(); });
  for (const Line* speedup : nearest(lines, target, 2, [](const Line& line) { return line.is_ratio; })) {
    for (const Line* count : counts) {
      consider({Operation::quotient, {{speedup}, {count}}, target.mark == Figure::Mark::percent ? 100.0 : 1.0, 2});
    }
  }
  // "20.1 → 24.5" in the cell before it.
  for (const Line* line = &target; line != lines.all().data() && &target - line < 6; --line) {
    const Line* first = line[-1].piece == Piece::second ? piece_of(lines, line[-1], Piece::first) : nullptr;
    if (first != nullptr) propose_pair(*first, line[-1], ways, 1, consider);
  }
}

void propose_share_of_line(const Lines& lines, const Line& source, double scale, double cost,
                           const Consider& consider) {
  Formula formula{Operation::share, {{&source}}, scale, cost};
  for (std::size_t position = 0; position < lines.length(); ++position) {
    const Figure figure = lines.at(source, position);
    if (!figure.is_number || lines.says(lines.words_of(lines.label_at(position)), "total")) continue;
    if (figure.unit != source.unit && figure.unit != nullptr) return;
    formula.total = formula.total + Interval::around(figure.value, figure.rounding);
  }
  consider(formula);
}

void propose_shares(const Lines& lines, const Line& target, const Consider& consider) {
  const double scale = target.mark == Figure::Mark::percent ? 100 : 1;
  const std::array<Way, 2> ways{{{Operation::ratio, scale}, {Operation::portion, scale}}};
  // A percentage that is not called a share may be any score, so it is tried against counts alone.
  const bool is_called_share = (target.parts.senses & lines.grid.labels.relations) != 0 || target.parts.words.empty() ||
                               (lines.says(target.words, "total") && !target.is_mean);
  const Candidates near = nearest(lines, target, 6, [&](const Line& line) {
    return line.mark == Figure::Mark::none && (is_called_share || line.is_whole);
  });
  propose_pairs(near, ways, consider);
  for (std::size_t rank = 0; rank < std::min<std::size_t>(near.size(), 3) && lines.grid.is_small(); ++rank) {
    propose_share_of_line(lines, *near[rank], scale, 1 + cost_of(rank), consider);
  }
  if (&target == lines.all().data()) return;
  const Line& before = (&target)[-1];
  if (before.mark == Figure::Mark::percent && scale == 100) consider({Operation::complement, {{&before}}});
  const Line* first = before.piece == Piece::second ? piece_of(lines, before, Piece::first) : nullptr;
  if (first != nullptr) consider({Operation::ratio, {{first}, {&before}}, scale});
}

// The words that the parts of an aggregate share with it: "throughput" for "Mean throughput".
std::vector<std::string> subject_of(const Lines& lines, const Line& line) {
  std::vector<std::string> words = line.parts.words;
  std::erase_if(words, [&](const std::string& word) {
    return lines.says({word}, "total") || lines.says({word}, "average") || lines.says({word}, "sum");
  });
  return words;
}

// The lines on one side of an aggregate that could be its parts, nearest first.
Candidates parts_beside(const Lines& lines, const Line& target, std::ptrdiff_t step, bool shares_words) {
  constexpr std::size_t most_columns = 64;
  constexpr std::ptrdiff_t rows_of_an_end = 4;
  constexpr std::ptrdiff_t most_inner_blocks = 8;
  const std::vector<std::string> subject = shares_words ? subject_of(lines, target) : std::vector<std::string>();
  const auto size = static_cast<std::ptrdiff_t>(lines.all().size());
  const std::ptrdiff_t reach = lines.are_rows() ? size : 4 * static_cast<std::ptrdiff_t>(most_columns);
  const std::ptrdiff_t own = &target - lines.all().data();
  // Only a row at an end of its table sums up any number of blocks, which keeps the work linear.
  const bool is_at_an_end = !lines.are_rows() || std::min(own, size - 1 - own) < rows_of_an_end;
  std::ptrdiff_t blocks = is_at_an_end ? size : most_inner_blocks;
  Candidates found;
  for (std::ptrdiff_t at = own + step; at >= 0 && at < size && std::abs(at - own) <= reach && blocks > 0; at += step) {
    const Line& line = lines.all()[static_cast<std::size_t>(at)];
    blocks -= line.sums_up() ? 1 : 0;
    const auto has = [&](const std::string& word) { return is_among(word, line.words); };
    const bool is_other_statistic =
        !line.parts.statistic.empty() && !lines.are_rows() && (!line.is_mean || target.parts.statistic == "median");
    if (line.piece != Piece::whole || line.is_rank || is_other_statistic || (line.compares() && !target.compares()))
      continue;
    if (!lines.are_rows() && !are_alike(line, target)) continue;
    // "Predict mean" is no mean of "latency mean" and "queue mean".
    if (!lines.are_rows() && !shares_words && target.is_mean && line.is_mean && !target.parts.rest.empty()) return {};
    if (shares_words && target.parts.unit != nullptr && line.unit == nullptr && line.mark != target.mark) continue;
    if (std::all_of(subject.begin(), subject.end(), has)) found.push_back(&line);
    if (!lines.are_rows() && found.size() == most_columns) break;
  }
  return found;
}

class AggregateProposer {
 public:
  AggregateProposer(const Lines& lines, const Line& target, const Consider& consider)
      : lines_(lines), target_(target), consider_(consider) {}

  void run(bool shares_words, double cost) const {
    const Candidates before = parts_beside(lines_, target_, -1, shares_words);
    const Candidates after = parts_beside(lines_, target_, 1, shares_words);
    propose_side(before, cost);
    propose_side(after, cost + 0.5);
    if (before.empty() || after.empty()) return;
    Candidates both = plain(before);
    for (const Line* line : plain(after)) both.push_back(line);
    offer(both, cost + 2);
  }

 private:
  bool is_peer(const Line* line) const { return target_.is_total ? line->is_total : line->is_mean; }

  Candidates plain(Candidates lines) const {
    std::erase_if(lines, [&](const Line* line) { return is_peer(line); });
    return lines;
  }

  // An aggregate takes in its block, which ends at the next one, or all blocks, or the aggregates of the blocks. A few
  // lines at either end may be something else, such as a model's size.
  void propose_side(const Candidates& side, double cost) const {
    constexpr std::size_t most_trimmed = 10;
    constexpr std::size_t most_skipped = 2;
    const auto block_end = std::find_if(side.begin(), side.end(), [&](const Line* line) { return is_peer(line); });
    Candidates block(side.begin(), block_end);
    if (block_end != side.end()) {
      Candidates peers = side;
      std::erase_if(peers, [&](const Line* line) { return !is_peer(line); });
      offer(plain(side), cost + 1);
      offer(peers, cost + 1);
      offer(side, cost + 2);
      if (block.size() < 2) block = target_.is_total ? plain(side) : side;
    }
    for (std::size_t skipped = 0; skipped <= most_skipped; ++skipped) {
      for (std::size_t trimmed = 0; trimmed <= most_trimmed && skipped + trimmed + 2 <= block.size(); ++trimmed) {
        offer(
            {block.begin() + static_cast<std::ptrdiff_t>(skipped), block.end() - static_cast<std::ptrdiff_t>(trimmed)},
            cost + cost_of(trimmed) + 2 * cost_of(skipped));
      }
    }
    // Under stacked headers, or beside deviations, every second or third line is a part.
    for (const std::size_t stride : {2U, 3U}) {
      Candidates spaced;
      for (std::size_t at = stride - 1; at < side.size(); at += stride) spaced.push_back(side[at]);
      offer(spaced, cost + 3);
    }
  }

  void offer(Candidates parts, double cost) const {
    if (parts.size() < 2) return;
    std::sort(parts.begin(), parts.end());
    Formula formula;
    for (const Line* part : parts) formula.inputs.push_back({part});
    const auto try_as = [&](Operation operation, double more) {
      formula.operation = operation;
      formula.cost = cost + more;
      consider_(formula);
    };
    if (target_.is_total) try_as(Operation::sum, 0);
    if (target_.parts.statistic == "median") {
      // Two numbers beside a median are its ends, or two statistics more.
      if (parts.size() > 2) try_as(Operation::median, 0);
    } else if (target_.is_mean) {
      try_as(Operation::mean, 0);
      try_as(Operation::geometric_mean, 1);
      // A rare kind of mean fits only by chance where the parts are an odd choice, or the label names another.
      if (cost <= 2 && !lines_.says(target_.words, "geometric")) try_as(Operation::harmonic_mean, 2);
    }
  }

  const Lines& lines_;
  const Line& target_;
  const Consider& consider_;
};

void propose_aggregates(const Lines& lines, const Line& target, const Consider& consider) {
  const AggregateProposer proposer(lines, target, consider);
  proposer.run(true, 0);
  // "Average score" may stand beside "MMLU", but "mean TTFT" is of requests that the table does not list.
  const bool is_measurement = (target.parts.senses & lines.grid.labels.phases) != 0;
  const bool has_subject = !subject_of(lines, target).empty() || target.parts.unit != nullptr;
  const bool is_for_people =
      lines.grid.sheet.table.is_for_the_eye() || (target.parts.has_measurement_word && target.parts.words.size() == 1);
  if (has_subject && (lines.are_rows() || target.is_total || (is_for_people && !is_measurement))) {
    proposer.run(false, 1);
  }
}

// unit-mismatch judges these, and knows when they need not hold.
bool share_an_identity(const Lines& lines, const Line& a, const Line& b) {
  const auto field_of = [&](const Line& line) {
    const std::vector<std::uint32_t> positions = lines.sample(line);
    const Column* column = positions.empty() ? nullptr : lines.grid.locate(lines.cell(line.index, positions[0])).column;
    return column != nullptr ? column->field->name : std::string();
  };
  const std::string first = field_of(a);
  const std::string second = field_of(b);
  const std::vector<Identity>& identities = lines.grid.sheet.schema->identities;
  return std::any_of(identities.begin(), identities.end(), [&](const Identity& identity) {
    const Relation& relation = identity.relation;
    return relation.is_equation() && is_among(first, relation.names()) && is_among(second, relation.names());
  });
}

bool is_central(const Line& line) {
  return line.parts.statistic.empty() || line.is_mean;
}

void propose_rates(const Lines& lines, const Line& target, const Consider& consider) {
  constexpr double second = 1000;  // in the base unit of times
  const Candidates counts =
      nearest(lines, target, 6, [](const Line& line) { return line.is_count && is_central(line); });
  // The rate of generation is not made from the time before it starts, even where it happens to equal the prompt's.
  const Schema& schema = lines.grid.labels.schema;
  const bool is_generation = (target.parts.senses & schema.sense("generation")) != 0;
  const Senses before_it = is_generation ? schema.sense("prompt") | schema.sense("first_token") : 0;
  const Candidates times = nearest(lines, target, 6, [&](const Line& line) {
    return line.is_time && is_central(line) && (line.parts.senses & before_it) == 0;
  });
  for (std::size_t rank = 0; rank < times.size(); ++rank) {
    const Line* time = times[rank];
    if (share_an_identity(lines, target, *time)) continue;
    for (const double scale :
         time->unit != nullptr ? std::vector{second / time->unit->size} : std::vector{1.0, second}) {
      const double cost = 2 + cost_of(rank);
      consider({Operation::reciprocal, {{time}}, scale, cost});
      for (std::size_t at = 0; at < counts.size(); ++at) {
        consider({Operation::quotient, {{counts[at]}, {time}}, scale, cost + cost_of(at)});
        consider({Operation::after_first, {{counts[at]}, {time}}, scale, cost + cost_of(at) + 1});
        for (std::size_t other = 0; other < at; ++other) {
          consider({Operation::product_per, {{counts[other]}, {counts[at]}, {time}}, scale, cost + cost_of(at) + 2});
          consider({Operation::sum_per, {{counts[other]}, {counts[at]}, {time}}, scale, cost + cost_of(at) + 2});
        }
      }
    }
  }
}

void propose_quotients(const Lines& lines, const Line& target, const Consider& consider) {
  // Prices are by the hour and for a thousand or a million, and energy may be in watt-hours.
  constexpr double hour = 3600;
  using enum Operation;
  static constexpr std::array<Way, 9> ways{{{quotient},
                                            {quotient, 1e3},
                                            {quotient, 1e-3},
                                            {quotient, 1e6 / hour},
                                            {quotient, hour},
                                            {quotient, hour / 1e6},
                                            {quotient, 1e3 / hour},
                                            {quotient, hour / 1e3},
                                            {quotient, 1e6}}};
  const auto could_be_input = [&](const Line& line) { return !line.compares() && is_central(line); };
  const Candidates near = nearest(lines, target, 12, could_be_input);
  for (std::size_t rank = 0; rank < near.size(); ++rank) {
    for (std::size_t other = 0; other < near.size(); ++other) {
      // One of the two is the result that is divided up, or that the cost is spread over.
      const bool is_result = near[rank]->is_rate || (near[rank]->unit == nullptr && !near[rank]->is_whole);
      if (other == rank || !is_result || near[other]->is_rate) continue;
      propose_pair(*near[rank], *near[other], ways, 2 + (cost_of(rank) + cost_of(other)) / 2, consider);
    }
  }
}

std::string without_digits(std::string text) {
  std::erase_if(text, is_digit);
  return text;
}

// "Run 1", "Run 2" and "Run 3", and no other run beside them.
bool are_numbered_runs(const Lines& lines, const Formula& formula) {
  const Line& first = *formula.inputs.front().line;
  const std::string stem = without_digits(first.label);
  const auto is_run = [&](const Line& line) {
    return line.piece == Piece::whole && without_digits(line.label) == stem;
  };
  return has_digit(first.label) && lines.says(lines.words_of(stem), "row_number") &&
         std::ranges::all_of(formula.inputs, [&](Input input) { return is_run(*input.line); }) &&
         std::ranges::count_if(lines.all(), is_run) == std::ssize(formula.inputs);
}

// Two measurements of one thing stand before it, the table has no third, and the label names nothing else.
bool is_only_pair(const Lines& lines, const Line& target, const Formula& formula) {
  const Line& a = *formula.inputs[0].line;
  const Line& b = *formula.inputs[1].line;
  const auto is_measured = [](const Line& line) { return line.is_rate || line.is_time; };
  const auto is_like_a = [&](const Line& line) {
    return &line != &target && line.piece == Piece::whole && !line.compares() && (is_measured(line) || !line.is_whole);
  };
  const auto is_explained = [&](const std::string& word) { return is_among(word, a.words) || is_among(word, b.words); };
  const auto is_set = [&](const auto& setting) {
    return is_among(setting, a.parts.settings) || is_among(setting, b.parts.settings);
  };
  return &a != &b && std::all_of(target.parts.settings.begin(), target.parts.settings.end(), is_set) &&
         is_measured(a) && is_measured(b) && a.unit == b.unit && a.parts.senses == b.parts.senses &&
         a.parts.statistic == b.parts.statistic && std::max(a.index, b.index) < target.index &&
         a.parts.settings.size() == b.parts.settings.size() && a.parts.names_test == b.parts.names_test &&
         std::count_if(lines.all().begin(), lines.all().end(), is_like_a) == 2 &&
         std::all_of(target.parts.rest.begin(), target.parts.rest.end(), is_explained);
}

}  // namespace

void propose(const Lines& lines, const Line& target, const Consider& consider) {
  if (target.piece == Piece::remark) propose_for_remark(lines, target, consider);
  if (target.piece != Piece::whole) return;
  if (target.compares()) propose_comparisons(lines, target, consider);
  // Its schema has the sums that a program makes.
  if (lines.grid.sheet.schema->is_tool_output) return;
  if (target.is_share && is_central(target)) propose_shares(lines, target, consider);
  if (target.sums_up()) propose_aggregates(lines, target, consider);
  if (target.is_quotient && is_central(target)) propose_quotients(lines, target, consider);
  if (target.is_rate && is_central(target) && !lines.are_rows()) propose_rates(lines, target, consider);
}

void propose_baselines(const Lines& lines, const Line& target, const Consider& consider) {
  if (!target.compares() || lines.length() > most_rows_with_baseline) return;
  Candidates sources =
      nearest(lines, target, 10, [&](const Line& line) { return could_be_compared(lines, target, line); });
  const Candidates counts =
      nearest(lines, target, 2, [](const Line& line) { return line.is_whole && !line.compares(); });
  if (target.piece == Piece::remark) sources.assign(1, piece_of(lines, target, Piece::whole));
  if (sources.empty() || sources.front() == nullptr) return;
  const std::vector<Way> ways = ways_to_compare(target);
  const std::vector<std::shared_ptr<const Baselines>> all = possible_baselines(lines, target);
  for (std::size_t choice = 0; choice < all.size(); ++choice) {
    for (std::size_t rank = 0; rank < sources.size(); ++rank) {
      const Line* source = sources[rank];
      const double cost = 1 + cost_of(choice) + cost_of(rank);
      propose_both_orders({.inputs = {{source}, {source, true}}, .cost = cost, .baselines = all[choice]}, ways,
                          consider);
      if (!target.is_ratio || target.piece == Piece::remark) continue;
      const double scale = target.mark == Figure::Mark::percent ? 100 : 1;
      for (const Line* count : counts) {
        if (count == source) continue;
        for (const bool is_time : {false, true}) {
          consider({Operation::scaling,
                    {{source, is_time}, {source, !is_time}, {count}, {count, true}},
                    scale,
                    cost + 2,
                    all[choice]});
        }
      }
    }
  }
}

bool leaves_no_doubt(const Lines& lines, const Line& target, const Formula& formula) {
  if (target.has_footnote()) return false;
  if (formula.is_aggregate()) return are_numbered_runs(lines, formula);
  const bool is_speedup = lines.says(target.words, "speedup");
  const bool is_change =
      (target.parts.senses & lines.grid.labels.schema.sense("change")) != 0 && target.mark == Figure::Mark::percent;
  return formula.is_comparison() && !formula.baselines && target.piece == Piece::whole && (is_speedup || is_change) &&
         is_only_pair(lines, target, formula);
}

}  // namespace benchlint::rules::arithmetic
