#include "dataset/sheet.h"

#include "dataset/numbers.h"
#include "schema/lexicon.h"
#include "text/hash.h"
#include "text/strings.h"
#include "text/wording.h"
#include "values/link.h"

namespace benchlint {
namespace {

std::uint64_t written_digest(Record record, const std::vector<const Column*>& columns) {
  std::uint64_t sum = 0;
  std::string scratch;
  for (const Column* column : columns) {
    if (!record.has(*column)) continue;
    sum += mix(static_cast<std::uint64_t>(column->field->id), hash_text(record.text(*column, scratch)));
  }
  return sum;
}

}  // namespace

Record Sheet::at(std::uint32_t offset) const {
  const Span* after = std::ranges::upper_bound(table.rows.begin() + 1, table.rows.end(), offset, {}, &Span::begin);
  return (*this)[static_cast<std::size_t>(after - table.rows.begin()) - 1];
}

Place Record::place() const {
  return {sheet->table.document, sheet->table.rows[row]};
}

Place Record::place(const Column& column) const {
  const Cell own = cell(column);
  return own.is_absent() ? place() : Place{sheet->table.document, sheet->table.span(own)};
}

std::uint32_t Record::line() const {
  return sheet->table.document->shown_line(sheet->table.rows[row].begin);
}

std::string_view Record::text(const Column& column, std::string& scratch) const {
  const Cell own = cell(column);
  std::string_view written = sheet->table.text(own, scratch);
  if (own.kind != Cell::Kind::plain) written = trim(written);
  if (column.field->type != Type::link) return written;
  const std::string_view target = sheet->table.link(own);
  return target.empty() ? link_in(written) : target;
}

std::string Record::text(const Column& column) const {
  std::string scratch;
  return std::string(text(column, scratch));
}

std::string Record::value(FieldId field) const {
  const Column* column = sheet->find(field);
  return column != nullptr && has(*column) ? text(*column) : std::string();
}

bool Record::has_text(const Column& column) const {
  // No placeholder is this long, so the usual quote or link need not be looked at.
  constexpr std::size_t surely_text = 40;
  const Cell own = cell(column);
  if (own.is_empty()) return false;
  if (own.kind == Cell::Kind::plain && own.size > surely_text) return true;
  std::string scratch;
  const std::string_view written = text(column, scratch);
  return !written.empty() && (is_digit(written.back()) || !sheet->schema->lexicon->is(Word::empty, written));
}

const Number* Record::number(FieldId field) const {
  const Column* column = sheet->find(field);
  const bool typed = column != nullptr && column->is_numeric() && column->storage != Column::Storage::text;
  return typed ? &column->number(row) : nullptr;
}

double Record::spread(const Column& column) const {
  if (!column.number(row).has_spread) return 0;
  std::string scratch;
  const double own = NumberReader(*sheet->schema, column).read(text(column, scratch)).spread;
  const Number* deviation = own == 0 ? number(field_id(column.field->name + "_stddev")) : nullptr;
  return deviation != nullptr ? deviation->value : own;
}

bool Record::is_estimate() const {
  const Column* column = sheet->find(fields::provenance);
  return column != nullptr && column->storage == Column::Storage::labels && column->label(row).is_estimate;
}

std::string describe(Record record) {
  constexpr std::size_t most_parts = 7;
  std::vector<std::string> parts;
  for (const Column* column : record.sheet->configuration) {
    if (!record.has(*column) || parts.size() == most_parts) continue;
    const std::string written = shortened(record.text(*column), 48);
    if (column->is_numeric() && written == "0") continue;
    const bool speaks_for_itself = column->field->type == Type::name;
    parts.push_back(speaks_for_itself ? written : shortened(column->field->name, 24) + " " + written);
  }
  return join(parts, ", ");
}

std::uint64_t configuration_digest(Record record) {
  return written_digest(record, record.sheet->configuration);
}

std::uint64_t digest(Record record) {
  return configuration_digest(record) + written_digest(record, record.sheet->measurements);
}

}  // namespace benchlint
