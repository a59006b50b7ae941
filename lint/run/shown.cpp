#include "run/shown.h"

#include <algorithm>
#include <map>
#include <set>

#include "system/paths.h"

namespace benchlint {
namespace {

class ShownFiles {
 public:
  explicit ShownFiles(const Run& run) {
    for (const std::string& path : run.request.shown) paths_.insert(real_path(path).value_or(path));
    // A registry or a saved source is read only for the records that cite it.
    for (const LoadedDataset& loaded : run.corpus.datasets) {
      for (const auto& attachment : loaded.attachments) known_[attachment.get()] = true;
    }
  }

  bool has(const Document* document) {
    const auto [known, is_new] = known_.try_emplace(document, false);
    if (!is_new) return known->second;
    std::string path = real_path(document->path()).value_or(absolute_path(document->path()));
    while (!paths_.contains(path) && path != "/") path = folder_of(path);
    return known->second = paths_.contains(path);
  }

 private:
  std::set<std::string> paths_;
  std::map<const Document*, bool> known_;
};

}  // namespace

void keep_shown_findings(Run& run) {
  if (run.request.shown.empty()) return;
  ShownFiles shown(run);
  std::erase_if(run.checked.findings, [&](const Finding& finding) {
    return !shown.has(finding.place.document) && !shown.has(place_in_change(finding).document) &&
           std::ranges::none_of(finding.others, [&](Record other) { return shown.has(other.sheet->table.document); });
  });
}

}  // namespace benchlint
