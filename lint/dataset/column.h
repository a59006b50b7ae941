#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "meaning/resolved_table.h"
#include "values/date.h"
#include "values/interval.h"
#include "values/number.h"

namespace benchlint {

enum class State : std::uint8_t {
  empty,  // nothing, or a placeholder such as N/A
  valid,
  reason,     // why there is no number, such as OOM, or words with no one number in them
  invalid,    // not of the field's type
  ambiguous,  // could be read in two ways
  out_of_range,
};

// A printed number, in its field's unit.
struct Number {
  double value = 0;
  float rounding = 0;
  State state = State::empty;
  std::int8_t last_place = 0;  // as printed, before any conversion
  bool has_spread = false;     // Record::spread() has it
  bool is_bound = false;       // 200+

  bool is_readable() const { return state == State::valid || state == State::out_of_range; }
  bool is_comparable() const { return state == State::valid && !is_bound; }
  Interval interval() const { return Interval::around(value, rounding); }
};

// One distinct text of a column that repeats its values, parsed once.
struct Label {
  std::string text;
  std::uint64_t key = 0;  // equal for all spellings of one value; 0 when empty
  State state = State::empty;
  bool is_estimate = false;
  Number number;
  DateReading date;
  std::uint32_t count = 0;  // of rows
};

// A table's column, with its cells typed.
struct Column : ColumnMeaning {
  enum class Storage : std::uint8_t {
    text,     // only the cells: ids, sources, quotes, notes
    numbers,  // measurements
    labels,   // configuration, dates and choices
  };

  Storage storage = Storage::text;
  bool is_strict = false;  // a cell holds a number and nothing else
  // A result in a data file. Unlike a page, that takes only listed reasons in place of a number.
  bool is_data_result = false;
  DecimalMark mark = DecimalMark::unknown;

  PageArray<Number> numbers;
  std::size_t first_measured_cell = 0;  // where those start, among all that its dataset has
  PageArray<std::uint32_t> labels;      // indexes into the dictionary
  std::vector<Label> dictionary;        // the first is the empty label
  bool has_faults = false;              // some cell is invalid, ambiguous or out of range

  const Label& label(std::size_t row) const { return dictionary[labels[row]]; }
  const Number& number(std::size_t row) const { return storage == Storage::numbers ? numbers[row] : label(row).number; }
};

}  // namespace benchlint
