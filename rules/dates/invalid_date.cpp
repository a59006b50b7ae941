#include <fmt/core.h>

#include "engine/doubts.h"
#include "rules/dates/date_fault.h"
#include "text/strings.h"

namespace benchlint::rules::invalid_date {
namespace {

bool is_iso(std::string_view text) {
  return text.size() >= 7 && all_digits(text.substr(0, 4)) && text[4] == '-' && all_digits(text.substr(5, 2)) &&
         (text.size() == 7 || (text.size() >= 10 && text[7] == '-' && all_digits(text.substr(8, 2))));
}

// Digits with the year first can mean only one day: 2026/3/4. Dates in words are a style, not a slip.
bool is_near_iso(const Label& label) {
  const std::string_view text = label.text;
  return label.date.kind == DateReading::Kind::date && !label.date.has_time && text.size() > 4 &&
         all_digits(text.substr(0, 4)) && !is_digit(text[4]) && !is_iso(text) &&
         text.find_first_not_of("0123456789-/.") == std::string_view::npos;
}

// "2026-04-01 / 2026-04-02", for runs that took several days.
bool is_period(std::string_view text) {
  constexpr std::size_t day = 10;
  constexpr std::size_t longest_joint = 5;
  const auto is_day = [](std::string_view part) {
    return is_iso(part) && parse_date(part, DateOrder::unknown).kind == DateReading::Kind::date;
  };
  return text.size() > 2 * day && text.size() <= 2 * day + longest_joint && is_day(text.substr(0, day)) &&
         is_day(text.substr(text.size() - day));
}

bool is_mostly_iso(const Column& column) {
  std::size_t iso_rows = 0;
  std::size_t other_rows = 0;
  for (const Label& label : column.dictionary) {
    if (label.state == State::valid) (is_iso(label.text) ? iso_rows : other_rows) += label.count;
  }
  return iso_rows > 0 && iso_rows >= other_rows;
}

Finding misspelt(Record record, const Column& column) {
  const Label& label = column.label(record.row);
  const std::string meant = iso(label.date.date);
  Finding finding = finding_at(record, column, "spelling");
  finding.doubts.add(Doubt::only_misspelt);
  finding.message = fmt::format("the {} {} should be spelt {}", column.field->description, label.text, meant);
  finding.help = fmt::format("write {}, so that the column sorts and parses as one format", meant);
  finding.score = 0.3;
  if (!column.implied) finding.fix = Fix{record, &column, meant, true};
  return finding;
}

void check(Context& context) {
  context.report(registry_dates_with(DateFault::invalid, context));
  for_each_date_column(context, [&](const Sheet& sheet, const Column& column) {
    std::vector<Finding> found = dates_with(DateFault::invalid, sheet, column, context.today);
    if (!sheet.is_strict)
      std::erase_if(found, [&](const Finding& each) { return is_period(each.record.text(column)); });
    context.report(std::move(found));
    const bool mostly_iso = is_mostly_iso(column);
    const Pattern& form = column.field->form;
    const auto is_misspelt = [&](const Label& label) {
      return is_near_iso(label) && (form ? !form.found_in(label.text) : mostly_iso);
    };
    context.report(explain_labels(sheet, column, is_misspelt, [&](Record record) { return misspelt(record, column); }));
  });
}

}  // namespace

const Rule& rule() {
  static const Rule rule{
      .id = "invalid-date",
      .family = "dates",
      .summary = "A cell in a date column is not a date",
      .manual = R"(Reports text that is no date, a day that the calendar does not have, and a spreadsheet's serial
number. ISO dates and times, dates with month names, numeric dates, Unix times and a bare month or year are all
understood. A date such as `2026/3/4` is reported where the rest of its column, or the schema, has ISO dates.)",
      .why = R"(A column sorts and parses only in one format.)",
      .exceptions = R"(- the cell is a period of two ISO dates, and no schema is declared)",
      .fix = R"(Writes `2026/3/4` as `2026-03-04`. It is safe, since the meaning does not change.)",
      .score = "1, or 0.3 for a date that is only misspelt.",
      .bad = {{"results.csv", "model,hardware,tok/s,date\nAster 8B,Kestrel,41.3,2025-02-29\n"}},
      .good = {{"results.csv", "model,hardware,tok/s,date\nAster 8B,Kestrel,41.3,2025-02-28\n"}},
      .check = check,
  };
  return rule;
}

}  // namespace benchlint::rules::invalid_date
