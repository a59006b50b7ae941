#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "change/listing.h"
#include "engine/tree.h"

namespace benchlint {

// One state of a repository: a commit, the index or the work tree. What git does not keep is the same in all of
// them, and comes from the disk: paths outside the work tree, ignored files, and submodules that are not listed.
class GitTree : public Tree {
 public:
  // `label` completes "it is not in ...". The repository must outlive the tree.
  GitTree(const Repository& repository, Listing files, std::string label)
      : repository_(repository), files_(std::move(files)), label_(std::move(label)) {}

  Entry kind(const std::string& path) const override;
  Bytes read(const std::string& path) const override;
  std::vector<std::string> walk(const std::string& folder) const override;
  Identity identity(const std::string& path) const override;

  const Listing& files() const { return files_; }
  // Must not be used beside a reader.
  Listing& files() { return files_; }
  // Whether both trees surely give the same bytes for a file that they both have.
  bool has_same_file(const std::string& path, const GitTree& other) const;
  // A tree with only these names, and the links that may lead to them.
  std::unique_ptr<GitTree> only(const std::set<std::string>& names) const;

 private:
  struct Found {
    Entry entry = Entry::missing;
    std::string name;  // in the listing, with links followed
    const ListedFile* file = nullptr;
    std::string on_disk;  // the path to read instead, if any
  };

  Found find(const std::string& path) const;
  Found find_named(const std::string& name, const std::string& path, int links) const;
  Found follow(const Listing::value_type& link, std::string_view rest, int links) const;
  bool is_ignored(const std::string& name) const;
  Bytes read_blob(const ListedFile& file, const std::string& path) const;

  const Repository& repository_;
  Listing files_;
  std::string label_;

  mutable std::mutex mutex_;
  mutable std::optional<std::set<std::string, std::less<>>> ignored_;  // folders end in a slash
};

}  // namespace benchlint
