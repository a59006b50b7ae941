#pragma once

#include "dataset/sheet.h"

// Rows that are not records, and cells that lean on the row above.
namespace benchlint {

// Moves a first row of units into the headers.
void merge_units_row(Table& table, const Schema& schema);

// For a bound sheet: counts totals, and the rows that the schema skips, as skipped.
void skip_other_rows(Sheet& sheet);

// In a table made for the eye, a blank among the leading names means "as above".
void fill_from_above(Sheet& sheet);

}  // namespace benchlint
