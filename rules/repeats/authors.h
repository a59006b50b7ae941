#pragma once

// What a table shows of how its author made it.
#include "dataset/sheet.h"

namespace benchlint::repeats {

// By a footnote, a sign or a remark.
bool is_cell_marked_by_author(Record record, const Column& column);
// By a footnote or a sign on its labels.
bool is_row_marked_by_author(Record record);
inline bool is_marked_by_author(Record record, const Column& column) {
  return is_cell_marked_by_author(record, column) || is_row_marked_by_author(record);
}

// Whether its rows have several numbers and no label. One of those numbers is then likely to be a setting.
bool has_only_numbers(const Sheet& sheet);
// Whether the table is its author's own runs, in no declared schema. Rows that cite sources are separate claims.
bool holds_own_runs(const Sheet& sheet);

}  // namespace benchlint::repeats
