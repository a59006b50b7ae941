#pragma once

#include <cstddef>
#include <span>

#include "engine/context.h"

// When so many rows fail a check that the check is in more doubt than the rows.
namespace benchlint {

inline constexpr std::size_t fewest_common = 3;

// Never for a minority, so that one more fault among few cannot excuse the others.
inline bool is_too_common(std::size_t misses, std::size_t tested) {
  return misses >= fewest_common && 2 * misses >= tested;
}

// Whether the change that is being checked adds the whole table.
bool is_added(const Sheet& sheet, const Context& context);

// The same as is_too_common for the findings of one check of `tested` cells, rows or groups. A finding with strong
// evidence, such as a named slip, does not count. Nor does one that a change brings to a table that was there before.
bool are_too_common(std::span<const Finding> findings, std::size_t tested, const Context& context);

// If they are, gives those that count the doubt `common`, with which a column's findings are shown as one.
void doubt_if_common(std::span<Finding> findings, std::size_t tested, const Context& context);

}  // namespace benchlint
