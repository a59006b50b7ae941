#pragma once

#include <functional>

#include "rules/arithmetic/formula.h"

namespace benchlint::rules::arithmetic {

using Consider = std::function<void(const Formula&)>;

// Offers each formula that a line's label and marks allow, over the lines near it. Most lines get none.
void propose(const Lines& lines, const Line& target, const Consider& consider);
// Offers those that compare it with a baseline row. They cost a pass over the table, so they come second.
void propose_baselines(const Lines& lines, const Line& target, const Consider& consider);

// Whether the labels allow no other formula than this one, so that it needs no row to confirm it.
bool leaves_no_doubt(const Lines& lines, const Line& target, const Formula& formula);

// Nobody picks a baseline by hand in a longer table, and each way to pick one takes memory for every row.
inline constexpr std::size_t most_rows_with_baseline = 20'000;

}  // namespace benchlint::rules::arithmetic
