#include "engine/ignores.h"

#include <sys/stat.h>

#include "engine/glob.h"
#include "system/bytes.h"
#include "system/paths.h"
#include "text/strings.h"

namespace benchlint {
namespace {

std::string text_if_present(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return "";
  return std::string(Bytes::of_file(path).view());
}

// In a linked work tree or a submodule, .git is a file that names the folder.
std::string shared_git_folder(const std::string& top) {
  const auto follow = [](const std::string& from, std::string_view to) {
    return (to.starts_with('/') ? "" : from) + std::string(to) + '/';
  };
  constexpr std::string_view key = "gitdir:";
  const std::string pointer = text_if_present(top + ".git");
  if (!pointer.starts_with(key)) return top + ".git/";
  const std::string own = follow(top, trim(std::string_view(pointer).substr(key.size())));
  return follow(own, trim(text_if_present(own + "commondir")));
}

}  // namespace

Ignores Ignores::above(const std::string& folder) {
  Ignores ignores;
  // With no repository, the current folder stands in for its root.
  const std::optional<std::string> root = repository_root(folder);
  std::string at = root.value_or(absolute_path(path_below(".", folder) ? "." : folder));
  if (!at.ends_with('/')) at += '/';
  if (root) {
    ignores.add(text_if_present(shared_git_folder(at) + "info/exclude"), at.size());
  }
  while (at.size() < folder.size()) {
    ignores.enter(at);
    const std::string name = folder.substr(at.size(), folder.find('/', at.size()) - at.size());
    if (ignores.hide(at, name, true)) return {};
    at += name + '/';
  }
  return ignores;
}

bool Ignores::hides(const std::string& top, const std::string& path, bool is_folder) {
  Ignores ignores = above(top);
  for (std::string at = top; at.size() < path.size();) {
    ignores.enter(at);
    const std::size_t end = path.find('/', at.size());
    const std::string name = path.substr(at.size(), end - at.size());
    if (ignores.hide(at, name, is_folder || end != std::string::npos)) return true;
    at += name + '/';
  }
  return false;
}

std::size_t Ignores::enter(const std::string& folder) {
  const std::size_t before = patterns_.size();
  add(text_if_present(folder + ".gitignore"), folder.size());
  return before;
}

void Ignores::add(std::string_view text, std::size_t base) {
  if (text.starts_with("\uFEFF")) text.remove_prefix(3);
  for (std::size_t at = 0; at < text.size();) {
    std::string_view line = take_line(text, at);
    while (line.ends_with(' ') && !line.ends_with("\\ ")) line.remove_suffix(1);
    if (line.starts_with('#')) continue;
    Line pattern{.base = base, .negated = line.starts_with('!'), .folders_only = line.ends_with('/')};
    if (pattern.negated) line.remove_prefix(1);
    if (pattern.folders_only) line.remove_suffix(1);
    pattern.anchored = contains(line, "/");
    pattern.glob = line.substr(line.starts_with('/') ? 1 : 0);
    if (!pattern.glob.empty()) patterns_.push_back(std::move(pattern));
  }
}

bool Ignores::hide(const std::string& folder, std::string_view name, bool is_folder) const {
  const std::string path = folder + std::string(name);
  const auto last = std::find_if(patterns_.rbegin(), patterns_.rend(), [&](const Line& pattern) {
    return (is_folder || !pattern.folders_only) &&
           glob_matches(pattern.glob, pattern.anchored ? std::string_view(path).substr(pattern.base) : name);
  });
  return last != patterns_.rend() && !last->negated;
}

}  // namespace benchlint
