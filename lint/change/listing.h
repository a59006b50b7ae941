#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "change/base.h"

namespace benchlint {

struct ListedFile {
  enum class Kind : std::uint8_t { file, link, submodule };

  Kind kind = Kind::file;
  std::string blob;  // "" when the content is on disk
};

// The files of one state of a repository, by their names from its top.
using Listing = std::map<std::string, ListedFile, std::less<>>;

Listing list_commit(const Repository& repository, const Base& base);

// What `git commit` would record. `committed` is the listing of `head`. Throws Failure during an unresolved merge.
Listing list_index(const Repository& repository, const Base& head, Listing committed);

// The tracked files and those that git does not ignore. Throws Failure during an unresolved merge.
Listing list_work_tree(const Repository& repository);

// The files that git takes for renamed since the base, as new name -> old name.
std::map<std::string, std::string> list_renames(const Repository& repository, const Base& base, bool staged);

}  // namespace benchlint
