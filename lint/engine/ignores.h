#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace benchlint {

// The patterns of the .gitignore files that apply in a folder. Folders are absolute and end in a slash.
class Ignores {
 public:
  // What applies from above: .git/info/exclude, and each .gitignore from the top of the repository down. Outside a
  // repository the current folder stands for the top. A folder that is itself ignored was asked for all the same,
  // so nothing applies to it.
  static Ignores above(const std::string& folder);

  // Whether a pattern hides this absolute path, or a folder between `top` and it. It need not exist.
  static bool hides(const std::string& top, const std::string& path, bool is_folder);

  // Adds the folder's own .gitignore, and returns what leave() needs to take it off again.
  std::size_t enter(const std::string& folder);
  void leave(std::size_t entered) { patterns_.resize(entered); }

  bool hide(const std::string& folder, std::string_view name, bool is_folder) const;

 private:
  struct Line {
    std::string glob;
    std::size_t base = 0;  // the length of the folder that it is relative to
    bool anchored = false;
    bool negated = false;
    bool folders_only = false;
  };

  void add(std::string_view text, std::size_t base);

  std::vector<Line> patterns_;
};

}  // namespace benchlint
