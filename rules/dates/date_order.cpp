#include <fmt/core.h>

#include "provenance/registry.h"
#include "rules/dates/date_fault.h"

namespace benchlint::rules::date_order {
namespace {

bool is_out_of_order(const Label& measured, const Label& retrieved, Date today) {
  if (measured.state != State::valid || retrieved.state != State::valid) return false;
  // A time stamp in one zone can be a day ahead of the calendar in another.
  const int slack = measured.date.has_zone || retrieved.date.has_zone ? 1 : 0;
  return retrieved.date.date.last + slack < measured.date.date.first &&
         date_fault(measured.date, today) == DateFault::none;
}

Finding explain(Record record, const Column& measured, const Column& retrieved) {
  Finding finding = finding_at(record, retrieved);
  finding.message = fmt::format("the result was retrieved on {}, before it was measured on {}",
                                iso(retrieved.label(record.row).date.date), iso(measured.label(record.row).date.date));
  finding.label = "retrieved";
  finding.related.push_back({record.place(measured), "measured"});
  finding.help = "check both dates, and whether they are swapped";
  return finding;
}

void check_registry(Context& context) {
  const auto label_of = [&](const Registry::Member& member) {
    const DateReading reading = parse_date(member.text, context.options.date_order);
    return Label{.state = reading.kind == DateReading::Kind::date ? State::valid : State::invalid, .date = reading};
  };
  for (const Registry::Entry& entry : context.shared<Registry>().entries()) {
    if (!is_out_of_order(label_of(entry.date), label_of(entry.retrieved), context.today)) continue;
    Finding finding = Registry::finding_at(entry, entry.retrieved, "retrieved");
    finding.message =
        fmt::format("the source was retrieved on {}, before its date of {}", entry.retrieved.text, entry.date.text);
    finding.related.push_back({entry.date.place, "its date"});
    finding.help = "check both dates, and whether they are swapped";
    context.report(std::move(finding));
  }
}

void check(Context& context) {
  check_registry(context);
  bool any = !context.options.registry.empty();
  for (const Sheet* sheet : context.dataset.sheets) {
    const Column* measured = sheet->find(fields::date);
    const Column* retrieved = sheet->find(fields::retrieved);
    if (measured == nullptr || retrieved == nullptr) continue;
    if (measured->field->type != Type::date || retrieved->field->type != Type::date) continue;
    any = true;
    context.check_records(*sheet, [&](Record record, std::vector<Finding>& found) {
      if (is_out_of_order(measured->label(record.row), retrieved->label(record.row), context.today)) {
        found.push_back(explain(record, *measured, *retrieved));
      }
    });
  }
  if (!any) context.idle("no table has both a date and a retrieval date");
}

}  // namespace

const Rule& rule() {
  static const Rule rule{
      .id = "date-order",
      .family = "dates",
      .summary = "A result was retrieved before it was measured",
      .manual = R"(Compares a record's `retrieved` with its `date`. A month stands for all of its days.)",
      .why = R"(One of the two is mistyped, or they are swapped.)",
      .exceptions = R"(- either has a time zone, and they are one day apart)",
      .bad = {{"results.csv", "model,hardware,tok/s,date,retrieved\nAster 8B,Kestrel,41.3,2025-10-09,2025-10-03\n"}},
      .good = {{"results.csv", "model,hardware,tok/s,date,retrieved\nAster 8B,Kestrel,41.3,2025-10-03,2025-10-09\n"}},
      .check = check,
  };
  return rule;
}

}  // namespace benchlint::rules::date_order
