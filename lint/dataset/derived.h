#pragma once

#include "dataset/sheet.h"

// Fields that a bound sheet has no column for, but that its cells or its file give.
namespace benchlint {

// The schema's routes: moves a cell to the field that another cell of its row names.
void route_cells(Sheet& sheet);

// The schema's splits. Those of numeric fields concern only cells that are no numbers, so they wait until the sheet
// is typed and has any. Returns whether a cell changed.
enum class Splits : bool { of_text, of_numbers };
bool split_cells(Sheet& sheet, Splits which);

// What stands beside a JSON array holds for each of its records.
void inherit_siblings(Sheet& sheet);

// With no column of sources, the links inside cells are the sources, if most rows have one.
void take_links_as_sources(Sheet& sheet);

}  // namespace benchlint
