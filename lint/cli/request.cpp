#include "cli/request.h"

#include <fmt/core.h>

#include "cli/console.h"
#include "system/failure.h"
#include "system/parallel.h"
#include "text/strings.h"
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

std::optional<ChangeRequest> change_from(const Arguments& arguments) {
  const bool since = arguments.has("since");
  const bool staged = arguments.has("staged");
  const bool hook = arguments.has("pre-commit");
  if (hook && (since || staged)) throw Failure("--pre-commit chooses between --since and --staged; leave those out");
  if (since && staged) throw Failure("--since checks the work tree and --staged the index; give one of them");
  if (!since && !staged && !hook) {
    if (arguments.has("base-policy")) throw Failure("--base-policy needs a base; add --since REV or --staged");
    return std::nullopt;
  }
  for (const std::string_view option : {"fix", "unsafe-fixes", "diff"}) {
    if (since || !arguments.has(option)) continue;
    throw Failure(
        fmt::format("--{} works on the work tree, not on git's index; run it without --{}, or with --since HEAD",
                    option, staged ? "staged" : "pre-commit"));
  }
  return ChangeRequest{arguments.value("since"), arguments.has("base-policy")};
}

}  // namespace

std::vector<Option> change_options() {
  return {
      {"since", "REV", "Report only what the work tree adds to its merge base with REV"},
      {"staged", "", "Report only what git's index adds to HEAD"},
      {"base-policy", "", "Judge the change by the base's config, schemas and verdicts"},
  };
}

std::vector<Option> reading_options() {
  return {
      {"config", "FILE", "The config; default: benchlint.toml here or in a folder above"},
      {"exclude",
       "GLOB,...",
       "Leave out the files and folders that match, unless a file is named",
       {},
       Option::Count::list},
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
      .inputs = {.paths = arguments.operands, .progress = show_progress, .exclude = arguments.values("exclude")},
      .overrides = {arguments.value("config"), arguments.value("schema"), arguments.value("snapshots")},
      .select = arguments.values("select"),
      .ignore = arguments.values("ignore"),
      .fail_on = arguments.value("fail-on"),
      .today = today_from(arguments),
      .change = change_from(arguments),
  };
}

void refuse_standard_input(const Request& request, std::string_view what) {
  if (!is_among("-", request.inputs.paths)) return;
  throw Failure(fmt::format("{} needs files, not standard input; save the table to a file first", what));
}

void keep_until_exit(std::unique_ptr<Run> run) {
  // Still reachable at the end, so that a leak checker does not report it.
  static auto& kept = *new std::vector<std::unique_ptr<Run>>();
  kept.push_back(std::move(run));
}

}  // namespace benchlint
