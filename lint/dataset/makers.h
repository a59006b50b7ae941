#pragma once

#include "dataset/dataset.h"

namespace benchlint {

// A vendor's name folds away, so that "NVIDIA A16" is "A16". Where the files also have an "Apple A16", this gives
// each maker's chip a key of its own.
void keep_makers_apart(Dataset& dataset);

}  // namespace benchlint
