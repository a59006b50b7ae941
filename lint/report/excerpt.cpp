#include "report/excerpt.h"

#include <algorithm>

#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

constexpr std::size_t excerpt_reach = 400;  // bytes that are looked at, at either end of a stretch
constexpr std::size_t narrowest_gap = 12;
constexpr std::string_view cell_ends = ",;|\t";
constexpr std::string_view ellipsis = "…";

std::string as_shown(std::string_view text) {
  return printable(replace_all(text, "\t", "  "));
}

// The longest start of a text that fits. It ends with a whole cell where it can.
std::string_view fitting_start(std::string_view text, std::size_t width, bool whole_cells) {
  std::size_t end = 0;
  for (std::size_t used = 0; end < std::min(text.size(), excerpt_reach);) {
    const std::size_t length = std::max<std::size_t>(1, utf8_length(text.substr(end)));
    used += display_width(as_shown(text.substr(end, length)));
    if (used > width) break;
    end += length;
  }
  const std::size_t cell = text.substr(0, end).find_last_of(cell_ends);
  return text.substr(0, whole_cells && cell != std::string_view::npos && cell >= end / 3 ? cell + 1 : end);
}

// The longest end of a text that fits. It starts at a cell's edge where it can.
std::string_view fitting_end(std::string_view text, std::size_t width) {
  std::size_t begin = text.size();
  for (std::size_t used = 0; begin > 0 && text.size() - begin < excerpt_reach;) {
    std::size_t before = begin - 1;
    while (before > 0 && is_continuation(text[before])) --before;
    used += display_width(as_shown(text.substr(before, begin - before)));
    if (used > width) break;
    begin = before;
  }
  const std::size_t cell = text.find_first_of(cell_ends, begin);
  return text.substr(cell == std::string_view::npos ? begin : cell);
}

std::size_t bounded_width(std::string_view text) {
  return text.size() > excerpt_reach ? excerpt_reach : display_width(as_shown(text));
}

// Each of these looks no further than excerpt_reach.
std::size_t near_line_start(std::string_view text, std::size_t at) {
  std::size_t from = at - std::min(at, excerpt_reach);
  const std::size_t found = text.substr(from, at - from).find_last_of("\r\n");
  if (found != std::string_view::npos) return from + found + 1;
  while (from < at && is_continuation(text[from])) ++from;
  return from;
}

std::size_t near_line_end(std::string_view text, std::size_t at) {
  const std::string_view ahead = text.substr(at, excerpt_reach);
  std::size_t end = at + std::min(ahead.size(), ahead.find_first_of("\r\n"));
  while (end < text.size() && is_continuation(text[end])) ++end;
  return end;
}

struct MarkedSpan {
  std::size_t mark;
  Span span;
};

// Clipped to the line, without overlaps, left to right.
std::vector<MarkedSpan> arranged_marks(std::string_view text, const std::vector<Span>& marks) {
  std::vector<MarkedSpan> kept;
  for (std::size_t index = 0; index < marks.size(); ++index) {
    Span span = marks[index];
    const std::size_t line_end = near_line_end(text, span.begin);
    if (line_end - span.begin < excerpt_reach && line_end < span.end) span = Span::between(span.begin, line_end);
    const bool overlaps = std::any_of(kept.begin(), kept.end(), [&](const MarkedSpan& other) {
      return span.begin == other.span.begin || (span.begin < other.span.end && other.span.begin < span.end);
    });
    if (!overlaps) kept.push_back({index, span});
  }
  std::sort(kept.begin(), kept.end(),
            [](const MarkedSpan& left, const MarkedSpan& right) { return left.span.begin < right.span.begin; });
  return kept;
}

