#pragma once

#include <string>

#include "engine/finding.h"

// Evidence mixes cells as they are written with numbers in their field's unit. Where the two differ, as under a header
// in seconds, each number must say which it is in.
namespace benchlint {

// Whether a cell's number is written in a unit other than its field's.
bool is_in_other_unit(Record record, const Column& column);
// The cell's text, with its column's unit after a bare number.
std::string text_with_unit(Record record, const Column& column);

bool mixes_units(const Finding& finding);
// The text of an entry of the finding's evidence, with a unit if the evidence mixes them.
std::string entry_text(const Finding& finding, const Evidence::Entry& entry);

}  // namespace benchlint
