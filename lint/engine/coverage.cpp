#include "engine/coverage.h"

#include <mutex>

#include "dataset/row_ranges.h"

namespace benchlint {

CoverageCounts& CoverageCounts::operator+=(const CoverageCounts& more) {
  numbers += more.numbers;
  cross_checked += more.cross_checked;
  for (std::size_t witness = 0; witness < by_witness.size(); ++witness) by_witness[witness] += more.by_witness[witness];
  for (const auto& [rule, sheets] : more.left_out)
    left_out.try_emplace(rule, LeftOut{sheets.first}).first->second.tables += sheets.tables;
  return *this;
}

CoverageCounts Coverage::count() const {
  CoverageCounts all{.left_out = left_out_};
  for (auto& [rule, sheets] : all.left_out) sheets.first = dataset_.in_file(sheets.first);
  std::mutex mutex;
  for_each_row_range(dataset_, [&](const RowRange& range) {
    std::array<std::size_t, 1U << witness_names.size()> by_marks{};
    for (const Column& column : range.sheet->columns) {
      if (column.storage != Column::Storage::numbers) continue;
      for (std::size_t row = range.begin; row < range.end; ++row) {
        const std::uint8_t marks = marks_[column.first_measured_cell + row];
        if ((marks != 0 || column.numbers[row].is_readable()) && !range.sheet->is_mirrored(row)) ++by_marks[marks];
      }
    }
    CoverageCounts part;
    for (std::size_t marks = 0; marks < by_marks.size(); ++marks) {
      part.numbers += by_marks[marks];
      for (std::size_t witness = 0; witness < witness_names.size(); ++witness) {
        part.by_witness[witness] += (marks >> witness & 1U) * by_marks[marks];
      }
    }
    part.cross_checked = part.numbers - by_marks[0];
    const std::lock_guard lock(mutex);
    all += part;
  });
  return all;
}

}  // namespace benchlint
