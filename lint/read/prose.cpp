#include "read/prose.h"

#include <algorithm>
#include <array>

#include "read/html/tags.h"
#include "read/page/lines.h"
#include "text/strings.h"

namespace benchlint {
namespace {

// Stands in the shown text where markup ends a sentence.
constexpr char sentence_break = '\f';
// No link, tag or code span is looked for further ahead, which keeps the scan linear.
constexpr std::size_t longest_markup = 2000;

bool is_rule_of_heading(std::string_view line) {
  return line.size() >= 3 && contains("=-~^", line.substr(0, 1)) && line.find_first_not_of(line[0]) == line.npos;
}

bool ends_sentence(std::string_view text, std::size_t at) {
  const std::string_view rest = text.substr(at);
  if (!is_ascii(rest[0])) return rest.starts_with("。") || rest.starts_with("；") || rest.starts_with("！");
  if (rest[0] != '.' && rest[0] != ';' && rest[0] != '!' && rest[0] != '?') return rest[0] == sentence_break;
  return (rest.size() == 1 || is_space(rest[1])) && !text.substr(0, at).ends_with(" vs");
}

}  // namespace

// Blanks the markup of a page, and notes its links, headings and code.
class Prose::Scan {
 public:
  Scan(Prose& prose, std::string_view text, Format format) : prose_(prose), text_(text), format_(format) {}

  // Returns the stretches that hold no sentences.
  std::vector<Span> run() {
    for (std::size_t at = 0; at < text_.size();) {
      std::size_t next = at;
      const std::string_view line = take_line(text_, next);
      const std::string_view content = without_list_mark(trim(line));
      if (format_ == Format::markdown && !fence_of(content).empty()) {
        at = pass_code(fence_of(content), at, next);
        continue;
      }
      note_line(line, at, next);
      const std::size_t end = at + line.size();
      while (at < end) at = step(at);
      // A comment or a tag may end on a later line.
      if (at > end) {
        std::size_t after = at;
        for (const std::size_t last = at + take_line(text_, after).size(); at < last;) at = step(at);
        next = after;
      }
      at = std::max(at, next);
    }
    return std::move(apart_);
  }

 private:
  std::size_t pass_code(std::string_view fence, std::size_t begin, std::size_t at) {
    while (at < text_.size()) {
      const std::string_view line = trim(take_line(text_, at));
      if (line.starts_with(fence) && fence_of(line) == line) break;
    }
    apart_.push_back(Span::between(begin, at));
    return at;
  }

  void note_line(std::string_view line, std::size_t at, std::size_t next) {
    const std::string_view content = trim(line);
    const Span span = Span::between(at, at + line.size());
    std::size_t after = next;
    const std::string_view below = trim(take_line(text_, after));
    std::size_t level = format_ == Format::markdown ? heading_level(content) : 0;
    if (level == 0 && !content.empty() && is_rule_of_heading(below)) level = below[0] == '=' ? 1 : 2;
    if (level > 0) prose_.headings_.push_back({level, span});
    if (content.starts_with('|') || content.starts_with("+-") || is_rule_of_heading(content)) apart_.push_back(span);
    if (at > 0 && (content.empty() || level > 0 || without_list_mark(content) != content))
      prose_.shown_[at - 1] = sentence_break;
    if (level > 0 && span.end < text_.size()) prose_.shown_[span.end] = sentence_break;
    openings_.clear();
  }

  std::size_t blank(std::size_t begin, std::size_t end) {
    std::fill(prose_.shown_.begin() + static_cast<std::ptrdiff_t>(begin),
              prose_.shown_.begin() + static_cast<std::ptrdiff_t>(end), ' ');
    return end;
  }

  // Where the stretch from `at` ends that has none of these characters.
  std::size_t up_to(std::string_view characters, std::size_t at) const {
    const std::string_view ahead = text_.substr(std::min(at, text_.size()), longest_markup);
    return std::min(at, text_.size()) + std::min(ahead.find_first_of(characters), ahead.size());
  }

  // Returns where the next thing starts.
  std::size_t step(std::size_t at) {
    const std::string_view rest = text_.substr(at, longest_markup);
    switch (rest[0]) {
      case '<': return pass_angle(at);
      case '`': return format_ == Format::markdown ? pass_code_span(at) : blank(at, at + 1);
      case '[': openings_.push_back(at); return blank(at, at + 1);
      case ']': return pass_link(at);
      case '*':
      case '$':
      case '{':
      case '}': return blank(at, at + 1);
      case '\\': return pass_backslash(at);
      case '%': return format_ == Format::latex ? blank(at, up_to("\r\n", at)) : at + 1;
      case '&': {
        const std::size_t end = rest.substr(0, 9).find_first_of("; ");
        return end != rest.npos && rest[end] == ';' ? blank(at, at + end + 1) : at + 1;
      }
      case '~': {
        const std::size_t end = rest.starts_with("~~") ? rest.substr(0, up_to("\n", at) - at).find("~~", 2) : rest.npos;
        return end == rest.npos ? at + 1 : blank(at, at + end + 2);
      }
      case 'h':
        return rest.starts_with("https://") || rest.starts_with("http://") ? blank(at, up_to(" \t\r\n|)<>\"", at))
                                                                           : at + 1;
      default: return at + 1;
    }
  }

  std::size_t pass_backslash(std::size_t at) {
    std::size_t end = at + 1;
    while (format_ == Format::latex && end < text_.size() && is_letter(text_[end])) ++end;
    blank(at, end);
    if (text_.substr(at, end - at) == "\\times") prose_.shown_[at] = 'x';
    return end == at + 1 && end < text_.size() && !is_space(text_[end]) ? end + 1 : end;
  }

