#include "provenance/source_files.h"

#include <map>

#include "engine/ignores.h"
#include "system/paths.h"
#include "text/strings.h"
#include "values/link.h"

namespace benchlint {
namespace {

std::string top_above(const std::string& folder, const std::string& config_folder) {
  for (const auto& wider : {repository_root(folder), real_path(config_folder), real_path(".")}) {
    if (wider && *wider != "/" && path_below(*wider, folder)) return *wider;
  }
  return folder;
}

bool is_among_files(const std::string& top, const std::string& path) {
  const std::optional<std::string> name = path_below(top, path);
  return name && !contains("/" + lower(*name) + "/", "/.git/");
}

bool is_in_submodule(const Tree& tree, const std::string& top, const std::string& path) {
  const std::string list = path_within(".", top + "/.gitmodules");
  if (tree.kind(list) != Tree::Entry::file) return false;
  const Bytes bytes = tree.read(list);
  for (std::size_t at = 0; at < bytes.view().size();) {
    const std::vector<std::string_view> setting = split(take_line(bytes.view(), at), '=');
    if (setting.size() == 2 && trim(setting[0]) == "path" &&
        path_below(top + '/' + std::string(trim(setting[1])), path))
      return true;
  }
  return false;
}

// A relative path with each of its names in the letter case that the disk has.
std::string in_case_of_disk(const std::string& start, std::string_view path) {
  std::vector<std::string> names;
  for (const std::string_view name : split(path, '/')) {
    names.emplace_back(name);
    const std::vector<std::string> beside =
        name.empty() ? std::vector<std::string>() : neighbours_of(start + '/' + join(names, "/"));
    const auto is_spelt = [&](const std::string& other) { return file_name_of(other) == name; };
    const auto is_alike = [&](const std::string& other) { return equal_ignoring_case(file_name_of(other), name); };
    const auto alike = std::ranges::find_if(beside, is_alike);
    if (alike != beside.end() && std::ranges::none_of(beside, is_spelt)) names.back() = file_name_of(*alike);
  }
  return join(names, "/");
}

}  // namespace

Absence ignored_by_git() {
  return {"is ignored by git, so it is not in the repository",
          "make an exception in .gitignore and commit it, or drop the link"};
}

SourceFiles::SourceFiles(const Tree& tree, const std::string& data_file, const std::string& config_folder)
    : tree_(tree) {
  const std::string own = real_path(folder_of(data_file)).value_or(absolute_path(folder_of(data_file)));
  top_ = top_above(own, config_folder);
  for (const std::string& start : {own, real_path(config_folder).value_or(own), top_}) {
    if (path_below(top_, start) && !is_among(start, starts_)) starts_.push_back(start);
  }
}

void SourceFiles::prefer_start_of(std::span<const std::string> links) {
  if (starts_.size() < 2 || links.size() < 2) return;
  constexpr std::size_t most_tried = 64;
  std::map<std::string, std::ptrdiff_t> found;
  for (const std::string& start : starts_) {
    found[start] = std::ranges::count_if(links.first(std::min(links.size(), most_tried)), [&](const std::string& link) {
      return !find_from({&start, 1}, link).path.empty();
    });
  }
  std::ranges::stable_sort(starts_, std::greater(), [&](const std::string& start) { return found[start]; });
}

LocalFile SourceFiles::find(std::string_view link) const {
  return find_from(starts_, link);
}

bool SourceFiles::is_ignored(const std::string& path, bool is_folder) const {
  return Ignores::hides(top_ + '/', absolute_path(path), is_folder);
}

std::optional<Absence> SourceFiles::absence_of(std::string_view link) const {
  const std::string_view bare = link.substr(0, link.find_first_of("#?"));
  const std::string relative = percent_decoded(bare);
  const std::string path = absolute_path(starts_.front() + '/' + relative);
  if (is_in_submodule(tree_, top_, path)) return {};
  for (const std::string& start : starts_) {
    const std::string spelt = in_case_of_disk(start, relative);
    if (spelt == relative || find(spelt).path.empty()) continue;
    return Absence{"differs in letter case from " + spelt + ", so it opens only on Windows and macOS", "write " + spelt,
                   relative == bare ? spelt + std::string(link.substr(bare.size())) : ""};
  }
  if (path_below(top_, path) && is_ignored(path, extension_of(path).empty())) return ignored_by_git();
  return Absence{bare.ends_with('/') ? "is no folder in the repository" : "is no file in the repository",
                 "commit the file, or correct the path"};
}

LocalFile SourceFiles::find_from(std::span<const std::string> starts, std::string_view link) const {
  const std::string_view bare = link.substr(0, link.find_first_of("#?"));
  bool inside = false;
  for (const std::string& spelling : {std::string(link), replace_all(percent_decoded(bare), "\\", "/")}) {
    if (spelling.empty() || spelling.find('\0') != std::string::npos) continue;
    for (const std::string& start : starts) {
      // In a page that git hosts, a leading slash means the top of the repository.
      const std::optional<std::string> path = real_path((spelling.starts_with('/') ? top_ : start + "/") + spelling);
      if (path && !is_among_files(top_, *path)) continue;
      inside = true;
      if (!path) continue;
      std::string shown = path_within(".", *path);
      const Tree::Entry entry = tree_.kind(shown);
      if (entry == Tree::Entry::missing) continue;
      return {entry == Tree::Entry::file ? LocalFile::Kind::file : LocalFile::Kind::folder, std::move(shown)};
    }
  }
  return {inside ? LocalFile::Kind::missing : LocalFile::Kind::outside};
}

}  // namespace benchlint
