#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

#include "schema/schema.h"
#include "values/interval.h"
#include "values/number.h"
#include "values/slip.h"

namespace benchlint::rules::arithmetic {

// A number as a cell prints it. Unlike a record's value, it needs no field.
struct Figure {
  enum class Mark : std::uint8_t { none, factor, percent };

  double value = 0;
  double rounding = 0;
  double slack = 0;            // of a range or an estimate, to either side
  const Unit* unit = nullptr;  // never that of a factor or a percentage
  std::uint64_t ending = 0;    // hashes a unit that the schema does not know
  int last_place = 0;
  Mark mark = Mark::none;
  bool is_number = false;
  bool is_signed = false;
  bool has_direction = false;  // a word or an arrow stands for its sign: "14% faster"
  bool is_annotated = false;   // by a footnote or a remark, which may say how it was worked out
  bool has_companion = false;  // its cell has another measurement in brackets: "13.1s (44 t/s)"

  // As a program writes a float, and no person would.
  bool is_in_full() const { return last_place < 0 && is_printed_in_full(value, rounding); }
  // What it may have been before it was rounded or cut off.
  Interval range() const;
  // Another value, written as this one is: "2.67x".
  std::string spelt(double other) const;
  std::string text() const { return spelt(value); }
};

// "41.2 (1.3x)" has a whole and a remark, and "39/45 (87%)" a first, a second and a remark.
enum class Piece : std::uint8_t { whole, first, second, remark };
inline constexpr std::array all_pieces{Piece::whole, Piece::first, Piece::second, Piece::remark};
using CellFigures = std::array<Figure, all_pieces.size()>;

CellFigures read_figures(std::string_view text, DecimalMark mark, const Schema& schema);

// People choose limits such as 128 and 500, which a count that was measured seldom is.
inline bool may_be_limit(double count) {
  return std::fmod(count, 32) == 0 || std::fmod(count, 50) == 0;
}

// Whether a unit is that of a factor, of a percentage, or of neither.
Figure::Mark mark_of(const Unit* unit);

}  // namespace benchlint::rules::arithmetic
