#pragma once

#include <cstdint>
#include <vector>

#include "meaning/open_column.h"
#include "meaning/shape/records.h"

// Whether a table holds results, and is not a price list, a table of options or a program's settings.
namespace benchlint {

// From the least sure to the surest.
enum class Contents : std::uint8_t {
  other,
  possible,  // results if its page or its collection has a table of results with the same headers
  unclear,   // the same, and worth naming in the summary if not
  barely,    // times or a grid of measured numbers, with little to say that they are of a benchmark
  results,
};

// `columns` are those of the plan. `is_declared`: the config says that the file holds results.
Contents contents_of(const ResolvedTable& table, const ValuePlan& plan, const std::vector<const OpenColumn*>& columns,
                     const LabelParser& labels, bool is_declared);

}  // namespace benchlint
