#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/context.h"
#include "rules/arithmetic/formula.h"

namespace benchlint::rules::arithmetic {

// A figure that its line's formula does not give.
struct Miss {
  std::uint32_t position = 0;
  Doubts doubts;
  std::optional<Formula> other;  // that does give it
};

// What became of a line that its label says is derived.
struct LineCheck {
  enum class Support : std::uint8_t {
    rows,    // most positions confirm the formula
    labels,  // too few do, but the labels allow no other: the line is wrong as a whole
    alone,   // there is no other position to ask
  };

  const Lines* lines = nullptr;
  const Line* target = nullptr;
  Formula formula;
  Support support = Support::rows;
  bool has_held = false;  // before the change that is being checked
  std::size_t fits = 0;
  std::vector<Miss> misses;
  std::vector<std::uint32_t> tested;
};

// Hashes a table's file and headings. Unlike its context, that outlasts a change to the sentences above it.
std::uint64_t lasting_key(const Sheet& sheet);

// Nothing if no formula is borne out, and none held before the change that is being checked.
std::optional<LineCheck> check_line(const Lines& lines, const Line& target, Context& context);

}  // namespace benchlint::rules::arithmetic
