#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "dataset/column.h"
#include "read/table.h"

namespace benchlint {

struct Sheet;

// A record's number in its dataset, in the order of path and line.
enum class RecordId : std::uint32_t {};

// One row of a sheet. A cheap handle, which may be null.
struct Record {
  const Sheet* sheet = nullptr;
  std::uint32_t row = 0;

  explicit operator bool() const { return sheet != nullptr; }
  bool operator==(const Record&) const = default;
  RecordId id() const;
  // For a row of a sheet that files share: the same record in its own file. Else this one.
  Record in_file() const;

  Cell cell(const Column& column) const;
  Place place() const;
  // The cell, or the record where it has no such cell.
  Place place(const Column& column) const;
  std::uint32_t line() const;

  // As written, without padding. For a link field, the link. The result may point into `scratch`.
  std::string_view text(const Column& column, std::string& scratch) const;
  std::string text(const Column& column) const;
  // "" also for a placeholder such as N/A, and when the sheet has no such field.
  std::string value(FieldId field) const;
  bool has(const Column& column) const;
  bool has_text(const Column& column) const;  // the same, for a column that is not typed

  // Null when the sheet has no such numeric field.
  const Number* number(FieldId field) const;
  // The stated ±, in the field's unit.
  double spread(const Column& column) const;
  bool is_estimate() const;
};

// A table that holds measurements, with typed columns. It never moves, since records point at it.
struct Sheet : RecordTable {
  using FieldColumn = std::pair<FieldId, const Column*>;

  std::vector<Column> columns;
  std::vector<FieldColumn> by_field;  // sorted
  std::vector<const Column*> configuration;
  std::vector<const Column*> measurements;

  RecordId first{};
  // For a file that mirrors another: each row's original, or null. Empty otherwise.
  std::vector<Record> originals;
  // For a sheet that files share: each row as its own file has it, under the same RecordId. Empty otherwise.
  std::vector<Sheet*> sheets_of_rows;

  Record operator[](std::size_t row) const { return {this, static_cast<std::uint32_t>(row)}; }
  // The last record that starts at or before an offset, or else the first.
  Record at(std::uint32_t offset) const;
  // A mirrored row is neither checked nor counted.
  bool is_mirrored(std::size_t row) const { return !originals.empty() && originals[row]; }
  const Column* find(FieldId field) const {
    const auto found = std::ranges::lower_bound(by_field, field, {}, &FieldColumn::first);
    return found != by_field.end() && found->first == field ? found->second : nullptr;
  }
  Place header_place() const { return {table.document, table.header_span}; }
  Place header_place(const Column& column) const { return {table.document, table.columns[column.index].header_span}; }
};

inline RecordId Record::id() const {
  return RecordId{static_cast<std::uint32_t>(sheet->first) + row};
}

inline Record Record::in_file() const {
  return sheet == nullptr || sheet->sheets_of_rows.empty() ? *this : Record{sheet->sheets_of_rows[row]};
}

inline bool Record::has(const Column& column) const {
  if (column.storage == Column::Storage::numbers) return column.numbers[row].state != State::empty;
  return column.storage == Column::Storage::labels ? column.label(row).state != State::empty : has_text(column);
}

inline Cell Record::cell(const Column& column) const {
  return sheet->table.columns[column.index].cells[row];
}

// "Aster 8B, Kestrel, Q4_0, ctx 512": the configuration, for people.
std::string describe(Record record);

// Hashes the record's configuration and measurements as written, whatever their order and the file's format.
std::uint64_t digest(Record record);
// The same for the configuration alone.
std::uint64_t configuration_digest(Record record);

}  // namespace benchlint
