#include "rules/dates/date_fault.h"

namespace benchlint::rules::future_date {
namespace {

void check(Context& context) {
  context.report(registry_dates_with(DateFault::future, context));
  for_each_date_column(context, [&](const Sheet& sheet, const Column& column) {
    context.report(dates_with(DateFault::future, sheet, column, context.today));
  });
}

}  // namespace

const Rule& rule() {
  static const Rule rule{
      .id = "future-date",
      .family = "dates",
      .summary = "A date is after today",
      .manual = R"(Compares each date with today, which is the latest date anywhere on Earth. `--today` sets it, for
a repeatable run.)",
      .why = R"(The usual causes are a mistyped year and a swapped day and month.)",
      .exceptions = R"(- part of the month or the year is in the past)",
      .bad = {{"results.csv", "model,hardware,tok/s,date\nAster 8B,Kestrel,41.3,2205-03-04\n"}},
      .good = {{"results.csv", "model,hardware,tok/s,date\nAster 8B,Kestrel,41.3,2025-03-04\n"}},
      .check = check,
  };
  return rule;
}

}  // namespace benchlint::rules::future_date
