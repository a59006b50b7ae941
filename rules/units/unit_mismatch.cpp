#include <fmt/core.h>

#include <mutex>

#include "dataset/row_ranges.h"
#include "engine/context.h"
#include "engine/doubts.h"
#include "engine/frequency.h"
#include "rules/units/causes.h"
#include "rules/values/cells.h"
#include "rules/values/number_text.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint::rules::unit_mismatch {
namespace {

using units::Cause;

// How one cell writes its numbers.
class CellStyle {
 public:
  CellStyle(Record record, const Column& column) : record_(record), column_(column), text_(record.text(column)) {
    const std::optional<Quantity> written = parse_quantity(text_, column.mark);
    scale_ = column.unit.size / column.field->unit.size;
    // "ms" under "2nd latency" are ms per token.
    unit_ = scale_ == 1 && !column.field->unit.name.empty() ? column.field->unit.name : column.unit.name;
    if (!written) return;
    digits_ = written->number.text;
    last_place_ = written->number.last_place;
    if (written->unit.empty()) return;
    unit_ = written->unit;
    if (written->number.value != 0) scale_ = column.number(record.row).value / written->number.value;
  }

  std::string digits() const { return shortened(digits_.empty() ? text_ : digits_, 32); }
  std::string with_unit(const std::string& number) const { return unit_.empty() ? number : number + " " + unit_; }
  // To the cell's decimals, but with no more digits than the range deserves.
  std::string print(Interval range) const { return print(range.middle(), range.high - range.low); }
  std::string print(double value, double width) const {
    const int deserved = width > 0 ? static_cast<int>(std::floor(std::log10(width / scale_))) : last_place_;
    return print_at(value / scale_, std::max(last_place_, std::min(deserved, 0)));
  }
  // The cell's whole text, with another number in it.
  std::string rewritten(double value, int shift) const {
    const std::string number = with_decimal_mark(record_, column_, print_at(value / scale_, last_place_ + shift));
    return std::string(text_).replace(text_.find(digits_), digits_.size(), number);
  }
  bool can_rewrite() const { return !digits_.empty() && !has_digit(unit_) && !column_.implied; }

