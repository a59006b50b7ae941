#pragma once

#include <span>
#include <string>
#include <string_view>

#include "read/read.h"
#include "system/limits.h"

// What every reader needs to fill a table, and the problems that they share.
namespace benchlint {

// The stretch of a document that a reader is given.
struct Region {
  const Document& document;
  const HeaderLookup& lookup;
  Span span;
  bool expects_results = false;  // as read_tables() was told

  // From the start of the document, so that offsets hold, to the end of the stretch.
  std::string_view text() const { return document.text().substr(0, span.end); }
  Region part(std::size_t begin, std::size_t end) const {
    return {document, lookup, Span::between(begin, end), expects_results};
  }
};

// What a reader found in a page, and where the page goes on.
struct Found {
  std::vector<Table> tables;
  std::size_t end = 0;
};

// There is one cell for each column.
void append_row(Table& table, Span row, std::span<const Cell> cells);
void resize_rows(Table& table, std::size_t count);

// What a reader gives for a table of which it could read nothing.
std::vector<Table> unread_table(const Region& region, Format format, std::vector<Problem> problems);

// Without padding, or the codes that colour it on a terminal, at either end.
std::string_view bare_text(std::string_view text);

// Whether text opens with a number that is not the start of a word: "41.3 t/s", "-5" and "2026-10-03", but not "8B".
bool looks_numeric(std::string_view text);

// Whether the file ends with the row, and nothing closes it.
bool may_be_cut_off(const Table& table, Span row);
Problem wrong_cell_count(const Table& table, Span row, std::size_t cells, std::size_t expected);
Problem cut_off(Span row);
Problem above_header(Span first, std::size_t rows);
// `excess` is such as "this table has more than 4,096 columns".
Problem past_limit(Span span, std::string_view excess, std::string help, std::uint32_t rows = 0);
Problem too_many_columns(Span header, std::size_t limit = limits::columns);
Problem too_many_cells(Span row);
Problem oversized_cell(Span cell);

}  // namespace benchlint
