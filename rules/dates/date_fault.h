#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/context.h"

namespace benchlint::rules {

// Each is the matter of one rule: invalid-date, future-date, ambiguous-date.
enum class DateFault : std::uint8_t { none, invalid, future, ambiguous };

DateFault date_fault(const DateReading& reading, Date today);

// Sets the message, label and help of a finding about a date that has a fault. `what` is "retrieval date", say.
void explain_date(Finding& finding, std::string_view what, std::string_view text, const DateReading& reading,
                  Date today);

// Calls visit(sheet, column) for each column of dates. With none, the rule is idle.
void for_each_date_column(Context& context, const std::function<void(const Sheet&, const Column&)>& visit);

// A finding for each record whose date has that fault.
std::vector<Finding> dates_with(DateFault fault, const Sheet& sheet, const Column& column, Date today);

// The same for the entries of the dataset's registry of sources.
std::vector<Finding> registry_dates_with(DateFault fault, Context& context);

// explain(record) for each record whose label is faulty. Each distinct text is judged once.
std::vector<Finding> explain_labels(const Sheet& sheet, const Column& column,
                                    const std::function<bool(const Label&)>& is_faulty,
                                    const std::function<Finding(Record)>& explain);

}  // namespace benchlint::rules
