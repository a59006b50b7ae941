#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "engine/run.h"
#include "report/report.h"

// The steps that the commands share:
//
//   auto run = load_run(request_from(arguments), disk());
//   check_run(*run);      // run->checked.findings, record by record: a change or verdicts may now remove some
//   finish_run(*run);     // run->report
//   abandon(std::move(run));
namespace benchlint {

// --config, --schema and --threads.
std::vector<Option> reading_options();
// --select, --ignore, --snapshots and --today.
std::vector<Option> checking_options();

struct Request {
  Inputs inputs;
  ConfigOverrides overrides;
  std::vector<std::string> select;
  std::vector<std::string> ignore;
  std::string fail_on;  // "" for the config's
  Date today;
};

// From the options above and --fail-on, where the command has them; the operands are the paths. It also sets the
// thread count. Throws Failure.
Request request_from(const Arguments& arguments);

// Its parts point at each other, so it never moves.
struct Run {
  std::shared_ptr<const void> borrowed;  // whatever else they point into, such as the trees of a change
  Request request;
  const Tree* tree = nullptr;
  Config config;
  std::vector<const Rule*> rules;
  Corpus corpus;
  Checked checked;
  Report report;  // `change`, `notices` and summary.suppressed may be set before finish_run
};

// Reads the data from `tree`, and the config and schemas from `policy` if one is given. Both must outlive the run.
std::unique_ptr<Run> load_run(const Request& request, const Tree& tree, const Tree* policy = nullptr);
void check_run(Run& run);
// Folds checked.findings into the report, and counts them.
void finish_run(Run& run);

// Throws Failure when a file changed while it was read. finish_run calls it.
void ensure_unchanged(const Corpus& corpus);

// For a run that lasts until the process ends: freeing a large corpus takes longer than writing its report.
void abandon(std::unique_ptr<Run> run);

}  // namespace benchlint
