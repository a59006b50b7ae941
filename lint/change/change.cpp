#include "change/change.h"

#include <unordered_map>

#include "change/cells.h"
#include "change/history.h"
#include "text/strings.h"

namespace benchlint {

Reuse Change::unchanged_files(IsUnchanged is_unchanged) {
  return [this, is_unchanged = std::move(is_unchanged)](std::size_t dataset, std::span<const std::string_view> wanted) {
    std::vector<DataFile> taken;
    std::vector<DataFile> left;
    std::vector<DataFile>& files = before_.datasets[dataset].dataset->files;
    for (DataFile& file : files) {
      // What a file mirrors depends on the other files.
      const bool mirrors =
          std::ranges::any_of(file.sheets, [](const auto& sheet) { return !sheet->originals.empty(); });
      const bool is_kept = !mirrors && std::ranges::binary_search(wanted, std::string_view(file.document->path())) &&
                           is_unchanged(file.document->path());
      if (is_kept) reused_.insert(file.document.get());
      file.mirror_of = nullptr;
      (is_kept ? taken : left).push_back(std::move(file));
    }
    files = std::move(left);
    return taken;
  };
}

void Change::pair_with(Corpus& after) {
  unchanged_.insert(reused_.begin(), reused_.end());
  find_predecessors(after);
  for (std::size_t index = 0; index < after.datasets.size(); ++index) {
    const Dataset& then = *before_.datasets[index].dataset;
    const Dataset& now = *after.datasets[index].dataset;
    for (const Sheet* sheet : now.file_sheets) dataset_of_.emplace(sheet, index);
    pairings_.push_back(pair_records(then, now));
    after.datasets[index].history = history_of(pairings_.back(), then, now, unchanged_);
    after.datasets[index].history->before = &then;
    after.datasets[index].history->reused = reused_;
    after.datasets[index].history->held = before_.datasets[index].held;
    after.datasets[index].idle_sheets = before_.datasets[index].idle_sheets;
  }
}

void Change::find_predecessors(const Corpus& after) {
  std::map<std::string_view, const Document*> by_path;
  for (const LoadedDataset& loaded : before_.datasets) {
    for (const DataFile& file : loaded.dataset->files) by_path.emplace(file.document->path(), file.document.get());
  }
  std::vector<const Document*> new_paths;
  for (const LoadedDataset& loaded : after.datasets) {
    for (const DataFile& file : loaded.dataset->files) {
      const Document* document = file.document.get();
      files_.emplace(document, &file);
      if (unchanged_.contains(document)) {
        predecessors_.emplace(document, document);
      } else if (const auto same = by_path.extract(document->path())) {
        predecessors_.emplace(document, same.mapped());
      } else {
        new_paths.push_back(document);
      }
    }
  }
  if (new_paths.empty() || by_path.empty()) return;
  // A renamed file may have no records to tell by. Each that is gone is claimed once.
  std::unordered_map<std::uint64_t, std::vector<const Document*>> gone;
  for (auto file = by_path.rbegin(); file != by_path.rend(); ++file)
    gone[hash_lines(file->second->text())].push_back(file->second);
  for (const Document* document : new_paths) {
    std::vector<const Document*>& same = gone[hash_lines(document->text())];
    if (same.empty()) continue;
    predecessors_.emplace(document, same.back());
    unchanged_.insert(document);
    same.pop_back();
  }
}

bool Change::still_has(Place place) const {
  const auto [entry, is_first] = lines_.try_emplace(place.document);
  if (is_first) {
    for (const auto& [now, then] : predecessors_) {
      for (std::size_t at = 0; then == place.document && at < now->text().size();)
        entry->second.insert(take_line(now->text(), at));
    }
  }
  std::size_t at = place.document->line_around(place.span.begin).begin;
  return entry->second.contains(take_line(place.document->text(), at));
}

std::set<const Document*> Change::origins(const Document& document) const {
  std::set<const Document*> found;
  if (const auto same = predecessors_.find(&document); same != predecessors_.end()) found.insert(same->second);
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
