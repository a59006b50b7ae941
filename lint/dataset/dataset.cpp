#include "dataset/dataset.h"

#include <algorithm>

namespace benchlint {

std::size_t DataFile::records() const {
  std::size_t count = 0;
  for (const auto& sheet : sheets) count += sheet->size();
  return count;
}

Record Dataset::operator[](RecordId id) const {
  const auto after = std::upper_bound(sheets.begin(), sheets.end(), id,
                                      [](RecordId wanted, const Sheet* sheet) { return wanted < sheet->first; });
  const Sheet& sheet = *after[-1];
  return sheet[static_cast<std::size_t>(id) - static_cast<std::size_t>(sheet.first)];
}

void Dataset::set_aside(Record record, const Column& column) {
  if (column.storage != Column::Storage::numbers) return;
  // The dataset owns its sheets; records hold them as constant so that rules change them only through here.
  State& state = const_cast<Column&>(column).numbers[record.row].state;  // NOLINT(*-const-cast)
  if (state == State::valid) state = State::set_aside;
}

}  // namespace benchlint
