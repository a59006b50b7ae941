#pragma once

#include "dataset/dataset.h"

namespace benchlint {

// Finds files that are another's export: one name, two formats, and mostly the same ids. Sets DataFile::mirror_of and
// Sheet::originals.
void find_mirrors(Dataset& dataset);

}  // namespace benchlint
