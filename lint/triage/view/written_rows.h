#pragma once

#include <vector>

#include "fix/editor.h"

namespace benchlint {

// The rows of a table that a finding rests on, as the author wrote them, with its cells marked. It is for where records
// would mislead: a sum in a table whose rows were dealt out to several records, and a cell that is in no record. It has
// no cells for any other finding.
Evidence written_rows_of(const Finding& finding, Editor& editor);

}  // namespace benchlint
