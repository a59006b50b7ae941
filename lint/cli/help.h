#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/command.h"

namespace benchlint {

std::string program_help(const std::vector<Command>& commands);
// `path` is what a user types to name the command: "triage accept".
std::string command_help(const Command& command, std::string_view path);

// Rows of cells as lines, with each column but the last padded to one width.
std::string aligned(const std::vector<std::vector<std::string>>& rows, std::string_view indent = "");

}  // namespace benchlint
