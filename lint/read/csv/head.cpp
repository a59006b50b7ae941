#include "read/csv/head.h"

#include <deque>
#include <map>
#include <span>
#include <tuple>

#include "read/csv/splitter.h"
#include "read/data_frames.h"
#include "system/limits.h"
#include "text/strings.h"

namespace benchlint {
namespace {

constexpr std::size_t most_title_rows = 200;
constexpr std::size_t most_stacked_rows = 4;
constexpr std::size_t sample_rows = 6;

struct TopRow {
  SplitRow row;
  Labels labels;
  std::vector<Span> spans;
  std::size_t filled = 0;
  bool numeric = false;
  bool is_comment = false;
};

// The rows that are not empty, split as they are asked for.
class TopRows {
 public:
  TopRows(const Region& region, char delimiter)
      : splitter_(region.text(), delimiter), delimiter_(delimiter), rest_(region.span) {
    decoder_.document = &region.document;
  }

  bool has(std::size_t index) {
    while (rows_.size() <= index && rest_.size() > 0) add();
    return index < rows_.size();
  }
  const TopRow& operator[](std::size_t index) const { return rows_[index]; }

 private:
  void add() {
    TopRow top{.row = splitter_.split(rest_.begin)};
    rest_.begin = static_cast<std::uint32_t>(top.row.next);
    top.labels = splitter_.labels(top.row, decoder_);
    if (top.row.fault == SplitRow::Fault::unclosed_quote) {
      top.labels.pop_back();
      for (const std::string_view part : split(decoder_.document->text(top.row.faulty).substr(1), delimiter_)) {
        if (top.labels.size() <= limits::columns) top.labels.emplace_back(trim(part));
      }
    }
    top.filled = count_filled(top.labels);
    if (top.filled == 0) return;
    for (const Cell cell : splitter_.cells(top.row)) {
      top.spans.push_back(cell.is_absent() ? top.row.faulty : decoder_.span(cell));
    }
    top.spans.resize(top.labels.size(), top.row.faulty);
    top.numeric = any_numeric(top.labels);
    top.is_comment = top.labels[0].starts_with("# ") || top.labels[0].starts_with("//");
    rows_.push_back(std::move(top));
  }

