#include "run/replay.h"

#include <fmt/core.h>

#include "change/base.h"
#include "change/commits.h"
#include "engine/selection.h"
#include "run/review.h"
#include "run/still_stale.h"
#include "system/failure.h"
#include "values/clock.h"

namespace benchlint {
namespace {

// The files that decide how a commit is judged. A config that a commit has, and the disk does not, must not be found.
std::vector<std::string> policy_paths(const Config& config, const Repository& repository) {
  std::vector<std::string> paths = config.policy_files;
  paths.push_back(verdicts_path(config));
  for (std::string folder; repository.name_of(folder + '.'); folder += "../") {
    paths.push_back(folder + std::string(config_name));
    if (repository.name_of(folder + '.') == "") break;
  }
  return paths;
}

Mainline chosen_commits(const ReplayRequest& request, const Repository& repository, std::vector<std::string>& notices) {
  if (!request.since) return first_parents(repository, "", request.last);
  std::string base;
  try {
    base = merge_base_with(repository, *request.since).commit;
  } catch (const Failure& failure) {
    if (!repository.is_shallow()) throw;
    notices.push_back(fmt::format("Every commit that this clone has was replayed, because {}", failure.what()));
  }
  return first_parents(repository, base, std::nullopt);
}

ReplayedCommit replay_commit(const Commit& commit, const Request& gate, StillStale& stale) {
  ReplayedCommit replayed{commit.id, commit.short_id, commit.parent, commit.is_merge, commit.day, commit.subject};
  try {
    const std::unique_ptr<Run> run = lint(gate, disk());
    record_outcome(replayed, run->report);
    stale.add_commit(run->report, commit.short_id);
  } catch (const Failure& failure) {
    replayed.failure = failure.what();
  }
  return replayed;
}

}  // namespace

Replay replay(const ReplayRequest& request) {
  const Repository repository;
  if (repository.head().empty())
    throw Failure("this branch has no commits to replay; `benchlint check` checks the files");
  // A fault in the config, the verdicts or a path is the user's to mend, and no commit's.
  const std::unique_ptr<Run> now = configure_run(request.gate, disk());
  load_verdicts(disk(), verdicts_path(now->config));
  if (!request.gate.inputs.paths.empty()) select_files(request.gate.inputs, now->config, disk());

  Replay result{.config = now->config.path};
  const Mainline line = chosen_commits(request, repository, result.notices);
  if (line.cut) {
    result.is_cut_short = true;
    result.notices.push_back(fmt::format(
        "This shallow clone ends at {}, so neither that commit nor any before it was replayed; `git fetch --unshallow` "
        "fetches the rest.",
        line.cut->short_id));
  }
  const std::vector<std::string> policy = policy_paths(now->config, repository);
  Request gate = request.gate;
  StillStale stale;
  for (const Commit& commit : line.commits) {
    if (request.progress) request.progress(result.commits.size(), line.commits.size(), commit.short_id);
    gate.change = ChangeRequest{.since = commit.parent, .until = commit.id, .from_disk = policy};
    if (!request.is_day_fixed) gate.today = latest_date_at(commit.time);
    result.commits.push_back(replay_commit(commit, gate, stale));
  }
  result.still_stale = std::move(stale).with_plain_check(request.gate);
  return result;
}

}  // namespace benchlint
