#pragma once

#include <set>

#include "change/pairing.h"
#include "engine/context.h"

namespace benchlint {

// What the rules are told of a change. `unchanged` are the files that it leaves as they were, moved or not.
History history_of(const Pairing& pairing, const Dataset& before, const Dataset& after,
                   const std::set<const Document*>& unchanged);

}  // namespace benchlint
