#include "rules/repeats/disputes.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "dataset/logged.h"
#include "dataset/prefetch.h"
#include "engine/doubts.h"
#include "engine/frequency.h"
#include "rules/repeats/authors.h"
#include "rules/repeats/trials.h"
#include "text/hash.h"
#include "text/strings.h"
#include "values/words.h"

namespace benchlint::rules::contradiction {
const Rule& rule();
}

namespace benchlint::repeats {
namespace {

constexpr double outlying_ratio = 3;
constexpr double near_ratio = 1.5;

// Whether some measurement of a group disagrees. Nearly all agree, so this allocates nothing once a thread's list has
// grown.
bool cover_and_compare(std::span<const RecordId> group, double tolerance, Context& context) {
  struct Measure {
    FieldId field;
    RecordCell first;
    Gap gap;
  };
  thread_local std::vector<Measure> kept;
  std::vector<Measure>& measures = kept;
  measures.clear();
  const SetAside& aside = context.aside();
  for (const RecordId id : group) {
    const Record record = context.dataset[id];
    for (const Column* column : record.sheet->measurements) {
      auto measure = std::ranges::find(measures, column->field->id, &Measure::field);
      const bool is_first = measure == measures.end();
      if (((is_first || measure->first.column != column) && !is_compared(*column)) ||
          !has_reading(record, *column, aside))
        continue;
      if (is_first) {
        measure = measures.insert(measure, {column->field->id, {record, column}, {}});
      } else {
        context.coverage.add(measure->first.record, *measure->first.column, Witness::repeat);
        context.coverage.add(record, *column, Witness::repeat);
      }
      measure->gap.add(reading_at(record, *column));
    }
  }
  return std::ranges::any_of(measures, [&](const Measure& each) { return each.gap.share() > tolerance; });
}

// In slices across all groups, so that one huge group is shared among the threads too.
void read_settings(std::vector<std::vector<Member>>& groups) {
  constexpr std::size_t slice = 128;
  std::vector<Member*> members;
  for (std::vector<Member>& group : groups) {
    for (Member& member : group) members.push_back(&member);
  }
  parallel_for((members.size() + slice - 1) / slice, [&](std::size_t index) {
    for (std::size_t at = index * slice; at < std::min(members.size(), (index + 1) * slice); ++at) {
      members[at]->settings = stated_settings(members[at]->record);
    }
  });
}

// Whether most of three readings or more are near their median, as repeats of one run are.
bool has_usual_value(const Comparison& comparison) {
  const double median = comparison.median();
  const auto near = std::ranges::count_if(comparison.readings, [&](const Reading& each) {
    return each.range.overlaps({median / near_ratio, median * near_ratio});
  });
  return comparison.readings.size() >= 3 && 2 * near > std::ssize(comparison.readings);
}

bool mark_outliers(Comparison& comparison) {
  if (!has_usual_value(comparison)) return false;
  const double median = comparison.median();
  bool any = false;
  for (Reading& reading : comparison.readings) {
    reading.outlying = !reading.range.overlaps({median / outlying_ratio, median * outlying_ratio});
    any = any || reading.outlying;
  }
  return any;
}

void keep_disagreeing(std::vector<Comparison>& comparisons, double tolerance) {
  std::erase_if(comparisons, [&](const Comparison& comparison) { return comparison.gap() <= tolerance; });
}

std::optional<Dispute> dispute_among(std::vector<Member> members, double tolerance, const SetAside& aside) {
  if (members.size() < 2) return {};
  Dispute dispute{.comparisons = compare(records_of(members), aside)};
  keep_disagreeing(dispute.comparisons, tolerance);
  if (dispute.comparisons.empty()) return {};
  dispute.is_of_trials = are_trials(records_of(members));
  dispute.members = std::move(members);
  // A setting may well be worth a factor of three, so it is looked for before any row is called an outlier.
  dispute.explanation = explain(dispute.comparisons, tolerance, aside);
  bool has_outliers = false;
  for (Comparison& comparison : dispute.comparisons) {
    if (!dispute.explanation && mark_outliers(comparison)) has_outliers = true;
  }
  dispute.rest = dispute.comparisons;
  if (!has_outliers) return dispute;
  for (Comparison& comparison : dispute.rest) {
    std::erase_if(comparison.readings, [](const Reading& reading) { return reading.outlying; });
  }
  keep_disagreeing(dispute.rest, tolerance);
  dispute.explanation = explain(dispute.rest, tolerance, aside);
  return dispute;
}

}  // namespace

const std::vector<StatedSetting>& Dispute::settings_of(Record record) const {
  return std::partition_point(members.begin(), members.end(),
                              [&](const Member& member) { return member.record.id() < record.id(); })
      ->settings;
}

Disputes::Disputes(Context& context) : tolerance(context.tolerance(rules::contradiction::rule())) {
  const Dataset& dataset = context.dataset;
  // A wide tolerance for contradictions must not hide the outliers.
  const double screen = std::min(tolerance, 0.5);
  auto groups = collect_in_parallel<std::vector<Member>>(dataset.groups.size(), [&](std::size_t index, auto& found) {
    prefetch_later_group(dataset, dataset.groups, index);
    const std::span<const RecordId> group = dataset.groups[index];
    if (group.size() < 2 || !cover_and_compare(group, screen, context)) return;
    std::vector<Member>& members = found.emplace_back();
    for (const RecordId id : group) members.push_back({dataset[id], {}});
  });
  read_settings(groups);
  std::vector<std::vector<Dispute>> parts(groups.size());
  parallel_for(groups.size(), [&](std::size_t index) {
    for (std::vector<Member>& cluster : cluster_by_settings(std::move(groups[index]), context.aside())) {
      std::optional<Dispute> dispute = dispute_among(std::move(cluster), screen, context.aside());
      if (!dispute) continue;
      keep_disagreeing(dispute->rest, tolerance);
      if (dispute->rest.empty()) dispute->explanation.reset();
      parts[index].push_back(std::move(*dispute));
    }
  });
  for (std::vector<Dispute>& part : parts) std::move(part.begin(), part.end(), std::back_inserter(all));
}

Doubts doubts_about_outlier(const Reading& own, const Comparison& comparison, const Dispute& dispute,
                            const Dataset& dataset) {
  const Sheet& sheet = *own.record.sheet;
  const double ratio = own.value / comparison.median();
  const auto has_it_outlying = [&](const Comparison& each) {
    return std::ranges::any_of(each.readings,
                               [&](const Reading& one) { return one.outlying && one.record == own.record; });
  };
  // A slip changes one cell. A run that was really odd shows in several, and a program logs it as it was.
  const bool was_logged = is_logged(sheet, *own.column, dataset);
  const bool was_odd_run =
      has_more_digits_than_typed(sheet, *own.column) ||
      ((dispute.is_of_trials || was_logged) && std::ranges::count_if(dispute.comparisons, has_it_outlying) > 1);
  // A queue or a cold start can make a time any number of times longer, but nothing makes a run ten times faster.
  const bool is_rate = contains(own.column->field->unit.name, "/");
  const bool is_slower = (ratio < 1) == is_rate;
  const bool is_stall =
      is_slower && (was_logged || dispute.is_of_trials) && (!is_tenfold(ratio) || (was_logged && !is_rate));
  const bool may_be_real = is_stall || (was_odd_run && (is_slower || !is_tenfold(ratio)));
  Doubts doubts;
  doubts.add(Doubt::logged, may_be_real && holds_own_runs(sheet));
  // Rows that do not say what was measured are repeats only if their other measurements look like it.
  const bool may_be_no_repeats =
      sheet.scope != 0 && (!own.column->known || !std::ranges::all_of(dispute.comparisons, has_usual_value));
  doubts.add(Doubt::unnamed_setting, (may_be_no_repeats || has_only_numbers(sheet)) && !is_tenfold(ratio));
  doubts.add(Doubt::marked_by_author, is_marked_by_author(own.record, *own.column));
  return doubts;
}

void report_by_layout(std::vector<Finding> findings, Context& context) {
  const Dataset& dataset = context.dataset;
  std::map<std::uint64_t, std::size_t> groups;
  for (std::size_t group = 0; findings.size() >= fewest_common && group < dataset.groups.size(); ++group)
    ++groups[dataset.origins[*dataset[dataset.groups[group].front()].sheet].layout];
  std::map<std::uint64_t, std::vector<Finding>> by_layout;
  for (Finding& finding : findings) {
    if (holds_own_runs(*finding.sheet)) {
      by_layout[dataset.origins[*finding.sheet].layout].push_back(std::move(finding));
    } else {
      context.report(std::move(finding));
    }
  }
  for (auto& [layout, own] : by_layout) {
    // Several outliers in one group make one group that fails.
    std::set<std::uint64_t> failing;
    for (const Finding& finding : own) failing.insert(dataset.keys[static_cast<std::size_t>(finding.record.id())]);
    if (is_too_common(failing.size(), groups[layout])) doubt_if_common(own, groups[layout], context);
    context.report(std::move(own));
  }
}

std::vector<std::size_t> odd_readings(const Comparison& comparison, double tolerance) {
  const std::vector<Reading>& readings = comparison.readings;
  const Interval usual = Interval::around(comparison.median(), comparison.median() * tolerance);
  std::vector<std::size_t> odd;
  for (std::size_t index = 0; index < readings.size(); ++index) {
    if (readings.size() == 2 || !readings[index].range.overlaps(usual)) odd.push_back(index);
  }
  if (!odd.empty()) return odd;
  for (std::size_t index = 0; index < readings.size(); ++index) {
    const double value = readings[index].value;
    if (value == readings.front().value || value == readings.back().value) odd.push_back(index);
  }
  return odd;
}

std::uint64_t identity_of(const std::vector<Comparison>& comparisons, double tolerance) {
  std::vector<Comparison> odd(1);
  for (const Comparison& comparison : comparisons) {
    for (const std::size_t index : odd_readings(comparison, tolerance)) {
      odd[0].readings.push_back(comparison.readings[index]);
    }
  }
  std::uint64_t sum = 0;
  for (const Record record : records_in(odd)) sum += mix(configuration_digest(record), digest(record));
  return sum;
}

void relate_group(Finding& finding, const std::vector<Comparison>& comparisons, double tolerance) {
  const Comparison& lead = leading(comparisons);
  std::vector<Record> listed_already{finding.record};
  const auto list = [&](const Comparison& comparison) {
    for (const Reading& reading : sample_of(comparison, odd_readings(comparison, tolerance), most_related + 1)) {
      if (finding.related.size() == most_related || is_among(reading.record, listed_already)) continue;
      listed_already.push_back(reading.record);
      finding.related.push_back({reading.record.place(*reading.column), title_of(reading) + " " + shown(reading)});
    }
  };
  list(lead);
  for (const Comparison& comparison : comparisons) {
    if (&comparison != &lead) list(comparison);
  }
  finding.others = records_in(comparisons);
  finding.count = finding.others.size();
  std::erase(finding.others, finding.record);
}

}  // namespace benchlint::repeats
