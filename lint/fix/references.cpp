#include "fix/references.h"

#include <algorithm>
#include <vector>

#include "text/pattern.h"
#include "text/strings.h"

namespace benchlint {
namespace {

// Any command may look its argument up, but for those that are known only to style it.
bool has_other_command(std::string_view markup) {
  static const Pattern style(
      R"(^(?:(?:text|math)(?:bf|it|tt|sc|sf|rm|sl|up|normal|color)?|emph|underline|mbox|makecell|thead|shortstack|)"
      R"(multirow|multicolumn|(?:cell|row)?color|href|bf|it|em|tt|sc|bfseries|itshape|small|footnotesize|centering)\b)");
  const std::vector<std::string_view> parts = split(markup, '\\');
  return std::any_of(parts.begin() + 1, parts.end(), [](std::string_view rest) {
    return !rest.empty() && is_letter(rest[0]) && !style.found_in(rest);
  });
}

}  // namespace

bool may_be_a_key(const Table& table, Span cell, Span stretch) {
  const Document& document = *table.document;
  const std::string_view text = document.text(stretch);
  const std::string_view before = document.text({std::min(cell.begin, stretch.begin), stretch.begin});
  const std::string_view after = document.text({stretch.end, std::max(cell.end, stretch.end)});
  if (!table.is_for_the_eye() && !table.is_in_json_strings) return false;
  if (contains(text, "{{") || contains(text, "{%")) return true;  // a site generator's variable
  switch (table.traits().spelling) {
    case Spelling::latex: return has_other_command(before);
    case Spelling::rst:
      // Only the title of :ref:`title <key>` is free.
      return text.ends_with('_') || before.ends_with('<') || text.starts_with('|') ||
             (before.ends_with('`') && !before.ends_with("``") && !(before.ends_with(":`") && contains(after, "<")));
    case Spelling::markdown:
      // [title](address) and [title][key] have titles. {doc}`key` is a role of MyST.
      return text.starts_with('[') || before.ends_with("}`") || (text.starts_with('{') && text.ends_with('`')) ||
             (contains(before, "[") && !contains(after, "](") && (!contains(after, "][") || contains(after, "][]")));
    default: return false;
  }
}

}  // namespace benchlint
