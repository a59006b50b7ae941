#pragma once

#include "engine/finding.h"
#include "text/json_writer.h"

namespace benchlint {

// The members of a finding as the JSON report has them, into an object that the caller opens and closes.
void write_finding_members(JsonWriter& json, const Finding& finding);

}  // namespace benchlint
