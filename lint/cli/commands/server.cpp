#include "server/server.h"

#include <unistd.h>

#include <limits>

#include "cli/commands/commands.h"
#include "cli/request.h"

namespace benchlint {
namespace {

Exit run_server(const Arguments& arguments) {
  const Request request = request_from(arguments);
  const std::optional<Date> today = arguments.has("today") ? std::optional(request.today) : std::nullopt;
  const auto editor = static_cast<pid_t>(arguments.number("clientProcessId", 0, std::numeric_limits<pid_t>::max(), 0));
  // The protocol asks for 1 when there was no shutdown.
  return lsp::serve_editor(STDIN_FILENO, STDOUT_FILENO, request, today, editor) ? Exit::passed : Exit::findings;
}

}  // namespace

Command server_command() {
  std::vector<Option> options = all_of({checking_options(), reading_options()});
  // Each project has its own.
  std::erase_if(options, [](const Option& option) {
    return option.name == "config" || option.name == "schema" || option.name == "snapshots";
  });
  options.push_back({"stdio", "", "Changes nothing; some editors pass it to every server"});
  options.push_back({"clientProcessId", "PID", "The editor's process; the server ends when it does"});
  return {
      .name = "server",
      .summary = "Check tables as they are typed, for an editor",
      .details =
          "It speaks the Language Server Protocol on standard input and output. Each open file is checked\n"
          "with the rest of its dataset, by the nearest benchlint.toml or else within the editor's workspace.",
      .options = std::move(options),
      .run = run_server,
  };
}

}  // namespace benchlint
