#pragma once

#include <cstdint>
#include <string_view>

#include "schema/schema.h"

namespace benchlint::pages {

// What their paths say of two files that have the same numbers.
enum class Relation : std::uint8_t {
  twins,     // one path but for words such as "zh" and "docs": a translation, or a site's copy
  siblings,  // one place in the tree, for two models or machines: one was started as a copy of the other
  other,
};

Relation relation_of(std::string_view one, std::string_view other, const Schema& schema);

}  // namespace benchlint::pages
