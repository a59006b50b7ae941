#include <fmt/core.h>

#include <cmath>
#include <map>

#include "dataset/logged.h"
#include "engine/doubts.h"
#include "rules/repeats/authors.h"
#include "rules/repeats/disputes.h"
#include "text/wording.h"

namespace benchlint::rules::contradiction {
namespace {

using repeats::Comparison;
using repeats::Dispute;
using repeats::Reading;

constexpr std::size_t large_group = 5;

// The reading furthest from the median, beyond its own ±. Of equals, the new one, or else the later.
std::size_t blamed_in(const Comparison& comparison, const Context& context) {
  const std::vector<Reading>& readings = comparison.readings;
  const double median = comparison.median();
  const auto away = [&](const Reading& reading) {
    return readings.size() == 2 ? 0 : std::abs(reading.value - median) - reading.spread;
  };
  const auto rank = [&](const Reading& reading) {
    return std::pair(context.is_new(reading.record), reading.record.id());
  };
  std::size_t blamed = 0;
  for (std::size_t index = 1; index < readings.size(); ++index) {
    const double further = away(readings[index]) - away(readings[blamed]);
    const bool tied = std::abs(further) <= median * 1e-9;
    if (tied ? rank(readings[index]) > rank(readings[blamed]) : further > 0) blamed = index;
  }
  return blamed;
}

bool stands_alone(const Comparison& comparison, std::size_t blamed, double tolerance) {
  repeats::Gap rest;
  for (std::size_t index = 0; index < comparison.readings.size(); ++index) {
    if (index != blamed) rest.add(comparison.readings[index]);
  }
  return comparison.readings.size() > 2 && rest.share() <= tolerance;
}

// A setting that only one side states, as a clause; "" if some row that disagrees states just what this one does.
std::string unproven_difference(const Dispute& dispute, const Comparison& lead, const Reading& own, double tolerance) {
  const std::vector<StatedSetting>& stated = dispute.settings_of(own.record);
  const Reading* opponent = nullptr;
  for (const Reading& other : lead.readings) {
    repeats::Gap gap;
    gap.add(own);
    gap.add(other);
    if (gap.share() <= tolerance) continue;
    if (dispute.settings_of(other.record) == stated) return "";
    if (opponent == nullptr) opponent = &other;
  }
  if (opponent == nullptr) return "";
  const auto only_in = [](const std::vector<StatedSetting>& one, const std::vector<StatedSetting>& other) {
    std::vector<std::string> items;
    for (const StatedSetting& setting : one) {
      if (value_of(setting.name, other) != nullptr) continue;
      items.push_back(fmt::format("{}={}", setting.name, shortened(setting.value, 30)));
    }
    return listed(items);
  };
  const std::vector<StatedSetting>& theirs = dispute.settings_of(opponent->record);
  const std::string where = refer_to(opponent->record, own.record);
  if (const std::string here = only_in(stated, theirs); !here.empty()) {
    return fmt::format("; this row states {} and {} omits it, so the set-ups may differ", here, where);
  }
  const std::string there = only_in(theirs, stated);
  return there.empty() ? ""
                       : fmt::format("; {} states {} and this row omits it, so the set-ups may differ", where, there);
}

// Tools write one file for each run, and people put what differs between runs into the file's name.
bool is_only_between_files(const Comparison& comparison, double tolerance) {
  std::map<const Document*, repeats::Gap> gaps;
  for (const Reading& reading : comparison.readings) gaps[reading.record.sheet->table.document].add(reading);
  return std::all_of(gaps.begin(), gaps.end(), [&](const auto& file) { return file.second.share() <= tolerance; });
}

bool has_free_text(const Dispute& dispute) {
  return std::any_of(dispute.members.begin(), dispute.members.end(), [](const repeats::Member& member) {
    return !member.record.value(fields::notes).empty() || !member.record.value(fields::quote).empty();
  });
}

std::string other_measurements(const std::vector<Comparison>& comparisons, const Comparison& lead) {
  std::vector<std::string> titles;
  for (const Comparison& comparison : comparisons) {
    if (&comparison == &lead) continue;
    titles.push_back(fmt::format("{} ({})", title_of(comparison.readings[0]), repeats::percent(comparison.spread())));
  }
  return titles.empty() ? "" : "; they also differ in " + listed(titles);
}

Finding contradiction_in(const Dispute& dispute, const std::vector<Comparison>& comparisons, double tolerance,
                         const Context& context) {
  const Comparison& lead = leading(comparisons);
  const std::size_t blamed = blamed_in(lead, context);
  const Reading& own = lead.readings[blamed];
  const bool documented = has_free_text(dispute);
  std::string doubt = unproven_difference(dispute, lead, own, tolerance);
  const bool is_between_files =
      !documented && own.record.sheet->schema->is_tool_output && is_only_between_files(lead, tolerance);
  if (is_between_files) {
    doubt = "; each file agrees with itself, so their names may tell the set-ups apart";
  }

  Finding finding = finding_at(own.record, *own.column);
  finding.fold = Finding::Fold::never;
  finding.identity = identity_of(comparisons, tolerance);
  relate_group(finding, comparisons, tolerance);
  finding.message = fmt::format(
      "{} {} {} runs from {} to {} (spread {}){}{}", repeats::rows_like(own.record, finding.count),
      documented ? "disagree: their" : "cannot be told apart, yet their", title_of(own), shown(lead.readings.front()),
      shown(lead.readings.back()), repeats::percent(lead.spread()), other_measurements(comparisons, lead), doubt);
  const Reading& other = lead.readings[blamed == 0 ? 1 : 0];
  finding.label = lead.readings.size() == 2
                      ? fmt::format("{} has {}", refer_to(other.record, own.record), shown(other))
                      : "furthest from the median, " + repeats::with_unit(lead.median(), *lead.field);
  finding.help = documented
                     ? "check this value against its source; if the runs differ in a setting, state it on each row"
                     : "if the runs differ in a setting, add a column or a note for it; else check the sources";
  finding.score = (0.25 + 0.65 * lead.spread()) * (stands_alone(lead, blamed, tolerance) ? 1 : 0.8) *
                  (documented ? 1 : 0.8) * (doubt.empty() ? 1 : 0.6) * (lead.field->supporting ? 0.6 : 1);
  finding.evidence = group_evidence(lead, {&blamed, 1}, most_related);
  // A table that does not say what was measured, or a large group with no majority, is likely to lack a setting.
  const Sheet& sheet = *own.record.sheet;
  const bool has_majority =
      stands_alone(lead, blamed, tolerance) || 2 * odd_readings(lead, tolerance).size() < lead.readings.size();
  const bool is_loose = (sheet.scope != 0 || lead.readings.size() >= large_group) && !has_majority;
  const bool is_as_measured = has_more_digits_than_typed(sheet, *own.column) ||
                              (lead.spread() < 0.5 && is_logged(sheet, *own.column, context.dataset));
  const bool is_explained = lead.readings.size() == 2 && !own.record.value(fields::notes).empty() &&
                            own.record.value(fields::notes) != other.record.value(fields::notes);
  if (repeats::holds_own_runs(*own.record.sheet)) {
    finding.doubts.add(Doubt::unnamed_setting, is_loose || is_between_files || repeats::has_only_numbers(sheet));
    finding.doubts.add(Doubt::logged, is_as_measured);
    finding.doubts.add(Doubt::marked_by_author, is_explained);
  }
  return finding;
}

// Where the outlier rule is off or only gives notes, an outlier that nothing excuses counts here.
bool has_unreported_outlier(const Dispute& dispute, double tolerance, const Context& context) {
  return std::any_of(dispute.comparisons.begin(), dispute.comparisons.end(), [&](const Comparison& comparison) {
    return comparison.gap() > tolerance &&
           std::any_of(comparison.readings.begin(), comparison.readings.end(), [&](const Reading& reading) {
             return reading.outlying && !context.aside().has(reading.record, *reading.column) &&
                    doubts_about_outlier(reading, comparison, dispute, context.dataset).empty();
           });
  });
}

void check(Context& context) {
  if (context.dataset.groups.size() == 0) return context.idle("no configuration has two records");
  const auto& disputes = context.shared<repeats::Disputes>();
  auto findings =
      collect_in_parallel<Finding>(disputes.all.size(), [&](std::size_t index, std::vector<Finding>& found) {
        const Dispute& dispute = disputes.all[index];
        if (has_unreported_outlier(dispute, disputes.tolerance, context)) {
          found.push_back(contradiction_in(dispute, dispute.comparisons, disputes.tolerance, context));
          blame(found.back());
        } else if (!dispute.rest.empty() && !dispute.explanation && !dispute.is_of_trials) {
          found.push_back(contradiction_in(dispute, dispute.rest, disputes.tolerance, context));
        }
      });
  repeats::report_by_layout(std::move(findings), context);
}

}  // namespace

const Rule& rule() {
  static const Rule definition{
      .id = "contradiction",
      .family = "repeats",
      .severity = Severity::warning,
      .summary = "Records of one configuration disagree",
      .manual = R"(Reports a configuration whose values are more than 10% of the largest apart, after allowing for
printed rounding and any stated ±. `contradiction = { tolerance = 0.15 }` sets that share. It is one finding, at the
row furthest from the median; of two rows, at the new or later one.

Names are compared in any spelling. Settings in the notes and the quote, such as `threads=16`, count as
configuration. A row that omits one is compared with the rows that it is closest to. The doubts below apply only in
tables with no sources and no declared schema.)",
      .why = R"(Either a number is wrong, or a setting is missing and readers cannot tell the rows apart.)",
      .exceptions = R"(- the rows are numbered trials or a list of runs, among which only an `outlier` is reported
- one is an estimate and the other a measurement)",
      .score =
          "(0.25 + 0.65 × spread), where spread = (largest − smallest) / largest. Then × 0.8 unless two or more "
          "other rows agree with each other, × 0.8 if the rows have no notes or quotes, × 0.6 if only one side "
          "states a setting or only a tool's separate files disagree, and × 0.6 for a supporting measurement such as "
          "power.",
      .bad = {{"results.csv",
               "model,hardware,tps\nAster 8B,Kestrel,41.2\nAster 8B,Kestrel,29.8\nAster 8B,Kestrel,40.7\n"}},
      .good = {{"results.csv",
                "model,hardware,tps,notes\nAster 8B,Kestrel,41.2,threads=8\nAster 8B,Kestrel,29.8,threads=4\n"
                "Aster 8B,Kestrel,40.7,threads=8\n"}},
      .tolerance = 0.1,
      .check = check,
  };
  return definition;
}

}  // namespace benchlint::rules::contradiction
