#pragma once

#include <vector>

#include "expectations/breach.h"
#include "expectations/families.h"

namespace benchlint::expectations {

// Rows and files that cannot be read, and files with other keys, where their path or their header makes them part of
// one of these collections of results.
std::vector<Breach> check_files(const std::vector<WrittenFile>& files, const std::vector<const Collection*>& results,
                                bool has_base);

// A problem of a file or a table, as a finding of syntax-error.
Breach breach_of(const Document& document, const Problem& problem);

}  // namespace benchlint::expectations
