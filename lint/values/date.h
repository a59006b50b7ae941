#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace benchlint {

enum class DateOrder : std::uint8_t { unknown, day_first, month_first };

// The days that a printed date covers, counted from 1970-01-01: one for a day, all of them for a month or a year.
struct Date {
  std::int32_t first = 0;
  std::int32_t last = 0;

  bool operator==(const Date&) const = default;
};

struct DateReading {
  enum class Kind : std::uint8_t { not_a_date, no_such_day, ambiguous, date };

  Kind kind = Kind::not_a_date;
  Date date;
  Date other;                            // of an ambiguous date: `date` has the day first, this the month
  DateOrder shows = DateOrder::unknown;  // the order that this spelling proves, if any
  bool has_time = false;
  bool has_zone = false;
};

// Reads ISO dates and times, dates with month names, numeric dates in the given order, and Unix times.
DateReading parse_date(std::string_view text, DateOrder order);

// At the precision given: "2026-10-03", "2026-10" or "2026".
std::string iso(Date date);

// The latest date anywhere on Earth, so that nobody's today is in the future and no time zone changes a result.
Date latest_today();

}  // namespace benchlint