  Splitter splitter_;
  char delimiter_;
  Table decoder_;
  Span rest_;
  std::deque<TopRow> rows_;  // which keeps its rows in place as it grows
};

// The usual file, which needs no lookup: a full row of words, then numbers.
bool opens_with_header(TopRows& rows) {
  return rows.has(1) && rows[0].filled >= 3 && rows[0].filled == rows[0].row.count && !rows[0].numeric &&
         !rows[0].is_comment && rows[1].numeric && rows[1].row.count == rows[0].row.count &&
         (!rows.has(2) || rows[2].row.count == rows[0].row.count);
}

// The search ends at the first rows of data, so that a later table's header is never taken.
std::optional<std::size_t> best_known_header(TopRows& rows, const HeaderLookup& lookup) {
  std::optional<std::size_t> best;
  std::size_t most = 1;
  std::size_t data_rows = 0;
  for (std::size_t index = 0; index < most_title_rows && data_rows < 2 && rows.has(index); ++index) {
    if (rows[index].filled < 2) continue;
    const bool is_data = rows[index].numeric && !rows[index].is_comment && (best || rows[index].filled >= 3);
    if (is_data && best && rows[index].filled * 2 > rows[*best].filled && (most >= 3 || !rows[*best].numeric)) break;
    const std::size_t known = count_known(rows[index].labels, lookup);
    const bool same_width = index > 0 && rows[index].row.count == rows[index - 1].row.count;
    data_rows = is_data && same_width && known < 2 ? data_rows + 1 : 0;
    if (known > most) {
      most = known;
      best = index;
    }
  }
  return best;
}

std::size_t first_full_row(TopRows& rows) {
  std::map<std::size_t, std::size_t> widths;
  for (std::size_t index = 0; index < 4 * sample_rows && rows.has(index); ++index) {
    if (!rows[index].is_comment && rows[index].filled > 1) ++widths[rows[index].filled];
  }
  std::pair<std::size_t, std::size_t> usual{0, 0};
  for (const auto& [width, count] : widths) usual = std::max(usual, {count, width});
  for (std::size_t index = 0; index < most_title_rows && rows.has(index); ++index) {
    const TopRow& top = rows[index];
    if (!top.is_comment && top.filled * 3 >= usual.second * 2 && (top.filled > 1 || widths.empty())) return index;
  }
  return 0;
}

// Unlike a title or "Author,Ada", the upper row of a header has labels further to the right.
bool groups_columns(const TopRow& upper, const TopRow& lower) {
  if (upper.row.next != lower.row.span.begin || upper.labels.size() != lower.labels.size() || upper.numeric) {
    return false;
  }
  const auto beyond = upper.labels.begin() + std::min<std::ptrdiff_t>(2, std::ssize(upper.labels));
  return !upper.is_comment && (upper.labels[0].empty() || count_filled({beyond, upper.labels.end()}) > 0);
}

std::size_t last_header_row(TopRows& rows, std::size_t first) {
  for (std::size_t last = first + 1; last < first + most_stacked_rows && rows.has(last + 1); ++last) {
    if (!completes_header(rows[last - 1].labels, rows[last].labels)) break;
    if (rows[last + 1].numeric) return last;
  }
  return first;
}

// How many columns reach to its last label.
std::size_t extent_of(const Labels& labels) {
  const auto last = std::find_if(labels.rbegin(), labels.rend(), [](const std::string& any) { return !any.empty(); });
  return static_cast<std::size_t>(labels.rend() - last);
}

// A row of labels alone may also be a run that failed, or the title of the first of several sections. Then others like
// it follow.
bool has_like_below(TopRows& rows, std::size_t row, bool is_known, const HeaderLookup& lookup) {
  for (std::size_t index = row + 1; index < most_title_rows && rows.has(index + 1); ++index) {
    const Labels& labels = rows[index].labels;
    if (index_width(labels) == index_width(rows[row].labels) && (!is_known || names_known_index(labels, lookup)))
      return true;
  }
  return false;
}

// Whether the rows from `first` on are the header of a pivot, with the names of its index in the row `last`.
bool is_pivot(TopRows& rows, std::size_t first, std::size_t last, const HeaderLookup& lookup) {
  const std::size_t width = index_width(rows[last].labels);
  if (width == 0 || rows[first].numeric) return false;
  const Labels& top = rows[first].labels;
  bool has_corner = false;
  bool has_numbers = false;
  for (std::size_t index = first; index < last; ++index) {
    const Labels& labels = rows[index].labels;
    if (labels.size() != rows[last].labels.size() || extent_of(labels) <= width) return false;
    has_corner = has_corner || !labels[0].empty() || !labels[width - 1].empty();
    // Numbers beside "batch" are labels. Beside anything else they may be a row of results.
    has_numbers = has_numbers || (rows[index].numeric && count_known({labels[0], labels[width - 1]}, lookup) == 0);
  }
  const std::size_t extent = extent_of(rows[last - 1].labels);
  if (top[width].empty() || extent < extent_of(top)) return false;
  const std::span groups = std::span(top).subspan(width, extent - width);
  const auto spans = [](const std::string& left, const std::string& right) { return right.empty() || right == left; };
  const bool has_groups = std::adjacent_find(groups.begin(), groups.end(), spans) != groups.end();
  if (has_corner && !has_groups && groups.size() > 1) return false;
  const bool is_known = names_known_index(rows[last].labels, lookup);
  // With names that no schema knows, the rest must be just as pandas writes it.
  const bool repeats_groups = !is_among(std::string(), groups);
  const bool is_typical =
      top[0].empty() && (repeats_groups || !has_corner) && (!has_numbers || (has_groups && repeats_groups));
  return ((is_known && !has_numbers) || is_typical) && !has_like_below(rows, last, is_known, lookup);
}

struct HeaderRows {
  std::size_t first = 0;
  std::size_t last = 0;
  bool names_index = false;  // in the last row, as pandas does
};

HeaderRows header_rows(TopRows& rows, const HeaderLookup& lookup) {
  std::size_t first = 0;
  if (!opens_with_header(rows)) {
    const std::optional<std::size_t> known = best_known_header(rows, lookup);
    first = known ? *known : first_full_row(rows);
  }
  const std::size_t last = last_header_row(rows, first);
  while (first > 0 && last - first + 1 < most_stacked_rows && groups_columns(rows[first - 1], rows[first])) --first;
  for (const std::size_t top : {std::size_t{0}, first}) {
    for (std::size_t names = top + 2; names <= top + most_stacked_rows && rows.has(names + 1); ++names) {
      if (rows[names + 1].numeric && is_pivot(rows, top, names, lookup)) return {top, names, true};
    }
  }
  return {first, last};
}

DelimitedHead head_with(const Region& region, char delimiter) {
  DelimitedHead head{.delimiter = delimiter, .body = region.span.end};
  TopRows rows(region, delimiter);
  if (!rows.has(0)) return head;
  const auto [first, last, names_index] = header_rows(rows, region.lookup);

  head.span = {rows[first].row.span.begin, rows[last].row.span.end};
  head.body = rows[last].row.next;
  head.name_spans = rows[last].spans;
  if (rows[last].row.fault == SplitRow::Fault::unclosed_quote) head.open_quote = rows[last].row.faulty;
  std::vector<Labels> header;
  for (std::size_t index = first; index <= last; ++index) header.push_back(rows[index].labels);
  if (rows[last].is_comment) header.back()[0].erase(0, header.back()[0].find_first_not_of("#/ "));
  if (names_index) {
    const auto width = static_cast<std::ptrdiff_t>(index_width(header.back()));
    std::copy(rows[last - 1].spans.begin() + width, rows[last - 1].spans.end(), head.name_spans.begin() + width);
    lift_index_names(header, false, region.lookup);
  } else {
    spread_rightwards(header);
  }
  head.names = stacked(header, region.lookup);
  for (std::size_t index = last + 1; index <= last + sample_rows && rows.has(index); ++index) {
    head.samples.push_back(rows[index].labels);
  }
  // They stand right above it, with no empty row between.
  std::size_t titles = first;
  const auto is_stray = [&](const TopRow& row, const TopRow& below) {
    if (row.is_comment || row.row.next != below.row.span.begin || row.labels.size() != head.names.size()) return false;
    // Two cells may be a setting, such as "threads,8".
    return resembles_data(row.labels, head.samples.empty() ? row.labels : head.samples[0]) &&
           (row.filled > 2 || contains(row.labels.back(), "."));
  };
  while (titles > 0 && is_stray(rows[titles - 1], rows[titles])) --titles;
  for (std::size_t index = 0; index < first; ++index) {
    if (index < titles) head.titles.push_back(title_of(rows[index].labels, rows[index].row.span));
    if (index >= titles) head.strays.push_back(rows[index].row.span);
  }
  return head;
}

// Those of the first line that has any, and those that many lines have.
std::string plausible_delimiters(const Region& region) {
  constexpr std::string_view delimiters = "\t;,|";
  constexpr std::size_t longest_line = 4096;
  std::array<std::size_t, delimiters.size()> lines_with{};
  std::size_t lines = 0;
  for (std::size_t at = region.span.begin; at < region.span.end && lines < 2 * sample_rows;) {
    const std::string_view line = take_line(region.text(), at).substr(0, longest_line);
    bool counts = false;
    for (std::size_t index = 0; index < delimiters.size(); ++index) {
      if (line.find(delimiters[index]) == line.npos || count_delimiters(line, delimiters[index]) == 0) continue;
      lines_with[index] += lines == 0 ? sample_rows : 1;
      counts = true;
    }
    if (counts) ++lines;
  }
  std::string plausible;
  for (std::size_t index = 0; index < delimiters.size(); ++index) {
    if (lines_with[index] * 3 > lines) plausible += delimiters[index];
  }
  return plausible.empty() ? "," : plausible;
}

auto merit_of(const DelimitedHead& head, const HeaderLookup& lookup) {
  const std::size_t known = count_known(head.names, lookup);
  const auto agreeing = std::count_if(head.samples.begin(), head.samples.end(),
                                      [&](const Labels& row) { return row.size() == head.names.size(); });
  return std::tuple(known >= 2 ? known : 0, head.names.size() > 1, !any_numeric(head.names),
                    agreeing - std::ssize(head.titles) - std::ssize(head.strays), head.names.size());
}

}  // namespace

Passage title_of(const Labels& labels, Span span) {
  Labels filled = labels;
  std::erase(filled, "");
  if (filled.size() == 2 && !contains(filled[0], " ") && !filled[0].ends_with(':')) filled[0] += ':';
  const std::string text = join(filled, " ");
  return {text.substr(std::min(text.size(), text.find_first_not_of("#/ "))), span};
}

DelimitedHead find_head(const Region& region, std::optional<char> delimiter) {
  std::size_t second_line = region.span.begin;
  std::string_view hint = take_line(region.text(), second_line);
  if (hint.starts_with('"')) hint.remove_prefix(1);
  if (hint.size() > 4 && starts_ignoring_case(hint, "sep=") && is_ascii(hint[4]) && hint[4] != '"') {
    return head_with(region.part(second_line, region.span.end), hint[4]);
  }
  const std::string candidates = delimiter ? std::string(1, *delimiter) : plausible_delimiters(region);
  DelimitedHead best = head_with(region, candidates[0]);
  for (const char candidate : candidates.substr(1)) {
    DelimitedHead head = head_with(region, candidate);
    if (merit_of(head, region.lookup) > merit_of(best, region.lookup)) best = std::move(head);
  }
  return best;
}

}  // namespace benchlint
