#include "dataset/sheet_of_row.h"

#include <algorithm>

#include "read/json/frames.h"

namespace benchlint {
namespace {

template <class T>
PageArray<T> array_of_one(T value) {
  PageArray<T> array(1);
  array[0] = value;
  return array;
}

Span moved_back(Span span, std::uint32_t by) {
  return {span.begin - by, span.end - by};
}

// The text of a cell that the config or the path gives stands at the table's header.
Cell moved_cell(Cell cell, Record row, std::uint32_t start, Table& table) {
  const Table& joined = row.sheet->table;
  if (cell.kind != Cell::Kind::stored) {
    if (!cell.is_absent()) cell.begin -= start;
    return cell;
  }
  StoredCell stored = joined.stored[cell.size];
  const Span own = joined.rows[row.row];
  const bool is_in_row = stored.span.begin > own.begin && stored.span.end <= own.end;
  stored.span = is_in_row ? moved_back(stored.span, start) : table.header_span;
  stored.editable = is_in_row && stored.editable.size() > 0 ? moved_back(stored.editable, start) : Span();
  return table.store(std::move(stored));
}

// Of the innermost value that starts at or before the cell.
Span key_of_cell(Cell cell, const WrittenTree& file, Span otherwise) {
  const auto start_of = [](const WrittenNode& node) { return node.span.begin; };
  const auto after = std::ranges::upper_bound(file.nodes, cell.begin, {}, start_of);
  const bool has_key = after != file.nodes.begin() && !after[-1].key.is_absent();
  return has_key ? file.table.span(after[-1].key) : otherwise;
}

void copy_value(const Column& from, std::size_t row, Column& column) {
  column.storage = from.storage;
  column.is_strict = from.is_strict;
  column.is_data_result = from.is_data_result;
  column.mark = from.mark;
  if (from.storage == Column::Storage::numbers) {
    column.numbers = array_of_one(from.numbers[row]);
    column.has_faults = from.numbers[row].state > State::reason;
  } else if (from.storage == Column::Storage::labels) {
    const bool has_text = from.labels[row] != 0;
    column.labels = array_of_one<std::uint32_t>(has_text ? 1 : 0);
    column.dictionary.resize(has_text ? 2 : 1);
    Label& label = column.dictionary.back() = from.label(row);
    label.count = 1;
    column.has_faults = label.state > State::valid;
  }
}

}  // namespace

std::unique_ptr<Sheet> sheet_of_row(Record row, std::uint32_t start, const WrittenTree& file) {
  const Sheet& shared = *row.sheet;
  auto sheet = std::make_unique<Sheet>();
  sheet->schema = shared.schema;
  sheet->basis = shared.basis;
  sheet->is_strict = shared.is_strict;
  sheet->is_barely_results = shared.is_barely_results;
  sheet->context = shared.context;

  Table& table = sheet->table;
  const Span whole = moved_back(shared.table.rows[row.row], start);
  table.document = file.table.document;
  table.format = Format::json;
  table.is_block = true;
  table.header_span = rest_of_line(table.document->text().substr(0, whole.end), whole.begin);
  table.rows = array_of_one(whole);
  table.columns.reserve(shared.table.columns.size());
  for (const TableColumn& column : shared.table.columns) {
    const Cell cell = moved_cell(column.cells[row.row], row, start, table);
    table.columns.push_back({column.header, key_of_cell(cell, file, table.header_span), array_of_one(cell)});
  }

  sheet->columns.reserve(shared.columns.size());
  for (const Column& from : shared.columns) {
    Column& column = sheet->columns.emplace_back();
    static_cast<ColumnMeaning&>(column) = static_cast<const ColumnMeaning&>(from);
    copy_value(from, row.row, column);
  }
  const auto copy_of = [&](const Column* from) { return sheet->columns.data() + (from - shared.columns.data()); };
  sheet->by_field = shared.by_field;
  for (auto& [field, column] : sheet->by_field) column = copy_of(column);
  for (const auto list : {&Sheet::configuration, &Sheet::measurements}) {
    for (const Column*& column : (*sheet).*list = shared.*list) column = copy_of(column);
  }
  return sheet;
}

}  // namespace benchlint
