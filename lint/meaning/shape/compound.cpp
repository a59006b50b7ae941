#include "meaning/shape/compound.h"

#include <algorithm>
#include <map>
#include <utility>

#include "meaning/cell_value.h"
#include "meaning/profile.h"
#include "meaning/resolved_table.h"
#include "text/strings.h"

namespace benchlint {
namespace {

bool is_joint(char c) {
  return c == '/' || c == '|';
}

// Whether the slash at `at` is inside a unit, as in "tok/s".
bool is_in_unit(std::string_view text, std::size_t at, const Schema& schema) {
  const std::vector<WordSpan> words = schema.lexicon->words_of(text);
  const auto slash = std::find_if(words.begin(), words.end(), [&](const WordSpan& word) { return word.begin == at; });
  if (slash == words.begin() || slash == words.end() || slash + 1 == words.end()) return false;
  return schema.unit(text.substr(slash[-1].begin, slash[1].end - slash[-1].begin)) != nullptr;
}

std::vector<std::string_view> header_pieces(std::string_view text, const Schema& schema) {
  std::vector<std::string_view> pieces;
  std::size_t begin = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!is_joint(text[at]) || is_in_unit(text, at, schema)) continue;
    pieces.push_back(trim(text.substr(begin, at - begin)));
    begin = at + 1;
  }
  pieces.push_back(trim(text.substr(begin)));
  return pieces;
}

// What stands around the pieces holds for each: "TTFT p50/p99 (ms)", "Input / output length", "A [ms | tok/s]".
std::vector<std::string> headers_in(std::string_view header, const Schema& schema) {
  std::vector<std::string_view> pieces = header_pieces(header, schema);
  if (pieces.size() < 2) return {};
  std::string_view& first = pieces.front();
  std::string_view& last = pieces.back();
  std::string_view before;
  std::string_view after;
  const std::size_t open = first.find_last_of("([");
  if (open != std::string_view::npos && first.find_first_of(")]", open) == std::string_view::npos) {
    before = first.substr(0, open + 1);
    first.remove_prefix(open + 1);
    after = last.substr(std::min(last.size(), last.find_last_of(")]")));
  } else if (open == std::string_view::npos) {
    after = last.substr(std::min(last.size(), last.find_first_of("([")));
    const std::string_view bare = trim(last.substr(0, last.size() - after.size()));
    if (!contains(first, " ") && contains(bare, " ")) after = last.substr(last.find(' '));
    if (contains(first, " ") && !contains(bare, " ")) before = first.substr(0, first.rfind(' ') + 1);
    first.remove_prefix(before.size());
  }
  last.remove_suffix(after.size());
  std::vector<std::string> headers;
  for (const std::string_view piece : pieces) {
    if (trim(piece).empty()) return {};
    headers.push_back(std::string(before).append(trim(piece)).append(after.starts_with('(') ? " " : "").append(after));
  }
  return headers;
}

// Cut where a number follows a slash or a bar, or with `at_spaces` a space.
std::vector<std::string_view> cell_pieces(std::string_view text, bool at_spaces = false) {
  std::vector<std::string_view> pieces;
  std::size_t begin = 0;
  for (std::size_t at = 1; at + 1 < text.size(); ++at) {
    const std::string_view next = is_joint(text[at]) || (at_spaces && text[at] == ' ' && !is_joint(text[at - 1]))
                                      ? trim(text.substr(at + 1))
                                      : "";
    if (next.empty() || (!is_digit(next.front()) && next.front() != '~')) continue;
    pieces.push_back(trim(text.substr(begin, at - begin)));
    begin = at + 1;
  }
  pieces.push_back(trim(text.substr(begin)));
  return pieces;
}

bool has_pieces(const Table& table, const TableColumn& column, std::size_t count, const LabelParser& labels) {
  const Profile profile(table, column.cells.view(), labels);
  const auto fits = [&](const std::string& text) {
    const std::vector<std::string_view> pieces = cell_pieces(text);
    return pieces.size() == count && std::all_of(pieces.begin(), pieces.end(), [&](std::string_view piece) {
             return ending_of(piece, labels).has_value();
           });
  };
  return profile.is_most(static_cast<std::size_t>(std::count_if(profile.texts.begin(), profile.texts.end(), fits)));
}

// The unit of "3,120 / 3,544 ms" is that of both, unless a header says otherwise.
void share_last_unit(std::vector<std::string>& headers, const Table& table, const TableColumn& column,
                     const LabelParser& labels) {
  const std::vector<std::string> texts = Profile(table, column.cells.view(), labels).texts;
  const std::vector<std::string_view> pieces = cell_pieces(texts.front());
  const std::string ending = ending_of(pieces.back(), labels).value_or("");
  const Unit* unit = labels.schema.unit(ending);
  for (std::size_t at = 0; unit != nullptr && pieces.size() == headers.size() && at + 1 < pieces.size(); ++at) {
    const std::shared_ptr<const LabelParts> parts = labels.parse(headers[at]);
    const bool is_open = parts->unit == nullptr && parts->listed.empty() && labels.goes_with(parts->senses, *unit);
    if (is_open && is_digit(pieces[at].back())) headers[at] += " (" + ending + ")";
  }
}

bool has_line_break(const Table& table, Cell cell) {
  return cell.kind == Cell::Kind::stored && contains(lower(table.document->text(table.span(cell))), "<br");
}

