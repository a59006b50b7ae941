#include <fmt/core.h>

#include <cmath>
#include <map>
#include <set>

#include "dataset/numbers.h"
#include "engine/doubts.h"
#include "engine/frequency.h"
#include "rules/values/cells.h"
#include "text/strings.h"
#include "text/wording.h"
#include "values/words.h"

namespace benchlint::rules::invalid_value {
namespace {

void explain_choice(Finding& finding, const Field& field, const std::string& text) {
  finding.message = fmt::format("{} is not a known {}", in_quotes(text), field.description);
  // A cell may list several, and the hint is for the first that is wrong.
  std::string wrong = text;
  for (const std::string& item : list_items(text)) {
    if (is_among(lower(item), field.choices)) continue;
    wrong = item;
    break;
  }
  finding.message += suggestion(wrong, field.choices);
  finding.help = "write one of " + listed(field.choices, "or");
}

void explain_unit(Finding& finding, const Column& column, const Schema& schema, const std::string& text,
                  std::string_view written) {
  const Field& field = *column.field;
  if (const Unit* unit = schema.unit(written); unit != nullptr && !field.unit.name.empty()) {
    finding.message =
        fmt::format("{} is in {}, which is no unit of {}", in_quotes(text), unit->spoken, field.description);
    finding.help = "check whether the value belongs in another column";
    return;
  }
  finding.message =
      fmt::format("the {} {} has {} after its number", field.description, in_quotes(text), in_quotes(written));
  finding.help = "keep one number in the cell; a remark may follow it in brackets";
}

void explain_number(Finding& finding, const Column& column, const Schema& schema, const std::string& text) {
  const Field& field = *column.field;
  const std::optional<Quantity> quantity = parse_quantity(text, column.mark);
  if (!quantity) {
    finding.message = fmt::format("the {} {} is not a number", field.description, in_quotes(text));
    finding.help = is_formula_remnant(text)
                       ? "this is left from a spreadsheet's formula; mend it there and export again"
                   : field.role == Role::measurement ? "write the number, or why there is none (such as OOM)"
                                                     : "write the number, or leave the cell empty";
    return;
  }
  const Unit* unit = schema.unit(quantity->unit);
  const DecimalMark shown = quantity->number.shows;
  if (!quantity->unit.empty() && (unit == nullptr || !field.accepts(*unit))) {
    explain_unit(finding, column, schema, text, quantity->unit);
  } else if (shown != DecimalMark::unknown && column.mark != DecimalMark::unknown && shown != column.mark) {
    const char* mark = column.mark == DecimalMark::comma ? "comma" : "point";
    finding.message = fmt::format("{} does not have the decimal {} that its column has", in_quotes(text), mark);
    finding.help = fmt::format("write every number of the column with a decimal {}", mark);
  } else {
    const bool fraction = field.type == Type::integer && quantity->number.value != std::floor(quantity->number.value);
    finding.message = fmt::format("the {} {} is not a {}", field.description, in_quotes(text),
                                  fraction ? "whole number" : "usable number");
    finding.help = "check the source, and whether the value belongs in another column";
  }
}

Finding invalid(Record record, const Column& column) {
  const Field& field = *column.field;
  const std::string text = record.text(column);
  Finding finding = finding_at(record, column, "invalid");
  if (column.is_numeric()) {
    explain_number(finding, column, *record.sheet->schema, text);
  } else if (field.type == Type::samples) {
    finding.message = fmt::format("the {} {} are not a list of numbers", field.description, in_quotes(text));
    finding.help = "write the samples as an array, such as [12.5, 12.9]";
  } else {
    explain_choice(finding, field, text);
  }
  return finding;
}

Finding ambiguous(Record record, const Column& column) {
  const std::string text = record.text(column);
  const std::optional<Quantity> point = parse_quantity(text, DecimalMark::point);
  const std::optional<Quantity> comma = parse_quantity(text, DecimalMark::comma);
  Finding finding = finding_at(record, column, "ambiguous");
  if (!point || !comma) {
    finding.message = fmt::format("{} could be read in two ways", in_quotes(text));
    finding.help = "write it as a plain number";
    return finding;
  }
  finding.message = fmt::format("{} could be {} or {}, and no other number settles the decimal mark", in_quotes(text),
                                print_at(point->number.value, point->number.last_place),
                                print_at(comma->number.value, comma->number.last_place));
  finding.label = "ambiguous";
  finding.doubts.add(Doubt::may_be_meant, !column.is_strict && !record.sheet->table.is_delimited());
  finding.help = R"(set decimal = "point" or decimal = "comma" for the dataset in benchlint.toml)";
  return finding;
}

// With no declared schema, cells are as people write them. What most of a column has is no slip. Among the results of
// a data file, words may be a reason that is not listed.
void doubt_habits(std::vector<Finding>& found, const Sheet& sheet, const Column& column, const Context& context) {
  if (found.empty() || sheet.is_strict || column.basis == Basis::declared || !column.is_numeric()) return;
  // One stray letter is a slip, as in "9O.2" and "41.3c", unless most cells end in it.
  std::map<char, std::size_t> endings;
  for (const Finding& finding : found) ++endings[(' ' + finding.record.text(column)).back()];
  for (Finding& finding : found) {
    const std::string text = finding.record.text(column);
    finding.is_strong = is_formula_remnant(text) ||
                        (column.field->role == Role::measurement && std::ranges::count_if(text, is_letter) == 1 &&
                         (is_digit(text.back()) || !is_too_common(endings[text.back()], sheet.size())));
  }
  const bool is_habit = are_too_common(found, sheet.size(), context);
  for (Finding& finding : found) {
    if (column.is_data_result) {
      finding.doubts.add(Doubt::may_be_meant,
                         is_prose(finding.record.text(column)) || (is_habit && !finding.is_strong));
    } else {
      finding.doubts.add(Doubt::common, is_habit && !finding.is_strong);
    }
  }
}

void check(Context& context) {
  std::set<const Document*> without_numbers;
  for (const DataFile& file : context.dataset.files) {
    if (!file.has_number()) without_numbers.insert(file.document.get());
  }
  for_each_checked_column(context.dataset, [&](const Sheet& sheet, const Column& column) {
    if (column.field->type == Type::date) return;
    std::vector<Finding> found =
        explain_cells(sheet, column, State::invalid, [&](Record record) { return invalid(record, column); });
    if (!column.is_data_result || !without_numbers.contains(sheet.table.document))
      doubt_habits(found, sheet, column, context);
    context.report(std::move(found));
    context.report(with_one_cause(
        explain_cells(sheet, column, State::ambiguous, [&](Record record) { return ambiguous(record, column); })));
  });
}

}  // namespace

const Rule& rule() {
  static const Rule rule{
      .id = "invalid-value",
      .family = "values",
      .summary = "A cell is not of its field's type, or could be read in two ways",
      .manual = R"(Reports a number with a slip in it (`9O.2`), a spreadsheet's `#REF!` or `Err:502`, a date among
results, a fraction where a count belongs, a unit of the wrong kind, and a word that is not among a field's choices.
A declared schema takes only a number or a listed reason.

`1,234` is either over a thousand or a little over one. Where neither the table, its delimiter nor the page settles
the decimal mark, benchlint does not guess: set `decimal = "point"` or `decimal = "comma"` for the dataset.)",
      .why = R"(Such a cell is left out of every other check, and other programs will misread it.)",
      .exceptions = R"(- the number has a unit, `±`, `~`, thousands separators or a remark in brackets
- the cell is a placeholder such as `N/A`, or a reason such as `OOM`
- no schema is declared, and the cell is a range (`64–67`), several runs with their mean, or words in a page)",
      .bad = {{"results.csv", "model,hardware,tok/s\nAster 8B,Kestrel,41.3\nAster 3B,Kestrel,9O.2\n"}},
      .good = {{"results.csv", "model,hardware,tok/s\nAster 8B,Kestrel,41.3\nAster 3B,Kestrel,90.2 ± 0.4\n"}},
      .check = check,
  };
  return rule;
}

}  // namespace benchlint::rules::invalid_value
