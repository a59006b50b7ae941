#pragma once

#include <optional>
#include <string>

#include "rules/arithmetic/mismatches.h"

namespace benchlint::rules::arithmetic {

// How a figure most likely came to be wrong.
struct Cause {
  std::string clause;                    // "the digits look swapped"
  std::optional<std::uint32_t> partner;  // another miss that it also explains
  bool is_specific = true;
};

Cause likely_cause(const LineCheck& check, const Miss& miss);

// With the labels of its inputs: "FP16" / "INT4".
std::string in_words(const Formula& formula);

}  // namespace benchlint::rules::arithmetic
