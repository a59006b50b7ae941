#include <fmt/core.h>

#include <algorithm>

#include "cli/commands/triage.h"
#include "cli/console.h"
#include "cli/fixes.h"
#include "fix/correction.h"
#include "report/json.h"
#include "report/text.h"
#include "run/change.h"
#include "system/failure.h"
#include "text/strings.h"
#include "text/text_table.h"
#include "text/wording.h"
#include "triage/targets.h"

// `triage show` numbers the cells of a finding, and `triage correct` writes into one of them.
namespace benchlint {
namespace {

constexpr std::size_t most_members_listed = 50;

std::string place_name_of(Place place) {
  return place.document->place_name(place.span.begin);
}

std::string id_among(const Arguments& arguments) {
  const std::string& id = arguments.operands.front();
  if (looks_like_id(id)) return id;
  throw Failure(in_quotes(id) + " is no ID, which is up to 16 hex digits; `benchlint triage list` shows them");
}

std::string targets_as_text(const std::vector<Target>& targets, std::string_view id, Colours colours) {
  if (targets.empty() || targets.front().places.front().document->sheets() != nullptr) return "";
  TextRows rows;
  for (const Target& target : targets) {
    std::string remark = !target.worked.empty() ? "worked out: " + target.worked : target.is_blamed ? "blamed" : "";
    if (target.places.size() > 1)
      remark += fmt::format(" (also in {})", counted(target.places.size() - 1, "other file"));
    rows.push_back({std::to_string(rows.size() + 1), printable(place_name_of(target.places.front())),
                    printable(shortened(target.header, 40)), printable(shortened(target.text, 40)), printable(remark)});
  }
  return fmt::format("\n{} benchlint triage correct {} VALUE{}\n{}", colours.strong("To correct a cell:"), id,
                     targets.size() > 1 ? " [--cell N]" : "", aligned(rows, "  "));
}

std::string members_as_text(const Finding& finding, Colours colours) {
  if (finding.folded.empty()) return "";
  TextRows rows;
  for (const Finding& member : std::span(finding.folded).first(std::min(finding.folded.size(), most_members_listed))) {
    rows.push_back({fingerprint_text(member.fingerprint), printable(place_name_of(member.place)),
                    printable(shortened(member.message, 100))});
  }
  const std::size_t rest = finding.folded.size() - rows.size();
  return fmt::format(
      "\n{}\n{}{}", colours.strong(fmt::format("It stands for {}:", counted(finding.folded.size(), "finding"))),
      aligned(rows, "  "), rest == 0 ? "" : fmt::format("  and {} more, which --format json lists\n", grouped(rest)));
}

std::string shown_as_json(const Item& item, const Finding& finding, const std::vector<Target>& targets) {
  JsonWriter json(2);
  write_item_members(json.begin_object(), item, finding);
  json.key("cells").begin_array();
  for (const Target& target : targets) {
    const Location at = locate(target.places.front());
    json.begin_object().member("path", at.path).member("line", at.begin.line).member("column", at.begin.column);
    json.member("header", target.header).member("text", target.text).member("blamed", target.is_blamed);
    if (!target.worked.empty()) json.member("worked", target.worked);
    json.end_object();
  }
  json.end_array().key("members").begin_array();
  for (const Finding& member : finding.folded) {
    write_finding_members(json.begin_object(), member);
    json.end_object();
  }
  return json.end_array().end_object().take();
}

Exit run_show(const Arguments& arguments) {
  const std::string given = id_among(arguments);
  const std::unique_ptr<Queue> queue = queue_for(arguments, {arguments.operands.begin() + 1, arguments.operands.end()});
  const auto [item, finding] = finding_with_id(given, queue->items());
  Editor editor(queue->corpus());
  const std::vector<Target> targets = targets_of(*finding, editor);
  if (arguments.value("format") == "json") {
    print(shown_as_json(item, *finding, targets));
    return Exit::passed;
  }
  const Colours colours{wants_colour(arguments)};
  const std::string id = fingerprint_text(finding->fingerprint);
  const std::string remark = verdict_remark(item);
  // A gathered entry's own places are its members, which are listed below.
  const Finding& first = item.gathered && finding == item.finding ? finding->folded.front() : *finding;
  std::string text = finding_text(first, fingerprint_text(first.fingerprint), colours, true) + '\n';
  if (first.record) text += fmt::format("{} {}\n", colours.strong("Record:"), printable(describe(first.record)));
  text += fmt::format("{} {}\n", colours.strong("Verdict:"), remark.empty() ? "none" : printable(remark));
  text += fmt::format("{} {}; see `benchlint explain {}`\n", colours.strong("Rule:"), finding->rule->summary,
                      finding->rule->id);
  print(text + members_as_text(*finding, colours) + targets_as_text(targets, id, colours));
  return Exit::passed;
}

const Target& chosen_target(const std::vector<Target>& targets, const Arguments& arguments, const Finding& finding) {
  const std::string see = fmt::format("`benchlint triage show {}` lists", arguments.operands.front());
  if (targets.empty())
    throw Failure(fmt::format("this {} finding is about no cell, so edit the file", finding.rule->id));
  if (arguments.has("cell")) return targets[arguments.number("cell", 1, static_cast<unsigned>(targets.size()), 1) - 1];
  const auto blamed = static_cast<std::size_t>(std::ranges::count_if(targets, &Target::is_blamed));
  if (blamed == 1) return *std::ranges::find_if(targets, &Target::is_blamed);
  throw Failure(fmt::format("this finding blames {}; choose with --cell N among those that {}",
                            blamed == 0 ? "no one cell" : counted(blamed, "cell"), see));
}

std::string effects_as_text(const Correction& correction) {
  std::string text;
  const auto add = [&](std::string_view verb, const std::vector<Finding>& findings) {
    for (const Finding& finding : findings) {
      text += printable(fmt::format("  {} {}[{}] at {}: {}", verb, name_of(finding.severity), finding.rule->id,
                                    place_name_of(finding.place), finding.message));
      text += '\n';
    }
  };
  add("clears", correction.cleared);
  add("leaves", correction.altered);
  add("causes", correction.caused);
  return text.empty() ? "  It clears no finding, and causes none.\n" : text;
}

Exit run_correct(const Arguments& arguments) {
  const std::string id = id_among(arguments);
  const std::string& value = arguments.operands[1];
  Arguments examining = arguments;
  examining.operands.erase(examining.operands.begin(), examining.operands.begin() + 2);
  const Request request = request_from(examining);
  refuse_standard_input(request, "a correction");
  // A finding that only a change has is looked up in the change. What is corrected is always the files on disk.
  Request plain = request;
  plain.change.reset();
  const Recheck recheck = recheck_for(plain);
  const CheckedFiles checked = recheck(disk());
  const CheckedFiles reported = request.change ? checked_files_of(check_change(request)) : checked;
  const auto queue = std::make_unique<Queue>(reported);
  const auto [item, finding] = finding_with_id(id, queue->items());
  Editor editor(queue->corpus());
  const std::vector<Target> targets = targets_of(*finding, editor);
  const Target& target = chosen_target(targets, arguments, *finding);
  Correction correction = plan_correction(checked, recheck, target.places, value, arguments.has("diff"));
  if (arguments.has("diff")) {
    print_patch(correction.files);
    tell_lines(effects_as_text(correction));
    return Exit::passed;
  }
  write_rewrites(correction.files);
  if (arguments.has("since")) compare_corrected(reported, checked_files_of(check_change(request)), disk(), correction);
  std::string others;
  for (const Rewrite& file : correction.files) {
    if (file.path != target.places.front().document->path()) others += ", and in " + file.path;
  }
  print(printable(fmt::format("Wrote {} in place of {} at {}{}.", in_quotes(trim(value)), in_quotes(target.text),
                              place_name_of(target.places.front()), others)) +
        '\n' + effects_as_text(correction));
  return Exit::passed;
}

}  // namespace

Command triage_show_command() {
  return {
      .name = "show",
      .summary = "Show one finding in full, with its verdict and the cells that can be corrected",
      .details = "An ID is a fingerprint, or its start, as reports show it. Give the paths that `check` was given.",
      .operands = {"ID [PATH...]", 1, Operands::any},
      .options = all_of({{{"format", "FORMAT", "The format; default: text", {"text", "json"}}, colour_option()},
                         examining_options()}),
      .examples = {{"triage show 3f9c21ab", "Look at one finding"}},
      .run = run_show,
  };
}

Command triage_correct_command() {
  return {
      .name = "correct",
      .summary = "Write a value into the cell that a finding blames, and say what that clears or causes",
      .details =
          "VALUE is the cell's whole text, with its unit if it has one; its quotes and markup stay. A value that is\n"
          "not of the cell's type, or would alter the table's shape, is refused and nothing is written.",
      .operands = {"ID VALUE [PATH...]", 2, Operands::any},
      .options = all_of({{{"cell", "N", "Write into this cell of those that `triage show` numbers, such as an operand"},
                          {"diff", "", "Print the correction as a patch for git apply, and write nothing"}},
                         examining_options()}),
      .examples = {{"triage correct 3f9c21ab 88.5", "Correct the blamed cell"},
                   {"triage correct 3f9c21ab 17.0 --cell 2 --diff", "See what correcting an operand would do"}},
      .run = run_correct,
  };
}

}  // namespace benchlint
