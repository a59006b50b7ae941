#include "read/page/markup_table.h"

#include <algorithm>
#include <unordered_map>

#include "read/data_frames.h"
#include "read/grid.h"
#include "read/marked_text.h"

namespace benchlint {

bool MarkupTable::add_row(Row row) {
  places += row.cells.size();
  if (places > limits::spanned_cells) refusal = too_many_cells(row.span);
  if (!refusal && !row.cells.empty()) rows.push_back(std::move(row));
  return !refusal;
}

std::vector<Table> tables_of(const MarkupTable& table, const Region& region, Format format) {
  if (table.refusal) return unread_table(region, format, {*table.refusal});
  Grid grid(region, format);
  if (table.caption) grid.set_caption(*table.caption);
  std::unordered_map<std::size_t, Cell> made;  // in the current table, so that a cell that spans is stored once
  bool has_rows = false;
  for (std::size_t index = 0; index < table.rows.size(); ++index) {
    const MarkupTable::Row& row = table.rows[index];
    const StoredCell& first = table.cells[row.cells.front()];
    const bool is_alone =
        row.cells.size() > 1 ? row.cells.front() == row.cells.back() : grid.width() > 2 && !looks_numeric(first.text);
    if (is_alone) {
      if (!first.text.empty()) grid.add_label({first.text, first.span});
      made.clear();
      continue;
    }
    std::vector<Cell> cells;
    for (const std::size_t cell : row.cells) {
      const auto [entry, is_new] = made.try_emplace(cell);
      if (is_new) entry->second = cell_of(table.cells[cell], grid.table());
      cells.push_back(entry->second);
    }
    const bool is_marked = index < std::min(table.header_rows, most_header_rows);
    // pandas' Styler draws no rule under its header.
    const bool names_index = !has_rows && table.header_rows == 0 && index < most_header_rows &&
                             names_known_index(grid.labels_of(cells), region.lookup);
    if (grid.width() == 0 || is_marked || names_index || (!has_rows && grid.continues_header(cells))) {
      grid.add_header(row.span, cells);
    } else {
      has_rows = true;
      grid.add_row(row.span, cells);
    }
  }
  return grid.take();
}

}  // namespace benchlint
