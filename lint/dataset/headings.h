#pragma once

#include <memory>
#include <span>

#include "dataset/sheet.h"
#include "schema/lexicon.h"

// What the text above a table says about its records.
namespace benchlint {

// The measurement that it names, as in "Generation speed (tokens/s)". The field is null if it names none.
Meaning measurement_above(const Table& table, const Schema& schema);

// For the sheets of one file, before they are typed: lets headings stand in for the names that a table lacks, and
// sets each sheet's context and scope. `is_page`: the file is prose with tables in it, not a table with a title.
void apply_headings(std::span<const std::unique_ptr<Sheet>> sheets, bool is_page);

}  // namespace benchlint
