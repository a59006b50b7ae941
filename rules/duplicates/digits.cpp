#include "rules/duplicates/digits.h"

#include <cmath>
#include <set>

#include "schema/schema.h"

namespace benchlint::rules::duplicates {
namespace {

int own_digits(const Number& number, const Column& column) {
  const double value = std::abs(number.value);
  const int digits = std::min(independent_digits(value, number.rounding), printed_digits(number, column));
  return digits_as_fraction(value, power_of_ten(number.last_place) / 2 * column.scale(), digits);
}

}  // namespace

std::vector<Digits> digits_in(Record record, const SetAside& aside) {
  std::vector<Digits> cells;
  for (const Column* column : record.sheet->measurements) {
    if (is_telling(record, *column, aside)) cells.push_back({column, own_digits(column->numbers[record.row], *column)});
  }
  // Of the measurements that an equation ties together, the longest says nothing that the others do not.
  for (const Identity& identity : record.sheet->schema->identities) {
    if (!identity.relation.is_equation()) continue;
    Digits* longest = nullptr;
    int tied = 0;
    for (const std::string& name : identity.relation.names()) {
      const auto cell =
          std::ranges::find(cells, field_id(name), [](const Digits& each) { return each.column->field->id; });
      if (cell == cells.end()) continue;
      ++tied;
      if (longest == nullptr || cell->digits > longest->digits) longest = &*cell;
    }
    if (tied > 1) longest->digits = 0;
  }
  return cells;
}

Shared shared_by(Record record, Record other, const SetAside& aside) {
  Shared shared;
  std::set<double> values;  // the minimum, mean and maximum of one sample are one number
  for (const Digits& cell : digits_in(record, aside)) {
    const double value = cell.column->numbers[record.row].value;
    const Number* theirs = other.number(cell.column->field->id);
    if (theirs == nullptr || !theirs->is_readable()) continue;
    if (theirs->value != value) {
      shared.unshared += std::max(0, cell.digits - free_digits);
      continue;
    }
    shared.columns.push_back(cell.column);
    if (values.insert(value).second) shared.evidence += std::max(0, cell.digits - free_digits);
  }
  return shared;
}

}  // namespace benchlint::rules::duplicates
