#include "dataset/dataset.h"

namespace benchlint {

std::size_t DataFile::records() const {
  std::size_t count = 0;
  for (const auto& sheet : sheets) count += sheet->size();
  return count;
}

void Dataset::set_aside(Record record, const Column& column) {
  if (column.storage != Column::Storage::numbers) return;
  // The dataset owns its sheets; records hold them as constant so that rules change them only through here.
  State& state = const_cast<Column&>(column).numbers[record.row].state;  // NOLINT(*-const-cast)
  if (state == State::valid) state = State::set_aside;
}

}  // namespace benchlint
