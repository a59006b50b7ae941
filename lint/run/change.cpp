#include "run/change.h"

#include <fmt/core.h>

#include <unordered_map>

#include "change/blame.h"
#include "change/relevance.h"
#include "run/policy.h"
#include "run/shown.h"
#include "system/failure.h"
#include "system/paths.h"
#include "text/wording.h"

namespace benchlint {
namespace {

Sides sides_of(const Repository& repository, const ChangeRequest& change) {
  if (!change.until.empty()) {
    const Base tip = commit_as_base(repository, change.until);
    if (change.since.empty()) return {repository, Base{"", "the empty repository"}, tip};
    return {repository, merge_base_with(repository, change.since, tip), tip};
  }
  if (change.since.empty()) return {repository, head_as_base(repository), Sides::After::index};
  return {repository, merge_base_with(repository, change.since), Sides::After::work_tree};
}

// What the findings of a change point into.
struct ChangeInputs {
  explicit ChangeInputs(const ChangeRequest& change) : sides(sides_of(repository, change)) {}

  Repository repository;
  Sides sides;
  CheckedChange checked;
};

// Returns notices about what is on disk and will not be read.
std::vector<std::string> settle_paths(const Request& request, Sides& sides) {
  std::vector<std::string> notices;
  for (const std::string& path : request.inputs.paths) {
    if (path == "-") throw Failure("--since and --staged compare files in git; leave them out to check standard input");
    if (sides.is_untracked(path)) {
      if (sides.is_staged()) notices.push_back(fmt::format("{} has nothing staged, so it was not checked.", path));
    } else if (sides.before().kind(path) == Tree::Entry::missing && sides.after().kind(path) == Tree::Entry::missing) {
      throw Failure(fmt::format("there is no file or folder {}, now or in {}", path, sides.base_name()));
    }
  }
  // The user named these, so they are meant whether or not git knows them.
  for (const std::string& path : {request.overrides.path, request.overrides.schema}) {
    if (!path.empty() && sides.is_untracked(path)) sides.take_from_disk(path);
  }
  const std::optional<std::string> config = sides.find_upward(std::string(config_name));
  if (request.overrides.path.empty() && config && sides.is_untracked(*config)) {
    notices.push_back(fmt::format("{} is not staged, so it was not used.", *config));
  }
  return notices;
}

// A folder is a dataset. A file is only a part of one, so the rest is read too, to compare it with.
void add_peers_of_files(Request& request, const Sides& sides) {
  request.inputs.with_peers = std::ranges::any_of(request.inputs.paths, [&](const std::string& path) {
    return sides.before().kind(path) == Tree::Entry::file || sides.after().kind(path) == Tree::Entry::file;
  });
  if (request.inputs.with_peers) request.shown = request.inputs.paths;
}

std::unique_ptr<Run> configure_by_base(const Request& request, const Sides& sides) {
  try {
    return configure_run(request, sides.after(), &sides.before());
  } catch (const Failure& failure) {
    throw Failure(fmt::format("under the policy of {}: {}", sides.base_name(), failure.what()));
  }
}

// Judges the change under the chosen policy. If it edits the policy, it is judged under the other one too, to say
// what the edit lets through. A change that touches no results has no `before`.
CheckedChange check_under_policy(const Request& request, Sides& sides, bool by_base,
                                 std::vector<std::string>& notices) {
  std::unique_ptr<Run> run = by_base ? configure_by_base(request, sides) : configure_run(request, sides.after());
  std::set<std::string> edited = edited_policy_files(*run, sides);
  if (edited.empty() && !may_touch_results(sides, request.inputs, run->config)) return {.after = std::move(run)};
  std::ranges::copy(sides.prepare_to_read(), std::back_inserter(notices));
  if (edited.empty()) return check_both_sides(std::move(run), sides, sides.after(), nullptr);

  std::optional<CheckedChange> base;
  std::optional<CheckedChange> own;
  std::string outcome;
  if (by_base) base = check_both_sides(std::exchange(run, {}), sides, sides.before(), nullptr);
  try {
    if (by_base) {
      own = check_both_sides(configure_run(request, sides.after()), sides, sides.after(), &*base);
    } else {
      base = check_both_sides(configure_by_base(request, sides), sides, sides.before(), nullptr);
    }
  } catch (const Failure& failure) {
    outcome = fmt::format(". What that hides is unknown: {}", failure.what());
  }
  if (!by_base) own = check_both_sides(std::exchange(run, {}), sides, sides.after(), base ? &*base : nullptr);
  if (base && own) {
    edited.merge(edited_policy_files(by_base ? *own->after : *base->after, sides));
    outcome = ", which " + listed(policy_effects(*base, *own));
  }
  notices.push_back(fmt::format("This change edits {}{}.", listed({edited.begin(), edited.end()}), outcome));
  if (by_base) notices.back() += fmt::format(" It was judged by the policy of {}.", sides.base_name());
  return std::move(by_base ? *base : *own);
}

// Whoever concludes a merge did not cause what the other parent had already.
void excuse_merged_findings(ChangeInputs& inputs, const Tree& policy) {
  const Run& run = *inputs.checked.after;
  Sides sides(inputs.repository, merged_as_base(inputs.repository), Sides::After::index);
  sides.prepare_to_read();
  const CheckedChange merged =
      check_both_sides(configure_run(run.request, sides.after(), &policy), sides, policy, nullptr);
  std::unordered_map<std::uint64_t, bool> is_added;
  for (std::size_t index = 0; index < merged.after->checked.findings.size(); ++index) {
    is_added.emplace(merged.after->checked.findings[index].fingerprint, merged.comparison.is_added[index]);
  }
  for (std::size_t index = 0; index < run.checked.findings.size(); ++index) {
    const Finding& finding = run.checked.findings[index];
    const auto same = is_added.find(finding.fingerprint);
    if (same == is_added.end() ? finding.rule->needs_history : !same->second) {
      inputs.checked.comparison.is_added[index] = false;
    }
  }
}

}  // namespace

std::unique_ptr<Run> check_change(Request request) {
  const ChangeRequest change = request.change.value_or(ChangeRequest());
  request.inputs.may_be_empty = true;
  const auto inputs = std::make_shared<ChangeInputs>(change);
  for (const std::string& path : change.from_disk) inputs->sides.take_from_disk(path);
  std::vector<std::string> notices = settle_paths(request, inputs->sides);
  add_peers_of_files(request, inputs->sides);
  CheckedChange& checked = inputs->checked;
  checked = check_under_policy(request, inputs->sides, change.by_base_policy, notices);
  if (checked.before && inputs->sides.is_staged() && inputs->repository.is_merging()) {
    excuse_merged_findings(*inputs, change.by_base_policy ? inputs->sides.before() : inputs->sides.after());
  }
  inputs->sides.finish_listing();

  std::unique_ptr<Run> run = std::move(checked.after);
  std::vector<Finding>& findings = run->checked.findings;
  const std::size_t all = findings.size();
  findings = added_findings(std::move(findings), checked.comparison);
  const std::size_t unchanged = all - findings.size();
  keep_shown_findings(*run);
  run->report.change = {inputs->sides.base_name(), findings.size(), checked.comparison.fixed, unchanged,
                        checked.before != nullptr};
  run->report.notices.insert(run->report.notices.end(), notices.begin(), notices.end());
  run->borrowed = inputs;
  return run;
}

}  // namespace benchlint
