#pragma once

#include <string>
#include <string_view>

namespace benchlint {

// The git work tree around the current folder. GitHub and GitLab take paths from its top.
class Checkout {
 public:
  Checkout();

  // A path outside the work tree, or with no work tree, stays as it is.
  std::string name_of(std::string_view path) const;

 private:
  std::string here_;
  std::string top_;
};

}  // namespace benchlint
