#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "text/span.h"
#include "values/interval.h"

// Numbers as they stand in a cell or a sentence, whatever they mean.
namespace benchlint::pages {

struct WrittenNumber {
  double value = 0;
  double step = 0;  // the worth of its last digit
  int digits = 0;   // from the first that is not zero
  Span span;        // without its sign
  std::string_view text;
  std::string_view rest;  // of its cell or sentence

  Interval interval() const { return Interval::around(value, step / 2); }
  // The word or sign that follows it: "tok/s", "%", or "".
  std::string_view unit() const;
};

// Those in a stretch of `text`, but for the ones in names, dates and versions, such as ResNet-50 and 224x224.
std::vector<WrittenNumber> numbers_in(std::string_view text, Span span);

// Whether `copy` is `source` times `scale`, but for rounding.
bool is_copy_of(const WrittenNumber& copy, const WrittenNumber& source, double scale = 1);
// The same, or it was cut off.
bool may_be_copy_of(const WrittenNumber& copy, const WrittenNumber& source, double scale = 1);

// `value` with the decimals, the decimal mark and the grouping of `model`. Nothing if its sign differs, if the model
// has an exponent, or if no digit would be left.
std::optional<std::string> written_like(const WrittenNumber& model, double value);

}  // namespace benchlint::pages
