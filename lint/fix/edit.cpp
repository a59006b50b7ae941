#include "fix/edit.h"

#include "fix/columns.h"
#include "fix/references.h"
#include "fix/spelling.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

std::optional<Edit> edit_inner_text(const Table& table, Span cell, Span span, std::string_view text) {
  std::optional<std::string> spelt = as_inner_text(table, text);
  if (!spelt || may_be_a_key(table, cell, span)) return {};
  return keeping_columns(table, cell, {table.document, span, std::move(*spelt)});
}

// The lines that a span fills, with one line end. Nothing when other text shares them.
// It looks no further than the blanks on either side, since a whole file may be one line.
std::optional<Span> own_lines(const Document& document, Span span) {
  const std::string_view text = document.text();
  const auto is_line_end = [](char c) { return c == '\n' || c == '\r'; };
  const std::size_t begin = text.substr(0, span.begin).find_last_not_of(" \t") + 1;
  const std::size_t last = text.substr(0, span.end).find_last_not_of("\r\n") + 1;
  const std::size_t end = std::min(text.find_first_not_of(" \t", last), text.size());
  if ((begin > 0 && !is_line_end(text[begin - 1])) || (end < text.size() && !is_line_end(text[end]))) return {};
  if (end < text.size()) return Span::between(begin, end + (text.substr(end, 2) == "\r\n" ? 2 : 1));
  // A file that ends with no line end goes on doing so.
  const std::size_t line_end = text.substr(0, begin).ends_with("\r\n") ? 2 : std::min<std::size_t>(begin, 1);
  return Span::between(begin - line_end, end);
}

std::optional<Span> json_element(const Document& document, Span row) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::string_view text = document.text();
  const std::size_t before = text.substr(0, row.begin).find_last_not_of(blanks);
  const std::size_t after = text.find_first_not_of(blanks, row.end);
  if (before == std::string_view::npos || after == std::string_view::npos) return {};
  if (text[before] != '[' && text[before] != ',') return {};
  if (text[after] != ',') return Span::between(text[before] == ',' ? before : row.begin, row.end);
  if (const auto lines = own_lines(document, Span::between(row.begin, after + 1))) return lines;
  return Span::between(row.begin, std::min(text.size(), text.find_first_not_of(blanks, after + 1)));
}

// Jupyter writes each line of a text as one string in a list.
std::optional<Span> own_string(const Document& document, Span row) {
  const std::string_view text = document.text();
  const std::size_t line_end = text.substr(row.end).starts_with("\\n") ? 2 : 0;
  const std::size_t quote = text.substr(0, row.begin).find_last_not_of(' ');
  if (quote == text.npos || text[quote] != '"' || !text.substr(row.end + line_end).starts_with('"')) return {};
  return json_element(document, Span::between(quote, row.end + line_end + 1));
}

}  // namespace

std::optional<Edit> edit_cell(const Table& table, Cell cell, std::string_view text) {
  if (cell.is_absent()) return {};
  const Span span = table.span(cell);
  const std::string_view old = table.document->text(span);
  const bool is_stored = cell.kind == Cell::Kind::stored;
  const bool is_value = table.has_keys() || (table.is_delimited() && !table.is_in_json_strings);
  if (is_value && (!is_stored || (table.has_keys() && (old.starts_with('[') || old == "null")))) {
    std::optional<std::string> spelt = as_whole_value(table, old, text);
    return spelt ? keeping_columns(table, span, {table.document, span, std::move(*spelt)}) : std::nullopt;
  }
  if (!is_stored) return edit_inner_text(table, span, {cell.begin, cell.begin + cell.size}, text);
  const Span editable = table.stored[cell.size].editable;
  return editable.size() == 0 ? std::nullopt : edit_inner_text(table, span, editable, text);
}

std::optional<Edit> edit_text(const Table& table, Span span, std::string_view text) {
  const std::string_view before = table.document->text({0, span.begin});
  const bool is_within_quotes = before.ends_with('"') || before.ends_with('\'');
  return is_within_quotes ? edit_inner_text(table, span, span, text) : edit_cell(table, Cell::of(span), text);
}

std::optional<Edit> remove_row(const Table& table, std::size_t row) {
  if (table.is_block) return {};
  const Document& document = *table.document;
  const Span span = table.rows[row];
  const RowForm form = table.traits().row_form;
  std::optional<Span> removed =
      form == RowForm::list_element ? json_element(document, span) : own_lines(document, span);
  if (table.is_in_json_strings) removed = own_string(document, span);
  if (!removed && form == RowForm::element) removed = span;
  if (!removed) return {};
  return Edit{&document, *removed, ""};
}

std::optional<Edit> lower_count(const Table& table, std::size_t removed) {
  if (!table.declared || table.declared->count != table.rows.size()) return {};
  const auto [count, span] = *table.declared;
  for (const bool in_groups : {false, true}) {
    const auto print = [&](std::size_t number) { return in_groups ? grouped(number) : std::to_string(number); };
    const std::size_t at = table.document->text(span).find(print(count));
    if (at == std::string_view::npos) continue;
    const Span digits = Span::between(span.begin + at, span.begin + at + print(count).size());
    return Edit{table.document, digits, print(count - removed)};
  }
  return {};
}

}  // namespace benchlint
