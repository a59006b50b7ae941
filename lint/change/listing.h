#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "change/base.h"

namespace benchlint {

struct ListedFile {
  enum class Kind : std::uint8_t { file, link, submodule };

  Kind kind = Kind::file;
  std::string blob;                       // or a submodule's commit; "" for content that git has not seen
  bool on_disk = false;                   // the work tree has this content, and is quicker to read than git
  const Repository* submodule = nullptr;  // that holds the blob
};

// The files of one state of a repository, by their names from its top.
using Listing = std::map<std::string, ListedFile, std::less<>>;

Listing list_commit(const Repository& repository, const Base& base);

// How the index differs from `head`: each name with its new entry, or with nothing if it is deleted.
// Throws Failure during an unresolved merge.
using Edits = std::vector<std::pair<std::string, std::optional<ListedFile>>>;
Edits list_staged(const Repository& repository, const Base& head);

// The tracked files as the work tree has them. Throws Failure during an unresolved merge.
Listing list_tracked(const Repository& repository);
// Those, and the others that git does not ignore.
Listing list_work_tree(const Repository& repository);

// The files that git takes for renamed since the base, as new name -> old name: in the commit `tip` if there is one,
// else in the index or the work tree.
std::map<std::string, std::string> list_renames(const Repository& repository, const Base& base, bool staged,
                                                const std::string& tip);

}  // namespace benchlint
