#include "triage/view/units.h"

#include <algorithm>
#include <cmath>

#include "schema/schema.h"
#include "triage/targets.h"

namespace benchlint {
namespace {

Record record_of_entry(const Finding& finding, const Evidence::Entry& entry) {
  return entry.record ? entry.record : finding.record;
}

// Null for a label, and for an entry that is only a part of its cell.
const Column* column_of_entry(const Finding& finding, const Evidence::Entry& entry) {
  const Record record = record_of_entry(finding, entry);
  const Column* column = column_at(record, entry.place);
  return column != nullptr && record.text(*column) == entry.text ? column : nullptr;
}

}  // namespace

bool is_in_other_unit(Record record, const Column& column) {
  if (column.storage != Column::Storage::numbers || !column.number(record.row).is_readable()) return false;
  const std::string text = record.text(column);
  const std::optional<Quantity> written = parse_quantity(text, column.mark);
  if (!written) return false;
  if (written->unit.empty()) return column.unit.size != column.field->unit.size;
  const double value = column.number(record.row).value;
  return record.sheet->schema->unit(written->unit) != nullptr &&
         std::abs(written->number.value - value) > 1e-9 * std::abs(value);
}

std::string text_with_unit(Record record, const Column& column) {
  std::string text = record.text(column);
  const std::string& unit = column.unit.name.empty() ? column.field->unit.name : column.unit.name;
  if (column.storage != Column::Storage::numbers || unit.empty()) return text;
  const std::optional<Quantity> written = parse_quantity(text, column.mark);
  return written && written->unit.empty() ? text + ' ' + unit : text;
}

bool mixes_units(const Finding& finding) {
  // A sum that has no field is worked out from the cells as they are written.
  if (finding.evidence.measure == nullptr && finding.operands.empty()) return false;
  return std::ranges::any_of(finding.evidence.cells, [&](const std::vector<Evidence::Entry>& row) {
    return std::ranges::any_of(row, [&](const Evidence::Entry& entry) {
      const Column* column = column_of_entry(finding, entry);
      return column != nullptr && is_in_other_unit(record_of_entry(finding, entry), *column);
    });
  });
}

std::string entry_text(const Finding& finding, const Evidence::Entry& entry) {
  const Column* column = column_of_entry(finding, entry);
  return column != nullptr && mixes_units(finding) ? text_with_unit(record_of_entry(finding, entry), *column)
                                                   : entry.text;
}

}  // namespace benchlint
