#pragma once

#include "dataset/dataset.h"

// Whether a program wrote a column's numbers down as it measured them. One cell has no say, since it may be the fault.
namespace benchlint {

// Most of its numbers have more digits than a person would type.
bool has_more_digits_than_typed(const Sheet& sheet, const Column& column);

// The same, or the table is a log, a tool's output, or keys and values.
inline bool is_logged(const Sheet& sheet, const Column& column, const Dataset& dataset) {
  return dataset.origins[sheet].is_logged || has_more_digits_than_typed(sheet, column);
}

}  // namespace benchlint
