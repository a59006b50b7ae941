#pragma once

#include <optional>
#include <string_view>

#include "expectations/collection.h"

// A key path as a config writes it: steps joined by dots, where * is each item of a list or each member of an object.
// A step may itself hold dots. The items of a file that is one list need no * of their own.
namespace benchlint::expectations {

// What is left of a path after one step, or nothing if it does not open with that step.
std::optional<std::string_view> after_step(std::string_view path, std::string_view step);

bool is_path_of(std::string_view path, const Key& key);
// Whether the path names something inside the key.
bool leads_into(std::string_view path, const Key& key);

}  // namespace benchlint::expectations
