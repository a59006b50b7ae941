#include "read/markdown/inline_text.h"

#include <array>

#include "read/html/tags.h"
#include "read/latex/inline_text.h"
#include "read/marked_text.h"
#include "text/strings.h"

namespace benchlint {
namespace {

// The search for a closing mark goes no further, which keeps a cell full of opening marks from costing its square.
constexpr std::size_t markup_reach = 2048;
constexpr std::size_t deepest_markup = 8;

bool is_mark(char c) {
  return c == '*' || c == '_' || c == '[' || c == '<' || c == '`' || c == '\\' || c == '&' || c == '~' || c == '!' ||
         c == '$';
}

std::size_t run_length(std::string_view text, std::size_t at) {
  return std::min(text.size(), text.find_first_not_of(text[at], at)) - at;
}

// What the bracket at the start of text encloses.
std::optional<std::string_view> enclosed(std::string_view text, char open, char close) {
  if (!text.starts_with(open)) return std::nullopt;
  std::size_t depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\\') {
      ++at;
    } else if (text[at] == open) {
      ++depth;
    } else if (text[at] == close && --depth == 0) {
      return text.substr(1, at - 1);
    }
  }
  return std::nullopt;
}

// Without its title and angle brackets.
std::string_view destination_of(std::string_view text) {
  text = trim(text);
  return text.starts_with('<') ? text.substr(1, text.find('>') - 1) : text.substr(0, text.find_first_of(" \t"));
}

}  // namespace

// Each function takes the text from a mark on, and returns how much of it was markup, or 0.
class MarkdownText::Scan {
 public:
  Scan(MarkdownText& owner, MarkedText& out, std::size_t depth) : owner_(owner), out_(out), depth_(depth) {}

  void read(std::string_view text) {
    std::size_t shown = 0;
    for (std::size_t at = 0; at < text.size() && depth_ < deepest_markup;) {
      if (!is_mark(text[at])) {
        ++at;
        continue;
      }
      before_ = text.substr(shown, at - shown);
      const std::size_t size = markup(text.substr(at, markup_reach), at > 0 && is_alphanumeric(text[at - 1]));
      at += size > 0 ? size : run_length(text, at);
      if (size > 0) shown = at;
    }
    out_.add_spelled(text.substr(shown), text.substr(shown));
  }

 private:
  // Called once markup is certain, so that the text before it is added in one piece.
  MarkedText& out() {
    out_.add_spelled(before_, before_);
    before_ = {};
    return out_;
  }
  void read_inner(std::string_view text) { Scan(owner_, out(), depth_ + 1).read(text); }
  std::string plain_of(std::string_view text) {
    MarkedText inner(owner_.document_);
    Scan(owner_, inner, depth_ + 1).read(text);
    return inner.finish({}).text;
  }

  std::size_t markup(std::string_view text, bool in_word) {
    switch (text[0]) {
      case '\\': return escape(text);
      case '`': return code(text);
      case '$': return formula(text);
      case '&': return entity(text);
      case '<': return angled(text);
      case '[': return link(text, false);
      case '!': return image(text);
      default: return text[0] == '_' && in_word ? 0 : emphasis(text);
    }
  }

  std::size_t escape(std::string_view text) {
    if (text.size() < 2 || is_alphanumeric(text[1]) || is_space(text[1]) || !is_ascii(text[1])) return 0;
    out().add(text.substr(1, 1));
    return 2;
  }

  std::size_t code(std::string_view text) {
    const std::size_t ticks = run_length(text, 0);
    for (std::size_t at = text.find('`', ticks); at != text.npos; at = text.find('`', at + run_length(text, at))) {
      if (run_length(text, at) != ticks) continue;
      const std::string_view inner = text.substr(ticks, at - ticks);
      out().add_spelled(replace_all(inner, "\\|", "|"), inner);
      return at + ticks;
    }
    return 0;
  }

  // LaTeX between dollar signs, which in "$5 to $8" are just that.
  std::size_t formula(std::string_view text) {
    const std::size_t end = text.find('$', 1);
    if (end == text.npos ||
        (end + 1 < text.size() && is_alphanumeric(text[end + 1]) && !contains(text.substr(0, end), "\\")))
      return 0;
    const std::string_view inner = text.substr(1, end - 1);
    const bool is_number = has_digit(inner) && inner.find_first_not_of("0123456789.") == inner.npos;
    if (!is_number && inner.find_first_of("\\^{") == inner.npos) return 0;
    const StoredCell shown = latex::shown_text(owner_.document_, inner, {});
    if (!out().add_as_remark(shown.text)) out().add_spelled(shown.text, inner);
    out().add_footnote(shown.footnote);
    return end + 1;
  }

  std::size_t entity(std::string_view text) {
    constexpr std::size_t longest_name = 32;
    std::size_t end = 1;
    while (end < std::min(text.size(), longest_name) && (is_alphanumeric(text[end]) || text[end] == '#')) ++end;
    if (end == 1 || !text.substr(end).starts_with(';')) return 0;
    out().add(decoded_entity(text.substr(0, end + 1)));
    return end + 1;
  }

