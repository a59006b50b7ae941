#pragma once

#include "meaning/resolved_table.h"

// Fields that a table has no column for, but that its cells give.
namespace benchlint {

// The schema's routes: moves a cell to the field that another cell of its row names.
void route_cells(ResolvedTable& resolved);

// The schema's splits of text fields.
void split_text_cells(ResolvedTable& resolved);
// Those of one numeric field concern only cells that are no numbers, so they wait until typing has found some.
// Returns whether a cell changed.
bool split_numeric_cells(ResolvedTable& resolved, FieldId field);

// With no column of sources, the links inside cells are the sources, if most rows have one.
void take_links_as_sources(ResolvedTable& resolved);
// Where nearly each row's first label is a link with the same text, such as "code", its target names the row.
void take_links_as_names(ResolvedTable& resolved);

}  // namespace benchlint
