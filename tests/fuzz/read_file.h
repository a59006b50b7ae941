#pragma once

#include <optional>
#include <string>

#include "read/read.h"
#include "system/parallel.h"
#include "target.h"

namespace benchlint::fuzz {

inline std::optional<KnownHeader> two_headers(std::string_view header) {
  if (header == "model") return KnownHeader{};
  return header == "tps" ? std::optional(KnownHeader{KnownHeader::Kind::number}) : std::nullopt;
}

// Reads a file of any format, and checks that all it gives lies in the file.
inline void read_file(const std::string& path, std::string_view bytes, const HeaderLookup& lookup = two_headers,
                      bool expects_results = false) {
  set_thread_count(1);
  const auto document = open_document(path, Bytes(std::string(bytes)));
  const auto check = [&](Span span) {
    require(span.begin <= span.end && span.end <= document->text().size(), "a place lies within its file");
    require(!document->place_name(span.begin).empty(), "a place has a name");
  };
  const Reading reading = read_tables(*document, lookup, expects_results);
  for (const Problem& problem : reading.problems) check(problem.span);
  for (const Table& table : reading.tables) {
    require(table.document == document.get(), "a table points into its file");
    check(table.header_span);
    for (const Span row : table.rows) check(row);
    for (const Problem& problem : table.problems) check(problem.span);
    for (const StoredCell& cell : table.stored) check(cell.editable);
    for (const TableColumn& column : table.columns) {
      require(column.cells.size() == table.rows.size(), "a column has a cell for each row");
      for (const Cell cell : column.cells) check(table.span(cell));
    }
  }
}

}  // namespace benchlint::fuzz
