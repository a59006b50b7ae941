#pragma once

#include <memory>
#include <span>
#include <vector>

#include "dataset/build.h"

// Many datasets keep a JSON file for each run. Such files are joined, and then resolved, typed and checked once, as
// the lines of one JSON Lines file would be.
namespace benchlint {

inline constexpr std::size_t fewest_sharing_files = 4;

// A file that has its `tree`.
struct Submission {
  DataFile* file = nullptr;
  FileFacts facts;
  bool is_read = false;  // it has its sheets, which stay as they are
};

// Null unless the document is a small JSON file of one sound object, with no list of objects in it.
std::shared_ptr<const WrittenTree> submission_tree(const Document& document);

// Reads the submissions, which are sorted by path. Those that would each give one record that names its subject, under
// nearly the same keys, get a row of a shared sheet. Any other is read alone.
std::vector<SharedSheet> read_submissions(std::span<Submission> submissions, const ReadOptions& options);

}  // namespace benchlint
