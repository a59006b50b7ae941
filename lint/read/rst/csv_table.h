#pragma once

#include <string>
#include <string_view>

#include "read/page/markup_table.h"

namespace benchlint {

// The options of a csv-table that say how its cells are written.
struct CsvDialect {
  // Each option is a character, its code (0x3B, U+003B, &#x3B;), "tab" or "space". An empty one was not given.
  CsvDialect(std::string_view delim_option, std::string_view quote_option, std::string_view escape_option);

  std::string delimiter;
  std::string quote;
  std::string escape;  // if it is empty, a quote inside a cell is written twice
};

// Adds the rows of a stretch of the document.
void read_csv_table(const Document& document, std::string_view text, const CsvDialect& dialect, MarkupTable& table);

}  // namespace benchlint
