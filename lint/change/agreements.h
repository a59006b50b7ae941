#pragma once

#include <span>
#include <vector>

#include "change/pairing.h"
#include "engine/context.h"

// Which cells were copies of each other before a change, so that they can be compared after it.
namespace benchlint {

// The removed records that one added record has taken the place of. It has the same set-up, as when a log is replaced
// by one with another name; or that but for a new version of the tool; or the same names in the same file.
std::vector<History::Edit> replacements_of(const Pairing& pairing, const Dataset& after);

// The cells that agreed with what they restate, in the records that they have become.
std::vector<Restated> agreements_of(const Pairing& pairing, std::span<const History::Edit> replacements,
                                    const Dataset& before, const Dataset& after);

}  // namespace benchlint
