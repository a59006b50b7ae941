#include "fix/read_back.h"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "text/hash.h"
#include "text/strings.h"

namespace benchlint {
namespace {

using Changes = std::multimap<RecordId, const Fix*>;

// A list of words may be printed with other separators than those that the fix gave.
std::uint64_t hash_words(std::string_view text) {
  std::string words(text);
  std::erase_if(words, [](char c) { return contains(" ,;|\"[]", std::string_view(&c, 1)); });
  return hash_text(words);
}

// Leaves out empty cells, since a JSON table has a column only while some record has the key.
std::uint64_t hash_cells(Record record, const Changes& changes, std::string& scratch) {
  const auto [first, last] = changes.equal_range(record.id());
  std::uint64_t sum = 0;
  for (const Column& column : record.sheet->columns) {
    if (column.implied) continue;
    const auto change = std::find_if(first, last, [&](const auto& entry) { return entry.second->column == &column; });
    const std::string_view text =
        change == last ? trim(record.sheet->table.text(record.cell(column), scratch)) : change->second->text;
    if (text.empty() || text == "null" || text == "[]") continue;
    sum += mix(hash_text(record.sheet->header(column)),
               column.field->id == fields::flags ? hash_words(text) : hash_text(text));
  }
  return sum;
}

std::vector<std::pair<RecordId, std::uint64_t>> hash_records(const DataFile& file, const Changes& changes) {
  std::vector<std::pair<RecordId, std::uint64_t>> hashes;
  std::string scratch;
  for (const std::unique_ptr<Sheet>& sheet : file.sheets) {
    for (std::size_t row = 0; row < sheet->size(); ++row) {
      const auto [first, last] = changes.equal_range((*sheet)[row].id());
      if (std::any_of(first, last, [](const auto& entry) { return entry.second->column == nullptr; })) continue;
      hashes.emplace_back((*sheet)[row].id(), hash_cells((*sheet)[row], changes, scratch));
    }
  }
  return hashes;
}

std::size_t count_problems(const DataFile& file) {
  std::size_t count = file.problems.size();
  for (const std::unique_ptr<Sheet>& sheet : file.sheets) count += sheet->table.problems.size();
  return count;
}

}  // namespace

std::optional<std::vector<RecordId>> misread_records(const DataFile& before, std::span<const Fix> changes,
                                                     const DataFile* after) {
  if (after == nullptr) return std::vector<RecordId>();
  Changes own;
  for (const Fix& change : changes) {
    if (change.record.sheet->table.document == before.document.get()) own.emplace(change.record.id(), &change);
  }
  const auto intended = hash_records(before, own);
  const auto found = hash_records(*after, {});
  const auto is_same = [](const auto& one, const auto& other) { return one.second == other.second; };
  if (std::equal(intended.begin(), intended.end(), found.begin(), found.end(), is_same) &&
      count_problems(*after) <= count_problems(before)) {
    return {};
  }
  std::unordered_set<std::uint64_t> hashes;
  for (const auto& [record, hash] : found) hashes.insert(hash);
  std::vector<RecordId> misread;
  for (const auto& [record, hash] : intended) {
    if (hashes.contains(hash)) continue;
    // A fix has spilt over into other rows, so it may also be what spoilt those with fixes of their own.
    if (!own.contains(record)) return std::vector<RecordId>();
    misread.push_back(record);
  }
  return misread;
}

bool reads_back_as_written(std::string_view path, const Repair& repair, Editor& before, Editor& after) {
  const DataFile& old_file = *before.file_at(path);
  const DataFile* new_file = after.file_at(path);
  if (new_file == nullptr) return false;
  std::vector<Fix> changes = repair.changes;
  changes.insert(changes.end(), repair.rewordings.begin(), repair.rewordings.end());
  const auto removed = std::ranges::count_if(changes, [&](const Fix& change) {
    return change.removes_record() && change.where().document == old_file.document.get();
  });
  return new_file->records() + static_cast<std::size_t>(removed) >= old_file.records() &&
         before.as_written(old_file.document.get()).reads_back_as(after.as_written(new_file->document.get()), changes);
}

}  // namespace benchlint
