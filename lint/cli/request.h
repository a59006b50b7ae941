#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "cli/parser/command.h"
#include "run/run.h"

// From the options that the commands share to a request for lint/run.
namespace benchlint {

// --config, --exclude, --schema and --threads.
std::vector<Option> reading_options();
// --select, --ignore, --snapshots and --today.
std::vector<Option> checking_options();
// --since, --staged and --base-policy.
std::vector<Option> change_options();

// From the options above and --fail-on, where the command has them; the operands are the paths. It also sets the
// thread count. Throws Failure.
Request request_from(const Arguments& arguments);

// For a command that writes files, or reads them more than once. `what` starts the message of its Failure.
void refuse_standard_input(const Request& request, std::string_view what);

// Freeing a large corpus takes longer than writing its report.
void keep_until_exit(std::unique_ptr<Run> run);

}  // namespace benchlint
