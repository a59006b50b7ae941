#pragma once

#include <span>

#include "engine/context.h"

// Reasons to think that an author gave the same numbers twice on purpose.
namespace benchlint::rules::duplicates {

// For records of two tables, whose labels do not differ. The tables of a page often share their baseline, a reply
// quotes a table, and a file may be kept in a second place under another name.
bool may_be_quoted(Record record, Record other, const Origins& origins);

// For a record that has the numbers of another in these columns. An estimate or an earlier state is often given the
// figures of what was measured, and a score does not depend on the machine.
bool may_be_filled_in(const Sheet& sheet, std::span<const Column* const> columns, const Origins& origins);

// Whether `copies` rows are most of an author's own table. Variants of a model are then given the figures of the one
// that was measured.
bool are_most_rows(std::size_t copies, Record record, Record original, const Context& context);

// Whether programs wrote the two tables, and they start and end with other numbers. Nobody pastes one line of a log
// into another.
bool are_unlike_logs(const Sheet& one, const Sheet& other, const Origins& origins);

}  // namespace benchlint::rules::duplicates
