#include "run/run.h"

#include <utility>

#include "engine/unused_config.h"
#include "expectations/breaches.h"
#include "rules/list.h"
#include "run/change.h"
#include "run/review.h"
#include "run/shown.h"

namespace benchlint {
namespace {

std::optional<Severity> failing_severity(std::string_view name) {
  for (const Severity severity : {Severity::note, Severity::warning, Severity::error}) {
    if (name_of(severity) == name) return severity;
  }
  return std::nullopt;
}

void make_report(Run& run) {
  Report& report = run.report;
  report.findings = std::exchange(run.checked.findings, {});
  fold(report.findings);
  report.rules = run.rules;
  report.fail_on = failing_severity(run.request.fail_on.empty() ? run.config.fail_on : run.request.fail_on);
  summarise(report, run.corpus);
  report.summary.coverage = run.checked.coverage;
  for (std::string& notice : unused_config_entries(run.config, run.corpus)) report.notices.push_back(std::move(notice));
  for (const LoadedDataset& loaded : run.corpus.datasets)
    report.notices.insert(report.notices.end(), loaded.as_written.notices.begin(), loaded.as_written.notices.end());
  ensure_unchanged(run.corpus);
}

}  // namespace

std::unique_ptr<Run> lint(const Request& request, const Tree& tree) {
  std::unique_ptr<Run> run = request.change ? check_change(request) : reviewed_run(request, tree);
  if (!request.change) keep_shown_findings(*run);
  make_report(*run);
  return run;
}

std::unique_ptr<Run> configure_run(const Request& request, const Tree& tree, const Tree* policy) {
  auto run = std::make_unique<Run>();
  run->request = request;
  run->tree = &tree;
  run->config = load_config(policy != nullptr ? *policy : tree, request.overrides, all_rules());
  run->rules = choose_rules(all_rules(), run->config, request.select, request.ignore);
  return run;
}

std::unique_ptr<Run> load_run(const Request& request, const Tree& tree, const Tree* policy) {
  std::unique_ptr<Run> run = configure_run(request, tree, policy);
  run->corpus = load(request.inputs, run->config, tree);
  return run;
}

void check_run(Run& run) {
  run.checked = check(run.corpus, run.rules, run.config, *run.tree, run.request.today, expectations::report_breaches,
                      run.request.inputs.progress);
}

void ensure_unchanged(const Corpus& corpus) {
  for (const LoadedDataset& loaded : corpus.datasets) {
    for (const DataFile& file : loaded.dataset->files) file.document->bytes().ensure_unchanged();
  }
}

}  // namespace benchlint
