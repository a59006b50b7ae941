#pragma once

#include <string>

#include "engine/context.h"

namespace benchlint::expectations {

// A short `[dataset.expect]` table for the largest collection of results, which every file passes today. "" if there
// is no such collection. It fills in the context's `as_written`.
std::string starter_expect(Context& context);

}  // namespace benchlint::expectations