// "52<br>61" in most cells: two results that share a header. Gives "Create (ms) line1" and "Create (ms) line2".
std::vector<std::string> headers_of_lines(const Table& table, const TableColumn& column, const LabelParser& labels) {
  if (table.stored.empty()) return {};
  std::map<std::size_t, std::size_t> cells_by_lines;
  std::size_t filled = 0;
  for (const Cell cell : column.cells) {
    filled += cell.is_empty() ? 0 : 1;
    if (!has_line_break(table, cell)) continue;
    const std::string text = table.text(cell);
    const std::vector<std::string_view> lines = cell_pieces(text, true);
    const auto is_plain_number = [&](std::string_view line) {
      const std::optional<CellValue> value = read_cell_value(line, DecimalMark::point, labels.schema);
      return value && value->form == CellValue::Form::plain && ending_of(line, labels);
    };
    if (lines.size() > 1 && std::ranges::all_of(lines, is_plain_number)) ++cells_by_lines[lines.size()];
  }
  std::vector<std::string> headers;
  for (const auto& [lines, cells] : cells_by_lines) {
    for (std::size_t line = 1; line <= lines && cells * 2 > filled; ++line) {
      headers.push_back(column.header + " line" + std::to_string(line));
    }
  }
  return headers;
}

void add_pieces(Table& table, const TableColumn& whole, std::vector<std::string> headers,
                std::vector<TableColumn>& columns) {
  const std::size_t first = columns.size();
  const std::size_t count = headers.size();
  for (std::string& header : headers) {
    columns.push_back({std::move(header), whole.header_span, PageArray<Cell>(table.rows.size())});
  }
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    const Cell cell = whole.cells[row];
    const std::string copy = cell.kind > Cell::Kind::quoted ? table.text(cell) : "";
    std::string scratch;
    const std::vector<std::string_view> pieces =
        cell_pieces(copy.empty() ? table.text(cell, scratch) : copy, has_line_break(table, cell));
    // A cell with another number of pieces, such as "OOM", stays whole under the first header.
    if (pieces.size() != count) columns[first].cells[row] = cell;
    for (std::size_t at = 0; at < count && pieces.size() == count; ++at) {
      columns[first + at].cells[row] = copy.empty() ? Cell::of(table.document->span_of(pieces[at]))
                                                    : implied_cell(table, pieces[at], table.span(cell));
    }
  }
}

// "ttft", or in JSON "ttft.value" and "ttft.p99", beside the unit of `owner`. "time_unit" is that of "cpu_time" too.
bool is_in_unit_of(std::string_view owner, std::string_view header, const LabelParser& labels) {
  if (labels.schema.lexicon->choice(header) != nullptr) return false;
  if (!header.starts_with(owner)) return header.ends_with("_" + std::string(owner));
  const std::string_view rest = header.substr(owner.size());
  return rest.empty() || (rest.size() > 1 && !is_alphanumeric(rest.front()) &&
                          labels.parse(rest.substr(1))->words.empty() && labels.parse(rest.substr(1))->unit == nullptr);
}

bool append_units(Table& table, TableColumn& numbers, const TableColumn& units, const Schema& schema) {
  bool has_any = false;
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    const std::string number = table.text(numbers.cells[row]);
    const std::string unit = table.text(units.cells[row]);
    if (number.empty() || !is_digit(number.back()) || schema.unit(unit) == nullptr) continue;
    numbers.cells[row] = implied_cell(table, number + ' ' + unit, table.span(numbers.cells[row]));
    has_any = true;
  }
  return has_any;
}

}  // namespace

void join_unit_columns(Table& table, const LabelParser& labels) {
  const Lexicon& lexicon = *labels.schema.lexicon;
  for (std::size_t index = table.columns.size(); index-- > 0;) {
    const std::string_view header = table.columns[index].header;
    const std::size_t cut = header.find_last_of("_. -");
    if (cut == std::string_view::npos || cut == 0 || !lexicon.is(Word::unit_header, header.substr(cut + 1))) continue;
    if (lexicon.choice(header) != nullptr) continue;
    bool is_used = false;
    for (TableColumn& column : table.columns) {
      if (column.header == header || !is_in_unit_of(header.substr(0, cut), column.header, labels)) continue;
      is_used |= append_units(table, column, table.columns[index], labels.schema);
    }
    if (is_used) table.columns.erase(table.columns.begin() + static_cast<std::ptrdiff_t>(index));
  }
}

void split_compound_columns(Table& table, const LabelParser& labels) {
  if (table.has_keys()) return;
  for (TableColumn& column : std::exchange(table.columns, {})) {
    const bool could_be = std::any_of(column.header.begin(), column.header.end(), is_joint) &&
                          labels.schema.lexicon->choice(column.header) == nullptr;
    std::vector<std::string> headers = could_be ? headers_in(column.header, labels.schema) : std::vector<std::string>();
    if (!headers.empty() && has_pieces(table, column, headers.size(), labels)) {
      share_last_unit(headers, table, column, labels);
    } else {
      headers = headers_of_lines(table, column, labels);
    }
    if (!headers.empty()) {
      add_pieces(table, column, std::move(headers), table.columns);
    } else {
      table.columns.push_back(std::move(column));
    }
  }
}

}  // namespace benchlint
