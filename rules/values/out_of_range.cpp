#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/doubts.h"
#include "rules/values/cells.h"
#include "rules/values/failures.h"
#include "rules/values/number_text.h"
#include "text/strings.h"
#include "values/order.h"

namespace benchlint::rules::out_of_range {
namespace {

// The median of the column's sound values, or 0. A sample of the rows is enough for a hint.
double typical_value(const Sheet& sheet, const Column& column) {
  std::vector<double> values;
  for (std::size_t row = 0; row < sheet.size(); row += sheet.size() / 1000 + 1) {
    const Number& number = column.number(row);
    if (number.state == State::valid && number.value > 0) values.push_back(number.value);
  }
  return values.empty() ? 0 : median_of(std::move(values));
}

const Unit& written_unit(const Column& column) {
  return column.unit.name.empty() ? column.field->unit : column.unit;
}

// The unit in which the printed number would be within the limits and nearest to its column's others, or null.
const Unit* likely_unit(const Schema& schema, const Column& column, double value, double typical) {
  const Field& field = *column.field;
  const Unit& written = written_unit(column);
  const Unit* best = nullptr;
  double least = typical > 0 ? std::log(10.0) : HUGE_VAL;
  for (const Unit& unit : schema.units) {
    const double meant = value * unit.size / written.size;
    if (unit.quantity != written.quantity || meant <= 0 || meant < field.min || meant > field.max) continue;
    if (is_rare_rate(unit, schema)) continue;
    // MB for MiB is too near to explain anything.
    if (std::abs(std::log(unit.size / written.size)) < std::log(10.0)) continue;
    const double distance = std::abs(std::log(meant / (typical > 0 ? typical : value)));
    if (distance < least) {
      least = distance;
      best = &unit;
    }
  }
  return best;
}

void name_slip(Finding& finding, const Column& column, const Printed& printed, const Unit& unit) {
  const double factor = unit.size / written_unit(column).size;
  const int shift = static_cast<int>(std::lround(std::log10(factor)));
  const std::string text =
      with_decimal_mark(finding.record, column, print_at(printed.value * factor, printed.last_place + shift));
  finding.message += fmt::format("; it looks like {}", unit.spoken);
  finding.help = fmt::format("check the source, then write {}", text);
  if (!column.implied) finding.fix = Fix{finding.record, &column, text};
}

std::string limit_text(const Field& field, double value) {
  if (value > field.max) return "over the limit of " + with_unit(print_short(field.max), field.unit);
  if (field.min == 0 && value < 0) return "negative";
  return (field.min_excluded ? "not above " : "under the limit of ") + print_short(field.min);
}

Finding explain(Record record, const Column& column, double typical) {
  const Field& field = *column.field;
  const double value = column.number(record.row).value;
  const std::string text = record.text(column);
  const std::optional<Quantity> quantity = parse_quantity(text, column.mark);
  const bool bare = quantity && quantity->number.text == text;

  Finding finding = finding_at(record, column, value > field.max ? "above" : "below");
  finding.message = fmt::format("the {} {} is {}", field.description,
                                bare ? with_unit(text, written_unit(column)) : text, limit_text(field, value));
  finding.help = value <= 0 && field.role == Role::measurement
                     ? "check the source; if the run gave no result, leave the cell empty or write why (such as OOM)"
                     : "check the source; if the value is real, widen the field's limits in a schema of your own";
  const Unit* unit = bare ? likely_unit(*record.sheet->schema, column, value, typical) : nullptr;
  if (unit != nullptr) name_slip(finding, column, quantity->number, *unit);
  return finding;
}

// Whether a number of the record that is not under `column` has this value.
bool has_beside(Record record, const Column& column, double wanted) {
  return std::ranges::any_of(record.sheet->columns, [&](const Column& other) {
    const bool counts =
        other.field->role == Role::measurement ? other.is_result : other.known && !other.field->unit.name.empty();
    return &other != &column && counts && other.is_numeric() && other.storage != Column::Storage::text &&
           other.number(record.row).is_readable() && other.number(record.row).value == wanted;
  });
}

// A program with no word for "no limit" takes a huge round number.
bool stands_for_no_limit(const Finding& finding, const Column& column) {
  const double value = column.number(finding.record.row).value;
  return value > column.field->max &&
         (std::isinf(value) || std::fmod(std::log10(value), 1) == 0 || std::fmod(std::log2(value + 1), 1) == 0);
}

// Whether another column has a 0 in this record, and only in records whose `column` is 0, as the tokens of a user's
// turn.
bool goes_with_another_zero(Record record, const Column& column) {
  constexpr std::size_t enough_rows = 100;
  const Sheet& sheet = *record.sheet;
  const auto is_zero = [](Record each, const Column& other) {
    const std::string text = each.text(other);
    return text.starts_with('0') && text.find_first_not_of("0.") == std::string::npos;
  };
  return std::ranges::any_of(sheet.columns, [&](const Column& other) {
    bool differs = false;
    if (&other == &column || !is_zero(record, other)) return false;
    for (std::size_t row = 0; row < std::min(sheet.size(), enough_rows); ++row) {
      if (!column.number(row).is_comparable()) continue;
      if (is_zero(sheet[row], other)) return false;
      differs = true;
    }
    return differs && (other.field->role == Role::measurement || !other.known);
  });
}

// Programs write 0 or -1 for what they did not measure. It is a habit of the column, and no slip in a cell.
void excuse_stand_ins(std::vector<Finding>& found, const Column& column, double typical) {
  const auto value_in = [&](const Finding& finding) { return column.number(finding.record.row).value; };
  std::erase_if(found, [&](const Finding& finding) {
    const Number& number = column.number(finding.record.row);
    // Beside 0.02, 0.00 is only a small number.
    if (number.value == 0 && typical > 0 && typical <= 10 * number.rounding) return true;
    if (number.value == 0 && finding.record.text(column).starts_with('~')) return true;
    // A run that made nothing took no time, and a program prints the rate of that as "inf".
    if (number.value == 0 && has_beside(finding.record, column, HUGE_VAL)) return true;
    if (number.value == HUGE_VAL && has_beside(finding.record, column, 0)) return true;
    return (number.value == 0 || number.value == -1) && is_marked_as_failed(finding.record);
  });
  for (Finding& finding : found) {
    if (value_in(finding) != 0 && finding.record.text(column) != "-1" && finding.record.text(column) != "-1.0")
      continue;
    // Beside other zeros, it is plain that the run gave nothing.
    const bool is_empty_run = has_beside(finding.record, column, 0) || goes_with_another_zero(finding.record, column);
    finding.doubts.add(Doubt::stand_in);
    finding.doubts.add(Doubt::empty_run, is_empty_run);
    finding.message = fmt::format("the {} is {}, which seems to stand for \"not measured\"", column.field->description,
                                  print_short(value_in(finding)));
    finding.help = "leave the cell empty, or write why there is no result (such as OOM)";
    finding.fold = Finding::Fold::alike;
    finding.kind =
        fmt::format("{} for a stand-in under {}", is_empty_run ? "note" : "warning", finding.sheet->header(column));
  }
}

void check(Context& context) {
  for_each_checked_column(context.dataset, [&](const Sheet& sheet, const Column& column) {
    if (!column.has_faults || !column.is_numeric()) return;
    const double typical = typical_value(sheet, column);
    std::vector<Finding> found = explain_cells(sheet, column, State::out_of_range,
                                               [&](Record record) { return explain(record, column, typical); });
    // A result of 0, -1 or inf is set aside from the start, and a finding that blames such a cell is dropped.
    for (Finding& finding : found) {
      const double value = column.number(finding.record.row).value;
      if (column.field->role != Role::measurement || (value != 0 && value != -1 && !std::isinf(value))) blame(finding);
    }
    if (!sheet.is_strict && column.field->role == Role::measurement) excuse_stand_ins(found, column, typical);
    if (!sheet.is_strict && column.field->role != Role::measurement) {
      std::erase_if(found, [&](const Finding& finding) { return stands_for_no_limit(finding, column); });
    }
    context.report(std::move(found));
  });
}

}  // namespace

const Rule& rule() {
  static const Rule rule{
      .id = "out-of-range",
      .family = "values",
      .summary = "A value is outside its field's limits",
      .manual = R"(The schema gives each field the limits of what is possible, not of what is usual: a rate is above
zero, a batch holds at least one request, and no machine draws 400 kW. Where the number would fit its column in
another unit, the message names that unit.)",
      .why = R"(Such a value is in another unit or column, or stands for a run that gave nothing.)",
      .exceptions = R"(- no schema is declared, and it is a 0 in a run that is marked as failed, a small number
  rounded to 0, the `inf` beside a time of 0, or a setting of 1000000000 for "no limit")",
      .fix = R"(Converts the number to the unit of its column. It is unsafe, because only the source can confirm the
unit.)",
      .bad = {{"results.csv",
               "model,hardware,tok/s,power (W)\nAster 8B,Kestrel,41.3,310.5\nAster 3B,Kestrel,90.2,287400\n"}},
      .good = {{"results.csv",
                "model,hardware,tok/s,power (W)\nAster 8B,Kestrel,41.3,310.5\nAster 3B,Kestrel,90.2,287.4\n"}},
      .check = check,
  };
  return rule;
}

}  // namespace benchlint::rules::out_of_range
