#include "change/git_tree.h"

#include <fmt/core.h>

#include <filesystem>

#include "system/failure.h"
#include "text/strings.h"

namespace benchlint {
namespace {

constexpr int most_links = 40;

// The SHA-256 that a Git LFS pointer names, or "" for any other content.
std::string_view lfs_object(std::string_view content) {
  constexpr std::string_view key = "\noid sha256:";
  constexpr std::size_t digits = 64;
  if (content.size() > 1024 || !content.starts_with("version https://git-lfs.") || !contains(content, key)) return {};
  const std::string_view object = content.substr(content.find(key) + key.size(), digits);
  return object.size() == digits && std::all_of(object.begin(), object.end(), is_alphanumeric) ? object : "";
}

std::string within(const std::string& folder, std::string_view name) {
  std::string path = folder.empty() || folder.ends_with('/') ? folder : folder + '/';
  while (path.starts_with("./")) path.erase(0, 2);
  return path.append(name);
}

}  // namespace

GitTree::Found GitTree::find(const std::string& path) const {
  const std::optional<std::string> name = repository_.name_of(path);
  if (!name) return {.entry = disk().kind(path), .on_disk = path};
  return find_named(*name, path, 0);
}

GitTree::Found GitTree::find_named(const std::string& name, const std::string& path, int links) const {
  if (name.empty()) return {.entry = Entry::folder};
  if (const auto own = files_.find(name); own != files_.end() && own->second.kind == ListedFile::Kind::file)
    return {Entry::file, name, &own->second, own->second.on_disk ? path : ""};
  for (std::size_t end = 0; end != std::string::npos;) {
    end = name.find('/', end + 1);
    const auto listed = files_.find(std::string_view(name).substr(0, end));
    if (listed == files_.end()) continue;
    const ListedFile& file = listed->second;
    const std::string_view rest = std::string_view(name).substr(listed->first.size());
    if (file.kind == ListedFile::Kind::link) return follow(*listed, rest, links + 1);
    if (file.kind == ListedFile::Kind::submodule) return {.entry = disk().kind(path), .on_disk = path};
    return {};
  }
  const auto inner = files_.lower_bound(name + '/');
  if (inner != files_.end() && inner->first.starts_with(name + '/')) return {.entry = Entry::folder, .name = name};
  const Entry entry = disk().kind(path);
  return entry != Entry::missing && is_ignored(name) ? Found{.entry = entry, .on_disk = path} : Found{};
}

GitTree::Found GitTree::follow(const Listing::value_type& link, std::string_view rest, int links) const {
  if (links > most_links) return {};
  const std::filesystem::path own = std::filesystem::path(repository_.top()) / link.first;
  std::error_code error;
  const std::string target = link.second.on_disk ? std::filesystem::read_symlink(own, error).string()
                                                 : std::string(read_blob(link.second, link.first).view());
  const std::string path = (own.parent_path() / target).string().append(rest);
  const std::optional<std::string> name = repository_.name_of(path);
  return name ? find_named(*name, path, links) : Found{.entry = disk().kind(path), .on_disk = path};
}

bool GitTree::is_ignored(const std::string& name) const {
  const std::lock_guard lock(mutex_);
  if (!ignored_) {
    const std::string output =
        repository_.git({"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"});
    ignored_.emplace();
    for (const std::string_view entry : split(output, '\0')) ignored_->emplace(entry);
  }
  const std::string as_folder = name + '/';
  for (std::size_t end = as_folder.find('/'); end != std::string::npos; end = as_folder.find('/', end + 1)) {
    if (ignored_->contains(std::string_view(as_folder).substr(0, end + 1))) return true;
  }
  return ignored_->contains(name);
}

Bytes GitTree::read_blob(const ListedFile& file, const std::string& path) const {
  std::optional<Bytes> content = (file.submodule != nullptr ? *file.submodule : repository_).blob(file.blob);
  if (!content) {
    throw Failure(fmt::format("git cannot give {} as it is in {}; `git fsck` tells what is missing", path, label_));
  }
  return std::move(*content);
}

Tree::Entry GitTree::kind(const std::string& path) const {
  return find(path).entry;
}

Bytes GitTree::read(const std::string& path) const {
  const Found found = find(path);
  if (found.file == nullptr && found.on_disk.empty())
    throw Failure(fmt::format("cannot read {}: there is no such file in {}", path, label_));

  Bytes content = found.on_disk.empty() ? read_blob(*found.file, path) : disk().read(found.on_disk);
  const std::string_view object = lfs_object(content.view());
  if (object.empty() || found.file == nullptr) return content;
  const std::string stored = (found.file->submodule != nullptr ? *found.file->submodule : repository_).lfs_path(object);
  if (disk().kind(stored) != Entry::file) {
    throw Failure(fmt::format("Git LFS has not fetched {} as it is in {}; run `git lfs fetch --all`", path, label_));
  }
  return disk().read(stored);
}

std::vector<std::string> GitTree::walk(const std::string& folder) const {
  const Found found = find(folder);
  std::vector<std::string> paths;
  if (found.entry != Entry::folder) return paths;
  if (!found.on_disk.empty()) {
    paths = disk().walk(folder);
    // A folder above the work tree holds the repository too.
    const std::string top = std::filesystem::relative(repository_.top(), folder).string();
    if (top.starts_with("..")) return paths;
    std::erase_if(paths, [&](const std::string& path) { return repository_.name_of(path).has_value(); });
    for (std::string& path : walk(within(folder, top))) paths.push_back(std::move(path));
    std::sort(paths.begin(), paths.end());
    return paths;
  }
  const std::string prefix = within(found.name, "");
  for (auto file = files_.lower_bound(prefix); file != files_.end() && file->first.starts_with(prefix); ++file) {
    std::string path = within(folder, std::string_view(file->first).substr(prefix.size()));
    if (file->second.kind != ListedFile::Kind::file && kind(path) != Entry::file) continue;
    paths.push_back(std::move(path));
  }
  return paths;
}

Tree::Identity GitTree::identity(const std::string& path) const {
  const Found found = find(path);
  if (found.file == nullptr) return disk().identity(found.on_disk.empty() ? path : found.on_disk);
  return {found.name, found.name != repository_.name_of(path)};
}

bool GitTree::has_same_file(const std::string& path, const GitTree& other) const {
  const ListedFile* own = find(path).file;
  const ListedFile* theirs = other.find(path).file;
  return own == nullptr || theirs == nullptr ? own == theirs : own->blob == theirs->blob;
}

std::unique_ptr<GitTree> GitTree::only(const std::set<std::string>& names) const {
  Listing files;
  for (const auto& [name, file] : files_) {
    if (file.kind == ListedFile::Kind::link || names.contains(name)) files.emplace_hint(files.end(), name, file);
  }
  auto tree = std::make_unique<GitTree>(repository_, std::move(files), label_);
  tree->ignored_.emplace();
  return tree;
}

}  // namespace benchlint
