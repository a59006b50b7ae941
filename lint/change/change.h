#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string_view>
#include <vector>

#include "change/pairing.h"
#include "engine/run.h"

namespace benchlint {

// The same inputs before and after a change, under one config. Both corpora must outlive it.
class Change {
 public:
  // Pairs the records, and gives each dataset of `after` its History.
  Change(const Corpus& before, Corpus& after);

  // For a record after the change: what it was, or null if it was added.
  Record before(Record record) const { return pairing_of(record).before(record); }
  bool is_untouched(Record record) const { return pairing_of(record).is_untouched(record); }
  // The files that a file's records came from, and the one that had its path or its text.
  std::set<const Document*> origins(const Document& document) const;

 private:
  const Pairing& pairing_of(Record record) const { return pairings_[dataset_of_.at(record.sheet)]; }

  std::vector<Pairing> pairings_;
  std::map<const Sheet*, std::size_t> dataset_of_;
  std::map<const Document*, const DataFile*> files_;
  std::map<std::string_view, const Document*> earlier_documents_;
};

}  // namespace benchlint
