#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "run/run.h"
#include "system/failure.h"

namespace benchlint::lsp {

inline constexpr std::string_view byte_order_mark = "\uFEFF";

// The text of the files that are open in the editor, by absolute path.
using Buffers = std::map<std::string, std::string>;

// The disk, with the editor's buffers in place of their files.
class BufferTree final : public Tree {
 public:
  // Unless it `walks`, a folder holds only the open files.
  BufferTree(const Buffers& buffers, bool walks) : buffers_(buffers), walks_(walks) {}

  Entry kind(const std::string& path) const override;
  Bytes read(const std::string& path) const override;
  std::vector<std::string> walk(const std::string& folder) const override;

  // Whether a run has looked for a file, named by its absolute path, or for one below a folder.
  bool was_asked_for(const std::string& path) const;
  void forget_questions() { asked_.clear(); }

 private:
  // Returns the absolute path.
  std::string note_question(const std::string& path) const;

  const Buffers& buffers_;
  bool walks_;
  mutable std::mutex mutex_;
  mutable std::set<std::string> asked_;
};

// Where `benchlint check` would be run to check a file.
struct ProjectRoot {
  std::string folder;
  bool is_whole = true;  // otherwise the file is outside every config and workspace, and the folder is not searched

  auto operator<=>(const ProjectRoot&) const = default;
};
// The folder of the nearest config, else the innermost workspace that holds the file, else the file's own.
ProjectRoot root_of(const std::string& path, const Buffers& buffers, const std::vector<std::string>& workspaces);

// The files that are checked together, and their last run.
class Project {
 public:
  Project(const ProjectRoot& root, const Buffers& buffers, Request request);

  // A run's paths are relative to the project, so it must be the current folder while they are used. Throws Failure.
  void enter() const;
  // Enters it and runs again, on `today` if one is given. It returns the run before, which can be freed at leisure.
  std::unique_ptr<Run> check(std::optional<Date> today);
  // Whether a change to these files, named by their absolute paths, can alter the last run's findings.
  bool depends_on_any(const std::set<std::string>& paths) const;
  // Whether the config, a schema or the verdicts have changed on disk since check().
  bool has_new_policy() const;

  const Tree& tree() const { return tree_; }
  // Null if it could not be done.
  const Run* run() const { return run_.get(); }
  const std::optional<Failure>& failure() const { return failure_; }
  // Null unless the run read this file, which is named by its absolute path.
  const DataFile* file(const std::string& path) const;

 private:
  void watch(const std::string& path);

  std::string folder_;
  BufferTree tree_;
  Request request_;
  std::unique_ptr<Run> run_;
  std::optional<Failure> failure_;
  std::map<std::string, std::string> policy_stamps_;  // by absolute path
};

}  // namespace benchlint::lsp
