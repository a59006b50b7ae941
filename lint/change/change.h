#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "change/pairing.h"
#include "engine/run.h"

namespace benchlint {

// The same inputs before and after a change, under one config. Both corpora must outlive it.
class Change {
 public:
  using IsUnchanged = std::function<bool(const std::string& path)>;

  // `before` must have been checked already, since its unchanged files are moved out of it. Its findings stay valid.
  explicit Change(Corpus& before) : before_(before) {}
  // For load(), which then need not read those files again.
  Reuse unchanged_files(IsUnchanged is_unchanged);
  // Pairs the records, and gives each dataset of `after` its History.
  void pair_with(Corpus& after);

  // For a record after the change: what it was, or null if it was added.
  Record before(Record record) const { return pairing_of(record).before(record); }
  bool is_untouched(Record record) const { return pairing_of(record).is_untouched(record); }
  // Whether the line of a place before the change still stands in its file.
  bool still_has(Place place) const;
  // The files that a file's records came from, and the one that had its path or its text.
  std::set<const Document*> origins(const Document& document) const;

 private:
  const Pairing& pairing_of(Record record) const { return pairings_[dataset_of_.at(record.sheet)]; }

  void find_predecessors(const Corpus& after);

  Corpus& before_;
  std::unordered_set<const Document*> reused_;
  std::set<const Document*> unchanged_;  // those, and the files that were only renamed
  std::vector<Pairing> pairings_;
  mutable std::map<const Document*, std::unordered_set<std::string_view>> lines_;  // after the change, by earlier file
  std::unordered_map<const Sheet*, std::size_t> dataset_of_;
  std::unordered_map<const Document*, const DataFile*> files_;
  std::unordered_map<const Document*, const Document*> predecessors_;  // the file that had its path or its text
};

}  // namespace benchlint