 private:
  Record record_;
  const Column& column_;
  std::string text_;
  std::string digits_;
  std::string unit_;
  double scale_ = 1;
  int last_place_ = 0;
};

std::string as_operand(Record record, const Column& column, bool is_alone) {
  if (!column.is_numeric()) return "the samples in " + in_quotes(record.sheet->header(column));
  const CellStyle style(record, column);
  const std::string value = style.with_unit(style.digits());
  return is_alone && !column.unit.name.empty() ? value : column.field->description + " " + value;
}

// "11.3 ms per token is 88.5 tok/s, not 58.8"
std::string the_sum(Record record, const BoundRelation& bound, const Column& subject) {
  std::vector<const Column*> others(bound.columns().begin() + 1, bound.columns().end());
  std::erase_if(others, [&](const Column* column) { return column == nullptr || !record.has(*column); });
  std::vector<std::string> operands;
  operands.reserve(others.size());
  for (const Column* column : others) operands.push_back(as_operand(record, *column, others.size() == 1));
  const Relation& relation = bound.relation();
  const Interval expected = bound.right();
  const CellStyle style(record, subject);
  const std::string given = operands.empty() ? std::string(trim(relation.right_text())) : listed(operands);
  if (relation.is_equation() && others.size() == 1 && others.front()->is_numeric()) {
    const std::string verb = subject.unit.name.empty() ? "gives " + subject.field->description : "is";
    return fmt::format("{} {} {}, not {}", given, verb, style.with_unit(style.print(expected)), style.digits());
  }
  const std::string_view side = relation.is_equation() ? "" : relation.is_upper_bound() ? "at most " : "at least ";
  const std::string number = relation.is_equation()
                                 ? style.print(expected)
                                 : style.print(relation.is_upper_bound() ? expected.high : expected.low, 0);
  return fmt::format("from {}, the {} is {}{}, not {}", given, subject.field->description, side,
                     style.with_unit(number), style.digits());
}

std::string expected_range(const CellStyle& style, Interval expected) {
  const std::string low = style.print(expected.low, expected.high - expected.low);
  const std::string high = style.print(expected.high, expected.high - expected.low);
  return low == high ? "expected " + low : fmt::format("expected {} to {}", low, high);
}

void add_advice(Finding& finding, const Cause& cause, const BoundRelation& bound) {
  const Record record = finding.record;
  const CellStyle style(record, *cause.column);
  const Interval expected = bound.right();
  std::optional<double> value = cause.value;
  if (cause.column == bound.columns().front() && bound.relation().is_equation() && expected.is_finite()) {
    finding.label = expected_range(style, expected);
    value = value.value_or(expected.middle());
  }
  finding.help = fmt::format("check the source; it should hold that {}", bound.relation().text());
  if (!value || !style.can_rewrite()) return;
  finding.fix = Fix{record, cause.column, style.rewritten(*value, cause.shift)};
  finding.help = "check the source, then write " + finding.fix->text;
  if (finding.label.empty()) finding.label = "perhaps " + finding.fix->text;
}

// A setting that no field takes, with whole numbers in it, may be the one whose default the identity relies on.
const Column* unread_count(Record record) {
  for (const Column* column : record.sheet->configuration) {
    const std::string text = column->known || column->basis != Basis::stated ? "" : record.text(*column);
    if (all_digits(text) && text != "0" && text != "1") return column;
  }
  return nullptr;
}

std::string assumption_of(Record record, const Identity& identity, const BoundRelation& bound) {
  const Sheet& sheet = *record.sheet;
  if (identity.is_users) return "";
  for (const Column* column : bound.columns()) {
    if (column != nullptr && column->is_qualified) {
      return fmt::format("{} is of the same run as the other columns", in_quotes(sheet.header(*column)));
    }
  }
  std::vector<std::string> names = identity.relation.names();
  if (identity.unless) names.insert(names.end(), identity.unless->names().begin(), identity.unless->names().end());
  for (const std::string& name : names) {
    const Field& field = *sheet.schema->find(name);
    const Column* unread = field.fallback && sheet.find(field.id) == nullptr ? unread_count(record) : nullptr;
    if (unread == nullptr || field.role != Role::configuration) continue;
    return fmt::format("the {} is {}, and that {} is something else", field.description, print_short(*field.fallback),
                       in_quotes(sheet.header(*unread)));
  }
  return "";
}

// A program's sums and means miss by a little, and 310000000 ns was rounded before it was put into so fine a unit.
Doubts doubts_about(Record record, const BoundRelation& bound) {
  constexpr std::size_t fewest_zeros = 5;
  Doubts doubts;
  if (record.sheet->is_strict || !bound.relation().is_equation()) return doubts;
  const double gap = std::abs(bound.ratio() - 1);
  for (const Column* column : bound.columns()) {
    if (column == nullptr || !column->is_numeric() || column->storage != Column::Storage::numbers) continue;
    const std::string text = record.text(*column);
    const std::size_t digits = text.find_last_not_of('0') + 1;
    const bool was_rounded =
        all_digits(text) && digits > 0 && text.size() - digits >= fewest_zeros &&
        gap * leading_number(text.substr(0, digits), DecimalMark::point).value_or(Printed()).value < 1;
    const bool is_in_full = column->field->type == Type::number && is_printed_in_full(column->number(record.row));
    doubts.add(Doubt::float_noise, was_rounded || (is_in_full && gap < 1e-3));
    doubts.add(Doubt::averaged_otherwise, is_in_full && gap < 1e-2 && column == bound.columns().front());
  }
  return doubts;
}

std::vector<const Column*> operands_of(const Sheet& sheet, std::size_t identity) {
  std::vector<const Column*> columns;
  for (const std::string& name : sheet.schema->identities[identity].relation.names()) {
    if (const Column* column = sheet.find(field_id(name))) columns.push_back(column);
  }
  return columns;
}

Finding explain(Record record, const std::vector<std::size_t>& broken, units::CauseFinder& causes) {
  const Cause cause = causes.find(record, broken);
  const BoundRelation& bound = causes.loaded(record, broken.front());
  const Column* subject = bound.columns().front();
  // Which operand is blamed depends on the other rows, so the fingerprint is the whole record's.
  Finding finding = finding_at(record, bound.relation().text());
  finding.message = subject != nullptr && subject->is_numeric() && record.has(*subject)
                        ? the_sum(record, bound, *subject)
                        : "the record's numbers do not satisfy " + bound.relation().text();
  finding.operands = bound.columns();
  finding.assumption = assumption_of(record, record.sheet->schema->identities[broken.front()], bound);
  finding.doubts = doubts_about(record, bound);
  for (const std::size_t identity : broken) {
    for (const Column* column : operands_of(*record.sheet, identity)) blame(finding, record, *column);
  }
  finding.is_strong = !cause.clause.empty();
  if (!cause.clause.empty()) finding.message += "; " + cause.clause;
  for (const Column* column : bound.columns()) {
    if (column == nullptr || column == cause.column || !record.has(*column)) continue;
    finding.related.push_back({record.place(*column), column->field->description});
  }
  if (cause.column == nullptr) return finding;
  finding.place = record.place(*cause.column);
  finding.field = cause.column->field->name;
  add_advice(finding, cause, bound);
  return finding;
}

// `ratios` has, for each finding, how many times the expected value its left side is.
void report_sheet(Context& context, std::vector<Finding> found, const std::vector<double>& ratios) {
  const Sheet& sheet = *found.front().sheet;
  // When most of a column fails in one way that another sense of a header would explain, the reading is in more doubt
  // than the data.
  const auto are_common_within = [&](double low, double high) {
    std::vector<Finding> alike;
    for (std::size_t at = 0; at < found.size(); ++at) {
      if (ratios[at] > low && ratios[at] < high)
        alike.push_back({.is_strong = found[at].is_strong, .record = found[at].record});
    }
    return alike.size() >= fewest_folded && 2 * alike.size() > sheet.size() &&
           are_too_common(alike, sheet.size(), context);
  };
  constexpr double most_streams = 300;
  if (sheet.basis <= Basis::stated && (are_common_within(0.5, 1) || are_common_within(1, most_streams))) {
    for (Finding& finding : found) {
      if (finding.assumption.empty())
        finding.assumption = "the headers mean what they seem to, though most rows disagree";
    }
  }
  if (found.size() >= fewest_folded && found.size() == sheet.size()) {
    for (Finding& finding : found) {
      finding.help = "every record fails, so look at the headers, and correct a unit there";
    }
  }
  context.report(std::move(found));
}

struct BrokenIdentity {
  Record record;
  std::size_t identity = 0;  // index into Schema::identities
};

// In the order of the records.
std::vector<BrokenIdentity> broken_identities(const Dataset& dataset, Coverage& coverage) {
  std::vector<BrokenIdentity> broken;
  std::mutex mutex;
  for_each_row_range(dataset, [&](const RowRange& range) {
    const Sheet& sheet = *range.sheet;
    for (std::size_t index = 0; index < sheet.schema->identities.size(); ++index) {
      BoundIdentity identity(sheet.schema->identities[index], sheet);
      if (!identity.check().is_complete() || identity.excuses_all()) continue;
      for (std::size_t row = range.begin; row < range.end; ++row) {
        const auto outcome = sheet.is_mirrored(row) ? BoundIdentity::Outcome::silent : identity.judge(sheet[row]);
        if (outcome == BoundIdentity::Outcome::silent) continue;
        for (const Column* column : identity.check().columns()) {
          if (column != nullptr) coverage.add(sheet[row], *column, Witness::identity);
        }
        if (outcome == BoundIdentity::Outcome::holds) continue;
        const std::lock_guard lock(mutex);
        broken.push_back({sheet[row], index});
      }
    }
  });
  std::sort(broken.begin(), broken.end(), [](const BrokenIdentity& left, const BrokenIdentity& right) {
    return std::pair(left.record.id(), left.identity) < std::pair(right.record.id(), right.identity);
  });
  return broken;
}

void check(Context& context) {
  const std::vector<BrokenIdentity> all = broken_identities(context.dataset, context.coverage);
  // What a column is usually like is learned from the rows that break nothing.
  SetAside suspect = context.aside();
  for (const auto& [record, identity] : all) {
    for (const Column* column : operands_of(*record.sheet, identity)) suspect.add(record, *column);
  }
  std::optional<units::CauseFinder> causes;
  std::vector<Finding> found;
  std::vector<double> ratios;
  for (std::size_t begin = 0, end = 0; begin < all.size(); begin = end) {
    const Record record = all[begin].record;
    std::vector<std::size_t> broken;
    for (; end < all.size() && all[end].record == record; ++end) broken.push_back(all[end].identity);
    if (!causes || all[begin - 1].record.sheet != record.sheet) causes.emplace(*record.sheet, suspect);
    found.push_back(explain(record, broken, *causes));
    ratios.push_back(causes->loaded(record, broken.front()).ratio());
    if (end == all.size() || all[end].record.sheet != record.sheet) {
      report_sheet(context, std::exchange(found, {}), std::exchange(ratios, {}));
    }
  }
  const auto has_identity = [](const Sheet* sheet) {
    return std::any_of(
        sheet->schema->identities.begin(), sheet->schema->identities.end(),
        [&](const Identity& identity) { return BoundRelation(identity.relation, *sheet).is_complete(); });
  };
  if (std::none_of(context.dataset.sheets.begin(), context.dataset.sheets.end(), has_identity)) {
    context.idle("no table has all the columns of an identity");
  }
}

}  // namespace

const Rule& rule() {
  static const Rule rule{
      .id = "unit-mismatch",
      .family = "units",
      .summary = "The numbers of one record do not agree with each other",
      .manual = R"(A schema lists identities between columns, such as tok/s = 1000 / ms per token. A printed number
stands for all the values that round to it: `3.9` is 3.85 to 3.95. An identity fails only when no such values
satisfy it, so there is no tolerance to tune.)",
      .why = R"(The message names the slip that would explain it: another unit, a slipped decimal point, swapped
digits, or one column in place of another.)",
      .exceptions = R"(- the identity's `unless` holds, as for a batch of several requests)",
      .fix = R"(Writes the value that the other cells give. It is unsafe: the identity shows that a cell is wrong,
and only the source shows which.)",
      .bad = {{"results.csv", "model,hardware,2nd latency (ms),tok/s\nAster 8B,Kestrel,11.3,58.8\n"}},
      .good = {{"results.csv", "model,hardware,2nd latency (ms),tok/s\nAster 8B,Kestrel,11.3,88.5\n"}},
      .check = check,
  };
  return rule;
}

}  // namespace benchlint::rules::unit_mismatch
