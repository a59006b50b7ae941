#include "read/rst/inline_text.h"

#include <algorithm>

#include "read/marked_text.h"
#include "text/strings.h"

namespace benchlint {
namespace {

// Each function takes the text from a mark on, and returns how much of it was markup, or 0. Markup does not nest.
class RstScan {
 public:
  explicit RstScan(MarkedText& out) : out_(out) {}

  void read(std::string_view text) {
    // The search for a closing mark goes no further, which keeps a line full of opening marks from costing its square.
    constexpr std::size_t reach = 1024;
    std::size_t shown = 0;
    for (std::size_t at = 0; (at = text.find_first_of("\\*`:[", at)) != text.npos;) {
      before_ = text.substr(shown, at - shown);
      const bool in_word = at > 0 && is_alphanumeric(text[at - 1]) && text[at] != '\\';
      const std::size_t size = in_word ? 0 : markup(text.substr(at, reach));
      at += std::max<std::size_t>(size, 1);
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

  std::size_t markup(std::string_view text) {
    switch (text[0]) {
      case '\\': return escape(text);
      case '[': return footnote(text);
      case ':': return role(text);
      case '*': return enclosed(text, text.starts_with("**") ? "**" : "*");
      default: return text.starts_with("``") ? enclosed(text, "``") : interpreted(text, "");
    }
  }

  std::size_t escape(std::string_view text) {
    if (text.size() > 1 && !is_ascii(text[1])) return 0;
    out().add(trim(text.substr(1, 1)));
    return std::min<std::size_t>(2, text.size());
  }

  std::size_t footnote(std::string_view text) {
    const std::size_t end = text.find_first_of("] ");
    if (end == text.npos || !text.substr(end).starts_with("]_")) return 0;
    out().add_footnote(text.substr(1, end - 1));
    return end + 2;
  }

  std::size_t enclosed(std::string_view text, std::string_view mark) {
    const std::size_t end = text.find(mark, mark.size() + 1);
    if (end == text.npos || is_space(text[mark.size()])) return 0;
    const std::string_view inner = text.substr(mark.size(), end - mark.size());
    out().add_spelled(inner, inner);
    return end + mark.size();
  }

  std::size_t role(std::string_view text) {
    const std::size_t end = text.find_first_of("` ");
    if (end == text.npos || end < 3 || text.substr(end - 1, 2) != ":`") return 0;
    const std::size_t size = interpreted(text.substr(end), text.substr(1, end - 2));
    return size > 0 ? end + size : 0;
  }

  // `text`, or `text <target>`_.
  std::size_t interpreted(std::string_view text, std::string_view role_name) {
    const std::size_t end = text.find('`', 1);
    if (end == text.npos) return 0;
    std::string_view inner = text.substr(1, end - 1);
    if (const std::size_t angle = inner.rfind('<'); angle != inner.npos && inner.ends_with('>')) {
      const std::string_view target = inner.substr(angle + 1, inner.size() - angle - 2);
      if (role_name.empty()) out().add_link(target);
      inner = angle == 0 ? target : trim(inner.substr(0, angle));
    }
    if (role_name == "sup" || role_name == "superscript") {
      out().add_superscript(inner);
    } else if (role_name == "math") {
      out().add_spelled(replace_all(replace_all(inner, "\\pm", "±"), "\\times", "×"), inner);
    } else if (!role_name.starts_with("sub") || !out().add_as_remark(inner)) {
      out().add_spelled(inner, inner);
    }
    return std::min(text.size(), text.find_first_not_of('_', end + 1));
  }

  MarkedText& out_;
  std::string_view before_;
};

}  // namespace

StoredCell rst_text(const Document& document, std::span<const std::string_view> lines) {
  MarkedText out(document);
  Span span = document.span_of(lines.front().substr(0, 0));
  for (std::size_t index = 0; index < lines.size(); ++index) {
    std::string_view line = trim(lines[index]);
    // A link may be wrapped. In a drawn table, other cells stand between its two lines.
    if (index + 1 < lines.size() && std::ranges::count(line, '`') % 2 == 1 &&
        trim({line.data() + line.size(), lines[index + 1].data()}).empty()) {
      const std::string_view next = lines[++index];
      line = trim({line.data(), next.data() + next.size()});
    }
    if (line.starts_with("| ")) line = trim(line.substr(2));  // a line block keeps its line ends
    if (line.empty()) continue;
    const Span own = document.span_of(line);
    span = {span.size() == 0 ? own.begin : span.begin, own.end};
    RstScan(out).read(line);
    out.add(" ");
  }
  return out.finish(span);
}

}  // namespace benchlint
