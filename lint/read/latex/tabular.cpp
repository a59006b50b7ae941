#include "read/latex/tabular.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>

#include "read/latex/conditions.h"
#include "read/latex/tokens.h"
#include "text/strings.h"

namespace benchlint::latex {
namespace {

// Of \multicolumn or \multirow, whose first argument comes next. A row span that is negative reaches upwards.
int extent_in(std::string_view rest) {
  take_option(rest);
  const std::string_view digits = trim(take_argument(rest));
  int extent = 1;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), extent).ec != std::errc()) return 1;
  constexpr int most = limits::html_span;
  return std::clamp(extent, -most, most);
}

// What stands between two ampersands.
struct CellSource {
  std::string_view text;
  int columns = 1;
  int rows = 1;
  bool ends_row = false;
};

CellSource take_cell(std::string_view& rest, const Macros& macros) {
  CellSource cell{rest};
  for (int depth = 0; !rest.empty();) {
    const std::string_view token = take_token(rest);
    if (skip_condition(token, rest, macros)) continue;
    if (token == "{" || token == "\\begin") ++depth;
    if (token == "}" || token == "\\end") --depth;
    if (token == "\\multicolumn" && depth <= 0) cell.columns = std::max(1, extent_in(rest));
    if (token == "\\multirow") cell.rows = extent_in(rest);
    if (depth > 0 || (token != "&" && token != "\\\\" && token != "\\tabularnewline" && token != "\\cr")) continue;
    cell.text = {cell.text.data(), token.data()};
    cell.ends_row = token != "&";
    if (cell.ends_row) skip_arguments(rest, 0);
    return cell;
  }
  cell.ends_row = true;
  return cell;
}

// After \begin: takes all of a "comment" environment.
bool skip_comment(std::string_view& rest) {
  if (!rest.starts_with("{comment}")) return false;
  if (!take_environment(rest, "comment")) rest.remove_prefix(rest.size());
  return true;
}

class Tabular {
 public:
  Tabular(const Document& document, const Macros& macros) : document_(document), macros_(macros) {}

  MarkupTable read(std::string_view rest) {
    for (skip_between_rows(rest); !rest.empty() && !table_.refusal; skip_between_rows(rest)) read_row(rest);
    fill_row_spans();
    // Rules may also stand between all rows, or only under the last.
    for (std::size_t row = 1; row < table_.header_rows; ++row) {
      if (row < table_.rows.size() && holds_data(table_.rows[row])) table_.header_rows = 0;
    }
    if (table_.header_rows == table_.rows.size()) table_.header_rows = 0;
    return std::move(table_);
  }

 private:
  struct RowSpan {
    std::size_t row = 0;
    std::size_t column = 0;
    int rows = 1;
  };

  // In a header, a number is a size that stands under a label of several columns.
  bool holds_data(const MarkupTable::Row& row) const {
    const std::vector<std::size_t>& top = table_.rows[0].cells;
    const bool has_groups = std::adjacent_find(top.begin(), top.end()) != top.end();
    return std::any_of(row.cells.begin(), row.cells.end(), [&](std::size_t cell) {
      return looks_numeric(table_.cells[cell].text) && (!has_groups || contains(table_.cells[cell].text, "."));
    });
  }

