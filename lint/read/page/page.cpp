#include "read/page/page.h"

#include "read/csv/delimited.h"
#include "read/html/html.h"
#include "read/html/tags.h"
#include "read/markdown/pipe_table.h"
#include "read/page/embedded.h"
#include "read/text/aligned.h"
#include "read/text/blocks.h"
#include "read/text/pasted.h"
#include "read/text/printed_frame.h"
#include "read/text/run_lines.h"
#include "text/strings.h"

namespace benchlint {
namespace {

constexpr std::size_t longest_heading = 80;

bool is_underline(std::string_view line, char mark) {
  return line.size() >= 3 && line.find_first_not_of(mark) == std::string_view::npos;
}

bool is_bold_line(std::string_view line) {
  return line.size() > 4 && line.size() <= longest_heading && line.starts_with("**") &&
         line.find("**", 2) == line.size() - 2 && !contains(":.", line.substr(line.size() - 3, 1));
}

// In plain text, a heading is a few words on their own.
bool may_be_heading(std::string_view line) {
  return line.size() <= longest_heading && is_alphanumeric(line[0]) && !line.ends_with('.') && !line.ends_with(':') &&
         !contains(line, ": ") && !contains(line, " -") && !contains(line, "=") && !declared_count({std::string(line)});
}

class PageReader {
 public:
  PageReader(const Region& region, PageStyle style, Surroundings& surroundings, MarkdownText& markup)
      : region_(region), style_(style), surroundings_(surroundings), markup_(markup) {}

  void read() {
    for (std::size_t at = region_.span.begin; at < region_.span.end;) {
      const Line line = line_at(region_, at);
      at = line.content.empty() ? line.next : read_from(line);
      after_break_ = line.content.empty() || at != line.next;
    }
    pass_on_lines();
  }

 private:
  // Returns where the next thing starts.
  std::size_t read_from(const Line& line) {
    const bool is_first = std::exchange(at_top_, false);
    if (style_ != PageStyle::verbatim) {
      if (const std::optional<std::size_t> end = read_markup(line)) return *end;
    }
    if (std::optional<Found> found = table_at(line)) {
      if (!found->tables.empty()) take_stray_rows(line, found->tables.front());
      pass_on_lines();
      surroundings_.add_tables(std::move(found->tables));
      return std::max(found->end, line.begin + 1);
    }
    if (style_ != PageStyle::verbatim) {
      if (const std::optional<std::size_t> end = read_heading(line, is_first)) return *end;
    }
    if (lines_.size() == Surroundings::most_lines) lines_.pop_front();
    lines_.push_back(line.content);
    if (!line.content.starts_with('|') || after_break_) bar_lines_.clear();
    if (line.content.starts_with('|')) bar_lines_.push_back(line.content);
    if (surroundings_.is_below_table()) pass_on_lines();
    return line.next;
  }

  // Rows of a Markdown table that stand right above its header.
  void take_stray_rows(const Line& header, Table& table) {
    const std::vector<std::string_view> lines = std::exchange(bar_lines_, {});
    if (lines.empty() || after_break_ || !header.content.starts_with('|')) return;
    const auto is_row = [&](std::string_view line) {
      const Labels labels = pipe_cells(line);
      return labels.size() == table.columns.size() &&
             resembles_data(labels, table.rows.empty() ? labels : labels_in(table, 0));
    };
    const auto first = std::find_if(lines.begin(), lines.end(), is_row);
    if (first == lines.end()) return;
    table.problems.push_back(
        above_header(region_.document.span_of(*first), static_cast<std::size_t>(lines.end() - first)));
  }

  std::optional<std::size_t> read_markup(const Line& line) {
    const std::string_view content = without_list_mark(line.content);
    if (!fence_of(content).empty()) return read_fenced(content, line.next);
    if (!content.starts_with('<')) return std::nullopt;
    const std::size_t begin = region_.document.span_of(content).begin;
    if (content.starts_with("<!--") && !contains(content, "-->") && !has_open_comment_) {
      if (const std::optional<std::size_t> end = end_of_comment(region_.text(), begin)) return end;
      has_open_comment_ = true;
      if (style_ == PageStyle::markdown) surroundings_.add_problem(unclosed_comment(begin));
    }
    // "<div><table>", after at most a few tags.
    constexpr std::size_t reach = 200;
    const std::size_t table = lower(content.substr(0, reach)).find("<table");
    if (table == std::string::npos) return std::nullopt;
    pass_on_lines();
    const std::size_t end = end_of_html_table(region_.text(), begin + table);
    read_html(region_.part(begin, end), surroundings_);
    return end;
  }

