#include <fmt/core.h>

#include <array>
#include <set>

#include "cli/commands/triage.h"
#include "cli/console.h"
#include "system/failure.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

struct Targets {
  std::vector<std::string> ids;
  std::vector<std::string> paths;
};

// Hex digits are an ID, unless they are few and a file or folder has that name.
Targets targets_from(const Arguments& arguments, std::string_view verb) {
  Targets targets;
  const bool is_narrowed =
      arguments.has("rule") || arguments.has("severity") || arguments.has("file") || arguments.has("where");
  for (const std::string& word : arguments.operands) {
    const bool is_path = word == "-" || disk().kind(word) != Tree::Entry::missing;
    if (looks_like_id(word) && (!is_path || word.size() == 16)) {
      targets.ids.push_back(word);
    } else if (is_path || arguments.has("since") || arguments.has("staged")) {
      targets.paths.push_back(word);
    } else {
      throw Failure(in_quotes(word) + " is neither a path nor an ID, which is up to 16 hex digits");
    }
  }
  if (!targets.ids.empty() && arguments.has("all")) throw Failure("give IDs or --all, not both");
  if (targets.ids.empty() && !is_narrowed && !arguments.has("all")) {
    throw Failure(fmt::format("say what to {}: IDs from `benchlint triage list`, --rule RULE, or --all", verb));
  }
  return targets;
}

std::set<std::uint64_t> resolve_ids(const Targets& targets, std::span<const Item> items, const Verdicts& verdicts) {
  std::set<std::uint64_t> fingerprints;
  for (const std::string& id : targets.ids) {
    for (const std::uint64_t fingerprint : resolve_id(id, items, verdicts)) fingerprints.insert(fingerprint);
  }
  return fingerprints;
}

// Answering many at once never overrules an answer that someone gave after looking.
bool may_sweep(const Item& item, Answer answer) {
  return item.verdict == nullptr || (item.verdict->answer == Answer::deferred && answer != Answer::deferred);
}

// What was done to the findings, counted as reports show them.
std::string outcome(std::string_view done, const std::vector<const Finding*>& findings, std::string_view path) {
  if (findings.size() != 1)
    return fmt::format("{} {}, in {}.\n", done, counted(findings.size(), "finding"), printable(path));
  const Finding& only = *findings.front();
  const Location at = locate(only.place);
  return printable(fmt::format("{} {} at {}:{}, in {}.", done, only.rule->id, at.path, at.line_or_cell(), path)) + '\n';
}

constexpr std::array<std::string_view, 3> verbs{"accept", "defer", "confirm"};
constexpr std::array<std::string_view, 3> participles{"Accepted", "Deferred", "Confirmed"};

Exit give_answer(const Arguments& arguments, Answer answer) {
  const std::string_view verb = verbs.at(static_cast<std::size_t>(answer));
  const Targets targets = targets_from(arguments, verb);
  const std::string reason(trim(arguments.value("reason")));
  if (answer == Answer::accepted && reason.empty()) throw Failure("accept needs --reason TEXT: why is the data right?");
  const Reply reply{answer, reason, author_from(arguments), time_now()};
  const std::unique_ptr<Queue> queue = queue_for(arguments, targets.paths);
  const std::vector<Item> items = narrowed_queue(*queue, arguments);
  const std::string& path = queue->verdicts().path;

  const std::set<std::uint64_t> named = resolve_ids(targets, items, {});
  std::vector<const Finding*> answered;
  Verdicts::Replacements given;
  for (const Item& item : items) {
    const std::size_t before = given.size();
    for (const Finding& member : members_of(*item.finding)) {
      const bool is_meant = targets.ids.empty() ? may_sweep(item, answer) : named.contains(member.fingerprint);
      if (is_meant) given.emplace_back(queue->verdict_on(member, item, reply), queue->stored_for(member));
    }
    if (given.size() > before) answered.push_back(item.finding);
  }
  update_verdicts(path, [&](Verdicts& verdicts) {
    std::erase_if(given, [&](const auto& entry) {
      const Verdict* now = verdicts.find(entry.first.key());
      const Verdict* seen = queue->verdicts().find(entry.first.key());
      const bool answered_meanwhile = now != nullptr && (seen == nullptr || seen->line != now->line);
      return targets.ids.empty() && answered_meanwhile;
    });
    verdicts.put(std::move(given));
  });
  print(answered.empty() ? fmt::format("There is no open finding to {}.\n", verb)
                         : outcome(participles.at(static_cast<std::size_t>(answer)), answered, path));
  return Exit::passed;
}

