// A cell as a number with its trimmings, and that number printed again.
#include <cmath>

#include "target.h"
#include "values/number.h"

namespace benchlint::fuzz {
namespace {

void check_printed(const Printed& number) {
  require(std::isfinite(number.value), "a number is finite");
  require(number.rounding() >= 0, "rounding is not negative");
  require(independent_digits(number.value, number.rounding()) >= 0, "a count of digits is not negative");
  require(!print_short(number.value).empty(), "a number can be printed");
  const std::string again = print_at(number.value, number.last_place);
  if (std::abs(number.last_place) > 12 || std::abs(number.value) > 1e15) return;
  const std::optional<Printed> reread = leading_number(again, DecimalMark::point);
  require(reread && std::abs(reread->value - number.value) <= number.rounding(), "a printed number reads back");
}

void check_number(std::string_view text) {
  for (const DecimalMark mark : {DecimalMark::unknown, DecimalMark::point, DecimalMark::comma}) {
    if (const std::optional<Printed> number = leading_number(text, mark)) {
      require(text.ends_with(number->rest), "what follows a number is the end of the text");
      require(!number->ambiguous || mark == DecimalMark::unknown, "a decimal mark settles every number");
      check_printed(*number);
    }
    if (const std::optional<Quantity> quantity = parse_quantity(text, mark)) {
      require(quantity->spread >= 0, "a spread is not negative");
      check_printed(quantity->number);
    }
  }
}

}  // namespace
}  // namespace benchlint::fuzz

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  benchlint::fuzz::check_number(benchlint::fuzz::text_of(data, size));
  return 0;
}