  // Rules, spacing, and the parts of a long table.
  void skip_between_rows(std::string_view& rest) {
    static constexpr std::array<std::string_view, 9> rules{"\\hline",       "\\toprule",   "\\midrule",
                                                           "\\bottomrule",  "\\hdashline", "\\Xhline",
                                                           "\\specialrule", "\\endhead",   "\\endfirsthead"};
    static const std::map<std::string_view, int> arguments{
        {"\\cline", 1},    {"\\cmidrule", 1},       {"\\cdashline", 1},     {"\\hhline", 1},
        {"\\Xhline", 1},   {"\\specialrule", 3},    {"\\noalign", 1},       {"\\label", 1},
        {"\\rowcolor", 1}, {"\\arrayrulecolor", 1}, {"\\addlinespace", 0},  {"\\morecmidrules", 0},
        {"\\endfoot", 0},  {"\\endlastfoot", 0},    {"\\Xcline", 2},        {"\\SetRow", 1},
        {"\\\\", 0},       {"\\tabularnewline", 0}, {"\\pagebreak", 0},     {"\\nopagebreak", 0},
        {"\\newpage", 0},  {"\\hiderowcolors", 0},  {"\\showrowcolors", 0}, {"\\rowfont", 1}};
    for (;;) {
      skip_blanks(rest);
      std::string_view ahead = rest;
      const std::string_view token = take_token(ahead);
      const auto known = arguments.find(token);
      // Authors define their own, such as \thickhline. One with an argument, such as \underline, belongs to a cell.
      const bool is_rule = is_among(token, rules) || ((token.ends_with("line") || token.ends_with("rule")) &&
                                                      !ahead.starts_with('{') && known == arguments.end());
      if (skip_condition(token, ahead, macros_) || (token == "\\begin" && skip_comment(ahead))) {
        rest = ahead;
        continue;
      }
      if (token == "\\caption") {
        skip_arguments(ahead, 0);
        StoredCell caption = shown_text(document_, take_argument(ahead), macros_);
        if (!table_.caption) table_.caption = {std::move(caption.text), caption.span};
      } else if (known != arguments.end() || is_rule) {
        take_option(ahead);
        // Some versions of pandoc write \toprule().
        if (token == "\\cmidrule" || ahead.starts_with("()")) take_option(ahead, '(', ')');
        skip_arguments(ahead, known == arguments.end() ? 0 : known->second);
      } else {
        return;
      }
      if ((is_rule || token == "\\hhline") && table_.header_rows == 0 && has_columns_)
        table_.header_rows = table_.rows.size();
      // A long table gives its header again, and a footer, for the pages after the first.
      if (token == "\\endfirsthead" || (token == "\\endhead" && !head_end_)) head_end_ = table_.rows.size();
      if (token.starts_with("\\end") && head_end_) table_.rows.resize(*head_end_);
      rest = ahead;
    }
  }

  void read_row(std::string_view& rest) {
    const std::string_view start = rest;
    MarkupTable::Row row;
    for (bool ends_row = false; !ends_row;) {
      const CellSource source = take_cell(rest, macros_);
      ends_row = source.ends_row;
      if (row.cells.size() > limits::columns) continue;
      const std::size_t cell = table_.add(shown_text(document_, source.text, macros_));
      for (int column = 0; column < source.columns; ++column) {
        if (std::abs(source.rows) > 1) spans_.push_back({table_.rows.size(), row.cells.size(), source.rows});
        row.cells.push_back(cell);
      }
    }
    row.span = document_.span_of(trim({start.data(), rest.data()}));
    has_columns_ = has_columns_ || row.cells.front() != row.cells.back();
    table_.add_row(std::move(row));
  }

  // The rows that a cell spans have blanks in its place.
  void fill_row_spans() {
    std::vector<MarkupTable::Row>& rows = table_.rows;
    for (const RowSpan& span : spans_) {
      if (span.row >= rows.size() || span.column >= rows[span.row].cells.size()) continue;
      for (std::size_t step = 1; step < static_cast<std::size_t>(std::abs(span.rows)); ++step) {
        const std::size_t row = span.rows > 0 ? span.row + step : span.row - step;
        if (row >= rows.size() || span.column >= rows[row].cells.size()) break;
        std::size_t& cell = rows[row].cells[span.column];
        if (!table_.cells[cell].text.empty()) break;
        cell = rows[span.row].cells[span.column];
      }
    }
  }

  const Document& document_;
  const Macros& macros_;
  MarkupTable table_;
  std::vector<RowSpan> spans_;
  std::optional<std::size_t> head_end_;
  bool has_columns_ = false;  // some row is more than a title
};

}  // namespace

MarkupTable read_tabular(const Document& document, std::string_view body, const Macros& macros) {
  return Tabular(document, macros).read(body);
}

}  // namespace benchlint::latex