Exit run_reopen(const Arguments& arguments) {
  const Targets targets = targets_from(arguments, "reopen");
  const std::unique_ptr<Queue> queue = queue_for(arguments, targets.paths);
  const std::vector<Item> items = narrowed_queue(*queue, arguments);
  const Verdicts& known = queue->verdicts();

  std::set<std::uint64_t> named = resolve_ids(targets, items, known);
  std::set<Verdict::Key> removed;
  std::vector<const Finding*> reopened;
  for (const Item& item : items) {
    const std::size_t before = removed.size();
    for (const Finding& member : members_of(*item.finding)) {
      const bool is_meant = targets.ids.empty() || named.erase(member.fingerprint) > 0;
      const Verdict* stored = is_meant ? queue->stored_for(member) : nullptr;
      if (stored != nullptr) removed.insert(stored->key());
      if (is_meant && !targets.ids.empty() && stored == nullptr) refuse_reopening_a_comment(item);
    }
    if (removed.size() > before) reopened.push_back(item.finding);
  }
  // What is still named is a verdict whose finding this run does not have.
  for (const auto& [key, verdict] : known.entries) {
    if (named.contains(verdict.fingerprint)) removed.insert(key);
  }
  update_verdicts(known.path, [&](Verdicts& verdicts) {
    for (const Verdict::Key& key : removed) verdicts.entries.erase(key);
  });
  if (removed.empty()) print("There is no verdict to take back.\n");
  if (!reopened.empty()) print(outcome("Reopened", reopened, known.path));
  if (!named.empty())
    print(fmt::format("Removed {} from {}.\n", counted(named.size(), "verdict"), printable(known.path)));
  return Exit::passed;
}

Command answering(Command command, std::vector<Option> own) {
  command.operands = {"[ID...] [PATH...]", 0, Operands::any};
  command.options = all_of({std::move(own), narrowing_options(), examining_options()});
  command.details =
      "An ID is a fingerprint, or its start, as reports show it. Give the paths that `check` was given.\n"
      "With --rule or --all in place of IDs, it answers many findings at once, but overrules no accepted\n"
      "or confirmed one.";
  return command;
}

}  // namespace

Command triage_answer_command(Answer answer) {
  const Option all{"all", "", "Every open finding"};
  if (answer == Answer::accepted) {
    return answering({.name = "accept",
                      .summary = "The data is right: stop reporting the finding",
                      .examples = {{"triage accept 3f9c21ab --reason \"two different coolers\"", "Accept one finding"}},
                      .run = [](const Arguments& arguments) { return give_answer(arguments, Answer::accepted); }},
                     {{"reason", "TEXT", "Why the data is right; required"}, author_option(), all});
  }
  const std::vector<Option> own{{"reason", "TEXT", "A remark to keep with the verdict"}, author_option(), all};
  if (answer == Answer::confirmed) {
    return answering({.name = "confirm",
                      .summary = "The data is wrong: keep reporting the finding, marked as confirmed",
                      .run = [](const Arguments& arguments) { return give_answer(arguments, Answer::confirmed); }},
                     own);
  }
  return answering(
      {.name = "defer",
       .summary = "The finding is known: keep it from failing the run",
       .examples = {{"triage defer --all", "Make today's findings the baseline"},
                    {"triage defer --rule missing-source old/", "Defer one rule's findings in one folder"}},
       .run = [](const Arguments& arguments) { return give_answer(arguments, Answer::deferred); }},
      own);
}

Command triage_reopen_command() {
  Command command = answering({.name = "reopen", .summary = "Take a verdict back", .run = run_reopen},
                              {{"all", "", "Every answered finding"}});
  command.details = "`benchlint triage list --verdict all` shows the IDs of answered findings.";
  return command;
}

}  // namespace benchlint
