#pragma once

#include <string>
#include <string_view>

#include "engine/context.h"

namespace benchlint::expectations {

// In double quotes, with escapes.
std::string toml_string(std::string_view text);

// A short `[dataset.expect]` table for the largest collection of results, which every file passes today. "" if there
// is no such collection. It fills in the context's `as_written`.
std::string starter_expect(Context& context);

}  // namespace benchlint::expectations
