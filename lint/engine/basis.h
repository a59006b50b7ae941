#pragma once

#include "dataset/dataset.h"
#include "engine/finding.h"

namespace benchlint {

// A finding is no surer than the reading that it rests on. Sets its basis, and where that is inferred, makes it at most
// a warning, drops its fix, and has it say what was assumed and how to declare it.
void weigh_basis(Finding& finding);

// Makes a note of a finding in a fixture, whose numbers may well be made up, and takes its fix away.
void excuse_test_data(Finding& finding);

}  // namespace benchlint
