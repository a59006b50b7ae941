#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "engine/context.h"
#include "rules/arithmetic/figure.h"

// Slips of the hand in a table that a person typed. They need no known field: the other cells of a column, or of two
// columns side by side, say what a cell should look like.
namespace benchlint::rules::typos {

struct TypedCell {
  RecordCell in;  // its record is null where the row has no number to compare
  arithmetic::Figure figure;
  const std::string* header = nullptr;  // as written

  explicit operator bool() const { return static_cast<bool>(in.record); }
  double value() const { return figure.value; }
  std::string text() const { return in.record.text(*in.column); }
};

// A column of measurements in one unit, as it is written, before a wide row became several records.
struct TypedColumn {
  std::size_t index = 0;
  std::string header;
  std::vector<TypedCell> cells;  // by row
  bool is_score = false;         // or a percentage that compares nothing

  std::vector<std::size_t> filled_rows() const;
};

// A cell that the others speak against.
struct Typo {
  TypedCell cell;
  std::string why;  // a clause: "is over 100%"
  std::string help;
  std::vector<TypedCell> witnesses;
  std::optional<TypedCell> partner;  // the other cell that may be the wrong one
  Doubts doubts;
};

// These append.
void find_typos_in(const TypedColumn& column, std::vector<Typo>& found);
void find_typos_between(const TypedColumn& left, const TypedColumn& right, std::vector<Typo>& found);
void find_typos_in_twin_rows(const std::vector<TypedColumn>& columns, std::vector<Typo>& found);

// For unexpected-value.
void check_typos(Context& context);

}  // namespace benchlint::rules::typos