  std::size_t pass_code_span(std::size_t at) {
    const std::size_t end = up_to("`\n", at + 1);
    blank(at, at + 1);
    return end < text_.size() && text_[end] == '`' ? blank(end, end + 1) : at + 1;
  }

  // "[text](target)", or the definition "[label]: target".
  std::size_t pass_link(std::size_t at) {
    if (openings_.empty() || format_ != Format::markdown) return blank(at, at + 1);
    const std::size_t opening = openings_.back();
    openings_.pop_back();
    const bool defines = text_.substr(at).starts_with("]: ") && (opening == 0 || text_[opening - 1] == '\n') &&
                         text_[opening + 1] != '^';
    if (!defines && !text_.substr(at).starts_with("](")) return blank(at, at + 1);
    std::size_t end = up_to(defines ? "\r\n" : "()\n", at + 2);
    // A file's name may have a pair of brackets.
    if (!defines && text_.substr(end).starts_with('(')) end = up_to(")\n", up_to(")\n", end) + 1);
    if (!defines && !text_.substr(end).starts_with(')')) return blank(at, at + 1);
    std::string_view target = trim(text_.substr(at + 2, end - at - 2));
    const bool is_in_angles = target.starts_with('<');
    if (is_in_angles) target.remove_prefix(1);
    target = target.substr(0, is_in_angles ? target.find('>') : std::min(target.find(" \""), target.find(" '")));
    if (!defines) ++end;
    add_link(Span::between(opening, end), target);
    return blank(defines ? opening : at, end);
  }

  std::size_t pass_angle(std::size_t at) {
    const std::string_view rest = text_.substr(at, longest_markup);
    if (rest.starts_with("<!--") && !has_open_comment_) {
      if (const std::optional<std::size_t> end = end_of_comment(text_, at)) return blank(at, *end);
      has_open_comment_ = true;
    }
    if (const std::size_t end = up_to(">\n", at); format_ == Format::rst && text_.substr(end).starts_with(">`_")) {
      add_link(Span::between(at, end + 1), text_.substr(at + 1, end - at - 1));
      return blank(at, end + 3);
    }
    const std::optional<HtmlTag> tag = tag_at(rest);
    if (!tag || !is_html_element(tag->name)) return at + 1;
    std::size_t end = at + tag->size;
    if (tag->name == "a" && !tag->closes)
      add_link(Span::between(at, end), attribute_of(rest.substr(0, tag->size), "href"));
    const bool hides = is_among(tag->name, std::array{"script", "style", "del", "s", "strike"});
    if (!tag->closes && (hides || tag->name == "pre") && !is_among(tag->name, unclosed_)) {
      const std::size_t closing = text_.find("</" + tag->name + '>', end);
      if (closing == text_.npos) unclosed_.push_back(tag->name);
      if (closing != text_.npos) apart_.push_back(Span::between(at, closing));
      if (closing != text_.npos && hides) end = closing;
    }
    blank(at, end);
    static constexpr std::array inline_elements{"a",     "b",    "i",    "u",   "em",  "strong", "span",
                                                "small", "font", "code", "sup", "sub", "mark",   "br"};
    if (!is_among(tag->name, inline_elements)) prose_.shown_[at] = sentence_break;
    return end;
  }

  void add_link(Span span, std::string_view target) {
    if (target.empty()) return;
    const auto begin = static_cast<std::size_t>(target.data() - text_.data());
    prose_.links_.push_back({span, Span::between(begin, begin + target.size())});
  }

  Prose& prose_;
  std::string_view text_;
  Format format_;
  std::vector<Span> apart_;
  std::vector<std::size_t> openings_;  // of the square brackets that are open in this line
  std::vector<std::string> unclosed_;  // the elements that the rest of the page never closes
  bool has_open_comment_ = false;
};

Prose::Prose(const Document& document, Format format, std::span<const Table> tables) : shown_(document.text()) {
  std::vector<Span> apart = Scan(*this, document.text(), format).run();
  for (const Table& table : tables) {
    apart.push_back(table.header_span);
    apart.insert(apart.end(), table.rows.begin(), table.rows.end());
  }
  std::ranges::sort(apart, {}, &Span::begin);
  std::size_t at = 0;
  for (const Span span : apart) {
    if (at < span.begin) find_sentences(Span::between(at, span.begin));
    at = std::max<std::size_t>(at, span.end);
  }
  if (at < shown_.size()) find_sentences(Span::between(at, shown_.size()));
  std::ranges::replace(shown_, sentence_break, ' ');
}

void Prose::find_sentences(Span stretch) {
  const std::string_view text = shown().substr(0, stretch.end);
  for (std::size_t begin = stretch.begin, at = begin; at <= text.size(); ++at) {
    if (at < text.size() && !ends_sentence(text, at)) continue;
    const std::string_view sentence = trim(text.substr(begin, at - begin));
    const auto start = static_cast<std::size_t>(sentence.data() - text.data());
    if (!sentence.empty()) sentences_.push_back(Span::between(start, start + sentence.size()));
    while (at + 1 < text.size() && is_continuation(text[at + 1])) ++at;
    begin = at + 1;
  }
}

std::vector<std::string_view> Prose::headings_above(std::uint32_t offset) const {
  std::vector<std::string_view> found;
  auto heading = std::ranges::upper_bound(headings_, offset, {}, [](const Heading& one) { return one.span.begin; });
  for (std::size_t level = SIZE_MAX; heading != headings_.begin() && level > 1;) {
    if ((--heading)->level >= level) continue;
    level = heading->level;
    found.push_back(shown(heading->span));
  }
  return found;
}

bool has_prose(Format format) {
  return traits_of(format).is_for_the_eye && format != Format::notebook;
}

}  // namespace benchlint
