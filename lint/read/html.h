#pragma once

#include "read/rows.h"
#include "read/surroundings.h"

namespace benchlint {

// A whole page, or a table in a page of another kind. One that is past a limit gives a table with only a problem.
void read_html(const Excerpt& excerpt, Surroundings& surroundings);

}  // namespace benchlint
