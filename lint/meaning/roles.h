#pragma once

#include "meaning/open_column.h"

// What a column is when it fits no field.
namespace benchlint {

// It is configuration, which can only keep records apart, unless it looks like a measurement or like provenance.
Role role_of_unknown(const OpenColumn& column, const Table& table, const LabelParser& labels);
void bind_unknown(ResolvedTable& table, const OpenColumn& column, Role role);

// Of a JSON key above the records: a file's id, title or time of export says nothing of how they were measured.
bool describes_the_file(const OpenColumn& key, const LabelParser& labels);
// Whether its times are moments, and not durations.
bool holds_clock_readings(const OpenColumn& column, const LabelParser& labels);

}  // namespace benchlint
