#include "cli/commands/commands.h"

namespace benchlint {

std::vector<Command> all_commands() {
  std::vector<Command> commands;
  commands.push_back(check_command());
  commands.push_back(triage_command());
  commands.push_back(records_command());
  commands.push_back(init_command());
  commands.push_back(replay_command());
  commands.push_back(sources_command());
  commands.push_back(rules_command());
  commands.push_back(explain_command());
  commands.push_back(schemas_command());
  commands.push_back(server_command());
  commands.push_back(completion_command());
  commands.push_back(man_command());
  return commands;
}

}  // namespace benchlint
