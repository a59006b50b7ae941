#pragma once

#include "dataset/column.h"
#include "dataset/numbers.h"
#include "schema/schema.h"

namespace benchlint {

// Parses the texts of a column's dictionary as its field's type. Returns what its numbers show of the decimal mark.
MarkEvidence read_labels(const Schema& schema, Column& column, DateOrder order);

}  // namespace benchlint
