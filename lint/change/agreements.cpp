#include "change/agreements.h"

#include <map>

#include "text/hash.h"

namespace benchlint {
namespace {

// Hashes the file and the labels that are no numbers. A table of one row needs none, and any other row with none gives
// 0.
std::uint64_t names_in_file(Record record) {
  std::uint64_t names = 0;
  for (const Column* column : record.sheet->configuration) {
    const std::string text = record.text(*column);
    if (!column->is_numeric() && !text.empty() && !parse_quantity(text, DecimalMark::unknown)) names += hash_text(text);
  }
  return names == 0 && record.sheet->size() > 1 ? 0 : mix(names, hash_text(record.sheet->table.document->path()));
}

}  // namespace

std::vector<History::Edit> replacements_of(const Pairing& pairing, const Dataset& after) {
  std::vector<History::Edit> found;
  std::vector<Record> removed = pairing.removed;
  std::vector<Record> added;
  for (std::size_t id = 0; !removed.empty() && id < after.rows; ++id) {
    if (!pairing.earlier[id]) added.push_back(after[static_cast<RecordId>(id)].in_file());
  }
  for (const auto key_of : {configuration_digest, names_in_file}) {
    std::map<std::uint64_t, std::pair<std::vector<Record>, std::vector<Record>>> alike;
    for (const Record record : std::exchange(removed, {})) alike[key_of(record)].first.push_back(record);
    for (const Record record : std::exchange(added, {})) alike[key_of(record)].second.push_back(record);
    for (const auto& [key, records] : alike) {
      if (key != 0 && records.first.size() == 1 && records.second.size() == 1) {
        found.push_back({records.first.front(), records.second.front()});
      } else {
        removed.insert(removed.end(), records.first.begin(), records.first.end());
        added.insert(added.end(), records.second.begin(), records.second.end());
      }
    }
  }
  std::ranges::sort(found, {}, [](const History::Edit& edit) { return edit.after.id(); });
  return found;
}

std::vector<Restated> agreements_of(const Pairing& pairing, std::span<const History::Edit> replacements,
                                    const Dataset& before, const Dataset& after) {
  std::vector<Restated> cells;
  if (before.restatements.all().empty()) return cells;
  std::map<std::pair<const Sheet*, std::uint32_t>, Record> successors;
  for (const Restated& cell : before.restatements.all()) {
    for (const Record record : {cell.record.in_file(), cell.original.in_file()}) successors[{record.sheet, record.row}];
  }
  for (std::size_t id = 0; id < after.rows; ++id) {
    const auto found = successors.find({pairing.earlier[id].sheet, pairing.earlier[id].row});
    if (found != successors.end()) found->second = after[static_cast<RecordId>(id)];
  }
  for (const History::Edit& edit : replacements)
    successors[{edit.before.sheet, edit.before.row}] = after[edit.after.id()];
  const auto now = [&](Record earlier, const Column& column) {
    const Record record = successors.at({earlier.in_file().sheet, earlier.in_file().row});
    const Column* own = record ? record.sheet->find(column.field->id) : nullptr;
    return own != nullptr && own->storage == column.storage ? RecordCell{record, own} : RecordCell{};
  };
  for (const Restated& cell : before.restatements.all()) {
    const RecordCell own = now(cell.record, *cell.own);
    const RecordCell original = now(cell.original, *cell.column);
    if (cell.agrees && own.record && original.record)
      cells.push_back({own.record, own.column, original.record, original.column});
  }
  return cells;
}

}  // namespace benchlint
