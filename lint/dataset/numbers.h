#pragma once

#include <optional>
#include <string_view>

#include "dataset/column.h"
#include "schema/schema.h"

namespace benchlint {

// What the numbers of a column or a table say about its decimal mark.
struct MarkEvidence {
  bool point = false;         // 41.3, or 1,234,567
  bool comma = false;         // 41,3
  bool open_point = false;    // 1.234
  bool open_comma = false;    // 1,234
  bool three_digits = false;  // 980, beside which 1,234 is a thousand and more

  void add(const MarkEvidence& other);
};

// What a spreadsheet exports for a formula that failed or was not worked out: "#REF!", "Err:502", "=B2/C2".
bool is_formula_remnant(std::string_view text);
// Whether some words in a row are a listed reason, as in "CUDA out of memory at 32k". The "x" of "2 x Kestrel" is none.
bool gives_reason(std::string_view text, const Lexicon& lexicon);
// Words, as in "skipped" or "OOM at 32k", and not a number with a slip in it ("O.5", "—70.8").
bool is_prose(std::string_view text);

// Turns the cells of one column into numbers in its field's unit.
class NumberReader {
 public:
  struct Result {
    Number number;
    double spread = 0;
  };

  NumberReader(const Schema& schema, const Column& column);

  Result read(std::string_view text);
  // The same number. Most cells are digits with perhaps a point, and for those it is many times quicker.
  Number read_quickly(std::string_view text);
  const MarkEvidence& evidence() const { return evidence_; }

 private:
  Number in_field_unit(double value, double rounding, int last_place, double scale) const;
  Number in_field_unit(const Printed& printed, double scale) const;
  std::optional<double> scale_of(std::string_view unit) const;
  std::optional<Number> read_duration(std::string_view text) const;
  std::optional<Number> read_range(std::string_view text) const;
  Result read_plain(const Quantity& quantity, std::string_view text);
  Number read_word(std::string_view text) const;
  void note(const Printed& printed);

  const Schema& schema_;
  const Column& column_;
  const Field& field_;
  double scale_;
  MarkEvidence evidence_;
};

}  // namespace benchlint
