#include "dataset/mirrors.h"

#include <algorithm>
#include <map>

#include "text/hash.h"

namespace benchlint {
namespace {

std::string_view stem_of(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  return name.substr(0, name.rfind('.'));
}

struct Identified {
  std::uint64_t id;
  Record record;
};

// Sorted by id, and equal ids by line.
std::vector<Identified> ids_of(const DataFile& file) {
  std::vector<Identified> ids;
  std::string scratch;
  for (const auto& sheet : file.sheets) {
    const Column* column = sheet->find(fields::id);
    for (std::size_t row = 0; column != nullptr && row < sheet->size(); ++row) {
      const Record record = (*sheet)[row];
      // Records with no id pair up by what they say.
      ids.push_back({record.has(*column) ? hash_text(record.text(*column, scratch)) : digest(record), record});
    }
  }
  std::stable_sort(ids.begin(), ids.end(), [](const Identified& a, const Identified& b) { return a.id < b.id; });
  return ids;
}

bool link_mirror(const DataFile& original, DataFile& copy) {
  const std::vector<Identified> ours = ids_of(original);
  const std::vector<Identified> theirs = ids_of(copy);
  std::vector<std::pair<Record, Record>> pairs;
  auto next = ours.begin();
  for (const Identified& their : theirs) {
    while (next != ours.end() && next->id < their.id) ++next;
    if (next != ours.end() && next->id == their.id) pairs.emplace_back(their.record, next++->record);
  }
  if (pairs.size() * 2 <= std::max(ours.size(), theirs.size())) return false;
  std::map<const Sheet*, Sheet*> sheets;
  for (const auto& sheet : copy.sheets) {
    sheet->originals.resize(sheet->size());
    sheets[sheet.get()] = sheet.get();
  }
  for (const auto& [their, our] : pairs) sheets[their.sheet]->originals[their.row] = our;
  copy.mirror_of = &original;
  return true;
}

}  // namespace

void find_mirrors(Dataset& dataset) {
  // Of many folders that each hold a results.csv and a results.json, a file's twin is the one just before it.
  constexpr std::size_t most_tries = 4;
  std::map<std::string_view, std::vector<const DataFile*>> originals;
  for (DataFile& file : dataset.files) {
    if (file.records() == 0) continue;
    std::vector<const DataFile*>& earlier = originals[stem_of(file.document->path())];
    for (std::size_t back = 1; back <= std::min(most_tries, earlier.size()) && file.mirror_of == nullptr; ++back) {
      const DataFile& other = *earlier[earlier.size() - back];
      if (other.format != file.format) link_mirror(other, file);
    }
    if (file.mirror_of == nullptr) earlier.push_back(&file);
  }
}

}  // namespace benchlint
