#include "provenance/source_files.h"

#include <filesystem>

#include "text/strings.h"
#include "values/link.h"

namespace benchlint {
namespace {

namespace fs = std::filesystem;

// Empty when the path cannot be followed.
fs::path real_path(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(fs::absolute(path.empty() ? "." : path, error), error);
  return real.has_filename() ? real : real.parent_path();
}

bool holds(const fs::path& folder, const fs::path& path) {
  return !folder.empty() && std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

fs::path top_above(const fs::path& folder, const fs::path& config_folder) {
  std::error_code error;
  for (fs::path above = folder; above.has_relative_path(); above = above.parent_path()) {
    if (fs::exists(above / ".git", error)) return above;
  }
  for (const fs::path& wider : {config_folder, real_path(".")}) {
    if (holds(wider, folder) && wider.has_relative_path()) return wider;
  }
  return folder;
}

bool enters_git(const fs::path& path) {
  return std::any_of(path.begin(), path.end(),
                     [](const fs::path& part) { return equal_ignoring_case(part.native(), ".git"); });
}

}  // namespace

SourceFiles::SourceFiles(const Tree& tree, const std::string& data_file, const std::string& config_folder)
    : tree_(tree) {
  const fs::path own = real_path(fs::path(data_file).parent_path());
  const fs::path config = real_path(config_folder);
  top_ = top_above(own, config);
  for (const fs::path& start : {own, config, fs::path(top_)}) {
    if (holds(top_, start) && !is_among(start.native(), starts_)) starts_.push_back(start);
  }
}

LocalFile SourceFiles::find(std::string_view link) const {
  const std::string_view bare = link.substr(0, link.find_first_of("#?"));
  bool inside = false;
  for (const std::string& spelling : {std::string(link), replace_all(percent_decoded(bare), "\\", "/")}) {
    if (spelling.empty() || spelling.find('\0') != std::string::npos) continue;
    for (const std::string& start : starts_) {
      // In a page that git hosts, a leading slash means the top of the repository.
      const fs::path joined = (spelling.starts_with('/') ? top_ : start + "/") + spelling;
      const fs::path path = real_path(joined.lexically_normal());
      if (!path.empty() && (!holds(top_, path) || enters_git(path.lexically_relative(top_)))) continue;
      inside = true;
      if (path.empty()) continue;
      std::string shown = path.lexically_proximate(real_path("."));
      const Tree::Entry entry = tree_.kind(shown);
      if (entry == Tree::Entry::missing) continue;
      return {entry == Tree::Entry::file ? LocalFile::Kind::file : LocalFile::Kind::folder, std::move(shown)};
    }
  }
  return {inside ? LocalFile::Kind::missing : LocalFile::Kind::outside};
}

}  // namespace benchlint
