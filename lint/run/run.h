#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/run.h"
#include "report/report.h"

// The whole of benchlint as one call, lint(), for the command line and the language server. A run keeps no state
// outside its result, so a process may make any number of them.
namespace benchlint {

struct ChangeRequest {
  std::string since;                   // a revision, to compare with the work tree; "" compares HEAD with git's index
  bool by_base_policy = false;         // use the config, schemas and verdicts from before the change
  std::string until;                   // with `since`: a revision, in place of the work tree
  std::vector<std::string> from_disk;  // files that both sides have as the disk does, or lack as it does
};

struct Request {
  Inputs inputs;
  ConfigOverrides overrides;
  std::vector<std::string> select;
  std::vector<std::string> ignore;
  std::string fail_on;  // "" for the config's
  Date today;
  std::optional<ChangeRequest> change;  // report only what this adds
  std::vector<std::string> shown;       // report only what involves these files and folders; none: everything
};

// Its parts point at each other, so it never moves.
struct Run {
  std::shared_ptr<const void> borrowed;  // whatever else they point into, such as the trees of a change
  Request request;
  const Tree* tree = nullptr;
  Config config;
  std::vector<const Rule*> rules;
  Corpus corpus;
  Checked checked;
  Report report;
};

// Loads the config and the data, checks them, applies the change and the verdicts, and makes the report. The tree must
// outlive the result. A change reads its two trees from git instead. Throws Failure.
std::unique_ptr<Run> lint(const Request& request, const Tree& tree);

// Its first steps, for callers that want the records, or the findings before any verdict.
// The config and the schemas come from `policy` if one is given.
std::unique_ptr<Run> configure_run(const Request& request, const Tree& tree, const Tree* policy = nullptr);
// Configures a run, and reads its data.
std::unique_ptr<Run> load_run(const Request& request, const Tree& tree, const Tree* policy = nullptr);
void check_run(Run& run);

// Throws Failure when a file changed while it was read.
void ensure_unchanged(const Corpus& corpus);

}  // namespace benchlint
