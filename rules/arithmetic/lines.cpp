#include "rules/arithmetic/lines.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "rules/arithmetic/unnamed_means.h"
#include "schema/lexicon.h"
#include "schema/word_list.h"
#include "text/strings.h"

namespace benchlint::rules::arithmetic {
namespace {

using Mark = Figure::Mark;

constexpr std::size_t sample_size = 24;

bool has_phrase(const std::vector<std::string>& words, std::span<const std::string> phrases) {
  for (const std::string_view phrase : phrases) {
    for (std::size_t at = 0; at < words.size(); ++at) {
      if (!has_prefix(phrase, words[at])) continue;
      const std::string_view rest = phrase.substr(words[at].size());
      if (rest.empty() || (at + 1 < words.size() && rest.front() == ' ' && rest.substr(1) == words[at + 1]))
        return true;
    }
  }
  return false;
}

bool is_on_list(const std::vector<std::string>& words, const Schema& schema, const char* list) {
  return has_phrase(words, word_list(schema, list));
}

std::vector<std::string> label_words(std::string_view label, const Schema& schema) {
  constexpr std::size_t longest_label = 200;
  std::vector<std::string> words;
  for (WordSpan& word : schema.lexicon->words_of(label.substr(0, longest_label))) words.push_back(std::move(word.text));
  return words;
}

// What a sample of a line's figures has in common.
struct Tally {
  std::size_t numbers = 0;
  std::size_t factors = 0;
  std::size_t percentages = 0;
  bool has_signs = false;
  bool has_fractions = false;
  const Unit* unit = nullptr;

