#include "read/text/blocks.h"

#include <fmt/core.h>

#include <set>

#include "read/headers.h"
#include "read/text/pairs.h"
#include "read/text/run_lines.h"
#include "text/strings.h"

namespace benchlint {
namespace {

// "-----Time to First Token-----"
bool is_divider(std::string_view line) {
  return (line.starts_with("--") && line.ends_with("--")) || (line.starts_with("==") && line.ends_with("=="));
}

// A line with several quantities gives a column for each: "eval time (ms)", "eval time (tokens)".
struct BlockColumn {
  std::string header;
  std::string_view key;
  std::string_view value;
};

std::vector<BlockColumn> columns_of(const std::vector<KeyAndValue>& pairs) {
  std::vector<BlockColumn> columns;
  for (const KeyAndValue& pair : pairs) {
    const std::vector<NumberAndUnit> quantities = quantities_in(pair.value);
    if (quantities.size() < 2) {
      columns.push_back({std::string(pair.key), pair.key, pair.value});
      continue;
    }
    for (const NumberAndUnit& quantity : quantities) {
      columns.push_back({fmt::format("{} ({})", pair.key, quantity.unit), pair.key, quantity.number});
    }
  }
  return columns;
}

// One known key may be chance, as in a list of options. A log gives many sizes as "key = 12 MiB", so there it takes a
// result.
bool gives_measurements(const std::vector<BlockColumn>& columns, bool needs_result, const HeaderLookup& lookup) {
  const auto has_number = [](const BlockColumn& column) { return !column.value.empty() && is_digit(column.value[0]); };
  if (columns.size() < 3 || std::none_of(columns.begin(), columns.end(), has_number)) return false;
  std::size_t known = 0;
  bool is_measured = false;
  for (const BlockColumn& column : columns) {
    const std::optional<KnownHeader> shape = lookup(column.header);
    if (!shape || (!shape->is_telltale && !has_number(column))) continue;
    is_measured = is_measured || shape->is_telltale ||
                  (needs_result ? shape->is_result : shape->kind == KnownHeader::Kind::number);
    if (++known >= 2 && is_measured) return true;
  }
  return false;
}

bool is_restated(const KeyAndValue& pair, const std::vector<KeyAndValue>& pairs) {
  return std::any_of(pairs.begin(), pairs.end(), [&](const KeyAndValue& earlier) {
    return earlier.key == pair.key && earlier.value == pair.value;
  });
}

bool is_double_rule(std::string_view line) {
  return line.size() >= 8 && line.find_first_not_of('=') == std::string_view::npos;
}

// Whether the line is the first of a title between two rules of "=".
bool starts_banner(const Region& region, const Line& line) {
  const Line title = line_at(region, line.next);
  return is_double_rule(line.content) && !title.content.empty() && is_double_rule(line_at(region, title.next).content);
}

bool follows_banner(const Region& region, const Line& first) {
  constexpr std::size_t reach = 400;
  Line line = line_at(region, first.begin - std::min(first.begin, reach));
  for (; line.exists() && line.begin < first.begin; line = line_at(region, line.next)) {
    if (!starts_banner(region, line)) continue;
    if (line_at(region, line_at(region, line.next).next).next == first.begin) return true;
  }
  return false;
}

// A report with such titles is one record, with remarks and blank lines between its parts. Gives the first line of
// the next part, if one is near.
std::optional<Line> next_part(const Region& region, Line line) {
  constexpr int most_remarks = 12;
  if (const Line filled = filled_line_at(region, line.begin); key_and_value(filled.content)) return filled;
  for (int count = 0; count < most_remarks && line.exists(); ++count, line = line_at(region, line.next)) {
    if (!starts_banner(region, line)) continue;
    for (int skipped = 0; skipped < 3; ++skipped) line = line_at(region, line.next);
    return key_and_value(line.content) ? std::optional(line) : std::nullopt;
  }
  return std::nullopt;
}

// "[Latency] P50    : 3910.2". Any other line that opens with a bracket is a log's.
std::optional<KeyAndValue> tagged_statistic(std::string_view line, const HeaderLookup& lookup) {
  static const Pattern tagged(R"(^(\[[\w ]+\] (\w+)) *: +(-?[\d.]+)$)");
  if (!line.starts_with('[') || !is_digit(line.back())) return std::nullopt;
  const std::vector<std::string_view> found = tagged.search(line);
  const std::optional<KnownHeader> known = found.empty() ? std::nullopt : lookup(found[2]);
  return known && known->is_qualifier ? std::optional(KeyAndValue{found[1], found[3]}) : std::nullopt;
}

// The first of such lines, if only blank lines and a title that opens with dashes stand before it.
std::optional<Line> next_breakdown(const Region& region, Line line) {
  line = filled_line_at(region, line.begin);
  if (!line.content.starts_with("-- ")) return std::nullopt;
  line = filled_line_at(region, line.next);
  return tagged_statistic(line.content, region.lookup) ? std::optional(line) : std::nullopt;
}

bool follows_double_rule(const Region& region, const Line& first) {
  const std::string_view before =
      trim(region.text().substr(0, first.begin).substr(first.begin - std::min<std::size_t>(first.begin, 12)));
  return is_double_rule(before);
}

class BlockReader {
 public:
  BlockReader(const Region& region, const Line& first, const KeyAndValue& top)
      : region_(region),
        is_report_(follows_banner(region, first)),
        is_ruled_(follows_double_rule(region, first)),
        has_equals_sign_(top.has_equals_sign),
        end_(first.next) {
    // Pasting may put a blank line after every line.
    const bool is_spaced = line_at(region, first.next).content.empty();
    for (std::optional<Line> line = first; line && pairs_.size() < limits::columns;) {
      if (!take(*line)) {
        line = resumption(*line);
        continue;
      }
      end_ = line->next;
      line = line_at(region, line->next);
      if (is_spaced && line->content.empty()) line = line_at(region, line->next);
    }
  }

