#include "cli/pipeline.h"

#include "cli/console.h"
#include "rules/list.h"
#include "system/failure.h"
#include "system/parallel.h"
#include "text/wording.h"

namespace benchlint {
namespace {

Date today_from(const Arguments& arguments) {
  if (!arguments.has("today")) return latest_today();
  const std::string text = arguments.value("today");
  const DateReading reading = parse_date(text, DateOrder::unknown);
  const Date day = reading.date;
  if (reading.kind != DateReading::Kind::date || day.first != day.last || iso(day) != text) {
    throw Failure("--today takes a day as YYYY-MM-DD, not " + in_quotes(text));
  }
  return day;
}

std::optional<Severity> failing_severity(std::string_view name) {
  for (const Severity severity : {Severity::note, Severity::warning, Severity::error}) {
    if (name_of(severity) == name) return severity;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Option> reading_options() {
  return {
      {"config", "FILE", "The config; default: benchlint.toml here or in a folder above"},
      {"schema", "NAME|FILE", "Read every table by this schema; default: recognise it by its headers"},
      {"threads", "N", "Threads to use; default: one for each core"},
  };
}

std::vector<Option> checking_options() {
  return {
      {"select", "RULE,...", "Run only these rules or families", {}, Option::Count::list},
      {"ignore", "RULE,...", "Do not run these rules or families", {}, Option::Count::list},
      {"snapshots", "DIR", "Saved copies of the sources, to check quotes against"},
      {"today", "YYYY-MM-DD", "The date after which a date is in the future"},
  };
}

Request request_from(const Arguments& arguments) {
  // A mistyped folder would turn every drift into a mere note. Only the commands that fill one may name a new one.
  const std::string snapshots = arguments.value("snapshots");
  const bool may_be_new = arguments.has("add") || arguments.has("missing");
  if (!snapshots.empty() && !may_be_new && disk().kind(snapshots) != Tree::Entry::folder) {
    throw Failure("--snapshots takes a folder that exists, not " + in_quotes(snapshots));
  }
  set_thread_count(arguments.number("threads", 0, 1024, 0));
  return {
      .inputs = {.paths = arguments.operands, .progress = show_progress},
      .overrides = {arguments.value("config"), arguments.value("schema"), arguments.value("snapshots")},
      .select = arguments.values("select"),
      .ignore = arguments.values("ignore"),
      .fail_on = arguments.value("fail-on"),
      .today = today_from(arguments),
  };
}

std::unique_ptr<Run> load_run(const Request& request, const Tree& tree, const Tree* policy) {
  auto run = std::make_unique<Run>();
  run->request = request;
  run->tree = &tree;
  run->config = load_config(policy != nullptr ? *policy : tree, request.overrides, all_rules());
  run->rules = choose_rules(all_rules(), run->config, request.select, request.ignore);
  run->corpus = load(request.inputs, run->config, tree);
  return run;
}

void check_run(Run& run) {
  run.checked = check(run.corpus, run.rules, run.config, *run.tree, run.request.today, run.request.inputs.progress);
}

void finish_run(Run& run) {
  Report& report = run.report;
  report.findings = std::exchange(run.checked.findings, {});
  fold(report.findings);
  report.rules = run.rules;
  report.fail_on = failing_severity(run.request.fail_on.empty() ? run.config.fail_on : run.request.fail_on);
  summarise(report, run.corpus);
  ensure_unchanged(run.corpus);
}

void ensure_unchanged(const Corpus& corpus) {
  for (const LoadedDataset& loaded : corpus.datasets) {
    for (const DataFile& file : loaded.dataset->files) file.document->bytes().ensure_unchanged();
  }
}

void abandon(std::unique_ptr<Run> run) {
  // Still reachable at the end, so that a leak checker does not report it.
  static auto& kept = *new std::vector<std::unique_ptr<Run>>();
  kept.push_back(std::move(run));
}

}  // namespace benchlint
