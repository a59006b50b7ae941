#pragma once

#include <vector>

#include "engine/context.h"
#include "expectations/collection.h"

namespace benchlint::expectations {

// A file as written. JSON or YAML has one part, which has no entries if the file is no object or list of objects.
struct WrittenFile {
  const DataFile* file = nullptr;
  bool is_base = false;
  bool is_changed = false;
  std::shared_ptr<const WrittenTree> tree;
  std::vector<Part> parts;
};

// Whether the config names the file, a pattern for it or its own folder, and so says that it holds results.
bool is_named_by_config(const DataFile& file, const Context& context);

WrittenFile as_written(const DataFile& file, bool is_base = false, bool is_changed = false);

// Those files of the dataset, and of its base, that an expectation may be about.
std::vector<WrittenFile> written_files(const Context& context);

// Parts siblings from strangers: the tables of one page under one header, and files of one extension and depth that
// share half of their keys. In a file with no such siblings, the items of each long list are siblings of each other.
std::vector<std::vector<Part>> families_of(const std::vector<WrittenFile>& files);

}  // namespace benchlint::expectations
