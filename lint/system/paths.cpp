#include "system/paths.h"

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

// Nearly every path is, and std::filesystem takes a microsecond to find that out.
bool is_normal(std::string_view path) {
  if (path.empty() || path.ends_with('/')) return false;
  for (std::size_t at = path.starts_with('/') ? 1 : 0; at < path.size();) {
    const std::string_view part = path.substr(at, path.find('/', at) - at);
    if (part.empty() || part == "." || part == "..") return false;
    at += part.size() + 1;
  }
  return true;
}

bool is_normal_and_relative(std::string_view path) {
  return is_normal(path) && !path.starts_with('/');
}

std::string current_folder() {
  std::error_code error;
  std::string folder = std::filesystem::current_path(error);
  if (error) throw Failure("cannot tell the current folder: " + error.message());
  return folder;
}

bool leads_up(std::string_view normal) {
  return normal == ".." || normal.starts_with("../");
}

}  // namespace

std::string absolute_path(const std::string& path) {
  const std::string current = path.starts_with('/') ? "" : current_folder();
  const std::string whole = path.starts_with('/') ? path : path.empty() || path == "." ? current : current + '/' + path;
  return is_normal(whole) ? whole : without_final_slash(whole.starts_with("//") ? whole.substr(1) : whole);
}

std::string path_within(const std::string& folder, const std::string& path) {
  if ((folder.empty() || folder == ".") && is_normal_and_relative(path)) return path;
  const std::string top = absolute_path(folder);
  const std::string whole = absolute_path(path);
  if (whole.size() > top.size() && whole[top.size()] == '/' && whole.starts_with(top))
    return whole.substr(top.size() + 1);
  return without_final_slash(std::filesystem::path(whole).lexically_relative(top));
}

std::optional<std::string> path_below(const std::string& folder, const std::string& path) {
  std::string within = path_within(folder, path);
  if (leads_up(within)) return std::nullopt;
  return within;
}

std::string path_from(const std::string& folder, const std::string& path) {
  if (is_normal_and_relative(path) && (folder == "." || is_normal(folder)))
    return folder == "." ? path : folder + '/' + path;
  const std::string joined = without_final_slash(std::filesystem::path(folder) / path);
  return leads_up(joined) ? path_within(".", joined) : joined;
}

std::string folder_of(const std::string& path) {
  const std::size_t slash = path.rfind('/');
  if (is_normal(path) && slash != 0) return slash == std::string::npos ? "." : path.substr(0, slash);
  return without_final_slash(std::filesystem::path(path).parent_path());
}

std::string_view file_name_of(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

std::string_view extension_of(std::string_view path) {
  const std::string_view name = file_name_of(path);
  const std::size_t dot = name.rfind('.');
  return dot == 0 || dot == std::string_view::npos ? "" : name.substr(dot);
}

std::optional<std::string> real_path(const std::string& path) {
  std::error_code error;
  const std::filesystem::path real = std::filesystem::weakly_canonical(absolute_path(path), error);
  return error ? std::nullopt : std::optional(without_final_slash(real));
}

std::optional<std::string> repository_root(const std::string& folder) {
  for (std::filesystem::path above = absolute_path(folder);; above = above.parent_path()) {
    std::error_code error;
    if (std::filesystem::exists(above / ".git", error)) return above.string();
    if (!above.has_relative_path()) return std::nullopt;
  }
}

std::string path_in_repository(const std::string& path) {
  const std::optional<std::string> root = repository_root(".");
  return (root ? path_below(*root, path) : std::nullopt).value_or(without_final_slash(path));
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
