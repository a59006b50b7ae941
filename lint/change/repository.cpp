#include "change/repository.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <span>

#include "engine/tree.h"
#include "system/failure.h"
#include "system/limits.h"
#include "system/paths.h"
#include "text/strings.h"

namespace benchlint {
namespace {

// Whether a relative path is spelt as git would name it, with no "." or ".." in it.
bool is_plain(const std::string& path) {
  const std::string parts = '/' + path + '/';
  return !contains(parts, "//") && !contains(parts, "/./") && !contains(parts, "/../");
}

}  // namespace

std::optional<Repository::Layout> Repository::ask_layout(std::vector<std::string> git, const std::string& folder,
                                                         Finished& answer) {
  git.insert(git.end(), {"-C", folder, "rev-parse", "--show-toplevel", "--absolute-git-dir", "--git-common-dir",
                         "--is-shallow-repository", "--verify", "--quiet", "HEAD"});
  answer = run_program(git);
  // Before the first commit, the status is 1 and the last line is empty.
  const std::vector<std::string_view> lines = split(answer.out, '\n');
  if ((answer.status != 0 && answer.status != 1) || lines.size() < 5) return std::nullopt;
  return Layout{std::string(lines[0]), std::string(lines[1]), absolute_path(path_from(folder, std::string(lines[2]))),
                lines[3] == "true", std::string(lines[4])};
}

Repository::Repository() {
  Finished answer;
  const std::optional<Layout> layout = ask_layout(git_, ".", answer);
  if (answer.status < 0) {
    throw Failure(
        fmt::format("--since, --staged and replay need git, which could not be run: {}; install it", answer.err));
  }
  if (!layout) {
    throw Failure(fmt::format(
        "--since, --staged and replay work only inside a git repository's work tree; go there, or check all the data "
        "with a plain `benchlint check`. git says: {}",
        trim(answer.err)));
  }
  layout_ = *layout;
  // In a linked work tree, git gives a hook GIT_DIR alone. If the hook then enters a subfolder, git takes that
  // for the top.
  if (std::getenv("GIT_DIR") != nullptr && std::getenv("GIT_WORK_TREE") == nullptr) {
    const std::optional<Layout> found = ask_layout({"env", "-u", "GIT_DIR", "git"}, ".", answer);
    if (found && found->git_folder == layout->git_folder) layout_ = *found;
  }
  if (const std::optional<std::string> here = name_of(".")) here_ = here->empty() ? "" : *here + '/';
}

// What git tells a hook is about the outer repository.
Repository::Repository(const std::string& top)
    : git_{"env", "-u", "GIT_DIR", "-u", "GIT_WORK_TREE", "-u", "GIT_INDEX_FILE", "git"} {
  Finished answer;
  const std::optional<Layout> layout = ask_layout(git_, top, answer);
  if (!layout)
    throw Failure(fmt::format("git cannot open the submodule {}: {}", path_within(".", top), trim(answer.err)));
  layout_ = *layout;
}

bool Repository::is_merging() const {
  return disk().kind(layout_.git_folder + "/MERGE_HEAD") == Tree::Entry::file;
}

std::vector<std::string> Repository::command(const std::vector<std::string>& arguments) const {
  std::vector<std::string> words = git_;
  words.insert(words.end(),
               {"--no-optional-locks", "-C", top(), "--git-dir=" + layout_.git_folder, "--work-tree=" + top()});
  words.insert(words.end(), arguments.begin(), arguments.end());
  return words;
}

Finished Repository::attempt(const std::vector<std::string>& arguments) const {
  return run_program(command(arguments));
}

std::string Repository::git(const std::vector<std::string>& arguments) const {
  Finished answer = attempt(arguments);
  if (answer.status != 0) throw Failure(fmt::format("git {} failed: {}", arguments.front(), trim(answer.err)));
  return std::move(answer.out);
}

std::optional<std::string> Repository::name_of(const std::string& path) const {
  if (here_ && is_plain(path)) return *here_ + path;
  std::optional<std::string> name = path_below(top(), path);
  // It may reach the work tree through a symbolic link.
  if (const auto real = name ? std::nullopt : real_path(path)) name = path_below(top(), *real);
  return name == "." ? "" : name;
}

std::string Repository::path_of(const std::string& name) const {
  return path_within(".", top() + '/' + name);
}

std::optional<Bytes> Repository::blob(const std::string& id) const {
  const std::lock_guard lock(mutex_);
  if (const auto known = blobs_.find(id); known != blobs_.end()) return known->second;
  if (!reader_) reader_ = std::make_unique<Dialogue>(command({"cat-file", "--batch=%(objectsize)"}));

  const std::optional<std::string> size_text = reader_->ask(id);
  if (!size_text || !all_digits(*size_text)) return std::nullopt;
  const std::size_t size = std::stoull(*size_text);
  if (size > limits::file_bytes) {
    reader_.reset();
    throw Failure(fmt::format("git's blob {} is too large to check; exclude its file in the config", id));
  }
  std::optional<std::string> content = reader_->take(size, Bytes::padding);
  if (!content || !reader_->take(1)) return std::nullopt;
  return blobs_.emplace(id, Bytes(std::move(*content))).first->second;
}

void Repository::fetch_blobs(const std::string& commit, const std::set<std::string>& ids) const {
  if (ids.size() < 2 || commit.empty()) return;
  const std::vector<std::string> packs = neighbours_of(layout_.common_folder + "/objects/pack/any");
  if (std::ranges::none_of(packs, [](const std::string& file) { return file.ends_with(".promisor"); })) return;
  std::vector<std::string> missing;
  const std::string objects = git({"rev-list", "--objects", "--no-walk", "--missing=print", commit, head(), "--"});
  for (const std::string_view line : split(objects, '\n')) {
    if (line.starts_with('?') && ids.contains(std::string(line.substr(1)))) missing.emplace_back(line.substr(1));
  }
  const std::string setting = attempt({"config", "--get-regexp", R"(^remote\..*\.promisor$)", "^true$"}).out;
  if (setting.empty()) return;
  const std::size_t name = std::string_view("remote.").size();
  const std::string remote = setting.substr(name, setting.find(".promisor ") - name);
  constexpr std::size_t most_arguments = 10'000;
  for (std::span<const std::string> rest = missing; !rest.empty();) {
    // As git itself asks for one. If this fails, reading the blob says so.
    std::vector<std::string> fetch{"-c",
                                   "fetch.negotiationAlgorithm=noop",
                                   "fetch",
                                   "--no-tags",
                                   "--no-write-fetch-head",
                                   "--recurse-submodules=no",
                                   "--filter=blob:none",
                                   "--",
                                   remote};
    const std::span<const std::string> part = rest.first(std::min(rest.size(), most_arguments));
    fetch.insert(fetch.end(), part.begin(), part.end());
    attempt(fetch);
    rest = rest.subspan(part.size());
  }
}

std::string Repository::lfs_path(std::string_view sha256) const {
  const std::lock_guard lock(mutex_);
  if (lfs_folder_.empty()) {
    const std::string storage(trim(attempt({"config", "--get", "lfs.storage"}).out));
    lfs_folder_ = path_from(layout_.common_folder, storage.empty() ? "lfs" : storage);
  }
  return fmt::format("{}/objects/{}/{}/{}", lfs_folder_, sha256.substr(0, 2), sha256.substr(2, 2), sha256);
}

}  // namespace benchlint
