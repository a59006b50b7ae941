#pragma once

#include <span>

#include "triage/examination.h"
#include "triage/verdicts.h"

namespace benchlint {

// A safe fix changes no value, but it changes the text that fingerprints are made of. This moves the standing
// verdicts on the records that `changes` touched to the same findings in `after`. False when none had to move.
bool carry_verdicts(const Examination& before, const Ruling& ruling, std::span<const Fix> changes,
                    const Examination& after, Verdicts& verdicts);

}  // namespace benchlint
