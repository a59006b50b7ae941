#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/tree.h"

namespace benchlint {

// What a source that is a path leads to.
struct LocalFile {
  enum class Kind : std::uint8_t { missing, outside, file, folder };

  Kind kind = Kind::missing;
  std::string path;  // to give to the tree; set only for a file or a folder
};

// Why a reader will not find a file.
struct Absence {
  std::string fault;  // to follow its path: "is ignored by git"
  std::string help;
  std::string correction;  // the link as the file is spelt, or ""
};

Absence ignored_by_git();

// The files that the sources of one data file may name. The repository is the git work tree around that file, or
// else the config's folder, the current folder or the file's own, whichever is the first to hold it.
class SourceFiles {
 public:
  SourceFiles(const Tree& tree, const std::string& data_file, const std::string& config_folder);

  // Looks from the data file's folder, then from the config's, then from the top. A path that leaves the repository,
  // by ".." or by a symbolic link, or that enters .git, is `outside` whether or not it exists.
  LocalFile find(std::string_view link) const;
  // For a link that leads nowhere. Nothing if it leads into a submodule, which need not be checked out.
  std::optional<Absence> absence_of(std::string_view link) const;
  // Whether a pattern of a .gitignore hides the path.
  bool is_ignored(const std::string& path, bool is_folder) const;
  const std::string& top() const { return top_; }
  // Where a path leads to a file from two folders, prefers the one from which more of these do.
  void prefer_start_of(std::span<const std::string> links);

 private:
  LocalFile find_from(std::span<const std::string> starts, std::string_view link) const;

  const Tree& tree_;
  std::string top_;                  // absolute, with no symbolic link
  std::vector<std::string> starts_;  // the same
};

}  // namespace benchlint
