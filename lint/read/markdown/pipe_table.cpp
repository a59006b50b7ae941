#include "read/markdown/pipe_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "read/damage.h"
#include "read/data_frames.h"
#include "read/grid.h"
#include "read/marked_text.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

// Programs write their log between the rows of a table.
constexpr std::size_t most_lines_between_rows = 60;

// Box drawing is U+2500 to U+257F.
bool starts_with_box(std::string_view text) {
  return text.size() >= 3 && (text.starts_with("\xE2\x94") || text.starts_with("\xE2\x95"));
}

std::size_t bar_size(std::string_view text) {
  static constexpr std::array<std::string_view, 4> bars{"│", "┃", "║", "┆"};
  if (text.starts_with('|')) return 1;
  return starts_with_box(text) && is_among(text.substr(0, 3), bars) ? 3 : 0;
}

bool has_bar(std::string_view text) {
  if (contains(text, "|")) return true;
  for (std::size_t at = text.find('\xE2'); at != text.npos; at = text.find('\xE2', at + 1)) {
    if (bar_size(text.substr(at)) > 0) return true;
  }
  return false;
}

// "|---|:-:|", "+----+" or "├────┤".
bool is_rule(std::string_view line) {
  bool has_stroke = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const std::string_view rest = line.substr(at);
    // An editor may turn hyphens into dashes.
    if (starts_with_box(rest) || rest.starts_with("—") || rest.starts_with("–")) {
      has_stroke = has_stroke || bar_size(rest) == 0;
      at += 2;
    } else if (line[at] == '-' || line[at] == '=') {
      has_stroke = true;
    } else if (!contains("|+: \t", rest.substr(0, 1))) {
      return false;
    }
  }
  return has_stroke;
}

bool is_border(std::string_view line) {
  return (line.starts_with('+') || (starts_with_box(line) && bar_size(line) == 0)) && is_rule(line);
}

// DuckDB's footer: "│ 32 rows (20 shown)     4 columns │". It may take two lines.
bool is_count_of_rows(std::string_view line) {
  static const Pattern footer(R"(│(?: +(?:[\d?]+ rows?|\d+ columns|\([^()]*shown\)))+ +│)");
  return (contains(line, " row") || contains(line, "shown)")) && footer.matches_all_of(line);
}

// "│ └────┘ │": the last line of a box that is drawn inside a frame.
bool is_framed_bottom(std::string_view line) {
  const auto has = [&](std::string_view corner) { return contains(line, corner); };
  return bar_size(line) > 1 && std::ranges::any_of(std::array{"└", "┗", "╚", "╰"}, has) && is_rule(line);
}

// The bars at either end are optional. Where the header has plain bars, those of box drawing are text.
void split_at_bars(std::string_view line, std::vector<std::string_view>& cells, bool only_plain) {
  cells.clear();
  std::size_t begin = bar_size(line);
  const auto add = [&](std::size_t end) {
    if (cells.size() <= limits::columns) cells.push_back(bare_text(line.substr(begin, end - begin)));
  };
  for (std::size_t at = begin; at < line.size(); ++at) {
    if (line[at] != '|' && (line[at] != '\xE2' || only_plain)) continue;
    const std::size_t size = at > 0 && line[at - 1] == '\\' ? 0 : bar_size(line.substr(at));
    if (size == 0) continue;
    add(at);
    begin = at + size;
  }
  if (begin < line.size() && !trim(line.substr(begin)).starts_with("<!--")) add(line.size());
}

class PipeTable {
 public:
  PipeTable(const Region& region, MarkdownText& markup, bool is_box, bool is_rendered)
      : region_(region),
        markup_(markup),
        is_box_(is_box),
        is_rendered_(is_rendered),
        grid_(region, is_box ? Format::text : Format::markdown) {}

