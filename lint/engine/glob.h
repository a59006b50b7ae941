#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace benchlint {

// As git matches paths: * and ? stay within a name, ** crosses folders, [a-z] is a set, and \ escapes.
bool glob_matches(std::string_view pattern, std::string_view path);

// The same, but a pattern that names a folder takes in all that is below it.
bool glob_covers(std::string_view pattern, std::string_view path);

// Patterns that a user gave for files and folders. As in .gitignore, a bare name matches at any depth.
class PathPatterns {
 public:
  // They are relative to `folder`.
  explicit PathPatterns(const std::vector<std::string>& patterns, std::string folder = ".");

  // The path is relative to the current folder.
  bool cover(const std::string& path) const;

 private:
  std::string folder_;
  std::vector<std::string> patterns_;
};

}  // namespace benchlint
