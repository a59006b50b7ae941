#pragma once

#include <limits>
#include <span>
#include <string>
#include <vector>

#include "engine/finding.h"
#include "engine/set_aside.h"

// One measurement across the records of one configuration.
namespace benchlint::repeats {

// Not a statistic of a run's noise, such as its maximum, which repeats have no reason to share.
bool is_compared(const Column& column);

struct Reading {
  Record record;
  const Column* column = nullptr;
  double value = 0;
  double spread = 0;  // the stated ±
  Interval range;     // with that and the printed rounding
  bool outlying = false;
};

// Only a positive number has a ratio to another.
inline bool has_reading(Record record, const Column& column, const SetAside& aside) {
  return aside.is_comparable(record, column) && column.number(record.row).value > 0;
}

inline Reading reading_at(Record record, const Column& column) {
  const Number& number = column.numbers[record.row];
  const double spread = number.has_spread ? record.spread(column) : 0;
  return {record, &column, number.value, spread, Interval::around(number.value, number.rounding + spread)};
}

// How far readings are apart, gathered one at a time.
class Gap {
 public:
  void add(const Reading& reading) {
    highest_low_ = std::max(highest_low_, reading.range.low);
    lowest_high_ = std::min(lowest_high_, reading.range.high);
    largest_ = std::max(largest_, reading.value);
  }
  // What rounding and the stated ± cannot account for, as a share of the largest value.
  double share() const { return highest_low_ > lowest_high_ ? (highest_low_ - lowest_high_) / largest_ : 0; }

 private:
  double highest_low_ = 0;
  double lowest_high_ = std::numeric_limits<double>::infinity();
  double largest_ = 0;
};

struct Comparison {
  const Field* field = nullptr;
  std::vector<Reading> readings;  // ascending, and never empty

  double median() const;
  double gap() const;
  // Of the values as printed, as a share of the largest.
  double spread() const { return 1 - readings.front().value / readings.back().value; }
};

// One for each measurement that any of the records has, in the schema's order.
std::vector<Comparison> compare(std::span<const Record> records, const SetAside& aside);
// How unlike a record is to what was compared: the mean log ratio to the medians. Large if nothing is shared.
double distance(Record record, const std::vector<Comparison>& comparisons, const SetAside& aside);
// The one to speak of: the first whose gap is near the widest, so that a rate leads the latency derived from it.
const Comparison& leading(const std::vector<Comparison>& comparisons);

// Whether a ratio is as far from 1 as a slipped decimal point makes it, or further.
inline bool is_tenfold(double ratio) {
  return ratio > 9 || ratio < 1.0 / 9;
}

// "3 rows of Aster 8B, Kestrel".
std::string rows_like(Record record, std::size_t count);
// "decode rate", or an unknown column's header.
std::string title_of(const Reading& reading);
// "41.2 tok/s".
std::string with_unit(double value, const Field& field, int digits = 4);
// With the digits that were printed.
std::string shown(const Reading& reading);
std::string percent(double share);
// "3.2 times", "1/8 of".
std::string multiple(double ratio);

// At most `most` readings: those marked odd first, then those nearest the median. Ascending.
std::vector<Reading> sample_of(const Comparison& comparison, std::span<const std::size_t> odd, std::size_t most);
// The table of a group. `odd` are ascending indexes into the readings.
Evidence group_evidence(const Comparison& comparison, std::span<const std::size_t> odd, std::size_t most);

}  // namespace benchlint::repeats