  std::optional<Found> read_markdown(const Line& first) {
    const std::string_view header = without_list_mark(first.content);
    has_plain_bars_ = contains(header, "|");
    if (const std::vector<Line> lines = stacked_header(first); !lines.empty()) {
      for (const Line& line : lines) grid_.add_header(span_of(line.content), cells_of(line.content));
      has_edges_ = bar_size(header) > 0;
      return read_rows(line_at(region_, lines.back().next).next);
    }
    const Line below = filled_line_at(region_, first.next);
    const bool is_ruled = is_rule(below.content) && (has_bar(below.content) || contains(below.content, "-+-"));
    if (!is_ruled) {
      if (bar_size(header) == 0 || bar_size(below.content) == 0 || !has_digit(below.content)) return std::nullopt;
      if (!reads_as_header(grid_.labels_of(cells_of(header)), region_.lookup)) return std::nullopt;
    }
    grid_.add_header(span_of(header), cells_of(header));
    has_edges_ = bar_size(header) > 0;
    if (is_ruled && is_rendered_ && !contains(below.content, "+")) check_rule(below.content);
    return read_rows(is_ruled ? below.next : first.next);
  }

  std::optional<Found> read_box(const Line& top) {
    // Boxes that stand apart are a diagram.
    if (contains(top.content, "  ")) return std::nullopt;
    Line line = line_at(region_, top.next);
    if (bar_size(line.content) > 0 && cells_of(line.content).size() == 1) {
      grid_.add_label({std::string(parts_[0]), span_of(parts_[0])});
      line = line_at(region_, line.next);
      if (is_rule(line.content)) line = line_at(region_, line.next);
    }
    for (std::size_t count = 0; count < most_header_rows && bar_size(line.content) > 0; ++count) {
      if (is_rule(line.content)) break;
      const std::span<const Cell> cells = cells_of(line.content);
      if (count > 0 && (cells.size() != grid_.width() || any_numeric(grid_.labels_of(cells)))) break;
      grid_.add_header(span_of(line.content), cells, true);
      line = line_at(region_, line.next);
    }
    if (grid_.width() < 2) return std::nullopt;
    return read_rows(line.begin);
  }

 private:
  Span span_of(std::string_view part) const { return region_.document.span_of(part); }

  void split(std::string_view line) { split_at_bars(line, parts_, has_plain_bars_ && contains(line, "|")); }

  // A program may print several rows of header above the rule. Nothing unless they are so, and the rule is near.
  std::vector<Line> stacked_header(const Line& first) {
    constexpr std::size_t most_rows = 4;
    std::vector<Line> lines{first};
    for (Line line = line_at(region_, first.next); !is_rule(line.content); line = line_at(region_, line.next)) {
      if (lines.size() == most_rows || !has_bar(line.content)) return {};
      lines.push_back(line);
    }
    if (lines.size() == 1) return {};
    const std::size_t width = cells_of(lines.back().content).size();
    Labels upper;
    for (const Line& line : lines) {
      Labels labels = grid_.labels_of(cells_of(line.content));
      // With no bars at the edges, the last one parts off an empty cell.
      if (bar_size(line.content) == 0 && line.content.ends_with('|')) labels.resize(std::min(width, labels.size() + 1));
      if (labels.size() != width || (&line == &lines.back() ? !completes_header(upper, labels) : any_numeric(labels)))
        return {};
      if (upper.empty()) upper = std::move(labels);
    }
    return lines;
  }

  std::span<const Cell> cells_of(std::string_view line) {
    split(line);
    cells_.clear();
    for (const std::string_view part : parts_) {
      const bool is_plain = is_box_ || part.size() > limits::cell_bytes || !MarkdownText::may_have_markup(part);
      cells_.push_back(is_plain ? Cell::of(span_of(part)) : cell_of(markup_.plain(span_of(part)), grid_.table()));
    }
    return cells_;
  }

