#include "expectations/key_paths.h"

namespace benchlint::expectations {
namespace {

std::optional<std::string_view> after_steps(std::string_view path, const Key& key) {
  std::optional<std::string_view> rest = path;
  for (std::size_t step = 0; rest && step < key.steps.size(); ++step) {
    if (step > 0 && rest->empty()) return std::nullopt;
    rest = after_step(*rest, key.steps[step]);
  }
  return rest;
}

}  // namespace

std::optional<std::string_view> after_step(std::string_view path, std::string_view step) {
  for (const std::string_view start : {step, std::string_view("*")}) {
    if (path == start) return "";
    if (path.starts_with(start) && path[start.size()] == '.') return path.substr(start.size() + 1);
  }
  return std::nullopt;
}

bool is_path_of(std::string_view path, const Key& key) {
  return !key.steps.empty() && after_steps(path, key) == "";
}

bool leads_into(std::string_view path, const Key& key) {
  return !after_steps(path, key).value_or("").empty();
}

}  // namespace benchlint::expectations