  void add(const Figure& figure) {
    if (!figure.is_number) return;
    ++numbers;
    factors += figure.mark == Mark::factor ? 1 : 0;
    percentages += figure.mark == Mark::percent ? 1 : 0;
    has_signs |= figure.is_signed;
    has_fractions |= figure.value != std::floor(figure.value);
    if (unit == nullptr) unit = figure.unit;
  }
  Mark mark() const {
    return factors * 2 >= numbers ? Mark::factor : percentages * 2 >= numbers ? Mark::percent : Mark::none;
  }
};

bool is_derived_row(const Grid& grid, std::size_t row) {
  const Schema& schema = *grid.sheet.schema;
  const std::vector<std::string> words = label_words(join(grid.row_labels(row), " "), schema);
  if (is_on_list(words, schema, "total") || is_on_list(words, schema, "average")) return true;
  const auto is_relation = [&](const Term& term) { return term.part == "relation" && has_phrase(words, term.phrases); };
  if (std::any_of(schema.terms.begin(), schema.terms.end(), is_relation)) return true;
  std::size_t marked = 0;
  for (std::size_t column = 1; column < grid.width(); ++column) {
    const Figure whole = grid.figure(column, row, Piece::whole);
    const bool is_relative = whole.mark == Mark::factor || (whole.mark == Mark::percent && whole.is_signed);
    marked += is_relative || grid.figure(column, row, Piece::remark).is_number ? 1 : 0;
  }
  return marked >= 2;
}

}  // namespace

Lines::Lines(const Grid& own, Direction way) : grid(own), direction_(way) {
  for (std::size_t index = 0; index < (are_rows() ? grid.height() : grid.width()); ++index) add_lines(index);
  if (are_rows() || grid.sheet.table.has_keys() || grid.sheet.schema->is_tool_output) return;
  for (const Line* mean : unnamed_means(*this)) lines_[static_cast<std::size_t>(mean - lines_.data())].is_mean = true;
}

void Lines::add_lines(std::size_t index) {
  std::array<Tally, all_pieces.size()> tallies;
  const std::size_t step = grid.is_small() ? 1 : length() / sample_size + 1;
  // The first cell of a row is its label, even if it is a number.
  for (std::size_t position = are_rows() ? 1 : 0; position < length(); position += step) {
    const CellFigures& figures = are_rows() ? grid.figures(position, index) : grid.figures(index, position);
    for (std::size_t piece = 0; piece < figures.size(); ++piece) tallies[piece].add(figures[piece]);
  }
  for (const Piece piece : all_pieces) {
    const Tally& tally = tallies[static_cast<std::size_t>(piece)];
    if (tally.numbers == 0) continue;
    Line line{
        .index = index, .piece = piece, .label = are_rows() ? join(grid.row_labels(index), " ") : grid.header(index)};
    line.parts = grid.sheet.table.has_keys() && !line.label.empty() ? grid.labels.parse_path(line.label)
                                                                    : *grid.labels.parse(line.label);
    line.words = words_of(line.label);
    const Mark stated = mark_of(line.parts.unit);
    line.mark = tally.mark() != Mark::none || piece == Piece::remark ? tally.mark() : stated;
    line.unit = tally.unit != nullptr || stated != Mark::none ? tally.unit : line.parts.unit;
    line.has_signs = tally.has_signs;
    line.is_whole = !tally.has_fractions;
    interpret(line);
    // A counter of rows or runs is no input to a formula.
    const bool is_counter =
        line.is_whole && !line.is_rank && !are_rows() && !line.words.empty() && says({line.words.back()}, "row_number");
    if (is_counter) continue;
    lines_.push_back(std::move(line));
  }
}

void Lines::interpret(Line& line) const {
  const LabelParser& labels = grid.labels;
  const Schema& schema = labels.schema;
  const LabelParts& parts = line.parts;
  const auto has = [&](std::string_view sense) { return (parts.senses & schema.sense(sense)) != 0; };
  if (line.piece != Piece::whole) {
    line.is_ratio = line.piece == Piece::remark && line.mark == Mark::factor;
    line.is_change = line.piece == Piece::remark && !line.is_ratio;
    line.is_share = line.is_change && line.mark == Mark::percent && !line.has_signs;
    return;
  }
  const bool is_percent = line.mark == Mark::percent;
  line.is_ratio = has("ratio") || line.mark == Mark::factor;
  line.is_change = has("change") || says(line.words, "comparative") || (is_percent && line.has_signs);
  line.is_share = has("share") || (is_percent && !line.has_signs);
  // A row's label may be a remark that happens to hold such a word.
  constexpr std::size_t most_words_of_row = 6;
  const bool is_remark = are_rows() && line.words.size() > most_words_of_row;
  line.is_mean = !is_remark && (parts.statistic.empty() ? says(line.words, "average")
                                                        : parts.statistic == "mean" || parts.statistic == "median");
  line.is_total = !is_remark && (has("total") || has("sum") || says(line.words, "sum"));
  line.is_rank = line.is_whole && line.words.size() <= 2 && says(line.words, "rank") && parts.rest.size() <= 1;
  if (line.mark != Mark::none) return;
  // Most rows are named after what was run, and the slash of "q4_0/q8_0" divides nothing.
  const bool may_divide =
      !are_rows() ||
      (!is_remark && (parts.unit != nullptr || parts.has_measurement_word || (parts.senses & labels.kinds) != 0));
  const bool is_per = (may_divide && is_among("per", line.words)) || says(line.words, "price");
  line.is_quotient = (parts.senses & schema.part("divisor")) != 0 || (is_per && !labels.is_result(line.unit)) ||
                     (has("ratio") && line.unit != nullptr);
  if (line.compares() || line.is_quotient) return;
  const Senses speed = schema.sense("speed") | schema.sense("throughput");
  const Senses time = schema.sense("time") | schema.sense("latency");
  line.is_time = line.unit != nullptr ? labels.goes_with(time, *line.unit) : (parts.senses & time) != 0;
  line.is_rate =
      !line.is_time && (line.unit != nullptr ? labels.goes_with(speed, *line.unit) : (parts.senses & speed) != 0);
  const bool is_counted = line.unit != nullptr ? schema.lexicon->is(Word::counted, line.unit->quantity)
                                               : has("length") || has("count_of") || says(line.words, "count");
  const bool is_listed = std::any_of(parts.listed.begin(), parts.listed.end(),
                                     [](const ListedField& listed) { return listed.field->type == Type::integer; });
  // A run may stop short of its limit.
  const bool is_limit = parts.statistic == "max" || says(line.words, "limit");
  line.is_count = (is_counted || is_listed) && !is_limit && !line.is_time && !line.is_rate;
}

Figure Lines::first_at(const Line& line, std::size_t position) const {
  if (!grid.is_small()) return read_at(line, position);
  line.figures.reserve(length());
  for (std::size_t each = 0; each < length(); ++each) line.figures.push_back(read_at(line, each));
  return line.figures[position];
}

Figure Lines::read_at(const Line& line, std::size_t position) const {
  if (are_rows() && position == 0) return {};
  Figure figure =
      are_rows() ? grid.figure(position, line.index, line.piece) : grid.figure(line.index, position, line.piece);
  if (figure.mark != Mark::none || figure.unit != nullptr || figure.ending != 0) return figure;
  if (line.piece != Piece::remark && mark_of(line.parts.unit) == Mark::none) figure.unit = line.parts.unit;
  if (line.is_count && figure.last_place == 0 && figure.slack <= 50) figure.rounding = figure.slack = 0;
  return figure;
}

Place Lines::label_place(const Line& line) const {
  if (!are_rows()) return grid.header_place(line.index);
  std::size_t column = 0;
  while (column + 1 < grid.width() && grid.cell(column, line.index).is_empty()) ++column;
  return grid.place(grid.cell(column, line.index));
}

std::string Lines::label_at(std::size_t position) const {
  return are_rows() ? grid.header(position) : join(grid.row_labels(position), ", ");
}

std::vector<std::uint32_t> Lines::sample(const Line& line) const {
  std::vector<std::uint32_t> positions;
  const std::size_t step = length() / (2 * sample_size) + 1;
  for (std::size_t start = 0; start < length(); start += step) {
    // Every other row may be a baseline, with no figure.
    for (std::size_t position = start; position < std::min({start + step, start + 4, length()}); ++position) {
      if (!at(line, position).is_number) continue;
      positions.push_back(static_cast<std::uint32_t>(position));
      if (positions.size() % 2 == 0) break;
    }
  }
  return positions;
}

std::vector<const Line*> Lines::around(const Line& line) const {
  constexpr std::size_t farthest = 64;
  const auto own = static_cast<std::size_t>(&line - lines_.data());
  std::vector<const Line*> found;
  const auto add = [&](std::size_t at) {
    if (at < lines_.size() && lines_[at].piece == Piece::whole) found.push_back(&lines_[at]);
  };
  for (std::size_t distance = 1; distance <= farthest; ++distance) {
    if (distance <= own) add(own - distance);
    add(own + distance);
  }
  return found;
}

bool Lines::mixes_measurements() const {
  if (mixes_measurements_) return *mixes_measurements_;
  std::set<std::pair<std::string, Senses>> kinds;
  for (std::size_t position = are_rows() ? 1 : 0; position < length() && grid.is_small(); ++position) {
    const LabelParts parts = grid.labels.parse_prose(label_at(position));
    const Unit* unit = parts.unit;
    for (auto line = lines_.begin(); line != lines_.end() && unit == nullptr; ++line) unit = at(*line, position).unit;
    kinds.emplace(unit != nullptr ? unit->quantity : "", unit != nullptr ? 0 : parts.senses & grid.labels.kinds);
  }
  mixes_measurements_ = kinds.size() > 1;
  return *mixes_measurements_;
}

bool Lines::says(const std::vector<std::string>& words, const char* list) const {
  return is_on_list(words, *grid.sheet.schema, list);
}

std::vector<std::string> Lines::words_of(std::string_view label) const {
  return label_words(label, *grid.sheet.schema);
}

bool may_have_derived_rows(const Grid& grid) {
  if (grid.sheet.table.has_keys() || grid.height() < 2) return false;
  if (!grid.is_small()) return grid.height() > grid.sheet.size() && is_derived_row(grid, grid.height() - 1);
  for (std::size_t row = 0; row < grid.height(); ++row) {
    if (is_derived_row(grid, row)) return true;
  }
  return false;
}

}  // namespace benchlint::rules::arithmetic
