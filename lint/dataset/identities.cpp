#include "dataset/identities.h"

#include "dataset/settings.h"
#include "text/strings.h"

namespace benchlint {

BoundRelation::BoundRelation(const Relation& relation, const Sheet& sheet)
    : relation_(&relation), values_(relation.names().size(), std::vector<Interval>(1)) {
  for (const std::string& name : relation.names()) {
    columns_.push_back(sheet.find(field_id(name)));
    fallbacks_.push_back(sheet.schema->find(name)->fallback);
    operands_.emplace_back(values_[operands_.size()]);
    is_complete_ &= columns_.back() != nullptr || fallbacks_.back().has_value();
  }
}

bool BoundRelation::load_samples(Record record, std::size_t operand) {
  const Column& column = *columns_[operand];
  const double scale = column.unit.size / column.field->unit.size;
  std::vector<Interval>& samples = values_[operand];
  samples.clear();
  std::string scratch;
  std::string_view rest = record.text(column, scratch);
  for (std::size_t at = rest.find_first_not_of("[], \t\r\n"); at != std::string_view::npos;
       at = rest.find_first_not_of("[], \t\r\n")) {
    const std::string_view item = rest.substr(at, rest.find_first_of("], \t\r\n", at) - at);
    const std::optional<Printed> sample = leading_number(item, DecimalMark::point);
    if (!sample || !sample->rest.empty()) return false;
    samples.push_back(Interval::around(sample->value * scale, sample->rounding() * scale));
    rest.remove_prefix(at + item.size());
  }
  operands_[operand] = samples;
  return !samples.empty();
}

bool BoundRelation::load(Record record) {
  for (std::size_t operand = 0; operand < columns_.size(); ++operand) {
    const Column* column = columns_[operand];
    if (column != nullptr && column->storage == Column::Storage::text) {
      if (!load_samples(record, operand)) return false;
      continue;
    }
    const Number number = column != nullptr ? column->number(record.row) : Number();
    const std::optional<double>& fallback = fallbacks_[operand];
    if (number.state == State::empty && fallback) {
      values_[operand].front() = Interval::exactly(*fallback);
    } else if (number.is_comparable()) {
      values_[operand].front() = number.interval();
    } else {
      return false;
    }
  }
  return true;
}

void BoundRelation::assume(std::size_t operand, Interval value) {
  values_[operand].assign(1, value);
  operands_[operand] = values_[operand];
}

BoundIdentity::BoundIdentity(const Identity& identity, const Sheet& sheet)
    : identity_(&identity), check_(identity.relation, sheet) {
  if (!identity.unless) return;
  unless_.emplace(*identity.unless, sheet);
  // With none of its columns in the table, the condition rests on defaults and is the same for every row.
  const auto is_absent = [](const Column* column) { return column == nullptr; };
  if (std::all_of(unless_->columns().begin(), unless_->columns().end(), is_absent))
    excuses_all_ = is_excused({&sheet, 0});
}

// Where a cell that could excuse the record has an error, nobody knows whether the identity applies.
bool BoundIdentity::is_excused(Record record) {
  if (excuses_all_) return *excuses_all_;
  if (!unless_ || !unless_->is_complete()) return false;
  if (unless_->load(record)) return unless_->can_hold();
  return std::any_of(unless_->columns().begin(), unless_->columns().end(), [&](const Column* column) {
    return column != nullptr && column->is_numeric() && column->number(record.row).state > State::valid;
  });
}

// "c=8" in the notes excuses as much as a column of batch sizes would.
bool BoundIdentity::is_excused_by_notes(Record record) {
  if (!unless_ || unless_->columns().size() != 1) return false;
  for (const StatedSetting& setting : stated_settings(record)) {
    const std::optional<Printed> stated = leading_number(setting.value, DecimalMark::point);
    if (!stated || setting.name != unless_->relation().names().front()) continue;
    unless_->assume(0, Interval::exactly(stated->value));
    return unless_->can_hold();
  }
  return false;
}

// A mean of rates is not the reciprocal of a mean of times, but neither is it off by a decimal place.
bool BoundIdentity::is_near_enough_for_means(Record record) const {
  constexpr double skew = 5;
  const bool has_mean = std::any_of(check_.columns().begin(), check_.columns().end(), [&](const Column* column) {
    return column != nullptr && column->is_numeric() && (column->averaged || column->number(record.row).has_spread);
  });
  return !identity_->holds_for_means && has_mean && check_.is_within(skew);
}

BoundIdentity::Outcome BoundIdentity::judge(Record record) {
  if (!check_.is_complete() || is_excused(record) || !check_.load(record)) return Outcome::silent;
  if (check_.can_hold()) return Outcome::holds;
  return is_near_enough_for_means(record) || is_excused_by_notes(record) ? Outcome::silent : Outcome::fails;
}

}  // namespace benchlint
