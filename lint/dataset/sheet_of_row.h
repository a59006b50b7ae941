#pragma once

#include <cstdint>
#include <memory>

#include "dataset/sheet.h"
#include "read/written.h"

namespace benchlint {

// A row of a shared sheet as the one record of its own file. `start` is where the file begins
// in the joined text.
std::unique_ptr<Sheet> sheet_of_row(Record row, std::uint32_t start, const WrittenTree& file);

}  // namespace benchlint
