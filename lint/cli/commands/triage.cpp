#include "cli/commands/triage.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "cli/commands/commands.h"
#include "cli/console.h"
#include "engine/fingerprints.h"
#include "engine/glob.h"
#include "rules/list.h"
#include "run/change.h"
#include "system/failure.h"
#include "text/strings.h"
#include "text/wording.h"
#include "triage/server.h"
#include "triage/view/facets.h"

namespace benchlint {
namespace {

struct FieldTest {
  FieldId field;
  std::string text;  // case-folded
};

FieldTest field_test(const std::string& word, const Corpus& corpus) {
  const std::size_t equals = word.find('=');
  if (equals == std::string::npos)
    throw Failure("--where takes FIELD=TEXT, as in source=example.org, not " + in_quotes(word));
  std::vector<std::string> known;
  for (const Sheet* sheet : sheets_in(corpus)) {
    for (const Column& column : sheet->columns) {
      if (!is_among(column.field->name, known)) known.push_back(column.field->name);
    }
  }
  const std::string name = word.substr(0, equals);
  if (!is_among(name, known)) throw Failure("no table has the field " + in_quotes(name) + suggestion(name, known));
  return {field_id(name), case_folded(word.substr(equals + 1))};
}

bool passes_all(const Finding& finding, const std::vector<FieldTest>& tests) {
  return std::all_of(tests.begin(), tests.end(), [&](const FieldTest& test) {
    const std::span<const Finding> members = members_of(finding);
    return std::any_of(members.begin(), members.end(), [&](const Finding& member) {
      return member.record && contains(case_folded(member.record.value(test.field)), test.text);
    });
  });
}

Exit run_serve(const Arguments& arguments) {
  const unsigned port = arguments.number("port", 0, 65535, 0);
  Request request = request_from(arguments);
  request.inputs.progress = nullptr;
  refuse_standard_input(request, "the triage page");
  Session session(recheck_for(request), author_from(arguments), rules_named(arguments));
  serve(session, port, [&](const std::string& address) {
    const std::vector<Item>& items = session.items();
    const auto open =
        std::count_if(items.begin(), items.end(), [](const Item& item) { return item.verdict == nullptr; });
    tell(fmt::format("{} to answer. Answers go to {} at once; Ctrl-C stops.",
                     counted(static_cast<std::size_t>(open), "finding"), session.verdicts_path()));
    print(address + '\n');
  });
}

// Those that were found by other means than their anchors, as they would be given today.
Verdicts::Replacements renewed_verdicts(const Run& run) {
  const Review& review = *run.report.review;
  Anchors anchors(run.corpus, *run.tree, review.verdicts.path);
  Verdicts::Replacements renewed;
  for (const std::vector<Finding>* findings : {&run.checked.findings, &review.applied.accepted}) {
    for (const Finding& whole : *findings) {
      for (const Finding& member : members_of(whole)) {
        const Verdict* stored = review.applied.stored_for(member);
        if (stored == nullptr || review.applied.lapsed.contains(member.fingerprint)) continue;
        const bool is_current = stored->anchor && stored->anchor->file == anchors.file_of(member.place.document) &&
                                stored->anchor->lone == lone_fingerprint(member);
        if (!is_current) renewed.emplace_back(anchors.moved_to(member, *stored), stored);
      }
    }
  }
  return renewed;
}

void tell_what_was_kept(const UnusedVerdicts& unused) {
  if (!unused.unreadable.empty()) {
    print(fmt::format("Kept {} on rows that cannot be read; mend those first.\n",
                      counted(unused.unreadable.size(), "verdict")));
  }
  std::set<std::string> rules;
  for (const Verdict* verdict : unused.turned_off) rules.insert(verdict->rule);
  if (rules.empty()) return;
  print(fmt::format("Kept {} of rules that are off; to remove them, add --rule {}\n",
                    counted(unused.turned_off.size(), "verdict"), printable(join({rules.begin(), rules.end()}, ","))));
}

Exit run_prune(const Arguments& arguments) {
  const std::vector<std::string> rules = rules_named(arguments);
  const std::unique_ptr<Run> run = reviewed_run(request_from(arguments), disk());
  const std::string& path = run->report.review->verdicts.path;
  UnusedVerdicts unused = unused_verdicts_of(*run);
  auto renewed = renewed_verdicts(*run);
  if (!rules.empty()) {
    unused.stale.insert(unused.stale.end(), unused.turned_off.begin(), unused.turned_off.end());
    unused.turned_off.clear();
    const auto is_left_out = [&](const Verdict* verdict) { return !is_among(verdict->rule, rules); };
    std::erase_if(unused.stale, is_left_out);
    std::erase_if(unused.unreadable, is_left_out);
    std::erase_if(renewed, [&](const auto& entry) { return is_left_out(entry.second); });
  }
  std::size_t removed = 0;
  update_verdicts(path, [&](Verdicts& verdicts) {
    // One that was given again since it was read is left alone.
    const auto take_out = [&](const Verdict* verdict) {
      const Verdict* now = verdicts.find(verdict->key());
      return now != nullptr && now->line == verdict->line && verdicts.entries.erase(verdict->key()) > 0;
    };
    removed = static_cast<std::size_t>(std::count_if(unused.stale.begin(), unused.stale.end(), take_out));
    std::erase_if(renewed, [&](const auto& entry) { return !take_out(entry.second); });
    verdicts.put(renewed);
  });
  print(removed == 0 ? "No verdict is stale.\n"
                     : fmt::format("Removed {} from {}.\n", counted(removed, "stale verdict"), printable(path)));
  if (!renewed.empty()) print(fmt::format("Brought {} up to date.\n", counted(renewed.size(), "verdict")));
  tell_what_was_kept(unused);
  return Exit::passed;
}

Option rule_option() {
  return {"rule", "RULE,...", "Only the findings of these rules or families", {}, Option::Count::list};
}

Command serve_command() {
  return {
      .name = "serve",
      .summary = "Serve the triage page on this machine, and print its address",
      .details = "The page shows each finding with its evidence, and has a key for each answer. Press ? in it.",
      .operands = {"[PATH...]", 0, Operands::any},
      .options =
          all_of({{{"port", "N", "The port on 127.0.0.1; default: any free one"}, author_option(), rule_option()},
                  checking_options(),
                  reading_options()}),
      .examples = {{"triage results/", "Go through the findings of results/"}},
      .run = run_serve,
  };
}

Command prune_command() {
  return {
      .name = "prune",
      .summary = "Remove the verdicts whose finding is gone",
      .details =
          "These are the ones that stale-verdict reports. Verdicts on files or rules that the run does not\n"
          "check are kept, unless --rule names a rule that the config turns off. Verdicts whose findings have\n"
          "moved, or are read in another way, are brought up to date.",
      .operands = {"[PATH...]", 0, Operands::any},
      .options = all_of({{rule_option()}, checking_options(), reading_options()}),
      .run = run_prune,
  };
}

}  // namespace

std::vector<Option> narrowing_options() {
  return {
      rule_option(),
      {"severity", "LEVEL,...", "Only findings of these severities", {"error", "warning", "note"}, Option::Count::list},
      {"file", "PATTERN", "Only findings in the files or folders that match", {}, Option::Count::repeated},
      {"where", "FIELD=TEXT", "Only findings whose record has this text in this field", {}, Option::Count::repeated},
  };
}

std::vector<Option> examining_options() {
  std::vector<Option> change = change_options();
  std::erase_if(change, [](const Option& option) { return option.name == "base-policy"; });
  return all_of({change, checking_options(), reading_options()});
}

Option author_option() {
  return {"by", "NAME", "Who answers; default: git's user.name, else the login name"};
}

std::string author_from(const Arguments& arguments) {
  return arguments.has("by") ? arguments.value("by") : default_author();
}

std::unique_ptr<Queue> queue_for(Arguments arguments, std::vector<std::string> paths) {
  arguments.operands = std::move(paths);
  const Request request = request_from(arguments);
  // Some findings exist only in a change.
  return std::make_unique<Queue>(request.change ? checked_files_of(check_change(request))
                                                : recheck_for(request)(disk()));
}

std::vector<std::string> rules_named(const Arguments& arguments) {
  std::vector<std::string> ids;
  if (!arguments.has("rule")) return ids;
  if (arguments.values("rule").empty()) throw Failure("--rule needs a rule; `benchlint rules` lists them");
  for (const Rule* rule : choose_rules(all_rules(), {}, arguments.values("rule"), {})) ids.emplace_back(rule->id);
  return ids;
}

std::vector<Item> narrowed_queue(const Queue& queue, const Arguments& arguments) {
  const std::vector<std::string> rules = rules_named(arguments);
  const std::vector<std::string> severities = arguments.values("severity");
  std::vector<FieldTest> tests;
  for (const std::string& word : arguments.values("where")) tests.push_back(field_test(word, queue.corpus()));
  const PathPatterns files(arguments.values("file"));
  const auto is_in_files = [&](const Finding& member) { return files.cover(member.place.document->path()); };
  std::vector<Item> items = queue.items();
  std::erase_if(items, [&](const Item& item) {
    const Finding& finding = *item.finding;
    return (!rules.empty() && !is_among(finding.rule->id, rules)) ||
           (!severities.empty() && !is_among(name_of(finding.severity), severities)) ||
           (arguments.has("file") && std::ranges::none_of(members_of(finding), is_in_files)) ||
           !passes_all(finding, tests);
  });
  return items;
}

Command triage_command() {
  return {
      .name = "triage",
      .summary = "Answer findings, in a page or on the command line",
      .details =
          "Answers are kept in benchlint.verdicts.jsonl, beside the config or else in the current folder.\n"
          "Commit it. A verdict survives sorting and moving, and lapses when the values that it judged change.",
      .examples = {{"triage", "Go through the findings in a browser"},
                   {"triage defer --all", "Adopt benchlint: from now on, only new findings fail"}},
      .subcommands = {serve_command(), triage_list_command(), triage_show_command(), triage_correct_command(),
                      triage_answer_command(Answer::accepted), triage_answer_command(Answer::confirmed),
                      triage_answer_command(Answer::deferred), triage_reopen_command(), prune_command()},
  };
}

}  // namespace benchlint
