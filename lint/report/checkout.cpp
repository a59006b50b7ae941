#include "report/checkout.h"

#include <filesystem>

namespace benchlint {

Checkout::Checkout() {
  std::error_code error;
  here_ = std::filesystem::current_path(error).string();
  for (std::filesystem::path folder = here_; folder.has_relative_path(); folder = folder.parent_path()) {
    if (!std::filesystem::exists(folder / ".git", error)) continue;
    top_ = folder.string();
    return;
  }
}

std::string Checkout::name_of(std::string_view path) const {
  const std::string name = (std::filesystem::path(here_) / path).lexically_normal().lexically_relative(top_).string();
  const bool is_inside = !top_.empty() && !name.empty() && !name.starts_with("../");
  return is_inside ? name : std::filesystem::path(path).lexically_normal().string();
}

}  // namespace benchlint
