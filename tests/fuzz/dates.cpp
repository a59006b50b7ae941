// A cell as a date, and that date printed again.
#include "target.h"
#include "values/date.h"

namespace benchlint::fuzz {
namespace {

void check_printing(Date date) {
  require(date.first <= date.last && date.last - date.first < 366, "a date covers a day to a year");
  const DateReading reread = parse_date(iso(date), DateOrder::unknown);
  require(reread.kind == DateReading::Kind::date && reread.date == date, "a printed date reads back");
}

void check_date(std::string_view text) {
  for (const DateOrder order : {DateOrder::unknown, DateOrder::day_first, DateOrder::month_first}) {
    const DateReading reading = parse_date(text, order);
    if (reading.kind == DateReading::Kind::date) check_printing(reading.date);
    if (reading.kind != DateReading::Kind::ambiguous) continue;
    require(order == DateOrder::unknown, "an order settles every date");
    require(reading.date != reading.other, "an ambiguous date has two readings");
    check_printing(reading.date);
    check_printing(reading.other);
  }
}

}  // namespace
}  // namespace benchlint::fuzz

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  benchlint::fuzz::check_date(benchlint::fuzz::text_of(data, size));
  return 0;
}
