#include "change/agreements.h"

#include <array>
#include <functional>
#include <map>
#include <set>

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

// The fields of the set-up, other than what was measured, in which no added record has the value of a removed one: the
// tool's build or the driver, when all was measured again.
std::set<FieldId> renewed_fields(std::span<const Record> removed, std::span<const Record> added) {
  std::set<FieldId> renewed;
  std::set<std::pair<FieldId, std::string>> old_values;
  for (const Record record : removed) {
    for (const Column* column : record.sheet->configuration) {
      if (!column->field->identifies) renewed.insert(column->field->id);
      if (record.has(*column)) old_values.emplace(column->field->id, record.text(*column));
    }
  }
  for (const Record record : added) {
    for (const Column* column : record.sheet->configuration) {
      if (old_values.contains({column->field->id, record.text(*column)})) renewed.erase(column->field->id);
    }
  }
  return renewed;
}

// Hashes the set-up but for these fields, and which measurements the record has.
std::uint64_t set_up_without(const std::set<FieldId>& left_out, Record record) {
  std::uint64_t set_up = 0;
  for (const Column* column : record.sheet->configuration) {
    if (record.has(*column) && !left_out.contains(column->field->id))
      set_up += mix(static_cast<std::uint64_t>(column->field->id), hash_text(record.text(*column)));
  }
  for (const Column* column : record.sheet->measurements)
    set_up += set_up != 0 && record.has(*column) ? static_cast<std::uint64_t>(column->field->id) : 0;
  return set_up;
}

}  // namespace

std::vector<History::Edit> replacements_of(const Pairing& pairing, const Dataset& after) {
  std::vector<History::Edit> found;
  std::vector<Record> removed = pairing.removed;
  std::vector<Record> added;
  for (std::size_t id = 0; !removed.empty() && id < after.rows; ++id) {
    if (!pairing.earlier[id]) added.push_back(after[static_cast<RecordId>(id)].in_file());
  }
  if (added.empty()) return found;
  const std::set<FieldId> renewed = renewed_fields(removed, added);
  const std::array<std::function<std::uint64_t(Record)>, 4> keys{
      configuration_digest,
      [&](Record record) {
        const std::uint64_t set_up = set_up_without(renewed, record);
        return set_up == 0 ? 0 : mix(set_up, hash_text(record.sheet->table.document->path()));
      },
      [&](Record record) { return set_up_without(renewed, record); }, names_in_file};
  for (const auto& key_of : keys) {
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