  std::size_t read_fenced(std::string_view opening, std::size_t begin) {
    const std::string_view fence = fence_of(opening);
    Line line = line_at(region_, begin);
    while (line.exists() && !(line.content.starts_with(fence) && fence_of(line.content) == line.content)) {
      line = line_at(region_, line.next);
    }
    pass_on_lines();
    const Region code = region_.part(begin, line.begin);
    const std::string language = lower(trim(opening.substr(fence.size())));
    if (language == "csv" || language == "tsv") {
      surroundings_.add_tables(read_delimited(code, find_head(code, std::nullopt)));
    } else {
      PageReader(code, PageStyle::verbatim, surroundings_, markup_).read();
    }
    return line.next;
  }

  std::optional<Found> table_at(const Line& line) {
    std::optional<Found> found = read_embedded_json(region_, line);
    if (!found) found = read_run_lines(region_, line);
    if (!found) found = read_pipe_table(region_, line, markup_, style_ == PageStyle::markdown);
    if (!found) found = read_embedded_delimited(region_, line);
    if (!found) found = read_printed_frame(region_, line);
    if (!found) found = read_aligned(region_, line);
    if (!found && line.begin >= no_block_before_) {
      Found block = read_block(region_, line);
      no_block_before_ = block.end;
      if (!block.tables.empty()) found = std::move(block);
    }
    if (!found && style_ != PageStyle::verbatim) found = read_pasted(region_, line, titles_);
    return found;
  }

  std::optional<std::size_t> read_heading(const Line& line, bool is_first) {
    std::string_view text = line.content;
    if (const std::size_t level = heading_level(text)) {
      const std::size_t last = text.find_last_not_of('#');
      if (is_space(text[last])) text = text.substr(0, last + 1);
      return add_heading(level, trim(text.substr(level)), line.next);
    }
    if (const std::optional<HtmlTag> tag = tag_at(text); tag && !tag->closes) {
      const bool is_heading =
          tag->name.size() == 2 && tag->name[0] == 'h' && tag->name[1] >= '1' && tag->name[1] <= '6';
      if (is_heading) return add_heading(static_cast<std::size_t>(tag->name[1] - '0'), text, line.next);
      if (contains(text, "<summary")) return add_heading(Surroundings::minor_level, text, line.next);
    }
    if (!after_break_) return std::nullopt;
    const Line below = line_at(region_, line.next);
    if (is_underline(below.content, '=')) return add_heading(1, text, below.next);
    if (is_underline(below.content, '-')) return add_heading(2, text, below.next);
    if (is_bold_line(text)) return add_heading(Surroundings::minor_level, text, line.next);
    if (style_ == PageStyle::text && may_be_heading(text) && (below.content.empty() || contains(below.raw, "\t"))) {
      // The first line is the page's title, unless it is the first of several headings over tables.
      const bool is_title = is_first && !contains(filled_line_at(region_, line.next).raw, "\t");
      return add_heading(is_title ? 1 : Surroundings::minor_level, text, line.next);
    }
    return std::nullopt;
  }

  std::size_t add_heading(std::size_t level, std::string_view text, std::size_t end) {
    constexpr std::size_t most_titles = 4;
    lines_.clear();
    bar_lines_.clear();
    Passage heading = passage_of(text);
    if (titles_.size() == most_titles) titles_.erase(titles_.begin() + 1);
    titles_.push_back(heading.text);
    surroundings_.add_heading(level, std::move(heading));
    return end;
  }

  Passage passage_of(std::string_view text) {
    const Span span = region_.document.span_of(text);
    const bool is_plain = style_ == PageStyle::verbatim || !MarkdownText::may_have_markup(text);
    return {is_plain ? std::string(text) : markup_.plain(span).text, span};
  }

  void pass_on_lines() {
    for (const std::string_view line : lines_) surroundings_.add_line(passage_of(without_list_mark(line)));
    lines_.clear();
  }

  const Region& region_;
  PageStyle style_;
  Surroundings& surroundings_;
  MarkdownText& markup_;
  std::deque<std::string_view> lines_;       // their markup is removed only if a table follows
  std::vector<std::string_view> bar_lines_;  // the last lines, while each starts with a bar
  Labels titles_;
  std::size_t no_block_before_ = 0;
  bool at_top_ = true;
  bool after_break_ = true;
  bool has_open_comment_ = false;
};

}  // namespace

void read_page(const Region& region, PageStyle style, Surroundings& surroundings) {
  MarkdownText markup(region.document);
  PageReader(region, style, surroundings, markup).read();
}

}  // namespace benchlint
