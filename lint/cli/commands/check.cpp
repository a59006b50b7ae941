#include <algorithm>

#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/fixes.h"
#include "cli/outputs.h"
#include "cli/request.h"
#include "report/understanding.h"
#include "run/pre_commit.h"

namespace benchlint {
namespace {

Exit run_check(const Arguments& arguments) {
  Outputs outputs = outputs_from(arguments);
  outputs.presentation.doubts = arguments.has("verbose");
  Request request = request_from(arguments);
  if (outputs.presentation.quiet) request.inputs.progress = nullptr;
  if (arguments.has("pre-commit")) request = as_pre_commit_asks(std::move(request));
  const std::vector<std::string> fixed = apply_fix_options(arguments, request);
  std::unique_ptr<Run> run = lint(request, disk());
  if (arguments.has("verbose")) tell_lines(describe_reading(run->corpus) + describe_idle_rules(run->checked.idle));
  if (arguments.has("diff")) {
    if (!outputs.presentation.quiet) std::ranges::for_each(fixed, tell);
  } else {
    run->report.notices.insert(run->report.notices.end(), fixed.begin(), fixed.end());
    write_reports(run->report, outputs);
  }
  const Exit exit = fails(run->report) ? Exit::findings : Exit::passed;
  keep_until_exit(std::move(run));
  return exit;
}

Option fail_on_option() {
  return {"fail-on", "LEVEL", "Exit with 1 from this level up; default: error", {"error", "warning", "note", "never"}};
}

}  // namespace

Command check_command() {
  return {
      .name = "check",
      .summary = "Find the wrong cells in files and folders",
      .details =
          "A PATH is a file, a folder, or - for standard input. Folders are walked as git would, minding\n"
          ".gitignore. With no PATH it checks the config's datasets, or else the current folder.",
      .operands = {"[PATH...]", 0, Operands::any},
      .options = all_of({
          output_options(),
          {fail_on_option(),
           {"verbose", "", "Say how each column was read, what was skipped, which rules were idle, and the doubts"}},
          change_options(),
          {{"pre-commit", "", "For a hook of pre-commit: check the commit, range or files that it asks for"}},
          fix_options(),
          checking_options(),
          reading_options(),
      }),
      .examples =
          {
              {"check results/", "Check every table below results/"},
              {"check --since origin/main", "Report only what this branch adds"},
              {"check --select units,duplicate-id runs.csv", "Run one family of rules, and one more rule"},
              {"check --fail-on warning --output sarif=report.sarif", "Fail on warnings too, and write SARIF as well"},
          },
      .run = run_check,
  };
}

}  // namespace benchlint
