#pragma once

#include "fix/edit.h"

namespace benchlint {

// Extends an edit inside a cell to the cell's padding, so that the columns of an aligned table stay where they are.
// Text that is wider than its column pushes the rest of its row aside; nothing where that would break the table.
std::optional<Edit> keeping_columns(const Table& table, Span cell, Edit edit);

}  // namespace benchlint
