#pragma once

#include <string>
#include <vector>

#include "engine/context.h"
#include "provenance/source_files.h"

namespace benchlint::pages {

// A link to a data file or folder that a reader of the repository will not find.
struct LostFile {
  Place place;
  RecordCell cell;  // of a data file; null for a link in a page
  std::string target;
  Absence absence;
};

// The links of the pages of results, and the cells of each column of paths in which most lead to a file. Columns of
// sources are left to read_link().
std::vector<LostFile> lost_files(Context& context);

}  // namespace benchlint::pages
