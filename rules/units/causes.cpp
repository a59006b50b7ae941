#include "rules/units/causes.h"

#include <fmt/core.h>

#include <array>

#include "rules/values/cells.h"
#include "text/strings.h"
#include "text/wording.h"
#include "values/slip.h"

namespace benchlint::rules::units {
namespace {

std::string as_written(Record record, const Column& column) {
  return shortened(record.text(column), 32);
}

// A slip is a matter of digits, so the leeway of "~58.8" must not make 85.8 pass for 88.5.
Number as_typed(Record record, const Column& column) {
  Number number = column.number(record.row);
  const std::string text = record.text(column);
  const std::optional<Quantity> written = parse_quantity(text, column.mark);
  if (written && written->approximate && written->number.value != 0) {
    number.rounding = static_cast<float>(written->number.rounding() * std::abs(number.value / written->number.value));
  }
  return number;
}

}  // namespace

CauseFinder::CauseFinder(const Sheet& sheet, const SetAside& aside) : sheet_(sheet), aside_(aside) {
  identities_.reserve(sheet.schema->identities.size());
  for (const Identity& identity : sheet.schema->identities) identities_.emplace_back(identity, sheet);
}

BoundRelation& CauseFinder::loaded(Record record, std::size_t identity) {
  BoundRelation& relation = identities_[identity].check();
  relation.load(record);
  return relation;
}

// Whether every identity of the record that uses the column would hold with this value in it.
bool CauseFinder::mends(Record record, const Column& column, Interval value) {
  return std::all_of(applying_.begin(), applying_.end(), [&](std::size_t identity) {
    BoundRelation& relation = loaded(record, identity);
    const auto operand = std::find(relation.columns().begin(), relation.columns().end(), &column);
    if (operand == relation.columns().end()) return true;
    relation.assume(static_cast<std::size_t>(operand - relation.columns().begin()), value);
    return relation.can_hold();
  });
}

bool CauseFinder::is_quoted(Record record, const Column& column) {
  const std::optional<QuotePlace> place =
      column.field->role == Role::measurement ? quotes_.find(record, column) : std::nullopt;
  if (!place || !place->agrees) return false;
  // In its own digits: a quoted rate also supports the latency that it comes to.
  const std::string_view digits = std::string_view(place->quote).substr(place->number.begin, place->number.size());
  const std::optional<Printed> quoted = leading_number(digits, DecimalMark::point);
  return quoted && Interval::around(quoted->value, quoted->rounding()).overlaps(column.number(record.row).interval());
}

// For an operand that is a factor or a divisor of the right side.
std::optional<double> CauseFinder::solved_for(Record record, const Column& column, std::size_t identity) {
  const double ratio = loaded(record, identity).ratio();
  const Number own = as_typed(record, column);
  for (const double value : {own.value * ratio, own.value / ratio}) {
    if (std::isfinite(value) && mends(record, column, Interval::around(value, own.rounding))) return value;
  }
  return std::nullopt;
}

// A cell is the more suspect for lying outside what its column otherwise spans, or having other decimals.
int CauseFinder::oddness(Record record, const Column& column) {
  const auto [entry, is_new] = habits_.try_emplace(&column);
  Habit& habit = entry->second;
  if (is_new) {
    constexpr std::size_t enough_rows = 2000;
    std::map<int, std::size_t> places;
    std::size_t sound = 0;
    for (std::size_t row = 0; row < std::min(sheet_.size(), enough_rows); ++row) {
      const Number& number = column.number(row);
      if (!number.is_comparable() || aside_.has(sheet_[row], column)) continue;
      habit.range = {std::min(habit.range.low, number.value), std::max(habit.range.high, number.value)};
      ++places[number.last_place];
      ++sound;
    }
    for (const auto& [place, count] : places) {
      if (count >= 2 && count * 20 >= sound * 19) habit.last_place = place;
    }
    if (sound < 4) habit.range = Interval::everything();
  }
  const Number& number = column.number(record.row);
  const bool is_outside = number.value < habit.range.low / 2 || number.value > habit.range.high * 2;
  return (is_outside ? 1 : 0) + (habit.last_place && *habit.last_place != number.last_place ? 1 : 0);
}

// Most suspect first: unquoted and in all broken identities, in few equations that hold, odd in its column, on the
// left.
std::vector<const Column*> CauseFinder::suspects(Record record, const std::vector<std::size_t>& broken) {
  std::vector<std::pair<std::array<int, 4>, const Column*>> ranked;
  for (const Column* column : identities_[broken.front()].check().columns()) {
    if (column == nullptr || !column->is_numeric() || !record.has(*column)) continue;
    std::array<int, 4> innocence{0, 0, column->field->role == Role::measurement ? 0 : 1, -oddness(record, *column)};
    if (is_quoted(record, *column)) ++innocence[0];
    for (const std::size_t identity : applying_) {
      const BoundRelation& relation = identities_[identity].check();
      const bool is_in_it = is_among(column, relation.columns());
      if (is_among(identity, broken) && !is_in_it) ++innocence[0];
      if (!is_among(identity, broken) && is_in_it && relation.relation().is_equation()) ++innocence[1];
    }
    ranked.emplace_back(innocence, column);
  }
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const auto& left, const auto& right) { return left.first < right.first; });
  std::vector<const Column*> columns;
  for (const auto& [innocence, column] : ranked) {
    if (innocence[0] == ranked.front().first[0]) columns.push_back(column);
  }
  return columns;
}

