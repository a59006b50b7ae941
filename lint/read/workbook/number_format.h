#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// A stored number as its cell shows it, since that is the precision which its author published. Whatever the locale,
// it has a decimal point and no thousands separator, and a date is ISO.
namespace benchlint::workbook {

// One of Excel's format codes, such as `#,##0.00 "ms"` or `0.0;-0.0;"-"`.
class NumberFormat {
 public:
  // What stands between two semicolons.
  struct Section {
    enum class Kind : std::uint8_t { general, fixed, scientific, date, clock, words };

    Kind kind = Kind::general;
    std::string condition;  // such as ">=1000"
    double scale = 1;       // 100 for a percentage, 0.001 for thousands, 86,400 for elapsed seconds
    int least_decimals = 0;
    int most_decimals = 0;
    bool has_clock = false;
    std::string suffix;
  };

  explicit NumberFormat(std::string_view code = "General");
  // The formats that a file gives only by their number.
  static NumberFormat built_in(unsigned id);

  // `from_1904`: the workbook counts days from 1904, not from 1900.
  std::string show(double value, bool from_1904) const;

 private:
  const Section& section_for(double value) const;

  std::vector<Section> sections_;
};

// For OpenDocument, which stores beside a number the text that it shows, in the writer's locale.
std::string show_like(double value, std::string_view shown);

}  // namespace benchlint::workbook
