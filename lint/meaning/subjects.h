#pragma once

#include <map>
#include <span>
#include <string>

#include "meaning/labels/label_parser.h"
#include "meaning/resolved_table.h"

// Fields that a table has no column for, but that the config, its headings, a log's first lines or its path give.
namespace benchlint {

// Fills what the records do not say themselves. A name that is no field of the schema becomes configuration.
void add_declared_fields(ResolvedTable& table, const std::map<std::string, std::string>& fields);

// Whether a table with no column for the field may take it from its file's path.
bool is_named_by_paths(const Field& field);
// What a path says of such fields; 0 if it names none.
std::uint64_t hash_names_in_path(std::string_view path, std::span<const Field* const> fields, const Schema& schema);

struct TableWithLabels {
  ResolvedTable* table;
  const LabelParser* labels;
};

// For the tables of one file: takes the names that they lack from around them, and sets their context and scope.
// `is_page`: the file is prose with tables in it, not a table with a title.
void name_subjects(std::span<const TableWithLabels> tables, bool is_page);

}  // namespace benchlint
