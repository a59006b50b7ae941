#pragma once

#include <string_view>
#include <vector>

#include "engine/context.h"

namespace benchlint::rules::duplicates {

// A mean, median, minimum or maximum that the runs inside its record do not give.
struct WrongAggregate {
  Record record;
  const Column* column = nullptr;
  std::string_view statistic;
  double expected = 0;
  std::vector<Record> runs;
  const Column* run_column = nullptr;
  std::size_t confirmed = 0;  // other records in which the same sum holds
};

// For each field and statistic that two records or more confirm.
std::vector<std::vector<WrongAggregate>> wrong_aggregates(Context& context);

}  // namespace benchlint::rules::duplicates
