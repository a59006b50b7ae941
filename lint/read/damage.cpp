#include "read/damage.h"

#include <fmt/core.h>

#include "read/rows.h"
#include "read/sniff.h"
#include "system/limits.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

Problem binary_file(const Document& document) {
  const std::string_view bytes = document.bytes().view();
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\x1F\x8B") || bytes.starts_with("\x28\xB5\x2F\xFD")) {
    return {{}, "this is a compressed file, not a text file", "unpack it, and check what it holds"};
  }
  if (bytes.starts_with("PAR1"))
    return {{}, "this is a Parquet file, which benchlint does not read", "export it as CSV, and check that"};
  if (const Encoding& encoding = document.encoding(); !encoding.mark.empty() && !encoding.is_utf8()) {
    const std::optional<Format> named = format_by_extension(document.path());
    return {.message = fmt::format("this file starts as {}, but is cut off or damaged", encoding.name),
            .help = "save it again, as UTF-8",
            .hides_results = named == Format::csv || named == Format::tsv};
  }
  if (document.encoding().is_from_config) {
    return {{},
            fmt::format("this file is not {} text, as the config says", document.encoding().name),
            "correct its `encoding`, or save the file as UTF-8"};
  }
  return {{}, "this is a binary file, not a text file", "export the results as CSV, JSON or Markdown"};
}

bool has_binary_signature(std::string_view bytes) {
  return bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0") || bytes.starts_with("\x1F\x8B") ||
         (bytes.starts_with("PAR1") && bytes.ends_with("PAR1")) || bytes.starts_with("%PDF-") ||
         bytes.starts_with("\x89PNG");
}

bool touches(const std::vector<Span>& ascending, Span span) {
  const auto next =
      std::partition_point(ascending.begin(), ascending.end(), [&](Span other) { return other.end <= span.begin; });
  return next != ascending.end() && next->begin < std::max(span.end, span.begin + 1);
}

// Returns how many rows are gone.
std::uint32_t remove_touched(const std::vector<Span>& damaged, Reading& reading) {
  std::size_t removed = 0;
  for (Table& table : reading.tables) {
    std::vector<std::uint32_t> rows;
    for (std::uint32_t row = 0; row < table.rows.size(); ++row) {
      if (touches(damaged, table.rows[row])) rows.push_back(row);
    }
    table.erase_rows(rows);
    removed += rows.size();
    std::erase_if(table.problems, [&](const Problem& problem) { return touches(damaged, problem.span); });
  }
  return static_cast<std::uint32_t>(removed);
}

// From each opening marker to the end of its closing one.
std::vector<Span> find_conflicts(const Document& document) {
  const std::string_view text = document.text();
  std::vector<Span> conflicts;
  for (std::size_t at = text.find("<<<<<<<"); at != text.npos; at = text.find("<<<<<<<", at)) {
    const std::size_t begin = at;
    const std::string_view marker = take_line(text, at);
    if ((begin > 0 && text[begin - 1] != '\n' && text[begin - 1] != '\r') || !is_conflict_marker(marker)) continue;
    std::size_t end = begin + marker.size();
    for (std::size_t ahead = at; ahead < text.size();) {
      const std::string_view line = take_line(text, ahead);
      if (!is_conflict_marker(line)) continue;
      if (line[0] == '<') break;
      end = document.span_of(line).end;
      at = ahead;
      if (line[0] == '>') break;
    }
    conflicts.push_back(Span::between(begin, end));
  }
  return conflicts;
}

// "", or a clause that gives the lines of the places after the first.
std::string other_lines(const Document& document, const std::vector<Span>& places) {
  constexpr std::size_t most_named = 5;
  std::vector<std::string> lines;
  std::size_t more = 0;
  std::uint32_t last = document.line(places.front().begin);
  for (const Span place : places) {
    const std::uint32_t line = document.line(place.begin);
    if (std::exchange(last, line) == line) continue;
    if (lines.size() == most_named) ++more;
    if (lines.size() < most_named) lines.push_back(std::to_string(line));
  }
  if (more > 0) lines.push_back(grouped(more) + " more");
  return lines.empty() ? "" : fmt::format(", here and on line{} {}", lines.size() > 1 ? "s" : "", listed(lines));
}

// Whether it is a page with tables, whose headers and broken rows lie outside the places.
bool stands_beside_tables(const std::vector<Span>& places, const Reading& reading) {
  const auto is_touched = [&](const Table& table) {
    return touches(places, table.header_span) ||
           std::ranges::any_of(table.problems, [&](const Problem& own) { return touches(places, own.span); });
  };
  return traits_of(reading.format).is_page && !reading.tables.empty() &&
         std::ranges::none_of(reading.tables, is_touched);
}

// Removes the rows that the places touch, and reports that. In a page's prose they harm nothing.
void report_damage(const Document& document, const std::vector<Span>& places, Problem problem, Reading& reading) {
  // The markers of a conflict end a drawn table, so the rows between them were never read.
  const auto holds_rows = [&](Span place) { return contains(document.text(place), "\n| "); };
  const bool is_beside_tables = stands_beside_tables(places, reading) && std::ranges::none_of(places, holds_rows);
  problem.rows = remove_touched(places, reading);
  std::erase_if(reading.problems, [&](const Problem& other) { return touches(places, other.span); });
  if (is_beside_tables && problem.rows == 0) problem.kind = Problem::Kind::harmless;
  reading.problems.push_back(std::move(problem));
}

}  // namespace

std::optional<Problem> unreadable(const Document& document) {
  if (document.bytes().too_large()) {
    return past_limit({}, fmt::format("this file is larger than {} GiB", limits::file_bytes >> 30),
                      "split it into several files; they are still compared with each other");
  }
  if (document.is_binary() || has_binary_signature(document.bytes().view())) return binary_file(document);
  if (document.text().starts_with("version https://git-lfs.github.com/spec/")) {
    return Problem{document.line_around(0), "this is a Git LFS pointer, not the data that it stands for",
                   "run `git lfs pull`; in CI, check out with LFS turned on"};
  }
  return std::nullopt;
}

bool is_conflict_marker(std::string_view line) {
  constexpr std::size_t length = 7;
  return line.size() >= length && contains("<=>|", line.substr(0, 1)) &&
         std::min(line.size(), line.find_first_not_of(line[0])) == length &&
         (line.size() == length || line[length] == ' ');
}

void report_conflicts(const Document& document, Reading& reading) {
  const std::vector<Span> conflicts = find_conflicts(document);
  if (conflicts.empty()) return;
  report_damage(document, conflicts,
                {document.line_around(conflicts.front().begin),
                 "a merge conflict was left in this file" + other_lines(document, conflicts),
                 "keep the right side, and delete the other and the markers; until then neither is checked"},
                reading);
}

void report_bad_bytes(const Document& document, Reading& reading) {
  const std::vector<Span>& bad = document.bad_bytes();
  if (bad.empty()) return;
  report_damage(document, bad,
                {bad.front(), "this file has bytes that are not UTF-8 text" + other_lines(document, bad),
                 "type the character again, and save the file as UTF-8"},
                reading);
}

}  // namespace benchlint
