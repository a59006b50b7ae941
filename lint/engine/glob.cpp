#include "engine/glob.h"

#include <fnmatch.h>

#include <algorithm>
#include <string>
#include <vector>

#include "system/paths.h"
#include "text/strings.h"

namespace benchlint {
namespace {

bool glob_matches_name(std::string_view pattern, std::string_view name) {
  if (pattern.find_first_of("*?[\\") == std::string_view::npos) return pattern == name;
  return fnmatch(std::string(pattern).c_str(), std::string(name).c_str(), 0) == 0;
}

}  // namespace

bool glob_matches(std::string_view pattern, std::string_view path) {
  if (!contains(pattern, "/") && !contains(path, "/")) return glob_matches_name(pattern, path);
  std::vector<std::string_view> parts = split(pattern, '/');
  // A final ** is all that a folder holds, and not the folder itself.
  if (!parts.empty() && parts.back() == "**") parts.emplace_back("*");
  const std::vector<std::string_view> names = split(path, '/');

  // Only the latest ** ever needs to take more, so no pattern costs more than parts times names.
  std::size_t part = 0;
  std::size_t name = 0;
  std::size_t after_stars = 0;
  std::size_t taken = 0;
  while (name < names.size()) {
    if (part < parts.size() && parts[part] == "**") {
      after_stars = ++part;
      taken = name;
    } else if (part < parts.size() && glob_matches_name(parts[part], names[name])) {
      ++part;
      ++name;
    } else if (after_stars > 0) {
      part = after_stars;
      name = ++taken;
    } else {
      return false;
    }
  }
  return part == parts.size();
}

bool glob_covers(std::string_view pattern, std::string_view path) {
  if (path == pattern || (pattern == "." && !path.starts_with("../")) || glob_matches(pattern, path)) return true;
  for (std::size_t slash = path.find('/'); slash != std::string_view::npos; slash = path.find('/', slash + 1)) {
    if (!pattern.ends_with('*') && glob_matches(pattern, path.substr(0, slash))) return true;
  }
  return false;
}

PathPatterns::PathPatterns(const std::vector<std::string>& patterns, std::string folder) : folder_(std::move(folder)) {
  for (const std::string& pattern : patterns) {
    patterns_.push_back(path_within(folder_, path_from(folder_, pattern)));
    if (!contains(patterns_.back(), "/") && !pattern.starts_with("./")) patterns_.push_back("**/" + patterns_.back());
  }
}

bool PathPatterns::cover(const std::string& path) const {
  if (patterns_.empty()) return false;
  const std::string within = path_within(folder_, path);
  return std::ranges::any_of(patterns_, [&](const std::string& pattern) { return glob_covers(pattern, within); });
}

}  // namespace benchlint
