#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "text/document.h"
#include "text/pattern.h"

namespace benchlint {

// The files around one that is being read: a few siblings of its format, and the READMEs above it. They are looked at
// only when a table is in doubt, and whether or not the run checks them, so that a file reads the same when it is named
// as when it is walked. Safe to share by threads.
class Neighbours {
 public:
  struct Access {  // both may throw Failure
    // The paths of the files below a folder, sorted.
    std::function<std::vector<std::string>(const std::string& folder)> walk;
    // Null for a file that is missing.
    std::function<std::unique_ptr<Document>(const std::string& path)> open;
  };
  using Layouts = std::set<std::uint64_t>;

  explicit Neighbours(Access access) : access_(std::move(access)) {}

  bool mention(const Pattern& words, const std::string& path) const;
  // The layouts that `layouts_in` finds in the file's siblings. It is asked once for each folder.
  const Layouts& layouts_beside(const std::string& path,
                                const std::function<Layouts(const Document&)>& layouts_in) const;

 private:
  // Worked out by the first thread that asks, while the others wait.
  struct SharedLayouts {
    std::once_flag once;
    Layouts layouts;
  };

  std::vector<std::string> siblings_of(const std::string& path) const;
  bool mentions(const Pattern& words, const std::string& path) const;

  Access access_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::vector<std::string>> siblings_;  // these two by folder and extension
  mutable std::map<std::string, SharedLayouts> layouts_;
  mutable std::map<std::pair<const Pattern*, std::string>, bool> mentions_;  // by file
};

// How often the start of a file has these words, counted up to `most`.
std::size_t count_mentions(const Pattern& words, const Document& document, std::size_t most);

}  // namespace benchlint