// The most that any one gap may take, so that all of them fit in `room`.
std::size_t gap_allowance(const std::vector<std::string_view>& gaps, std::size_t room) {
  std::vector<std::size_t> widths(gaps.size());
  std::transform(gaps.begin(), gaps.end(), widths.begin(), bounded_width);
  std::sort(widths.begin(), widths.end());
  for (std::size_t index = 0; index < widths.size(); ++index) {
    const std::size_t share = room / (widths.size() - index);
    if (widths[index] > share) return std::max(share, narrowest_gap);
    room -= widths[index];
  }
  return excerpt_reach - 1;
}

std::string cut_gap(std::string_view gap, std::size_t allowance, bool keep_start, bool keep_end) {
  if (bounded_width(gap) <= allowance) return as_shown(gap);
  const std::size_t for_end = keep_start ? allowance / 2 : allowance;
  const std::string end = keep_end ? as_shown(fitting_end(gap, for_end - 1)) : "";
  const std::string start = keep_start ? as_shown(fitting_start(gap, allowance - display_width(end) - 1, true)) : "";
  return start + std::string(ellipsis) + end;
}

// The stretch of the line around the marks. A long line may hold many records, as minified JSON does.
Span stretch_around(std::string_view text, Span marked, Span row, std::size_t width) {
  Span line = Span::between(near_line_start(text, marked.begin), near_line_end(text, marked.end));
  if (line.size() > width && row.begin <= marked.begin && marked.end <= row.end) {
    const bool reaches_back = marked.begin - line.begin + 4 > excerpt_reach;
    const bool one_line =
        near_line_end(text, row.begin) >= std::min<std::size_t>(line.begin, row.begin + excerpt_reach);
    if (row.begin > line.begin || (reaches_back && one_line)) line.begin = row.begin;
    line.end = std::min(line.end, row.end);
  }
  return line;
}

}  // namespace

Excerpt excerpt_of(const Document& document, const std::vector<Span>& marks, Span row, std::size_t width) {
  const std::string_view text = document.text();
  const std::vector<MarkedSpan> spans = arranged_marks(text, marks);
  const Span line = stretch_around(text, {spans.front().span.begin, spans.back().span.end}, row, width);
  const bool starts_line = line.begin == 0 || contains("\r\n", text.substr(line.begin - 1, 1));
  const bool is_long = bounded_width(document.text(line)) > width;

  std::vector<std::string_view> gaps;
  std::vector<std::string> marked;
  std::size_t room = width;
  std::uint32_t at = line.begin;
  for (const MarkedSpan& each : spans) {
    gaps.push_back(document.text({at, each.span.begin}));
    const std::string_view cell = document.text(each.span);
    const std::size_t widest = spans.size() == 1 && each.span.begin == line.begin ? width : width / (spans.size() + 1);
    const bool cut = is_long && bounded_width(cell) > widest;
    marked.push_back(cut ? as_shown(fitting_start(cell, widest - 1, false)) + std::string(ellipsis) : as_shown(cell));
    room -= std::min(room, display_width(marked.back()));
    at = each.span.end;
  }
  gaps.push_back(document.text({at, line.end}));
  // What follows the last mark matters least.
  const std::size_t for_last = std::min(bounded_width(gaps.back()), narrowest_gap);
  const std::size_t allowance = gap_allowance({gaps.begin(), gaps.end() - 1}, room - std::min(room, for_last));

  Excerpt excerpt{.text = starts_line ? "" : std::string(ellipsis)};
  for (std::size_t index = 0; index < spans.size(); ++index) {
    const bool keep_start = index > 0 || starts_line || line.begin == row.begin;
    if (!keep_start && bounded_width(gaps[index]) > allowance) excerpt.text.clear();
    excerpt.text += cut_gap(gaps[index], allowance, keep_start, true);
    excerpt.underlines.push_back(
        {spans[index].mark, display_width(excerpt.text), std::max<std::size_t>(1, display_width(marked[index]))});
    excerpt.text += marked[index];
  }
  const std::size_t left = width - std::min(width, display_width(excerpt.text));
  excerpt.text += cut_gap(gaps.back(), std::max(left, narrowest_gap), true, false);
  return excerpt;
}

}  // namespace benchlint
