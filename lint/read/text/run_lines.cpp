#include "read/text/run_lines.h"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "text/strings.h"

namespace benchlint {
namespace {

struct Assignment {
  std::string_view key;
  std::string_view value;
  std::string_view header;  // for a value that has no key of its own

  std::string_view name() const { return header.empty() ? key : header; }
};

struct RunLine {
  std::string_view label;  // what stands before the first key
  std::vector<Assignment> assignments;
  std::string_view label_header = "label";
  bool is_of_harness = false;  // only a benchmark prints such a line
  std::string_view lines;      // all of them, where it has several
};

bool is_key_character(char c) {
  return is_alphanumeric(c) || contains("_-./%()", {&c, 1});
}

std::string_view without_separators(std::string_view text) {
  const std::size_t end = text.find_last_not_of(" \t,;|:");
  return trim(text.substr(0, end + 1));
}

// Go's format: "BenchmarkRun/model=aster-16  20  182 ns/op  101.9 tok/s". Each unit is the key of its number.
// A program that calls Go's harness itself prints its own names.
std::optional<RunLine> go_line_of(std::string_view line) {
  if (!line.starts_with("Benchmark") && !(line.ends_with("/op") && contains(line, " ns/op"))) return std::nullopt;
  std::vector<std::string_view> words;
  for (std::size_t at = 0; (at = line.find_first_not_of(" \t", at)) != line.npos; at += words.back().size()) {
    words.push_back(line.substr(at, line.find_first_of(" \t", at) - at));
  }
  // People who paste the lines often leave out the count of iterations.
  const std::size_t first = words.size() % 2 == 0 ? 2 : 1;
  if (words.size() < 3 || !(first == 2 ? all_digits(words[1]) : words[2] == "ns/op")) return std::nullopt;
  RunLine run{.label = without_separators(words[0]), .label_header = "go benchmark", .is_of_harness = true};
  const std::vector<std::string_view> parts = split(run.label, '/');
  const auto is_setting = [](std::string_view part) { return contains(part, "=") && part[0] != '='; };
  if (std::all_of(parts.begin() + 1, parts.end(), is_setting)) {
    run.label = parts[0];
    for (const std::string_view part : std::span(parts).subspan(1)) {
      run.assignments.push_back({part.substr(0, part.find('=')), part.substr(part.find('=') + 1)});
      if (run.assignments.back().value.empty()) return std::nullopt;
    }
  }
  for (std::size_t at = first; at < words.size(); at += 2) {
    if (!looks_numeric(words[at])) return std::nullopt;
    run.assignments.push_back({words[at + 1], words[at]});
  }
  return run;
}

// Rust's formats: "parse  time:   [1.21 µs 1.22 µs 1.24 µs]", and "test parse ... bench:  1,220 ns/iter (+/- 30)".
std::optional<RunLine> rust_line_of(std::string_view line) {
  if (line.ends_with(']') && contains(line, "time: ")) {
    // With no open start and no class of all letters, the pattern is matched in one pass.
    static const Pattern criterion(R"(^(time): +\[([\d.]+ [a-zµμ]+) ([\d.]+ [a-zµμ]+) ([\d.]+ [a-zµμ]+)\]$)");
    const std::size_t key = line.rfind("time: ");
    const std::vector<std::string_view> found = criterion.search(line.substr(key));
    if (found.empty()) return std::nullopt;
    return RunLine{.label = trim(line.substr(0, key)),
                   .assignments = {{found[1], found[2], "time (lower bound)"},
                                   {found[1], found[3], "time (estimate)"},
                                   {found[1], found[4], "time (upper bound)"}},
                   .is_of_harness = true};
  }
  if (!line.starts_with("test ") || !contains(line, "bench:")) return std::nullopt;
  static const Pattern libtest(R"(^test (.+?) +\.\.\. (bench): +([\d,.]+) (ns/iter) \(\+/- ([\d,.]+)\))");
  const std::vector<std::string_view> found = libtest.search(line);
  if (found.empty()) return std::nullopt;
  return RunLine{.label = found[1],
                 .assignments = {{found[4], found[3]}, {found[2], found[5], "spread (ns/iter)"}},
                 .is_of_harness = true};
}

// A value is a word, or a number and its unit. A longer one makes the line a sentence or a command.
std::optional<RunLine> run_line_of(std::string_view line) {
  constexpr std::size_t longest_line = 1000;
  constexpr std::size_t longest_label = 100;
  if (line.size() > longest_line) return std::nullopt;
  if (std::optional<RunLine> run = go_line_of(line)) return run;
  if (std::optional<RunLine> run = rust_line_of(line)) return run;
  std::size_t equals = line.find('=');
  if (equals == line.npos) return std::nullopt;
  // Code, and the rows of other tables.
  if (line.find_first_of("`{\\\t\"") != line.npos || line[0] == '|' || !is_ascii(line[0])) return std::nullopt;
  RunLine run;
  for (std::size_t from = 0; equals != line.npos; from = equals + 1, equals = line.find('=', from)) {
    const std::size_t end = line.substr(0, equals).find_last_not_of(' ') + 1;
    std::size_t begin = end;
    while (begin > from && is_key_character(line[begin - 1])) --begin;
    if (begin >= end || !is_letter(line[begin])) return std::nullopt;
    (run.assignments.empty() ? run.label : run.assignments.back().value) =
        without_separators(line.substr(from, begin - from));
    run.assignments.push_back({line.substr(begin, end - begin), without_separators(line.substr(equals + 1))});
  }
  const auto is_value = [](const Assignment& any) {
    return !any.value.empty() && std::count(any.value.begin(), any.value.end(), ' ') <= 2;
  };
  const bool is_run = run.assignments.size() >= 2 && run.label.size() <= longest_label &&
                      std::all_of(run.assignments.begin(), run.assignments.end(), is_value);
  return is_run ? std::optional(std::move(run)) : std::nullopt;
}

// Benchmark 1: sort big.txt
//   Time (mean ± σ):     302.1 ms ±   0.5 ms    [User: 1.0 ms, System: 0.9 ms]
//   Range (min … max):   301.2 ms … 303.0 ms    10 runs
std::optional<RunLine> hyperfine_run_at(const Region& region, Line& line) {
  if (!line.content.starts_with("Benchmark ")) return std::nullopt;
  static const Pattern title(R"(^Benchmark #?\d+: (.+)$)");
  static const Pattern mean(R"(^(Time) \(mean ± σ\): +([\d.]+ \pL+) ± +([\d.]+ \pL+))");
  static const Pattern range(R"(^(Range) \(min … max\): +([\d.]+ \pL+) … +([\d.]+ \pL+))");
  const Line second = line_at(region, line.next);
  const Line third = filled_line_at(region, second.next);
  const std::vector<std::string_view> name = title.search(line.content);
  const std::vector<std::string_view> time = mean.search(second.content);
  const std::vector<std::string_view> ends = range.search(third.content);
  if (name.empty() || time.empty() || ends.empty()) return std::nullopt;
  const char* begin = std::exchange(line, third).content.data();
  return RunLine{.label = name[1],
                 .assignments = {{time[1], time[2], "time (mean)"},
                                 {time[1], time[3], "time (stddev)"},
                                 {ends[1], ends[2], "time (min)"},
                                 {ends[1], ends[3], "time (max)"}},
                 .label_header = "benchmarked command",
                 .is_of_harness = true,
                 .lines = {begin, third.content.data() + third.content.size()}};
}

// Criterion puts a long name on the line above its times.
std::optional<RunLine> run_at(const Region& region, Line& line) {
  std::optional<RunLine> run = hyperfine_run_at(region, line);
  if (!run) run = run_line_of(line.content);
  if (run || line.content.empty() || !region.text().substr(line.next).starts_with("        ")) return run;
  const Line below = line_at(region, line.next);
  if (below.content.starts_with("time: ")) run = rust_line_of(below.content);
  if (run) run->label = std::exchange(line, below).content;
  return run;
}

// Options are written in the same way, but with whole numbers: "qps=10 duration=60".
bool gives_result(const RunLine& run, const HeaderLookup& lookup) {
  if (run.is_of_harness) return true;
  const auto is_result = [&](std::string_view label) {
    const std::optional<KnownHeader> known = lookup(label);
    return known && known->is_result;
  };
  const auto is_measured = [](const Assignment& any) {
    return looks_numeric(any.value) ? contains(any.value, ".") : is_digit(any.value[0]) && is_letter(any.value.back());
  };
  const auto has_result = [&](const Assignment& any) { return is_digit(any.value[0]) && is_result(any.key); };
  const std::vector<Assignment>& all = run.assignments;
  return std::any_of(all.begin(), all.end(), is_measured) &&
         (std::any_of(all.begin(), all.end(), has_result) || (!has_digit(run.label) && is_result(run.label)));
}

// One for each column, if the line has most of the keys and no others.
std::optional<std::vector<Cell>> cells_of(const RunLine& run, const RunLine& first, const Document& document) {
  if (run.assignments.size() * 2 <= first.assignments.size() || run.label.empty() != first.label.empty()) return {};
  std::vector<Cell> cells(first.assignments.size());
  for (const Assignment& assignment : run.assignments) {
    const auto column = std::find_if(first.assignments.begin(), first.assignments.end(),
                                     [&](const Assignment& any) { return any.name() == assignment.name(); });
    if (column == first.assignments.end()) return std::nullopt;
    Cell& cell = cells[static_cast<std::size_t>(column - first.assignments.begin())];
    if (!cell.is_absent()) return std::nullopt;
    cell = Cell::of(document.span_of(assignment.value));
  }
  if (!run.label.empty()) cells.insert(cells.begin(), Cell::of(document.span_of(run.label)));
  return cells;
}

// As opposed to a title or a set-up, which may tell the runs below it from those above.
bool is_passing_remark(std::string_view line) {
  return !line.empty() && (line[0] == '[' || is_digit(line[0])) && line.find_first_of("=|") == line.npos;
}

// What harnesses print between two results.
bool is_progress_of_harness(const Line& line) {
  return line.content.empty() || line.raw.starts_with("  ") || line.content.starts_with("Benchmarking ") ||
         line.content.starts_with("Found ");
}

}  // namespace

bool is_run_line(const Region& region, const Line& line) {
  const std::optional<RunLine> run = run_line_of(line.content);
  return run && gives_result(*run, region.lookup);
}

std::optional<Found> read_run_lines(const Region& region, const Line& first) {
  const Document& document = region.document;
  Line top_line = first;
  const std::optional<RunLine> top = run_at(region, top_line);
  if (!top || !gives_result(*top, region.lookup)) return std::nullopt;
  Table table{.document = &document, .format = Format::text, .header_span = document.span_of(first.content)};
  if (!top->label.empty()) table.columns.push_back({std::string(top->label_header), document.span_of(top->label)});
  for (const Assignment& assignment : top->assignments) {
    table.columns.push_back({std::string(assignment.name()), document.span_of(assignment.key)});
  }

  const int most_remarks = top->is_of_harness ? 16 : 3;
  Found found;
  int remarks = 0;
  for (Line line = first; line.exists() && remarks <= most_remarks; line = line_at(region, line.next)) {
    const std::optional<RunLine> run = run_at(region, line);
    const std::optional<std::vector<Cell>> cells = run ? cells_of(*run, *top, document) : std::nullopt;
    // After a remark, only labels tell runs apart.
    if (cells && (remarks == 0 || run->label != top->label)) {
      append_row(table, document.span_of(run->lines.empty() ? line.content : run->lines), *cells);
      found.end = line.next;
      remarks = 0;
    } else if (is_passing_remark(line.content) || (top->is_of_harness && !run && is_progress_of_harness(line))) {
      ++remarks;
    } else {
      break;
    }
  }
  if (table.rows.empty()) return std::nullopt;
  found.tables.push_back(std::move(table));
  return found;
}

}  // namespace benchlint
