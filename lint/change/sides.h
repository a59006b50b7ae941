#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "change/git_tree.h"

namespace benchlint {

// The files before and after a change.
class Sides {
 public:
  enum class After : std::uint8_t { index, work_tree };

  // The repository must outlive it. Throws Failure.
  Sides(const Repository& repository, Base base, After after);

  const std::string& base_name() const { return base_.label; }
  bool is_staged() const { return staged_; }
  const GitTree& before() const { return *before_; }
  const GitTree& after() const { return *after_; }

  // Whether a file was added, removed or edited in more than its line ends.
  bool differ_in(const std::string& path) const;
  // Whether it is on disk, and on neither side.
  bool is_untracked(const std::string& path) const;
  // Gives an untracked file to both sides.
  void take_from_disk(const std::string& path);
  // The nearest file of this name, from the current folder up to the top of the work tree, on either side or on disk.
  std::optional<std::string> find_upward(const std::string& name) const;

  // The files before the change, with those that git takes for renamed under their new paths, where `follow` agrees.
  using Follow = std::function<bool(const std::string& old_path, const std::string& new_path)>;
  std::unique_ptr<GitTree> before_renamed(const Follow& follow) const;

 private:
  const Repository& repository_;
  bool staged_;
  Base base_;
  std::unique_ptr<GitTree> before_;
  std::unique_ptr<GitTree> after_;
};

}  // namespace benchlint
