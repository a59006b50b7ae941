#pragma once

#include "dataset/profile.h"
#include "dataset/sheet.h"

namespace benchlint {

// Adds a column that the schema does not know to the sheet, unless the config says to ignore it. It is configuration,
// which can only keep records apart, unless it looks like a measurement, a time stamp, a row number or provenance.
void bind_unknown(Sheet& sheet, std::size_t index, const Profile& profile);

// Whether the header of such a measurement says that it is one, by a word or a unit.
bool names_a_result(const Sheet& sheet, const Column& column);

// Row numbers are provenance that two copies of a record need not share.
inline bool is_row_number(const Column& column) {
  return column.field->role == Role::provenance && !column.field->compared;
}

}  // namespace benchlint
