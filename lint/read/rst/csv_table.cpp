#include "read/rst/csv_table.h"

#include <charconv>
#include <utility>
#include <vector>

#include "read/rst/inline_text.h"
#include "text/encoding.h"
#include "text/strings.h"

namespace benchlint {
namespace {

std::string character_of(std::string_view option, std::string_view usual) {
  if (option.empty()) return std::string(usual);
  if (option == "tab" || option == "space") return option == "tab" ? "\t" : " ";
  static const Pattern code(R"((?i)^(?:(?:0x|\\?[xu]|u\+|&#x)([0-9a-f]{1,6});?|(\d{2,7}))$)");
  const std::vector<std::string_view> found = code.search(option);
  if (found.empty()) return std::string(option);
  const std::string_view digits = found[1].empty() ? found[2] : found[1];
  unsigned point = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), point, found[1].empty() ? 10 : 16);
  return point == 0 ? std::string(usual) : utf8_of(point);
}

class CsvCells {
 public:
  CsvCells(const Document& document, std::string_view text, const CsvDialect& dialect)
      : document_(document), dialect_(dialect), rest_(text) {}

  // Goes to the start of the next row, if there is one.
  bool find_row() {
    rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(" \t\r\n")));
    return !rest_.empty();
  }
  const char* position() const { return rest_.data(); }
  bool take(std::string_view mark) {
    if (mark.empty() || !rest_.starts_with(mark)) return false;
    rest_.remove_prefix(mark.size());
    return true;
  }

  StoredCell take_cell() {
    while (take(" ")) continue;
    std::optional<std::string_view> source = take_quoted();
    const bool is_quoted = source.has_value();
    if (!source) source = take_plain();
    std::vector<std::string_view> lines = split(*source, '\n');
    StoredCell shown = rst_text(document_, lines);
    const std::string text = shown.text;
    if (is_quoted && dialect_.escape.empty())
      shown.text = replace_all(text, dialect_.quote + dialect_.quote, dialect_.quote);
    // The markup has dropped a backslash already.
    if (!dialect_.escape.empty() && dialect_.escape != "\\") shown.text = replace_all(text, dialect_.escape, "");
    if (shown.text != text) shown.editable = {};
    return shown;
  }

 private:
  bool ends_cell() const {
    return rest_.empty() || contains("\r\n", rest_.substr(0, 1)) || rest_.starts_with(dialect_.delimiter);
  }

  void take_character() {
    take(dialect_.escape);
    rest_.remove_prefix(std::min<std::size_t>(1, rest_.size()));
  }

  std::string_view take_plain() {
    const char* begin = rest_.data();
    while (!ends_cell()) take_character();
    return {begin, rest_.data()};
  }

  // Nothing is taken unless a quote opens the cell and another ends it.
  std::optional<std::string_view> take_quoted() {
    const std::string_view start = rest_;
    if (!take(dialect_.quote)) return std::nullopt;
    for (const char* begin = rest_.data(); !rest_.empty();) {
      const char* end = rest_.data();
      if (!take(dialect_.quote)) {
        take_character();
      } else if (!dialect_.escape.empty() || !take(dialect_.quote)) {
        while (!ends_cell() && take(" ")) continue;
        if (!ends_cell()) break;
        return std::string_view(begin, end);
      }
    }
    rest_ = start;
    return std::nullopt;
  }

  const Document& document_;
  const CsvDialect& dialect_;
  std::string_view rest_;
};

}  // namespace

CsvDialect::CsvDialect(std::string_view delim_option, std::string_view quote_option, std::string_view escape_option)
    : delimiter(character_of(delim_option, ",")),
      quote(character_of(quote_option, "\"")),
      escape(character_of(escape_option, "")) {}

void read_csv_table(const Document& document, std::string_view text, const CsvDialect& dialect, MarkupTable& table) {
  for (CsvCells cells(document, text, dialect); !table.refusal && cells.find_row();) {
    const char* begin = cells.position();
    MarkupTable::Row row;
    for (bool goes_on = true; goes_on; goes_on = cells.take(dialect.delimiter)) {
      StoredCell cell = cells.take_cell();
      if (row.cells.size() <= limits::columns) row.cells.push_back(table.add(std::move(cell)));
    }
    // Spaces at the end of a line part nothing off.
    if (dialect.delimiter == " " && table.cells[row.cells.back()].text.empty()) row.cells.pop_back();
    row.span = document.span_of(trim({begin, cells.position()}));
    table.add_row(std::move(row));
  }
}

}  // namespace benchlint
