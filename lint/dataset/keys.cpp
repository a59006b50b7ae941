#include "dataset/keys.h"

#include "dataset/row_ranges.h"
#include "text/hash.h"
#include "values/link.h"

namespace benchlint {
namespace {

bool has_error(const Column& column, const Label& label) {
  if (label.state == State::empty) return column.field->identifies && !column.implied;
  return label.state != State::valid;
}

// Raw files often leave the set-up to their names, and then only the page that gathers them has a series.
bool is_compared_elsewhere(Record record, const Dataset& dataset) {
  if (!dataset.restatements.is_copy(record)) return record.sheet->is_mirrored(record.row);
  const Sheet& original = *dataset.restatements.of(record).front().original.sheet;
  return original.size() > 1 || original.scope == 0;
}

void key_rows(const RowRange& range, const Dataset& dataset, FieldId without, FieldId nor, std::uint64_t* keys) {
  const Sheet& sheet = *range.sheet;
  std::vector<std::uint8_t> has_fault(range.end - range.begin);
  std::fill(keys + range.begin, keys + range.end, mix(sheet.context, sheet.scope));
  add_label_keys(range, keys, without, nor);
  for (const Column* column : sheet.configuration) {
    const bool may_have_error = column->has_faults || column->field->identifies;
    if (column->field->id == without || column->field->id == nor || !may_have_error) continue;
    for (std::size_t row = range.begin; row < range.end; ++row) {
      if (has_error(*column, column->label(row))) has_fault[row - range.begin] = 1;
    }
  }
  const Column* classes = sheet.find(fields::provenance);
  for (std::size_t row = range.begin; row < range.end; ++row) {
    const bool is_estimate =
        classes != nullptr && classes->storage == Column::Storage::labels && classes->label(row).is_estimate;
    const bool is_excluded = has_fault[row - range.begin] != 0 || is_compared_elsewhere(sheet[row], dataset);
    keys[row] = is_excluded ? 0 : mix(keys[row], is_estimate ? 1 : 0) | 1U;
  }
}

}  // namespace

void add_label_keys(const RowRange& range, std::uint64_t* keys, FieldId without, FieldId nor) {
  const Sheet& sheet = *range.sheet;
  for (const Column* column : sheet.configuration) {
    if (column->field->id == without || column->field->id == nor) continue;
    const auto field = static_cast<std::uint64_t>(column->field->id);
    for (std::size_t row = range.begin; row < range.end; ++row) {
      if (const std::uint64_t key = column->label(row).key; key != 0) keys[row] += mix(field, key);
    }
    for (std::size_t row = range.begin; !sheet.table.stored.empty() && row < range.end; ++row) {
      keys[row] += footnote_key(sheet[row], *column);
    }
  }
}

PageArray<std::uint64_t> configuration_keys(const Dataset& dataset, FieldId without, FieldId nor) {
  PageArray<std::uint64_t> keys(dataset.rows);
  for_each_row_range(dataset, [&](const RowRange& range) {
    key_rows(range, dataset, without, nor, keys.data() + static_cast<std::size_t>(range.sheet->first));
  });
  return keys;
}

std::uint64_t footnote_key(Record record, const Column& column) {
  const std::string_view mark = record.sheet->table.footnote(record.cell(column));
  return mark.empty() ? 0 : hash_text(mark);
}

std::uint64_t meaning_key(Record record, const Column& column) {
  if (!record.has(column)) return 0;
  const auto field = static_cast<std::uint64_t>(column.field->id);
  if (column.storage == Column::Storage::labels) return mix(field, column.label(record.row).key);
  if (column.storage == Column::Storage::numbers && column.numbers[record.row].is_readable()) {
    return mix(field, number_key(column.numbers[record.row].value));
  }
  std::string scratch;
  const std::string_view text = record.text(column, scratch);
  if (column.field->type == Type::link) return mix(field, hash_text(normal_link(text)));
  // A line break inside a cell is spelt as the file spells its own.
  if (text.find('\r') == std::string_view::npos) return mix(field, hash_text(text));
  std::string unix_text(text);
  std::erase(unix_text, '\r');
  return mix(field, hash_text(unix_text));
}

}  // namespace benchlint
