#pragma once

#include <string_view>

namespace benchlint {

// As git matches paths: * and ? stay within a name, ** crosses folders, [a-z] is a set, and \ escapes.
bool glob_matches(std::string_view pattern, std::string_view path);

}  // namespace benchlint
