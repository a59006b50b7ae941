#include "fix/columns.h"

#include <algorithm>

#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

// No table for the eye has lines this long, and a whole file may be one line.
constexpr std::size_t widest_line = 4096;

// Whether the header and the first and last rows all have the border at `offset` in the same column.
bool is_border_in_line(const Table& table, std::uint32_t offset) {
  const Document& document = *table.document;
  const char border = document.text()[offset];
  const std::size_t column = display_width(document.text({document.line_around(offset).begin, offset}));
  const auto has_it = [&](Span row) {
    const std::string_view line = document.text(document.line_around(row.begin)).substr(0, widest_line);
    for (std::size_t at = line.find(border); at != line.npos; at = line.find(border, at + 1)) {
      if (display_width(line.substr(0, at)) == column) return true;
    }
    return false;
  };
  return !table.rows.empty() && has_it(table.header_span) && has_it(table.rows[0]) &&
         has_it(table.rows[table.rows.size() - 1]);
}

}  // namespace

std::optional<Edit> keeping_columns(const Table& table, Span cell, Edit edit) {
  const Document& document = *table.document;
  const Spelling spelling = table.traits().spelling;
  const std::size_t old_width = display_width(document.text(edit.span));
  const std::size_t new_width = display_width(edit.text);
  if (old_width == new_width || table.has_keys() || spelling == Spelling::html) return edit;

  const Span shown = document.span_of(trim(document.text(cell)));
  const Span content{std::min(shown.begin, edit.span.begin), std::max(shown.end, edit.span.end)};
  const std::string_view head = document.text({document.line_around(content.begin).begin, content.begin});
  const std::string_view tail = document.text({content.end, document.line_around(content.end).end});
  std::size_t right = tail.find_first_not_of(' ');
  if (right == tail.npos || head.size() > widest_line) return edit;
  // In reStructuredText the columns are the table's syntax, and so is a cell's indentation.
  const bool is_drawn = spelling == Spelling::rst;
  std::size_t left = is_drawn || trim(head).empty() ? 0 : head.size() - head.find_last_not_of(' ') - 1;
  const Span padded = Span::between(content.begin - left, content.end + right);
  const bool is_aligned = is_drawn ? right > 0 || tail[0] == '|'
                                   : right > 1 || left > 1 || (right == 1 && is_border_in_line(table, padded.end));
  if (!is_aligned) return edit;

  if (new_width < old_width) {
    (left > 1 && right <= 1 ? left : right) += old_width - new_width;
  } else {
    std::size_t lacking = new_width - old_width;
    const auto take_from = [&](std::size_t& blanks, std::size_t least) {
      const std::size_t taken = std::min(lacking, blanks - std::min(blanks, least));
      blanks -= taken;
      lacking -= taken;
    };
    take_from(right, is_drawn && tail[right] == '|' ? 0 : 1);
    take_from(left, 1);
    if (lacking > 0 && is_drawn) return {};
  }
  std::string text(left, ' ');
  text.append(document.text({content.begin, edit.span.begin})).append(edit.text);
  text.append(document.text({edit.span.end, content.end})).append(right, ' ');
  return Edit{&document, padded, std::move(text)};
}

}  // namespace benchlint
