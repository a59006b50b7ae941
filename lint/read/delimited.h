#pragma once

#include <vector>

#include "read/delimited_head.h"

namespace benchlint {

// CSV and its kin: the table that has this head, and any that follow it.
std::vector<Table> read_delimited(const Excerpt& excerpt, DelimitedHead head);

}  // namespace benchlint