  const std::vector<KeyAndValue>& pairs() const { return pairs_; }
  std::size_t end() const { return end_; }
  std::size_t skipped() const { return skipped_; }

 private:
  std::optional<KeyAndValue> pair_in(const Line& line) const {
    std::optional<KeyAndValue> pair = key_and_value(line.content);
    if (!pair) pair = tagged_statistic(line.content, region_.lookup);
    return pair && pair->has_equals_sign == has_equals_sign_ ? pair : std::nullopt;
  }

  bool take(const Line& line) {
    const std::optional<KeyAndValue> pair = pair_in(line);
    if (!pair) return !line.content.starts_with("==") && is_divider(line.content);
    if (!pairs_.empty() && is_run_line(region_, line)) return false;
    if (!keys_.insert(pair->key).second)
      return is_report_ && pair->key != pairs_.front().key && is_restated(*pair, pairs_);
    pairs_.push_back(*pair);
    return true;
  }

  // Where the block goes on after a line that is none of its own, if it does.
  std::optional<Line> resumption(const Line& line) {
    if (const std::optional<Line> breakdown = has_equals_sign_ ? std::nullopt : next_breakdown(region_, line))
      return breakdown;
    // Rules with no titles between them may part the set-up of a run from its results.
    if (const Line below = line_at(region_, line.next); is_ruled_ && is_double_rule(line.content)) {
      const std::optional<KeyAndValue> pair = pair_in(below);
      if (pair && is_digit(pair->value[0]) && !keys_.contains(pair->key)) return below;
    }
    if (is_report_ && !key_and_value(line.content)) {
      if (const std::optional<Line> part = next_part(region_, line)) return part;
    }
    if (!line.content.empty() && line.content.find_first_not_of('=') == std::string_view::npos) end_ = line.next;
    return after_log_lines(line);
  }

  // Another thread may log in the middle of a block. The block goes on if a number under a new, known key follows.
  std::optional<Line> after_log_lines(Line line) {
    constexpr std::size_t most_log_lines = 6;
    for (std::size_t passed = 0; passed <= most_log_lines; ++passed, line = line_at(region_, line.next)) {
      const std::optional<KeyAndValue> pair = pair_in(line);
      if (pair && is_digit(pair->value[0]) && region_.lookup(columns_of({*pair})[0].header)) {
        if (passed == 0 || keys_.contains(pair->key)) break;
        skipped_ += passed;
        return line;
      }
      const bool is_of_a_log = line.content.starts_with('[') || contains(line.content, ":");
      if (!is_of_a_log || line.content.ends_with(':') || contains("|{#", line.content.substr(0, 1))) break;
      // In a block of the other kind, or a run, it is a result itself.
      if (!pair && !has_equals_sign_ && key_and_value(line.content)) break;
      if (is_run_line(region_, line)) break;
    }
    return std::nullopt;
  }

  const Region& region_;
  bool is_report_;
  bool is_ruled_;
  bool has_equals_sign_;
  std::size_t end_;
  std::size_t skipped_ = 0;
  std::vector<KeyAndValue> pairs_;
  std::set<std::string_view> keys_;
};

}  // namespace

Found read_block(const Region& region, const Line& first) {
  const std::optional<KeyAndValue> top = key_and_value(first.content);
  if (!top) return {.end = first.next};
  const BlockReader block(region, first, *top);
  Found found{.end = block.end()};
  const std::vector<BlockColumn> columns = columns_of(block.pairs());
  if (columns.size() > limits::columns || !gives_measurements(columns, top->has_equals_sign, region.lookup))
    return found;

  const Document& document = region.document;
  Table& table = found.tables.emplace_back(Table{.document = &document, .format = Format::text, .is_block = true});
  table.header_span = document.span_of(first.content);
  table.skipped_rows = block.skipped();
  std::vector<Cell> cells;
  for (const BlockColumn& column : columns) {
    table.columns.push_back({column.header, document.span_of(column.key)});
    cells.push_back(Cell::of(document.span_of(column.value)));
  }
  append_row(table, {table.header_span.begin, document.span_of(block.pairs().back().value).end}, cells);
  return found;
}

}  // namespace benchlint
