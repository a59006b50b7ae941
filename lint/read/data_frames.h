#pragma once

#include <vector>

#include "read/headers.h"

// What pandas, Polars and DuckDB put between the names of a table's columns and its rows.
namespace benchlint {

// pandas names the index in a row of its own, under the other rows of the header:
//
//            decode_tps  decode_tps
//     gpu    Kestrel     Merlin
//     model
//
// Gives the number of the index's columns, or 0 if the row has another shape.
std::size_t index_width(const Labels& row);
// Whether each label of such a row is a known header of the set-up, as the title of a section is not.
bool names_known_index(const Labels& row, const HeaderLookup& lookup);
// Moves the names in the last row, which has an index_width(), up into the row above. What stood over them is the name
// of its row's labels, which are then written as "[gpu=Kestrel]". `has_spans`: no blank stands for the label to its
// left.
void lift_index_names(std::vector<Labels>& header, bool has_spans, const HeaderLookup& lookup);

// Whether the row gives the type of each column: "str", "f64", "varchar".
bool is_row_of_types(const Labels& row, const Labels& names);

}  // namespace benchlint
