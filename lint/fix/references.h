#pragma once

#include "read/table.h"

namespace benchlint {

// Whether a stretch of a cell may be looked up somewhere, as in :doc:`name`, [name][] or \gls{name}. Respelling it
// would break the reference.
bool may_be_a_key(const Table& table, Span cell, Span stretch);

}  // namespace benchlint
