#include "verdicts/comments.h"

#include <algorithm>
#include <set>

#include "text/pattern.h"
#include "text/strings.h"

namespace benchlint {
namespace {

bool is_fence(std::string_view line) {
  return line.starts_with("```") || line.starts_with("~~~");
}

// Leaves out those in code, which only show how to write one.
std::vector<Span> comment_spans(const Document& document) {
  const std::string_view text = document.text();
  std::vector<Span> spans;
  if (!contains(text, "benchlint:")) return spans;
  static const Pattern comment(R"(<!--\s*benchlint:(?s:.*?)-->)");
  bool is_in_fence = false;
  std::size_t passed = 0;
  for (std::size_t from = 0;;) {
    const std::vector<std::string_view> found = comment.search(text, from);
    if (found.empty()) return spans;
    const Span span = document.span_of(found.front());
    while (passed < span.begin) is_in_fence ^= is_fence(trim(take_line(text, passed)));
    if (!is_in_fence && !text.substr(0, span.begin).ends_with('`')) spans.push_back(span);
    from = span.end;
  }
}

Comment parse_comment(const Document& document, Span span) {
  static const Pattern form(R"(^<!--\s*benchlint:\s*accept\s+([^\s:]+?)\s*(?::(?s:(.*)))?-->$)");
  const std::vector<std::string_view> parts = form.search(document.text(span));
  Comment comment{.place = {&document, span}, .verdict = {.answer = Answer::accepted, .is_comment = true}};
  if (parts.empty()) {
    comment.fault = "this comment is not understood";
    return comment;
  }
  comment.verdict.rule = parts[1];
  comment.verdict.reason = trim(parts[2]);
  comment.verdict.by = "a comment at " + document.place_name(span.begin);
  if (comment.verdict.reason.empty()) comment.fault = "this comment gives no reason";
  return comment;
}

// Where the rows and the tables of a page stand.
class PageLayout {
 public:
  explicit PageLayout(const DataFile& file) : document_(*file.document) {
    for (const std::unique_ptr<Sheet>& sheet : file.sheets) add(sheet->table);
    for (const Table& table : file.skipped_tables) add(table);
    for (std::vector<Span>* spans : {&rows_, &tables_}) {
      std::sort(spans->begin(), spans->end(), [](Span a, Span b) { return a.begin < b.begin; });
    }
  }

  Span covered_by(Span comment) {
    const auto row = first_after(rows_, comment);
    if (row != rows_.begin() && comment.begin < row[-1].end) return row[-1];
    const Span line = document_.line_around(comment.begin);
    const bool follows_a_row = row != rows_.begin() && row[-1].end > line.begin;
    const auto table = first_after(tables_, comment);
    const bool is_in_table = table != tables_.begin() && comment.begin < table[-1].end;
    if (!is_in_table && table != tables_.end() && holds_only_markup({comment.end, table->begin})) {
      if (!follows_a_row || table->begin < line.end) return *table;
    }
    if (follows_a_row) return row[-1];
    const bool is_in_header = is_in_table && table[-1].begin >= line.begin;
    return is_in_header ? table[-1] : line;
  }

 private:
  void add(const Table& table) {
    Span whole = table.header_span;
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
      rows_.push_back(table.rows[row]);
      whole = {std::min(whole.begin, rows_.back().begin), std::max(whole.end, rows_.back().end)};
      // The records of a turned table run down its columns.
      for (const TableColumn& column : table.columns) whole.end = std::max(whole.end, column.cells[row].begin);
    }
    for (const Problem& problem : table.problems) whole.end = std::max(whole.end, problem.span.end);
    tables_.push_back(whole);
  }

  static std::vector<Span>::const_iterator first_after(const std::vector<Span>& spans, Span comment) {
    return std::partition_point(spans.begin(), spans.end(), [&](Span span) { return span.begin <= comment.begin; });
  }

  // Between a comment and its table there may be other comments, a fence, or the tags that open the table.
  // Comments are asked about in order, so those of one stack share one pass over its lines.
  bool holds_only_markup(Span gap) {
    const std::string_view text = document_.text().substr(0, gap.end);
    const auto is_prose = [](std::string_view line) {
      return !line.starts_with('<') && !is_fence(line) && std::ranges::any_of(line, is_alphanumeric);
    };
    std::size_t at = gap.begin;
    if (is_prose(trim(take_line(text, at)))) return false;
    if (at > next_prose_ || gap.end != searched_to_) {
      searched_to_ = gap.end;
      for (next_prose_ = at; at < text.size() && !is_prose(trim(take_line(text, at)));) next_prose_ = at;
    }
    return next_prose_ == gap.end;
  }

  const Document& document_;
  std::vector<Span> rows_;
  std::vector<Span> tables_;
  std::size_t searched_to_ = 0;
  std::size_t next_prose_ = 0;  // the start of the line that the last search stopped at
};

// Each comment with the row that it is on or, if it has its line to itself, the next line that is no comment.
// A comment that is copied or moved to other numbers, or whose numbers change, is another answer.
std::vector<std::string> comments_in_context(const Document& document, const std::vector<Span>& spans) {
  const std::string_view text = document.text();
  std::vector<std::string> keys;
  std::string_view line;
  std::size_t at = 0;  // after that line
  for (const Span span : spans) {
    if (at <= span.begin) {
      at = document.line_around(span.begin).begin;
      line = {};
    }
    while (at < text.size() && (line.empty() || (line.starts_with("<!--") && line.ends_with("-->")))) {
      line = trim(take_line(text, at));
    }
    std::erase_if(keys.emplace_back(document.text(span)).append(line), is_space);
  }
  return keys;
}

// The comments of a page that `base` has too.
std::vector<Span> also_in(const Tree& base, const Document& document, const std::vector<Span>& spans) {
  if (spans.empty() || base.kind(document.path()) == Tree::Entry::missing) return {};
  const Document old(document.path(), base.read(document.path()), document.encoding().name);
  const std::vector<std::string> old_keys = comments_in_context(old, comment_spans(old));
  std::multiset<std::string_view> known(old_keys.begin(), old_keys.end());
  const std::vector<std::string> keys = comments_in_context(document, spans);
  std::vector<Span> kept;
  for (std::size_t index = 0; index < spans.size(); ++index) {
    if (known.extract(keys[index])) kept.push_back(spans[index]);
  }
  return kept;
}

std::vector<const DataFile*> pages_of(const Corpus& corpus) {
  std::vector<const DataFile*> pages;
  for (const LoadedDataset& loaded : corpus.datasets) {
    for (const DataFile& file : loaded.dataset->files) {
      if (traits_of(file.format).is_page) pages.push_back(&file);
    }
  }
  return pages;
}

}  // namespace

std::vector<Comment> comments_in(const Corpus& corpus, const Tree* policy) {
  std::vector<Comment> comments;
  for (const DataFile* page : pages_of(corpus)) {
    std::vector<Span> spans = comment_spans(*page->document);
    if (policy != nullptr) spans = also_in(*policy, *page->document, spans);
    if (spans.empty()) continue;
    PageLayout layout(*page);
    for (const Span span : spans)
      comments.emplace_back(parse_comment(*page->document, span)).covers = layout.covered_by(span);
  }
  return comments;
}

std::vector<std::string> pages_with_new_comments(const Corpus& corpus, const Tree& base) {
  std::vector<std::string> paths;
  for (const DataFile* page : pages_of(corpus)) {
    const std::vector<Span> spans = comment_spans(*page->document);
    if (also_in(base, *page->document, spans).size() < spans.size()) paths.push_back(page->document->path());
  }
  return paths;
}

}  // namespace benchlint
