#pragma once

#include <optional>
#include <vector>

#include "engine/context.h"
#include "rules/repeats/clusters.h"
#include "rules/repeats/comparison.h"
#include "rules/repeats/explanation.h"

namespace benchlint::repeats {

// Records that nothing stated tells apart, and whose measurements disagree.
struct Dispute {
  std::vector<Member> members;             // ascending
  std::vector<Comparison> comparisons;     // those that disagree, with their outliers marked
  std::vector<Comparison> rest;            // those that still disagree without the outliers
  std::optional<Explanation> explanation;  // of `rest`
  bool is_of_trials = false;               // numbered repeats, which may scatter

  const std::vector<StatedSetting>& settings_of(Record record) const;
};

// The analysis that outlier, contradiction, hidden-setting and stale-flag share, through Context::shared.
struct Disputes {
  explicit Disputes(Context& context);

  double tolerance;
  std::vector<Dispute> all;
};

// The reasons to think that an outlying reading is real.
Doubts doubts_about_outlier(const Reading& own, const Comparison& comparison, const Dispute& dispute,
                            const Dataset& dataset);

// Reports findings about groups. Where most groups in the tables of one layout have one, a setting was not read.
void report_by_layout(std::vector<Finding> findings, Context& context);

// The ascending indexes of the readings that disagree with the median; failing any, of the two extremes.
std::vector<std::size_t> odd_readings(const Comparison& comparison, double tolerance);
// Hashes the odd records as written, so that it outlasts a sort and a newcomer that agrees with the median.
std::uint64_t identity_of(const std::vector<Comparison>& comparisons, double tolerance);
// Makes every other record part of the finding. The odd ones are listed first, in case there is no room for all.
void relate_group(Finding& finding, const std::vector<Comparison>& comparisons, double tolerance);

}  // namespace benchlint::repeats
