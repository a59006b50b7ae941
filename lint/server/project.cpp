#include "server/project.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "engine/selection.h"
#include "system/paths.h"
#include "system/platform.h"

namespace benchlint::lsp {

std::string BufferTree::note_question(const std::string& path) const {
  std::string absolute = absolute_path(path);
  const std::lock_guard lock(mutex_);
  asked_.insert(absolute);
  return absolute;
}

bool BufferTree::was_asked_for(const std::string& path) const {
  const auto below = asked_.lower_bound(path + '/');
  return asked_.contains(path) || (below != asked_.end() && below->starts_with(path + '/'));
}

Tree::Entry BufferTree::kind(const std::string& path) const {
  return buffers_.contains(note_question(path)) ? Entry::file : disk().kind(path);
}

Bytes BufferTree::read(const std::string& path) const {
  const auto open = buffers_.find(note_question(path));
  // A run is kept while the user edits, and saving would cut a mapped file short.
  if (open == buffers_.end()) return disk().read(path).in_memory();
  // A buffer is UTF-8, whatever encoding the config names for its file, and the mark says so.
  std::string text;
  text.reserve(byte_order_mark.size() + open->second.size() + Bytes::padding);
  text.append(open->second.starts_with(byte_order_mark) ? "" : byte_order_mark).append(open->second);
  return Bytes(std::move(text));
}

std::vector<std::string> BufferTree::walk(const std::string& folder) const {
  std::vector<std::string> paths = walks_ ? disk().walk(folder) : std::vector<std::string>();
  for (const auto& [path, text] : buffers_) {
    const std::optional<std::string> below = path_below(folder, path);
    const bool is_unlisted = walks_ ? disk().kind(path) == Entry::missing : folder_of(path) == absolute_path(folder);
    if (below && is_unlisted) paths.push_back(path_from(folder, *below));
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

ProjectRoot root_of(const std::string& path, const Buffers& buffers, const std::vector<std::string>& workspaces) {
  const BufferTree tree(buffers, true);
  std::optional<std::string> workspace;
  for (std::string folder = folder_of(path);; folder = folder_of(folder)) {
    if (tree.kind(path_from(folder, std::string(config_name))) == Tree::Entry::file) return {folder};
    if (!workspace && std::count(workspaces.begin(), workspaces.end(), folder) > 0) workspace = folder;
    if (folder == "/") return {workspace.value_or(folder_of(path)), workspace.has_value()};
  }
}

Project::Project(const ProjectRoot& root, const Buffers& buffers, Request request)
    : folder_(root.folder), tree_(buffers, root.is_whole), request_(std::move(request)) {
  // A project whose first table is still being typed has no fault.
  request_.inputs = {.may_be_empty = true};
}

void Project::enter() const {
  std::error_code error;
  std::filesystem::current_path(folder_, error);
  if (error) throw Failure(fmt::format("cannot enter {}: {}", folder_, error.message()));
}

void Project::watch(const std::string& path) {
  const std::string absolute = path_from(folder_, path);
  if (!policy_stamps_.contains(absolute)) policy_stamps_[absolute] = file_stamp(absolute);
}

std::unique_ptr<Run> Project::check(std::optional<Date> today) {
  std::unique_ptr<Run> before = std::move(run_);
  failure_.reset();
  tree_.forget_questions();
  request_.today = today.value_or(latest_today());
  for (auto& [path, stamp] : policy_stamps_) stamp = file_stamp(path);
  watch(std::string(config_name));
  watch(std::string(verdicts_name));
  try {
    enter();
    run_ = lint(request_, tree_);
    for (const std::string& path : run_->config.policy_files) watch(path);
  } catch (const Failure& failure) {
    failure_ = failure;
    if (failure.line() > 0) watch(failure.path());
  } catch (const std::exception& error) {
    failure_ = Failure(fmt::format("internal error, please report it: {}", error.what()));
  }
  return before;
}

bool Project::depends_on_any(const std::set<std::string>& paths) const {
  if (std::ranges::any_of(paths, [&](const std::string& path) { return tree_.was_asked_for(path); })) return true;
  if (std::ranges::none_of(paths, [&](const std::string& path) { return path_below(folder_, path).has_value(); }))
    return false;
  if (!run_) return true;
  // Any other file matters only if it changes which files a run would read.
  try {
    enter();
    const Selection selection = select_files(request_.inputs, run_->config, tree_);
    return !std::ranges::equal(selection.datasets, run_->corpus.datasets,
                               [](const auto& now, const LoadedDataset& then) {
                                 return std::ranges::equal(now, then.dataset->files, {}, &Selection::File::path,
                                                           [](const DataFile& file) { return file.document->path(); });
                               });
  } catch (const Failure&) {
    return true;
  }
}

bool Project::has_new_policy() const {
  return std::any_of(policy_stamps_.begin(), policy_stamps_.end(),
                     [](const auto& entry) { return file_stamp(entry.first) != entry.second; });
}

const DataFile* Project::file(const std::string& path) const {
  if (!run_) return nullptr;
  const std::string name = path_within(folder_, path);
  const std::vector<const DataFile*>& files = run_->report.files;
  const auto found =
      std::find_if(files.begin(), files.end(), [&](const DataFile* one) { return one->document->path() == name; });
  return found == files.end() ? nullptr : *found;
}

}  // namespace benchlint::lsp