std::optional<Cause> CauseFinder::wrong_column(Record record, const Column& column) {
  const Field& field = *column.field;
  const Number& own = column.number(record.row);
  if (field.role != Role::measurement) return std::nullopt;
  for (const Column* other : sheet_.measurements) {
    const Number& number = other->number(record.row);
    if (other == &column || !other->known || !number.is_readable() || !other->field->statistic.empty()) continue;
    const std::string& name = other->field->description;
    if (number.value == own.value || record.text(*other) == record.text(column)) {
      return Cause{&column, fmt::format("the {} looks stored in place of the {}", name, field.description)};
    }
    const bool is_alike = field.accepts(other->field->unit) && !field.unit.name.empty();
    if (is_alike &&
        mends(record, column, number.interval() * Interval::exactly(other->field->unit.size / field.unit.size))) {
      return Cause{&column, fmt::format("it fits with the {} ({}) in place of the {}", name, as_written(record, *other),
                                        field.description)};
    }
  }
  return std::nullopt;
}

std::optional<Cause> CauseFinder::wrong_unit(Record record, const Column& column) {
  const Number own = as_typed(record, column);
  for (const Unit& unit : sheet_.schema->units) {
    const double factor = unit.size / column.unit.size;
    if (column.field->role != Role::measurement || !column.field->accepts(unit) || factor == 1) continue;
    if (is_rare_rate(unit, *sheet_.schema)) continue;
    if (!mends(record, column, own.interval() * Interval::exactly(factor))) continue;
    return Cause{&column, fmt::format("{} looks like {}", as_written(record, column), unit.spoken), own.value * factor,
                 static_cast<int>(std::lround(std::log10(factor)))};
  }
  return std::nullopt;
}

std::optional<Cause> CauseFinder::mistyped(Record record, const Column& column, bool by_point) {
  const std::string text = record.text(column);
  const Printed written = parse_quantity(text, column.mark).value_or(Quantity()).number;
  const Number own = as_typed(record, column);
  const std::optional<Slip> slip = find_slip(written.value, written.last_place, [&](const Slip& each) {
    if ((each.places != 0) != by_point) return false;
    const double meant = own.value * each.factor;
    // The point may have slipped before the number was rounded, or after.
    return mends(record, column, Interval::around(meant, own.rounding * power_of_ten(each.places))) ||
           (each.places < 0 && meant >= own.rounding * 100 &&
            mends(record, column, Interval::around(meant, own.rounding)));
  });
  if (!slip) return std::nullopt;
  return Cause{&column,
               by_point ? fmt::format("the decimal point of {} looks slipped", as_written(record, column))
                        : fmt::format("the digits of {} look swapped", written.text),
               own.value * slip->factor, slip->places};
}

Cause CauseFinder::find(Record record, const std::vector<std::size_t>& broken) {
  applying_.clear();
  for (std::size_t identity = 0; identity < identities_.size(); ++identity) {
    if (identities_[identity].judge(record) != BoundIdentity::Outcome::silent) applying_.push_back(identity);
  }
  const std::vector<const Column*> columns = suspects(record, broken);
  // Many a value would satisfy a bound, so no slip is offered for a broken one.
  const bool is_equation = identities_[broken.front()].check().relation().is_equation();
  for (const auto slip : {&CauseFinder::wrong_column, &CauseFinder::wrong_unit, &CauseFinder::slipped_point,
                          &CauseFinder::swapped_digits}) {
    for (const Column* column : is_equation ? columns : std::vector<const Column*>()) {
      if (std::optional<Cause> cause = (this->*slip)(record, *column)) return std::move(*cause);
    }
  }
  if (columns.empty()) return {};
  const Column& blamed = *columns.front();
  const bool is_solved =
      is_equation && columns.size() == 1 && &blamed != identities_[broken.front()].check().columns().front();
  return {&blamed, "", is_solved ? solved_for(record, blamed, broken.front()) : std::nullopt};
}

}  // namespace benchlint::rules::units
