#pragma once

#include "dataset/sheet.h"

namespace benchlint {

// What the config says about how a dataset writes its values.
struct Conventions {
  DecimalMark decimal = DecimalMark::unknown;
  DateOrder date_order = DateOrder::unknown;
};

// Fills the numbers and labels of a sheet's columns from its cells, and lists its configuration and measurements.
void type_columns(Sheet& sheet, Conventions conventions);

}  // namespace benchlint