  std::size_t emphasis(std::string_view text) {
    const std::size_t marks = run_length(text, 0);
    const bool strikes = text[0] == '~';
    if (marks == text.size() || is_space(text[marks]) || marks > 3 || (strikes && marks != 2)) return 0;
    for (std::size_t at = text.find(text[0], marks); at != text.npos; at = text.find(text[0], at)) {
      // An escaped mark is text, and no part of the run after it.
      if (text[at - 1] == '\\') {
        ++at;
        continue;
      }
      const std::size_t run = run_length(text, at);
      const bool closes = run >= marks && (run != 2 || marks != 1) && (marks > 1 || !is_space(text[at - 1]));
      at += run;
      if (!closes || (text[0] == '_' && at < text.size() && is_alphanumeric(text[at]))) continue;
      const std::string_view inner = text.substr(marks, at - 2 * marks);
      if (strikes) out().add_struck(plain_of(inner));
      if (!strikes) read_inner(inner);
      return at;
    }
    return 0;
  }

  std::size_t image(std::string_view text) {
    const std::size_t size = link(text.substr(1), true);
    return size > 0 ? size + 1 : 0;
  }

  std::size_t link(std::string_view text, bool is_image) {
    const std::optional<std::string_view> label = enclosed(text, '[', ']');
    if (!label) return 0;
    std::size_t size = label->size() + 2;
    if (label->starts_with('^')) {
      // Where a footnote is defined, its mark is part of the text.
      if (before_.empty() && text.substr(size).starts_with(':')) return 0;
      out().add_footnote(label->substr(1));
      return size;
    }
    std::optional<std::string_view> target;
    if (const std::optional<std::string_view> inline_target = enclosed(text.substr(size), '(', ')')) {
      target = destination_of(*inline_target);
      size += inline_target->size() + 2;
    } else if (const std::optional<std::string_view> name = enclosed(text.substr(size), '[', ']')) {
      target = owner_.target_of(name->empty() ? *label : *name);
      size += name->size() + 2;
    } else {
      target = owner_.target_of(*label);
    }
    if (!target) return 0;
    if (!is_image) out().add_link(replace_all(replace_all(*target, "&amp;", "&"), "\\", ""));
    read_inner(*label);
    return size;
  }

  std::size_t angled(std::string_view text) {
    const std::string_view inner = text.substr(1, text.find_first_of("> ") - 1);
    if (contains(inner, "://") && text.substr(inner.size() + 1).starts_with('>')) {
      out().add_link(inner);
      out().add_spelled(inner, inner);
      return inner.size() + 2;
    }
    if (const std::size_t end = text.starts_with("<!--") ? text.find("-->") : text.npos; end != text.npos) {
      out();
      return end + 3;
    }
    const std::optional<HtmlTag> tag = tag_at(text);
    return tag && is_html_element(tag->name) ? element(text, *tag) : 0;
  }

  std::size_t element(std::string_view text, const HtmlTag& tag) {
    static constexpr std::array<std::string_view, 3> striking{"s", "del", "strike"};
    static constexpr std::array<std::string_view, 5> parting{"br", "p", "li", "td", "th"};
    MarkedText& shown = out();
    if (is_among(tag.name, parting)) shown.add_line_break();
    if (tag.closes) return tag.size;
    if (tag.name == "a") out().add_link(replace_all(attribute_of(text.substr(0, tag.size), "href"), "&amp;", "&"));
    const bool is_small = (tag.name == "sub" || tag.name == "small") && out().ends_in_number();
    if (tag.name != "sup" && !is_small && !is_among(tag.name, striking)) return tag.size;
    const std::size_t end = text.find("</" + tag.name + ">", tag.size);
    if (end == text.npos) return tag.size;
    const std::string inner = plain_of(text.substr(tag.size, end - tag.size));
    if (is_small) return out().add_as_remark(inner) ? end : tag.size;
    if (tag.name == "sup") out().add_superscript(inner);
    if (tag.name != "sup") out().add_struck(inner);
    return end;
  }

  MarkdownText& owner_;
  MarkedText& out_;
  std::size_t depth_;
  std::string_view before_;
};

bool MarkdownText::may_have_markup(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (is_mark(text[at]) && (text[at] != '_' || at == 0 || !is_alphanumeric(text[at - 1]))) return true;
  }
  return false;
}

StoredCell MarkdownText::plain(Span span) {
  MarkedText out(document_);
  Scan(*this, out, 0).read(document_.text(span));
  return out.finish(span);
}

std::string MarkdownText::shown(std::string_view text) {
  if (!may_have_markup(text)) return std::string(text);
  static const Document no_definitions("", Bytes());
  MarkdownText markup(no_definitions);
  MarkedText out(no_definitions);
  Scan(markup, out, 0).read(text);
  return out.shown();
}

std::optional<std::string_view> MarkdownText::target_of(std::string_view label) {
  if (!definitions_) {
    definitions_.emplace();
    for (std::size_t at = 0; at < document_.text().size();) {
      const std::string_view line = trim(take_line(document_.text(), at));
      const std::size_t end = line.starts_with('[') ? line.find("]:") : line.npos;
      if (end != line.npos) definitions_->emplace(lower(line.substr(1, end - 1)), destination_of(line.substr(end + 2)));
    }
  }
  const auto found = definitions_->find(lower(trim(label)));
  return found == definitions_->end() ? std::nullopt : std::optional(found->second);
}

}  // namespace benchlint
