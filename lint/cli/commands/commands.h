#pragma once

#include <vector>

#include "cli/parser/command.h"

namespace benchlint {

// In the order of the help. A new command is one file that defines its function, and one line in commands.cpp.
std::vector<Command> all_commands();

Command check_command();
Command triage_command();
Command records_command();
Command init_command();
Command replay_command();
Command rules_command();
Command explain_command();
Command schemas_command();
Command sources_command();
Command server_command();
Command completion_command();
Command man_command();

}  // namespace benchlint
