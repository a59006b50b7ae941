#include "run/pre_commit.h"

#include <algorithm>
#include <cstdlib>
#include <set>
#include <utility>

#include "change/listing.h"

namespace benchlint {
namespace {

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

// With no option, `pre-commit run` passes the staged files, and has put their unstaged edits aside.
bool are_all_staged(const std::vector<std::string>& files) {
  const Repository repository;
  if (repository.is_merging()) return true;
  const Listing on_disk = list_tracked(repository);
  std::set<std::string> staged;
  for (const auto& [name, file] : list_staged(repository, head_as_base(repository))) {
    const auto same = on_disk.find(name);
    if (file && same != on_disk.end() && same->second.blob == file->blob) staged.insert(name);
  }
  return std::ranges::all_of(
      files, [&](const std::string& path) { return staged.contains(repository.name_of(path).value_or("")); });
}

}  // namespace

Request as_pre_commit_asks(Request request) {
  std::vector<std::string> files;
  for (std::string& path : std::exchange(request.inputs.paths, {})) {
    (disk().kind(path) == Tree::Entry::folder ? request.inputs.paths : files).push_back(std::move(path));
  }
  ChangeRequest change = request.change.value_or(ChangeRequest());
  change.since = variable("PRE_COMMIT_FROM_REF");
  change.until = change.since.empty() ? "" : variable("PRE_COMMIT_TO_REF");
  // git sets the index's name for the hooks of a commit.
  if (!change.since.empty() || !variable("GIT_INDEX_FILE").empty() || are_all_staged(files)) {
    request.change = std::move(change);
  } else {
    request.change.reset();
    request.shown = std::move(files);
  }
  return request;
}

}  // namespace benchlint
