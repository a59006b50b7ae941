#pragma once

#include <cmath>
#include <cstdint>
#include <string_view>

#include "read/written.h"
#include "schema/schema.h"
#include "values/date.h"
#include "values/number.h"

namespace benchlint::expectations {

// What a value looks like, whatever it means.
enum class Form : std::uint8_t {
  blank,
  null,
  stand_in,  // "N/A", "-" or "OOM"
  number,
  quoted_number,
  garbled,   // a number with one stray character inside: "41o.3"
  notation,  // several numbers, or one with a sentence: "40-45", "2m 41s"
  date,
  boolean,
  words,
  list,
  object,
};
inline constexpr std::size_t form_count = 12;

struct Look {
  Form form = Form::blank;
  DecimalMark shows = DecimalMark::unknown;
  std::uint8_t digits = 0;  // without the zeros at either end
  char stray = 0;           // the first byte of a garbled number's
  std::uint32_t unit = 0;   // hashes what follows a number; 0 for nothing
  double number = 0;        // of a date, its first day

  bool is_number() const { return form == Form::number || form == Form::quoted_number; }
  bool is_gap() const { return form <= Form::stand_in; }
  bool is_whole() const { return number == std::floor(number); }
};

struct LookOptions {
  const Schema& schema;
  DecimalMark mark = DecimalMark::point;  // for a number such as 1.234, which could have either
  DateOrder order = DateOrder::unknown;
  bool has_unix_times = false;
};

Look look_of(std::string_view text, WrittenKind kind, const LookOptions& options);

// Whether one of a label's words is on a list of the schema's [words].
bool has_listed_word(std::string_view label, const Schema& schema, const char* list);
// The same, for the header_words() of a label.
bool is_any_listed(const std::vector<std::string>& words, const Schema& schema, const char* list);

// How one spelling could have come from another.
enum class Typo : std::uint8_t {
  none,
  style,   // only letter case or separators differ
  letter,  // one letter is another, or stands at an end, which often makes a different word: cpu and gpu
  slip,    // two letters have changed places, or one inside the word is doubled, added or lost
};
Typo typo_between(std::string_view written, std::string_view known);
// The same as a Typo::slip, and far quicker.
bool is_slip(std::string_view written, std::string_view known);

}  // namespace benchlint::expectations
