#include "rules/dates/date_fault.h"
#include "rules/values/cells.h"

namespace benchlint::rules::ambiguous_date {
namespace {

void check(Context& context) {
  context.report(registry_dates_with(DateFault::ambiguous, context));
  for_each_date_column(context, [&](const Sheet& sheet, const Column& column) {
    context.report(with_one_cause(dates_with(DateFault::ambiguous, sheet, column, context.today)));
  });
}

}  // namespace

const Rule& rule() {
  static const Rule rule{
      .id = "ambiguous-date",
      .family = "dates",
      .severity = Severity::warning,
      .summary = "A date could have its day or its month first",
      .manual = R"(`03/04/2025` is 3 April in most of the world and 4 March in the United States.)",
      .why = R"(A reader or a program will guess, and may guess wrong.)",
      .exceptions = R"(- another date of the column, such as `25/04/2025`, can be read in only one way
- the dataset has `date_order = "dmy"` or `"mdy"`)",
      .score = "0.5: either reading is as likely.",
      .bad = {{"results.csv", "model,hardware,tok/s,date\nAster 8B,Kestrel,41.3,03/04/2025\n"}},
      .good = {{"results.csv", "model,hardware,tok/s,date\nAster 8B,Kestrel,41.3,2025-04-03\n"}},
      .check = check,
  };
  return rule;
}

}  // namespace benchlint::rules::ambiguous_date
