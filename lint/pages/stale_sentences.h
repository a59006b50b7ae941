#pragma once

#include "pages/left_behind.h"
#include "pages/standing.h"

namespace benchlint::pages {

// The numbers in sentences that quoted a number that has moved, or one of its stale `cells`, by file and offset.
std::vector<StaleCopy> stale_sentences(const Moves& moves, std::span<const StaleCopy> cells, const Context& context,
                                       const Texts& texts, Rows& rows, Standing& standing);

// The unit of one to three words after a number, or null.
const Unit* unit_after(const WrittenNumber& number, const Schema& schema);

}  // namespace benchlint::pages
