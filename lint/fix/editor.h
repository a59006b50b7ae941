#pragma once

#include <functional>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "engine/run.h"
#include "fix/edit.h"
#include "fix/shared_cells.h"
#include "fix/written_file.h"

namespace benchlint {

// Fixes that can be made together, and the edits that make them.
struct Repair {
  struct Refusal {
    const Finding* finding;
    std::string_view cause;
  };

  std::vector<const Finding*> fixed;
  std::vector<Fix> changes;     // those findings' fixes, and the same in the files that mirror their records
  std::vector<Fix> rewordings;  // those of their fixes that name a place and no record
  std::vector<Edit> edits;      // by path and offset; none overlaps another
  std::vector<Refusal> refused;
};

// The finding itself if it has a fix or, if it is folded, those of its members that do.
std::vector<const Finding*> fixable_members(const Finding& finding);

// Turns the fixes that rules offer into edits of the corpus's files.
class Editor {
 public:
  // Gives the reason why a file must be left alone, or "".
  using Guard = std::function<std::string_view(const std::string& path)>;

  explicit Editor(const Corpus& corpus, Guard guard = {});

  // Each finding has a fix. One that collides with an earlier one is neither fixed nor refused: it needs another round.
  Repair repair(std::span<const Finding* const> findings);

  const DataFile& file_of(const Document* document) const { return *files_.at(document).data; }
  bool has(const Document* document) const { return files_.contains(document); }
  // Null for a path that the corpus does not have as data.
  const DataFile* file_at(std::string_view path) const;
  const DatasetConfig& options_for(const Document* document) const { return *files_.at(document).options; }
  const WrittenFile& as_written(const Document* document);

 private:
  struct Job;
  class Requests;
  struct File {
    const DataFile* data;
    const DatasetConfig* options;
  };

  std::vector<Fix> with_mirrors(const Fix& fix) const;
  const SharedCells& shared_cells_in(const Document* document);
  void spread_to_sharers(std::vector<Fix>& changes);
  std::optional<Edit> edit_at_place(const Fix& fix);
  Job plan(const Finding& finding);
  bool harms_others(const Fix& change, Requests& requests);
  void refuse_harmful(std::vector<Job>& jobs);

  Guard guard_;
  std::map<const Document*, File> files_;
  std::map<std::string_view, const DataFile*> by_path_;
  std::map<const Document*, WrittenFile> written_;
  std::multimap<std::pair<const Sheet*, std::uint32_t>, Record> mirrors_;  // by the original
  std::map<const Document*, SharedCells> shared_;
};

}  // namespace benchlint