  void check_rule(std::string_view rule) {
    split(rule);
    if (parts_.size() == grid_.width() || grid_.width() > limits::columns) return;
    grid_.table().problems.push_back(
        {span_of(rule),
         fmt::format("this line has {}, but the header has {}, so Markdown shows no table here",
                     counted(parts_.size(), "cell"), grouped(grid_.width())),
         "give it one --- for each cell of the header"});
  }

  Found read_rows(std::size_t at) {
    for (;;) {
      const Line line = line_at(region_, at);
      if (!line.exists() || starts_block(line.content) || is_framed_bottom(line.content)) break;
      if (is_border(line.content)) {
        at = line.next;
        may_wrap_ = false;
        if (bar_size(line_at(region_, at).content) == 0) break;
      } else if (is_row(line.content)) {
        if (!is_box_ && is_header(line)) break;
        add_row(line.content);
        at = line.next;
      } else if (is_rendered_ && (is_short_row(line) || is_unparted_row(line.content, grid_.width()))) {
        grid_.add_row(span_of(line.content), cells_of(line.content));
        at = line.next;
      } else if (const std::optional<std::size_t> resumed = is_box_ ? std::nullopt : pass_gap(line)) {
        at = *resumed;
      } else {
        break;
      }
    }
    return {grid_.take(), at};
  }

  static bool starts_block(std::string_view content) {
    return !fence_of(content).empty() || (heading_level(content) > 0 && !has_bar(content));
  }

  // A log line or a note may have a bar in it by chance.
  bool is_row(std::string_view content) {
    if (bar_size(content) > 0) return true;
    if (is_box_ || !has_bar(content)) return false;
    split(content);
    return !has_edges_ || content.ends_with('|') || parts_.size() == grid_.width();
  }

  // Markdown takes any line right under a table for a row. One of several words is surely meant as a note, and Chinese
  // and Japanese put no spaces between them.
  static bool is_short_row(const Line& line) {
    return !line.content.empty() && is_alphanumeric(line.content[0]) && trim(line.raw) == line.content &&
           line.content.find_first_of(" :") == std::string_view::npos && all_ascii(line.content);
  }

  // Whether another table starts here.
  bool is_header(const Line& line) {
    const std::string_view below = line_at(region_, line.next).content;
    if (!is_rule(below) || !has_bar(below) || is_rule(line.content)) return false;
    if (line.begin == after_gap_) return true;
    const Labels labels = grid_.labels_of(cells_of(line.content));
    if (is_row_of_types(labels, labels)) return false;
    return count_filled(labels) > 1 && !any_numeric(labels) && count_known(labels, region_.lookup) > 0;
  }

  // Where the rows go on, after lines that are none.
  std::optional<std::size_t> pass_gap(Line line) {
    std::vector<Line> passed;
    for (std::size_t count = 0; !is_row(line.content); ++count) {
      if (!line.exists() || count == most_lines_between_rows || starts_block(line.content) || is_border(line.content)) {
        return std::nullopt;
      }
      if (!line.content.empty() && !is_conflict_marker(line.raw)) passed.push_back(line);
      line = line_at(region_, line.next);
    }
    after_gap_ = line.begin;
    const Labels labels = grid_.labels_of(cells_of(line.content));
    if (labels.size() != grid_.width() || !any_numeric(labels) || is_header(line)) return std::nullopt;
    if (is_rendered_ && passed.size() == 1 && !contains(passed[0].content, ": ") && passed[0].content[0] != '<') {
      grid_.add_label({markup_.plain(span_of(passed[0].content)).text, span_of(passed[0].content)});
    } else {
      grid_.table().skipped_rows += passed.size();
    }
    return line.begin;
  }

