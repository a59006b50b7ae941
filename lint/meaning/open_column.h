#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "meaning/labels/label_parser.h"
#include "meaning/profile.h"
#include "meaning/resolved_table.h"

namespace benchlint {

// A table's column before it has a meaning.
struct OpenColumn {
  std::uint32_t index;
  std::string header;
  LabelParts parts;
  Profile profile;
  const ColumnChoice* choice;  // what [columns] says of it, or null
};

// The header taken apart, less what the cells veto: a unit that is none, or a measurement that is only a difference.
OpenColumn open_column(const Table& table, std::size_t index, const std::string& header, std::span<const Cell> cells,
                       const LabelParser& labels);
// One for each column of the table.
std::vector<OpenColumn> open_columns(const Table& table, const LabelParser& labels);

// What [columns] makes of a column, if it names a field.
std::optional<ColumnMeaning> chosen_meaning(const OpenColumn& column, const LabelParser& labels);

// Programs that load a file keep one of two columns with one header, and they differ on which.
void report_if_repeated(Table& table, std::size_t first, std::size_t second, Problem::Kind kind);

}  // namespace benchlint
