#include "values/order.h"

#include <algorithm>

namespace benchlint {

std::vector<bool> out_of_order(std::span<const double> values) {
  const std::size_t none = values.size();
  std::vector<std::size_t> ends;  // by length: where the rising run of that length with the lowest end has it
  std::vector<std::size_t> previous(values.size());
  for (std::size_t at = 0; at < values.size(); ++at) {
    const auto end = std::ranges::partition_point(ends, [&](std::size_t last) { return values[last] <= values[at]; });
    previous[at] = end == ends.begin() ? none : end[-1];
    *(end == ends.end() ? ends.emplace(end) : end) = at;
  }
  std::vector<bool> is_odd(values.size(), true);
  for (std::size_t at = ends.empty() ? none : ends.back(); at != none; at = previous[at]) is_odd[at] = false;
  return is_odd;
}

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

}  // namespace benchlint
