#include "report/replay.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <span>

#include "report/additions.h"
#include "report/colours.h"
#include "report/json.h"
#include "text/json_writer.h"
#include "text/text_table.h"
#include "text/wording.h"

namespace benchlint {
namespace {

using Outcome = ReplayedCommit::Outcome;

constexpr int json_replay_version = 1;
constexpr std::array<std::string_view, 4> outcome_names{"stopped", "warned", "passed", "unchecked"};

// Unless all are asked for.
constexpr std::size_t most_findings_of_a_commit = 3;
constexpr std::size_t most_notices_of_commits = 5;

std::string_view outcome_name(Outcome outcome) {
  return outcome_names[static_cast<std::size_t>(outcome)];
}

ReplayedFinding replayed(const Finding& finding, bool is_failing) {
  JsonWriter json;
  write_finding_members(json.begin_object(), finding);
  const Location at = locate(finding.place);
  return {.rule = finding.rule->id,
          .severity = finding.severity,
          .fails = is_failing,
          .place = at.path + ':' + at.within_file(),
          .message = finding.message,
          .json = json.end_object().take()};
}

std::size_t records_of_commits(const Replay& replay) {
  std::size_t records = 0;
  for (const ReplayedCommit& commit : replay.commits) records += commit.records;
  return records;
}

// Each line starts with words of ours, since a CI runner obeys a line that starts with "::".
std::string commit_text(const ReplayedCommit& commit, const Presentation& presentation) {
  constexpr std::size_t subject_code_points = 72;
  const Colours colours{presentation.colour};
  const Severity tone = commit.outcome == Outcome::stopped ? Severity::error : Severity::warning;
  std::string text = fmt::format("{} {} {}  {}\n", colours.of(tone, fmt::format("{:<9}", outcome_name(commit.outcome))),
                                 colours.strong(commit.short_id), commit.day,
                                 shortened(printable(commit.subject), subject_code_points));
  if (commit.outcome == Outcome::unchecked) return text + fmt::format("  cause: {}\n", printable(commit.failure));
  const std::size_t all = commit.findings.size();
  const std::size_t shown = presentation.all ? all : std::min(all, most_findings_of_a_commit);
  for (const ReplayedFinding& finding : std::span(commit.findings).first(shown)) {
    const std::string title = fmt::format("{}[{}]", name_of(finding.severity), finding.rule);
    text += fmt::format("  {} {}: {}\n", colours.of(finding.severity, title), printable(finding.place),
                        printable(finding.message));
  }
  if (shown < all)
    text += colours.faint(fmt::format("  and {} (see --all)", counted(all - shown, "more finding"))) + '\n';
  return text;
}

std::string commits_section(const Replay& replay, const Presentation& presentation) {
  std::string text;
  for (const ReplayedCommit& commit : replay.commits) {
    if (commit.outcome != Outcome::passed) text += commit_text(commit, presentation);
  }
  return text;
}

// A commit counts once for each rule: as stopped if one of the rule's findings fails it, and else as warned.
std::string rules_section(const Replay& replay) {
  std::map<std::string_view, std::pair<std::size_t, std::size_t>> counts;
  for (const ReplayedCommit& commit : replay.commits) {
    std::set<std::string_view> seen;
    for (const ReplayedFinding& finding : commit.findings) {
      if (seen.insert(finding.rule).second)
        ++(finding.fails ? counts[finding.rule].first : counts[finding.rule].second);
    }
  }
  if (counts.empty()) return "";
  std::vector<std::pair<std::string_view, std::pair<std::size_t, std::size_t>>> order(counts.begin(), counts.end());
  std::ranges::stable_sort(order, [](const auto& left, const auto& right) { return left.second > right.second; });
  TextRows rows{{"RULE", "STOPPED", "WARNED"}};
  for (const auto& [rule, commits] : order)
    rows.push_back({std::string(rule), grouped(commits.first), grouped(commits.second)});
  return aligned(rows, "", {false, true, true});
}

// Most notices are about the config, and so are the same for many commits.
std::vector<std::string> notices_of_commits(const Replay& replay, bool all) {
  std::map<std::string_view, std::vector<const ReplayedCommit*>> commits;
  std::vector<std::string_view> order;
  for (const ReplayedCommit& commit : replay.commits) {
    for (const std::string& notice : commit.notices) {
      if (!commits.contains(notice)) order.emplace_back(notice);
      commits[notice].push_back(&commit);
    }
  }
  std::vector<std::string> notices;
  for (const std::string_view notice : order) {
    if (!all && notices.size() == most_notices_of_commits) {
      notices.push_back(fmt::format("{} (see --all).", counted(order.size() - most_notices_of_commits, "more notice")));
      break;
    }
    const std::vector<const ReplayedCommit*>& having = commits[notice];
    const std::string others = having.size() == 1 ? "" : " and " + counted(having.size() - 1, "earlier commit");
    notices.push_back(fmt::format("At {}{}: {}", having.front()->short_id, others, notice));
  }
  return notices;
}

std::string outcomes_sentence(const Replay& replay) {
  if (replay.commits.empty()) return "Replayed no commit.";
  const std::string& first = replay.commits.back().day;
  const std::string& last = replay.commits.front().day;
  std::vector<std::string> parts{grouped(replay.count(Outcome::stopped)) + " would have been stopped",
                                 grouped(replay.count(Outcome::warned)) + " warned",
                                 grouped(replay.count(Outcome::passed)) + " passed"};
  std::string text =
      fmt::format("Replayed {} {}: {}", counted(replay.commits.size(), "commit"),
                  first == last ? "of " + last : fmt::format("from {} to {}", first, last), listed(parts));
  if (const std::size_t unchecked = replay.count(Outcome::unchecked); unchecked > 0)
    text += fmt::format("; {} could not be checked", grouped(unchecked));
  return text + '.';
}

std::string extent_sentences(const Replay& replay) {
  const auto having = static_cast<std::size_t>(
      std::ranges::count_if(replay.commits, [](const ReplayedCommit& commit) { return commit.records > 0; }));
  const std::string policy = replay.config.empty() ? "There is no config, so the defaults applied."
                                                   : fmt::format("The config was {} as it is now.", replay.config);
  if (having == 0) return "None of them added or edited a record that benchlint reads. " + policy;
  return fmt::format("{} of them added or edited {}. {}", grouped(having),
                     counted(records_of_commits(replay), "record"), policy);
}

std::string summary_section(const Replay& replay, const Presentation& presentation) {
  const Colours colours{presentation.colour};
  std::string text;
  for (const std::vector<std::string>& notices : {notices_of_commits(replay, presentation.all), replay.notices}) {
    for (const std::string& notice : notices)
      text += fmt::format("{}: {}\n", colours.of(Severity::warning, "notice"), printable(notice));
  }
  text += colours.strong(outcomes_sentence(replay)) + '\n';
  return replay.commits.empty() ? text : text + printable(extent_sentences(replay)) + '\n';
}

std::string stale_section(const Replay& replay, const Presentation& presentation) {
  constexpr std::size_t most_shown = 20;
  const std::size_t all = replay.still_stale.size();
  if (all == 0) return "";
  const Colours colours{presentation.colour};
  std::string text = colours.strong(fmt::format("Still stale today: {}.", counted(all, "line"))) + '\n';
  const std::size_t shown = presentation.all ? all : std::min(all, most_shown);
  for (const StaleNumber& stale : std::span(replay.still_stale).first(shown)) {
    text += fmt::format("  {} {}:{}{}: {}\n", colours.of(Severity::warning, fmt::format("warning[{}]", stale.rule)),
                        printable(stale.path), stale.line, stale.commit.empty() ? "" : ", since " + stale.commit,
                        printable(stale.message));
  }
  if (shown < all) text += colours.faint(fmt::format("  and {} more (see --all)", grouped(all - shown))) + '\n';
  return text;
}

void write_json_notices(JsonWriter& json, const std::vector<std::string>& notices) {
  json.key("notices").begin_array();
  for (const std::string& notice : notices) json.value(notice);
  json.end_array();
}

void write_json_text_or_null(JsonWriter& json, std::string_view key, const std::string& text) {
  if (text.empty()) {
    json.key(key).raw("null");
  } else {
    json.member(key, text);
  }
}

void write_json_commit(JsonWriter& json, const ReplayedCommit& commit) {
  json.begin_object().member("commit", commit.id);
  write_json_text_or_null(json, "parent", commit.parent);
  json.member("merge", commit.is_merge).member("date", commit.day).member("subject", commit.subject);
  json.member("outcome", outcome_name(commit.outcome));
  if (commit.outcome == Outcome::unchecked) json.member("cause", commit.failure);
  json.member("records", commit.records).key("findings").begin_array();
  for (const ReplayedFinding& finding : commit.findings) json.raw(finding.json);
  write_json_notices(json.end_array(), commit.notices);
  json.end_object();
}

}  // namespace

void record_outcome(ReplayedCommit& commit, const Report& report) {
  for (const Finding* finding : worst_first(report.findings)) {
    const bool is_failing = fails(report, *finding);
    const bool warns = finding->severity >= Severity::warning && finding->verdict != Finding::Verdict::deferred;
    if (is_failing || warns) commit.findings.push_back(replayed(*finding, is_failing));
  }
  commit.outcome = fails(report) ? Outcome::stopped : commit.findings.empty() ? Outcome::passed : Outcome::warned;
  commit.records = count_changed_records(*report.corpus);
  commit.notices = report.notices;
}

std::size_t Replay::count(ReplayedCommit::Outcome outcome) const {
  return static_cast<std::size_t>(std::ranges::count(commits, outcome, &ReplayedCommit::outcome));
}

std::string write_replay_text(const Replay& replay, const Presentation& presentation) {
  std::string text;
  for (const std::string& section : {commits_section(replay, presentation), rules_section(replay),
                                     summary_section(replay, presentation), stale_section(replay, presentation)}) {
    if (!section.empty()) text.append(text.empty() ? "" : "\n").append(section);
  }
  return text;
}

std::string write_replay_json(const Replay& replay) {
  constexpr int one_line_for_each_commit = 2;
  JsonWriter json(one_line_for_each_commit);
  json.begin_object().member("version", json_replay_version);
  write_json_text_or_null(json, "config", replay.config);
  json.key("commits").begin_array();
  for (const ReplayedCommit& commit : replay.commits) write_json_commit(json, commit);
  json.end_array().key("still_stale").begin_array();
  for (const StaleNumber& stale : replay.still_stale) {
    json.begin_object().member("rule", stale.rule).member("path", stale.path).member("line", std::size_t{stale.line});
    write_json_text_or_null(json.member("message", stale.message), "since", stale.commit);
    json.end_object();
  }
  write_json_notices(json.end_array(), replay.notices);
  json.key("summary").begin_object().member("commits", replay.commits.size());
  for (const Outcome outcome : {Outcome::stopped, Outcome::warned, Outcome::passed, Outcome::unchecked})
    json.member(outcome_name(outcome), replay.count(outcome));
  json.member("records", records_of_commits(replay)).member("cut_short", replay.is_cut_short);
  return json.end_object().end_object().take();
}

}  // namespace benchlint
