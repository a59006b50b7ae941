#include "engine/paths.h"

#include <algorithm>
#include <filesystem>

#include "system/failure.h"

namespace benchlint {
namespace {

std::string without_final_slash(const std::filesystem::path& path) {
  std::string text = path.lexically_normal();
  if (text.size() > 1 && text.ends_with('/')) text.pop_back();
  return text.empty() ? "." : text;
}

const std::filesystem::path& current_folder() {
  static const std::filesystem::path folder = [] {
    std::error_code error;
    std::filesystem::path found = std::filesystem::current_path(error);
    if (error) throw Failure("cannot tell the current folder: " + error.message());
    return found;
  }();
  return folder;
}

}  // namespace

std::string absolute_path(const std::string& path) {
  return without_final_slash(current_folder() / path);
}

std::string path_within(const std::string& folder, const std::string& path) {
  return without_final_slash(std::filesystem::path(absolute_path(path)).lexically_relative(absolute_path(folder)));
}

std::string path_from(const std::string& folder, const std::string& path) {
  const std::string joined = without_final_slash(std::filesystem::path(folder) / path);
  return joined.starts_with("..") ? path_within(".", joined) : joined;
}

std::string folder_of(const std::string& path) {
  return without_final_slash(std::filesystem::path(path).parent_path());
}

std::vector<std::string> neighbours_of(const std::string& path) {
  constexpr std::size_t most = 2000;
  std::vector<std::string> paths;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder_of(path), error), end;
       !error && entry != end && paths.size() < most; entry.increment(error)) {
    paths.push_back(without_final_slash(entry->path()));
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

}  // namespace benchlint
