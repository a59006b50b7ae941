#include "read/page/embedded.h"

#include "read/csv/delimited.h"
#include "read/csv/splitter.h"
#include "read/json/frames.h"
#include "read/json/json.h"
#include "read/rows.h"
#include "text/strings.h"

namespace benchlint {
namespace {

std::string_view rough_cell(std::string_view part) {
  part = bare_text(part);
  return part.size() >= 2 && part.starts_with('"') && part.ends_with('"') ? part.substr(1, part.size() - 2) : part;
}

Labels rough_cells(std::string_view line, char delimiter) {
  Labels labels;
  for (const std::string_view part : split(line, delimiter)) labels.emplace_back(rough_cell(part));
  return labels;
}

bool has_number(std::string_view line, char delimiter) {
  return has_digit(line) && std::ranges::any_of(split(line, delimiter), looks_numeric, rough_cell);
}

bool is_data_line(std::string_view line, char delimiter, std::size_t delimiters) {
  return count_delimiters(line, delimiter) == delimiters && has_number(line, delimiter);
}

bool heads_table(const Region& region, const Line& first, char delimiter) {
  constexpr std::size_t longest_line = std::size_t{64} << 10;
  constexpr int lines_tried = 3;
  if (first.raw.size() > longest_line || first.content.find(delimiter) == std::string_view::npos) return false;
  const std::size_t delimiters = count_delimiters(first.raw, delimiter);
  bool has_data = false;
  Line line = first;
  for (int tried = 0; tried < lines_tried && !has_data; ++tried) {
    line = filled_line_at(region, line.next);
    if (line.raw.size() > longest_line || line.raw.find(delimiter) == std::string_view::npos) return false;
    const std::size_t own = count_delimiters(line.raw, delimiter);
    has_data = (own == delimiters || own == delimiters + 1) && has_number(line.raw, delimiter);
  }
  if (!has_data || delimiters == 0) return false;
  const Labels labels = rough_cells(first.raw, delimiter);
  const std::size_t known = count_known(labels, region.lookup);
  if (delimiter == '\t' && !any_numeric(labels)) return known > 0 || delimiters > 1;
  return known >= 2;
}

// Rows go on over blank lines and a label or two, but not over another header.
std::size_t end_of_rows(const Region& region, const Line& header, char delimiter) {
  constexpr int most_labels = 2;
  const std::size_t delimiters = count_delimiters(header.raw, delimiter);
  std::size_t end = header.next;
  int labels = 0;
  for (Line line = line_at(region, end); line.exists() && labels <= most_labels; line = line_at(region, line.next)) {
    if (line.content.empty()) continue;
    if (!fence_of(line.content).empty()) break;
    const auto count = static_cast<std::size_t>(std::count(line.raw.begin(), line.raw.end(), delimiter));
    const bool is_near = line.begin == end && heading_level(line.content) == 0 && count > 0 &&
                         (delimiter == '\t' || count * 2 >= delimiters);
    const bool is_broken = line.begin == end && is_unparted_row(line.content, delimiters + 1);
    if (is_near || is_broken || is_data_line(line.raw, delimiter, delimiters)) {
      end = line.next;
      labels = 0;
    } else if (heads_table(region, line, delimiter)) {
      break;
    } else {
      ++labels;
    }
  }
  return end;
}

// Objects that have only a few log lines between them are one table.
std::size_t end_of_json(const Region& region, std::size_t at) {
  constexpr int most_log_lines = 5;
  const std::string_view text = region.text();
  if (text[at] == '[' && text[skip_space(text, at + 1)] == '[') return frame_at(region, at).span.end;
  if (text[at] == '[') return list_elements(region, at).end;
  std::size_t end = frame_at(region, at).span.end;
  Line line = line_at(region, end);
  for (int passed = 0; line.exists() && passed < most_log_lines; ++passed) {
    if (heading_level(line.content) > 0 || line.content.find_first_of("|`\t") == 0) break;
    if (!line.content.starts_with('{')) {
      line = line_at(region, line.next);
      continue;
    }
    for (at = region.document.span_of(line.content).begin; text.substr(at).starts_with('{');) {
      end = frame_at(region, at).span.end;
      at = skip_space(text, end);
    }
    line = line_at(region, end);
    passed = 0;
  }
  return end;
}

}  // namespace

std::optional<Found> read_embedded_delimited(const Region& region, const Line& first) {
  // The items of a list are prose, whatever commas they have.
  if (without_list_mark(first.content) != first.content) return std::nullopt;
  for (const char delimiter : {'\t', ';', ','}) {
    if (!heads_table(region, first, delimiter)) continue;
    const Region rows = region.part(first.begin, end_of_rows(region, first, delimiter));
    return Found{read_delimited(rows, find_head(rows, delimiter)), rows.span.end};
  }
  return std::nullopt;
}

std::optional<Found> read_embedded_json(const Region& region, const Line& first) {
  const std::size_t begin = region.document.span_of(first.content).begin;
  if (first.content != bare_text(first.raw) || !opens_json(region.text(), begin)) return std::nullopt;
  Found found{.end = end_of_json(region, begin)};
  found.tables = read_json(region.part(begin, found.end));
  // In a page, what only looks like JSON is usually a sketch of it, with comments and dots.
  std::erase_if(found.tables, [](const Table& table) { return table.rows.empty(); });
  return found;
}

}  // namespace benchlint
