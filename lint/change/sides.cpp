#include "change/sides.h"

#include <fmt/core.h>

#include <future>

#include "change/cells.h"
#include "read/read.h"
#include "read/sniff.h"
#include "system/failure.h"
#include "system/paths.h"

namespace benchlint {
namespace {

bool has_entry(const Listing& files, const Listing::value_type& entry) {
  const auto same = files.find(entry.first);
  return same != files.end() && same->second.blob == entry.second.blob && same->second.kind == entry.second.kind;
}

void mark_on_disk(Listing& files, const Listing& work_tree) {
  auto same = work_tree.begin();
  for (auto& [name, file] : files) {
    while (same != work_tree.end() && same->first < name) ++same;
    if (same == work_tree.end() || same->first != name) continue;
    file.on_disk |= same->second.on_disk && same->second.blob == file.blob && same->second.kind == file.kind;
  }
}

bool is_data_file(const std::string& name) {
  return !traits_of(format_by_extension(name).value_or(Format::text)).is_page;
}

void replace_submodule(Listing& files, const std::string& name, const Listing& inner, const Repository& submodule) {
  if (const auto own = files.find(name); own != files.end() && own->second.kind == ListedFile::Kind::submodule)
    files.erase(own);
  for (const auto& [below, file] : inner) {
    ListedFile& listed = files[fmt::format("{}/{}", name, below)] = file;
    if (listed.submodule == nullptr) listed.submodule = &submodule;
  }
}

}  // namespace

Sides::Sides(const Repository& repository, Base base, After after)
    : repository_(repository), staged_(after == After::index), base_(std::move(base)) {
  // Each runs git, so they are asked side by side.
  std::future<Listing> listing = std::async(std::launch::async, [&] { return list_commit(repository_, base_); });
  const Edits edits = staged_ ? list_staged(repository_, base_) : Edits();
  if (std::ranges::any_of(edits, is_data_file, &Edits::value_type::first))
    tracked_ = std::async(std::launch::async, [&repository] { return list_tracked(repository); });
  Listing now = staged_ ? Listing() : list_work_tree(repository_);
  Listing then = listing.get();
  if (staged_) {
    now = then;
    for (const auto& [name, file] : edits) {
      changed_.insert(name);
      if (file) now[name] = *file;
      if (!file) now.erase(name);
    }
  } else {
    note_changes(then, now);
  }
  before_ = std::make_unique<GitTree>(repository_, std::move(then), base_.label);
  after_ = std::make_unique<GitTree>(repository_, std::move(now), staged_ ? "the index" : "the work tree");
}

Sides::Sides(const Repository& repository, Base base, const Base& tip)
    : repository_(repository), staged_(false), base_(std::move(base)), tip_(tip.commit) {
  before_ = std::make_unique<GitTree>(repository_, list_commit(repository_, base_), base_.label);
  after_ = std::make_unique<GitTree>(repository_, list_commit(repository_, tip), tip.label);
  note_changes(before_->files(), after_->files());
}

void Sides::note_changes(const Listing& then, const Listing& now) {
  for (const auto& entry : now) {
    // Only its own git can tell whether a submodule's files were edited.
    const bool may_be_edited = is_work_tree() && entry.second.kind == ListedFile::Kind::submodule;
    if (may_be_edited || !has_entry(then, entry)) changed_.insert(entry.first);
  }
  for (const auto& [name, file] : then) {
    if (!now.contains(name)) changed_.insert(name);
  }
}

void Sides::fetch(const GitTree& before, const GitTree& after) const {
  std::set<std::string> ids;
  for (const GitTree* tree : {&before, &after}) {
    for (const auto& [name, file] : tree->files()) {
      if (!file.on_disk && file.submodule == nullptr && has_readable_extension(name)) ids.insert(file.blob);
    }
  }
  repository_.fetch_blobs(base_.commit, ids);
}

const std::vector<std::string>& Sides::prepare_to_read() {
  if (notices_) return *notices_;
  try {
    if (!is_work_tree()) mark_on_disk(after_->files(), tracked_.valid() ? tracked_.get() : list_tracked(repository_));
  } catch (const Failure&) {
    if (staged_) throw;  // two commits can do without a work tree that has a conflict
  }
  std::vector<std::string>& notices = notices_.emplace();
  enter_submodules(repository_, before_->files(), after_->files(), notices);
  mark_on_disk(before_->files(), after_->files());
  fetch(*before_, *after_);
  return notices;
}

void Sides::enter_submodules(const Repository& outer, Listing& before, Listing& after,
                             std::vector<std::string>& notices) {
  std::vector<std::pair<std::string, std::string>> commits;
  for (const auto& [name, file] : after) {
    if (file.kind == ListedFile::Kind::submodule) commits.emplace_back(name, file.blob);
  }
  for (const auto& [name, commit] : commits) {
    const auto was = before.find(name);
    const std::string old =
        was != before.end() && was->second.kind == ListedFile::Kind::submodule ? was->second.blob : "";
    const std::string top = fmt::format("{}/{}", outer.top(), name);
    if (disk().kind(top + "/.git") == Tree::Entry::missing) {
      if (old != commit)
        notices.push_back(
            fmt::format("The submodule {} is not checked out, so its change was not checked.", outer.path_of(name)));
      continue;
    }
    const Repository& inner = *submodules_.emplace_back(std::make_unique<Repository>(top));
    const auto has = [&](const std::string& id) {
      return id.empty() || id == inner.head() || inner.attempt({"cat-file", "-e", id}).status == 0;
    };
    const Listing work_tree = list_work_tree(inner);
    Listing then = work_tree;
    Listing now = work_tree;
    if (has(old) && (is_work_tree() || has(commit))) {
      then = list_commit(inner, {old, ""});
      if (!is_work_tree()) now = list_commit(inner, {commit, ""});
      mark_on_disk(now, work_tree);
    } else {
      notices.push_back(
          fmt::format("The submodule {} lacks a commit to compare, so its change was not checked; `git fetch` in it.",
                      outer.path_of(name)));
    }
    enter_submodules(inner, then, now, notices);
    replace_submodule(before, name, then, inner);
    replace_submodule(after, name, now, inner);
  }
}

bool Sides::differ_in(const std::string& path) const {
  const bool was_there = before_->kind(path) == Tree::Entry::file;
  if (was_there != (after_->kind(path) == Tree::Entry::file)) return true;
  if (!was_there || before_->has_same_file(path, *after_)) return false;
  return hash_lines(before_->read(path).view()) != hash_lines(after_->read(path).view());
}

bool Sides::is_untracked(const std::string& path) const {
  return after_->kind(path) == Tree::Entry::missing && before_->kind(path) == Tree::Entry::missing &&
         disk().kind(path) != Tree::Entry::missing;
}

void Sides::take_from_disk(const std::string& path) {
  const std::optional<std::string> name = repository_.name_of(path);
  if (!name) return;
  changed_.erase(*name);
  for (Listing* files : {&before_->files(), &after_->files()}) {
    files->erase(*name);
    if (disk().kind(path) != Tree::Entry::missing) files->emplace(*name, ListedFile{.on_disk = true});
  }
}

std::optional<std::string> Sides::find_upward(const std::string& name) const {
  for (std::string folder; repository_.name_of(folder + '.'); folder += "../") {
    const std::string path = folder + name;
    if (after_->kind(path) == Tree::Entry::file || before_->kind(path) == Tree::Entry::file || is_untracked(path)) {
      return path;
    }
    if (repository_.name_of(folder + '.') == "") break;
  }
  return std::nullopt;
}

std::unique_ptr<GitTree> Sides::before_renamed(const Follow& follow) const {
  Listing files = before_->files();
  for (const auto& [new_name, old_name] : list_renames(repository_, base_, staged_, tip_)) {
    // The ending says how a file is read.
    if (extension_of(old_name) != extension_of(new_name)) continue;
    if (!follow(repository_.path_of(old_name), repository_.path_of(new_name))) continue;
    if (Listing::node_type file = files.extract(old_name)) files[new_name] = std::move(file.mapped());
  }
  return std::make_unique<GitTree>(repository_, std::move(files), base_.label);
}

}  // namespace benchlint
