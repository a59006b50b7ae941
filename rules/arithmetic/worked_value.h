#pragma once

#include <optional>
#include <string>

#include "engine/finding.h"
#include "rules/arithmetic/formula.h"

namespace benchlint::rules::arithmetic {

// A cell's whole text with the result in place of its figure, in the same decimals, marks and unit. "" where the
// result cannot be written so, as in a range or against the direction that a word gives.
std::string worked_text(const Grid& grid, Cell cell, Piece piece, const Working& working);

// The unsafe fix that writes that text.
std::optional<Fix> worked_fix(const Grid& grid, Cell cell, Piece piece, const Working& working);

}  // namespace benchlint::rules::arithmetic