  void add_row(std::string_view content) {
    if (is_rule(content) || (is_box_ && is_count_of_rows(content))) return;
    std::span<const Cell> cells = cells_of(content);
    // With no bars at the edges, the last one parts off an empty cell.
    if (!has_edges_ && !is_box_ && bar_size(content) == 0 && content.ends_with('|') &&
        cells.size() + 1 == grid_.width()) {
      cells_.push_back(Cell::of(span_of(content.substr(content.size()))));
      cells = cells_;
    }
    if (!has_rows_ && grid_.continues_header(cells)) return grid_.add_header(span_of(content), cells);
    has_rows_ = true;
    if (is_divider()) {
      may_wrap_ = false;
      return;
    }
    if (is_label()) return grid_.add_label({grid_.table().text(cells[0]), span_of(parts_[0])});
    if (std::exchange(may_wrap_, is_box_) && wraps_last_row()) return lengthen_last_row();
    grid_.add_row(span_of(content), cells);
    // A row whose last bar is missing, at the very end of a file, may have lost digits too.
    Table& table = grid_.table();
    const bool is_last = !table.rows.empty() && table.rows[table.rows.size() - 1].end == table.document->text().size();
    if (is_last && has_edges_ && !is_box_ && !content.ends_with('|') && !content.ends_with("-->") && closed_rows_ > 0) {
      resize_rows(table, table.rows.size() - 1);
      table.problems.push_back(cut_off(span_of(content)));
    }
    if (content.ends_with('|')) ++closed_rows_;
  }

  // "── Latency ──", alone in its row.
  bool is_divider() const {
    const auto is_empty = [](std::string_view part) { return part.empty(); };
    return !parts_.empty() && parts_[0].starts_with("──") && std::all_of(parts_.begin() + 1, parts_.end(), is_empty);
  }

  bool is_label() const {
    if (grid_.width() < 3 || parts_.empty() || parts_[0].empty()) return false;
    const auto is_empty = [](std::string_view part) { return part.empty(); };
    if (!std::all_of(parts_.begin() + 1, parts_.end(), is_empty)) return false;
    const bool stands_out = contains("*_<", parts_[0].substr(0, 1)) || parts_[0].ends_with(':');
    return stands_out || (parts_.size() == 1 && !has_digit(parts_[0]));
  }

  // In a box, a long cell goes on in the next line, beside blanks where the numbers were.
  bool wraps_last_row() {
    const Table& table = grid_.table();
    if (table.rows.empty() || parts_.size() != table.columns.size()) return false;
    bool has_number = false;
    for (std::size_t index = 0; index < parts_.size(); ++index) {
      const std::string above = table.text(table.columns[index].cells[table.rows.size() - 1]);
      if ((looks_numeric(above) && !parts_[index].empty()) || above.size() > limits::columns) return false;
      has_number = has_number || looks_numeric(above);
    }
    return has_number;
  }

  void lengthen_last_row() {
    Table& table = grid_.table();
    for (std::size_t index = 0; index < parts_.size(); ++index) {
      Cell& cell = table.columns[index].cells[table.rows.size() - 1];
      if (parts_[index].empty()) continue;
      cell = table.store({std::string(trim(table.text(cell) + " " + std::string(parts_[index]))), table.span(cell)});
    }
  }

  const Region& region_;
  MarkdownText& markup_;
  bool is_box_;
  bool is_rendered_;
  Grid grid_;
  bool has_edges_ = true;
  bool has_plain_bars_ = false;
  bool has_rows_ = false;
  bool may_wrap_ = false;
  std::size_t closed_rows_ = 0;
  std::size_t after_gap_ = 0;
  std::vector<std::string_view> parts_;
  std::vector<Cell> cells_;
};

}  // namespace

Labels pipe_cells(std::string_view line) {
  std::vector<std::string_view> cells;
  split_at_bars(line, cells, true);
  return {cells.begin(), cells.end()};
}

std::optional<Found> read_pipe_table(const Region& region, const Line& first, MarkdownText& markup, bool is_rendered) {
  if (is_border(first.content)) return PipeTable(region, markup, true, false).read_box(first);
  if (!has_bar(first.content) || is_rule(first.content)) return std::nullopt;
  return PipeTable(region, markup, false, is_rendered).read_markdown(first);
}

}  // namespace benchlint
