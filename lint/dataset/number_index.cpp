#include "dataset/number_index.h"

#include <algorithm>

namespace benchlint {
namespace {

bool is_indexed(const Number& number) {
  return number.is_readable() && number.value != 0;
}

bool could_be_one_quantity(const Field& one, const Field& other) {
  return one.unit.name.empty() || other.unit.name.empty() || one.accepts(other.unit) || other.accepts(one.unit);
}

}  // namespace

NumberIndex::NumberIndex(std::span<const Sheet* const> sheets) {
  for (const Sheet* sheet : sheets) {
    for (std::size_t row = 0; sheet->size() <= most_rows && row < sheet->size(); ++row) {
      for (const Column* column : sheet->measurements) {
        const Number& number = column->number(row);
        if (is_indexed(number) && !sheet->is_mirrored(row)) entries_.push_back({number.value, (*sheet)[row], column});
      }
    }
  }
  std::ranges::stable_sort(entries_, {}, &Entry::value);
}

std::span<const NumberIndex::Entry> NumberIndex::within(Interval range) const {
  const auto first = std::ranges::lower_bound(entries_, range.low, {}, &Entry::value);
  return {first, std::ranges::upper_bound(first, entries_.end(), range.high, {}, &Entry::value)};
}

std::vector<AlignedRow> NumberIndex::rows_like(Record record,
                                               const std::function<bool(const Sheet&)>& is_wanted) const {
  struct Hit {
    RecordId id;
    const Column* own;
    const Entry* entry;
  };
  std::vector<Hit> hits;
  for (const Column* column : record.sheet->measurements) {
    const Number& number = column->number(record.row);
    const std::span<const Entry> entries = is_indexed(number) ? within(number.interval()) : std::span<const Entry>();
    if (entries.size() > most_candidates) continue;
    for (const Entry& entry : entries) {
      if (is_wanted(*entry.record.sheet) && could_be_one_quantity(*column->field, *entry.column->field))
        hits.push_back({entry.record.id(), column, &entry});
    }
  }
  std::ranges::stable_sort(hits, {}, &Hit::id);
  std::vector<AlignedRow> rows;
  for (const auto& [id, own, entry] : hits) {
    if (rows.empty() || rows.back().other != entry->record) rows.push_back({entry->record});
    auto& cells = rows.back().cells;
    if (cells.empty() || cells.back().first != own) {
      cells.emplace_back(own, entry->column);
    } else if (entry->column->field->id == own->field->id) {
      cells.back().second = entry->column;
    }
  }
  return rows;
}

std::vector<Record> NumberIndex::rows_equal_to(Record record, std::span<const Column* const> columns) const {
  std::span<const Entry> fewest;
  const Column* rarest = nullptr;
  for (const Column* column : columns) {
    const std::span<const Entry> entries = within(Interval::exactly(column->number(record.row).value));
    if (rarest != nullptr && entries.size() >= fewest.size()) continue;
    fewest = entries;
    rarest = column;
  }
  std::vector<Record> rows;
  if (fewest.size() > most_candidates) return rows;
  for (const Entry& entry : fewest) {
    const auto is_equal = [&](const Column* column) {
      const Number* theirs = entry.record.number(column->field->id);
      return theirs != nullptr && theirs->value == column->number(record.row).value;
    };
    if (entry.column->field->id == rarest->field->id && std::ranges::all_of(columns, is_equal))
      rows.push_back(entry.record);
  }
  return rows;
}

Number number_of(Record record, const Column& column) {
  if (column.storage == Column::Storage::text) return {};
  if (column.is_numeric()) return column.number(record.row);
  const std::optional<Quantity> quantity = parse_quantity(column.label(record.row).text, DecimalMark::unknown);
  if (!quantity || column.known) return {};
  return {.value = quantity->number.value,
          .rounding = static_cast<float>(quantity->number.rounding()),
          .state = State::valid,
          .last_place = static_cast<std::int8_t>(quantity->number.last_place)};
}

}  // namespace benchlint
