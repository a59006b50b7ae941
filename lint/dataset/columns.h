#pragma once

#include <string>
#include <string_view>

#include "dataset/sheet.h"
#include "schema/lexicon.h"

// Making columns, for the steps that turn a table into a sheet.
namespace benchlint {

// For a table's column that holds a field of the schema, or a statistic of one.
Column column_for(const Meaning& meaning, std::size_t index);

// For one that the schema does not know. The name is made unique in the sheet and its schema.
Column own_column(const Sheet& sheet, std::string name, Role role, std::size_t index);

// Adds empty cells for a column to the sheet's table, and the column to the sheet. Returns its place in the table.
// It invalidates pointers to the sheet's columns.
std::uint32_t add_column(Sheet& sheet, Column column, std::string header, Span header_span);
// The same, with one cell in every row.
void add_constant(Sheet& sheet, const Field& field, Cell cell, Span header_span);

// A cell for text that stands at `span`, but is not the record's own to fix.
Cell implied_cell(Table& table, std::string_view text, Span span);

// Whether a cell holds nothing, or a placeholder such as N/A.
bool is_blank(const Table& table, Cell cell, const Schema& schema);

// Whether the sheet has a column for every field that says what was measured.
bool names_all_subjects(const Sheet& sheet);

}  // namespace benchlint
