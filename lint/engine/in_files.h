#pragma once

#include <vector>

#include "dataset/dataset.h"
#include "engine/finding.h"

namespace benchlint {

// Makes the findings of one rule point into files, where they point into a sheet that files share.
void move_into_files(std::vector<Finding>& findings, const Dataset& dataset);

}  // namespace benchlint
