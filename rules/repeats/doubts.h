#pragma once

#include <vector>

#include "engine/context.h"

// Reasons to think that an odd number is no wrong one.
namespace benchlint::repeats {

// By a footnote, a sign or a remark.
bool is_cell_marked_by_author(Record record, const Column& column);
// By a footnote or a sign on its labels.
bool is_row_marked_by_author(Record record);
inline bool is_marked_by_author(Record record, const Column& column) {
  return is_cell_marked_by_author(record, column) || is_row_marked_by_author(record);
}

// Then a program wrote it down, as it was measured.
bool has_more_digits_than_typed(Record record, const Column& column);

// Whether a program wrote the number down: it has that many digits, or is in JSON or a log.
bool is_logged(Record record, const Column& column, const Dataset& dataset);

// Makes notes of the findings about groups that are too common, in tables of one layout, to be mistakes: such repeats
// are noisy, or a setting was not read.
void doubt_common_findings(std::vector<Finding>& findings, const Dataset& dataset);

// Whether the table is its author's own runs, in no declared schema. Rows that cite sources are separate claims.
bool holds_own_runs(const Sheet& sheet);

}  // namespace benchlint::repeats
