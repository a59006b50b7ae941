#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "report/replay.h"
#include "run/run.h"

namespace benchlint {

// Gathers the copies that commits left behind, and that nobody has mended since.
class StillStale {
 public:
  // Keeps each whose line still stands on the disk, unless its source has gone back to the old value.
  void add_commit(const Report& report, const std::string& commit);
  // Adds what a check of the disk finds to differ from its source.
  std::vector<StaleNumber> with_plain_check(Request request) &&;

 private:
  // Null for a file that is gone.
  const Document* today(const std::string& path);
  void add_if_unmended(const Finding& finding, const std::string& commit);

  std::map<std::string, std::unique_ptr<Document>> files_;
  std::map<std::pair<std::string, std::uint32_t>, StaleNumber> found_;
};

}  // namespace benchlint
