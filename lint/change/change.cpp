#include "change/change.h"

#include "change/cells.h"

namespace benchlint {

Change::Change(const Corpus& before, Corpus& after) {
  const Dataset nothing;
  for (LoadedDataset& loaded : after.datasets) {
    const auto earlier = std::find_if(before.datasets.begin(), before.datasets.end(), [&](const LoadedDataset& other) {
      return other.options->catalog == loaded.options->catalog && other.options->files == loaded.options->files;
    });
    const Dataset& now = *loaded.dataset;
    for (const Sheet* sheet : now.sheets) dataset_of_.emplace(sheet, pairings_.size());
    for (const DataFile& file : now.files) files_.emplace(file.document.get(), &file);
    pairings_.push_back(pair_records(earlier == before.datasets.end() ? nothing : *earlier->dataset, now));
    loaded.history = history_of(pairings_.back(), now);
  }
  for (const LoadedDataset& loaded : before.datasets) {
    for (const DataFile& file : loaded.dataset->files)
      earlier_documents_.emplace(file.document->path(), file.document.get());
  }
}

std::set<const Document*> Change::origins(const Document& document) const {
  std::set<const Document*> found;
  if (const auto same = earlier_documents_.find(document.path()); same != earlier_documents_.end()) {
    found.insert(same->second);
  }
  if (found.empty()) {
    // A renamed file may have no records to tell by.
    for (const auto& [path, earlier] : earlier_documents_) {
      if (have_same_lines(earlier->text(), document.text())) found.insert(earlier);
    }
  }
  const auto file = files_.find(&document);
  if (file == files_.end()) return found;
  for (const std::unique_ptr<Sheet>& sheet : file->second->sheets) {
    const Pairing& pairing = pairings_[dataset_of_.at(sheet.get())];
    for (std::size_t row = 0; row < sheet->size(); ++row) {
      const Record earlier = pairing.before((*sheet)[row]);
      if (earlier) found.insert(earlier.sheet->table.document);
    }
  }
  return found;
}

}  // namespace benchlint
