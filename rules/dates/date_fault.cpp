#include "rules/dates/date_fault.h"

#include <fmt/core.h>

#include "provenance/registry.h"
#include "rules/values/cells.h"
#include "text/wording.h"

namespace benchlint::rules {
namespace {

// A spreadsheet counts days from 1899-12-30, and exports the count when the cell has lost its format.
std::optional<Date> serial_date(std::string_view text) {
  constexpr double days_to_1970 = 25569;
  constexpr double year_2000 = 36526;
  constexpr double year_2100 = 73051;
  const std::optional<Printed> number = leading_number(text, DecimalMark::point);
  if (!number || !number->rest.empty() || number->value < year_2000 || number->value > year_2100) return std::nullopt;
  const auto day = static_cast<std::int32_t>(number->value - days_to_1970);
  return Date{day, day};
}

void explain_invalid_date(Finding& finding, std::string_view what, std::string_view text, const DateReading& reading) {
  if (reading.kind == DateReading::Kind::no_such_day) {
    finding.message = fmt::format("the {} {} is not in the calendar", what, in_quotes(text));
    finding.help = "check the source; the order is year, month, day";
  } else if (const std::optional<Date> serial = serial_date(text)) {
    finding.message = fmt::format("the {} {} looks like a spreadsheet's number for {}", what, text, iso(*serial));
    finding.help = fmt::format("write {}, or format the column as dates and export it again", iso(*serial));
  } else {
    finding.message = fmt::format("{} is not a date", in_quotes(text));
    finding.help = fmt::format("write the {} as YYYY-MM-DD, or as YYYY-MM if the day is unknown", what);
  }
}

}  // namespace

DateFault date_fault(const DateReading& reading, Date today) {
  switch (reading.kind) {
    case DateReading::Kind::date: return reading.date.first > today.last ? DateFault::future : DateFault::none;
    case DateReading::Kind::ambiguous:
      return std::min(reading.date.first, reading.other.first) > today.last ? DateFault::future : DateFault::ambiguous;
    default: return DateFault::invalid;
  }
}

void explain_date(Finding& finding, std::string_view what, std::string_view text, const DateReading& reading,
                  Date today) {
  switch (date_fault(reading, today)) {
    case DateFault::invalid: explain_invalid_date(finding, what, text, reading); break;
    case DateFault::future:
      finding.message = fmt::format("the {} {} is in the future", what, text);
      finding.label = fmt::format("today is {}", iso(today));
      finding.help = "check the year, and whether the day and the month are swapped";
      break;
    case DateFault::ambiguous:
      finding.message = fmt::format("the {} {} could be {} or {}", what, text, iso(reading.date), iso(reading.other));
      finding.help = R"(write it as YYYY-MM-DD, or set date_order = "dmy" or "mdy" for the dataset in benchlint.toml)";
      finding.score = 0.5;
      break;
    case DateFault::none: break;
  }
}

void for_each_date_column(Context& context, const std::function<void(const Sheet&, const Column&)>& visit) {
  bool any = false;
  for_each_checked_column(context.dataset, [&](const Sheet& sheet, const Column& column) {
    if (column.field->type != Type::date) return;
    visit(sheet, column);
    any = true;
  });
  if (!any && context.options.registry.empty()) context.idle("no table has a date column");
}

std::vector<Finding> registry_dates_with(DateFault fault, Context& context) {
  std::vector<Finding> findings;
  for (const Registry::Entry& entry : context.shared<Registry>().entries()) {
    for (const Registry::Member* member : {&entry.date, &entry.retrieved}) {
      const DateReading reading = parse_date(member->text, context.options.date_order);
      if (member->text.empty() || date_fault(reading, context.today) != fault) continue;
      const bool is_retrieval = member == &entry.retrieved;
      Finding& finding =
          findings.emplace_back(Registry::finding_at(entry, *member, is_retrieval ? "retrieved" : "date"));
      explain_date(finding, is_retrieval ? "retrieval date" : "date", member->text, reading, context.today);
    }
  }
  return findings;
}

std::vector<Finding> explain_labels(const Sheet& sheet, const Column& column,
                                    const std::function<bool(const Label&)>& is_faulty,
                                    const std::function<Finding(Record)>& explain) {
  std::vector<bool> faulty;
  for (const Label& label : column.dictionary) faulty.push_back(label.state != State::empty && is_faulty(label));
  if (std::find(faulty.begin(), faulty.end(), true) == faulty.end()) return {};
  return collect_in_parallel<Finding>(sheet.size(), [&](std::size_t row, std::vector<Finding>& found) {
    if (faulty[column.labels[row]] && !sheet.is_mirrored(row)) found.push_back(explain(sheet[row]));
  });
}

std::vector<Finding> dates_with(DateFault fault, const Sheet& sheet, const Column& column, Date today) {
  return explain_labels(
      sheet, column, [&](const Label& label) { return date_fault(label.date, today) == fault; },
      [&](Record record) {
        const Label& label = column.label(record.row);
        Finding finding = finding_at(record, column);
        explain_date(finding, column.field->description, label.text, label.date, today);
        return finding;
      });
}

}  // namespace benchlint::rules
