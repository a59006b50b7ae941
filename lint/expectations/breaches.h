#pragma once

#include <string_view>
#include <vector>

#include "engine/context.h"
#include "expectations/breach.h"

namespace benchlint::expectations {

// All that a dataset's collections expect and do not get. Rules share one, through Context::shared().
class Breaches {
 public:
  explicit Breaches(Context& context);

  // Reports those that are findings of one rule.
  void report(Context& context, std::string_view rule) const;

 private:
  std::vector<Breach> breaches_;
};

// A BreachReporter.
void report_breaches(Context& context, std::string_view rule);

}  // namespace benchlint::expectations
