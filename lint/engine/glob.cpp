#include "engine/glob.h"

#include <fnmatch.h>

#include <string>
#include <vector>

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

}  // namespace benchlint
