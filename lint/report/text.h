#pragma once

#include <string>
#include <string_view>

#include "engine/finding.h"
#include "report/colours.h"

namespace benchlint {

// One finding as the text report shows it, ending in a line break. No line of it starts with text from a file,
// where a CI runner would look for a command.
std::string finding_text(const Finding& finding, std::string_view id, Colours colours, bool with_doubts = false);

}  // namespace benchlint
