#pragma once

#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "change/git_tree.h"

namespace benchlint {

// The files before and after a change.
class Sides {
 public:
  enum class After : std::uint8_t { index, work_tree };

  // The repository must outlive it. Throws Failure.
  Sides(const Repository& repository, Base base, After after);
  // Between two commits.
  Sides(const Repository& repository, Base base, const Base& tip);

  const std::string& base_name() const { return base_.label; }
  bool is_staged() const { return staged_; }
  const GitTree& before() const { return *before_; }
  const GitTree& after() const { return *after_; }

  // The names, from the top of the work tree, whose entries differ.
  const std::set<std::string>& changed() const { return changed_; }
  const Repository& repository() const { return repository_; }
  // Has git fetch the data files among these that a partial clone lacks.
  void fetch(const GitTree& before, const GitTree& after) const;
  // Before all the data is read: lists the submodules' files, and finds the quickest way to each file.
  // Returns notices about submodules that cannot be compared.
  const std::vector<std::string>& prepare_to_read();
  // Waits for a listing that was asked for early and was not needed, so that no git outlives the run.
  void finish_listing() { tracked_ = {}; }

  // Whether a file was added, removed or edited in more than its line ends.
  bool differ_in(const std::string& path) const;
  // Whether it is on disk, and on neither side.
  bool is_untracked(const std::string& path) const;
  // Makes a file on both sides what it is on disk, which may be missing.
  void take_from_disk(const std::string& path);
  // The nearest file of this name, from the current folder up to the top of the work tree, on either side or on disk.
  std::optional<std::string> find_upward(const std::string& name) const;

  // The files before the change, with those that git takes for renamed under their new paths, where `follow` agrees.
  using Follow = std::function<bool(const std::string& old_path, const std::string& new_path)>;
  std::unique_ptr<GitTree> before_renamed(const Follow& follow) const;

 private:
  void note_changes(const Listing& then, const Listing& now);
  bool is_work_tree() const { return !staged_ && tip_.empty(); }
  void enter_submodules(const Repository& outer, Listing& before, Listing& after, std::vector<std::string>& notices);

  const Repository& repository_;
  bool staged_;
  Base base_;
  std::string tip_;  // the commit after the change, if it is one
  std::unique_ptr<GitTree> before_;
  std::unique_ptr<GitTree> after_;
  std::set<std::string> changed_;
  std::future<Listing> tracked_;                     // asked for early, where the change is likely to need it
  std::optional<std::vector<std::string>> notices_;  // once prepared
  std::vector<std::unique_ptr<Repository>> submodules_;
};

}  // namespace benchlint
