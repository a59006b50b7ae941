#pragma once

#include <string>
#include <string_view>
#include <vector>

// Paths as text. Links are not followed, since a tree may be a revision in git.
namespace benchlint {

inline constexpr std::string_view config_name = "benchlint.toml";
inline constexpr std::string_view verdicts_name = "benchlint.verdicts.jsonl";

// A path given relative to a folder, as seen from the current folder, with no needless "." or "..".
std::string path_from(const std::string& folder, const std::string& path);
// One spelling for each file.
std::string absolute_path(const std::string& path);
// How a folder would name a path. It starts with "../" if the path is outside.
std::string path_within(const std::string& folder, const std::string& path);
// "." for a bare name.
std::string folder_of(const std::string& path);

// What the disk has beside a path, to suggest for one that is mistyped.
std::vector<std::string> neighbours_of(const std::string& path);

}  // namespace benchlint
