#include <fmt/core.h>

#include <cmath>
#include <map>

#include "engine/doubts.h"
#include "rules/repeats/disputes.h"
#include "rules/repeats/doubts.h"
#include "text/hash.h"
#include "text/wording.h"

namespace benchlint::rules::outlier {
namespace {

using repeats::Comparison;
using repeats::Dispute;
using repeats::Reading;

struct Stray {
  const Comparison* comparison;
  std::size_t index;

  const Reading& reading() const { return comparison->readings[index]; }
};

std::string likely_cause(double ratio) {
  const double exponent = std::round(std::log10(ratio));
  if (exponent == 0 || std::abs(std::log10(ratio) - exponent) > 0.05) return "";
  return std::fmod(exponent, 3) == 0 ? "; it looks like another unit" : "; the decimal point may have slipped";
}

// `strays` are the record's outlying measurements, in the schema's order.
Finding outlier_at(const std::vector<Stray>& strays, const Dispute& dispute, std::size_t most_shown,
                   const Dataset& dataset) {
  const Comparison& lead = *strays[0].comparison;
  const Reading& own = strays[0].reading();
  const double ratio = own.value / lead.median();
  std::vector<std::string> also;
  for (std::size_t index = 1; index < strays.size(); ++index) also.push_back(title_of(strays[index].reading()));

  Finding finding = finding_at(own.record, *own.column);
  finding.fold = Finding::Fold::never;
  finding.identity = mix(configuration_digest(own.record), digest(own.record));
  finding.evidence = group_evidence(lead, {&strays[0].index, 1}, most_shown);
  bool is_proven = false;
  for (const Reading& other : sample_of(lead, {&strays[0].index, 1}, most_shown)) {
    if (other.record == own.record) continue;
    relate(finding, other.record, other.record.place(*other.column), title_of(other) + " " + shown(other));
    is_proven = is_proven || dispute.settings_of(other.record) == dispute.settings_of(own.record);
  }
  finding.count = lead.readings.size();

  finding.message = fmt::format(
      "{} {} is {} the median of {}{}{}{}", title_of(own), shown(own), repeats::multiple(ratio),
      repeats::rows_like(own.record, finding.count), likely_cause(ratio),
      also.empty() ? "" : fmt::format("; its {} {} as far off", listed(also), also.size() == 1 ? "is" : "are"),
      is_proven ? "" : "; one side omits a setting that the other states, so the set-ups may differ");
  finding.label = "the median is " + repeats::with_unit(lead.median(), *lead.field);
  finding.help = "check the value, its unit and the row's configuration against the source";
  finding.score = (0.98 - 0.5 * std::min(ratio, 1 / ratio)) * (is_proven ? 1 : 0.6);
  const bool is_first_trial = dispute.is_of_trials && own.record == dispute.members.front().record;
  const bool is_unnamed = !own.column->known && own.record.sheet->scope != 0;
  if (is_first_trial) finding.help = "the first run may have been a cold start; if not, " + finding.help;
  // A slip changes one cell. A run that was really odd shows in several, and a program logs it as it was.
  const bool was_odd_run =
      repeats::holds_own_runs(*own.record.sheet) &&
      (repeats::has_more_digits_than_typed(own.record, *own.column) ||
       (strays.size() > 1 && (dispute.is_of_trials || repeats::is_logged(own.record, *own.column, dataset))));
  if (likely_cause(ratio).empty()) {
    finding.doubts.add(Doubt::cold_start, is_first_trial);
    finding.doubts.add(Doubt::unnamed_setting, is_unnamed);
    finding.doubts.add(Doubt::logged, was_odd_run);
  }
  finding.doubts.add(Doubt::marked_by_author, repeats::is_marked_by_author(own.record, *own.column));
  for (const Stray& stray : strays) blame(finding, own.record, *stray.reading().column);
  return finding;
}

void check(Context& context) {
  if (context.dataset.groups.size() == 0) return context.idle("no configuration has two records");
  std::vector<Finding> findings;
  for (const Dispute& dispute : context.shared<repeats::Disputes>().all) {
    std::map<RecordId, std::vector<Stray>> by_record;
    for (const Comparison& comparison : dispute.comparisons) {
      for (std::size_t index = 0; index < comparison.readings.size(); ++index) {
        const Reading& reading = comparison.readings[index];
        if (reading.outlying) by_record[reading.record.id()].push_back({&comparison, index});
      }
    }
    // Many outliers must not each list a whole large group.
    const std::size_t most_shown = by_record.size() <= 20 ? most_related : 5;
    for (const auto& [id, strays] : by_record)
      findings.push_back(outlier_at(strays, dispute, most_shown, context.dataset));
  }
  repeats::doubt_common_findings(findings, context.dataset);
  context.report(std::move(findings));
}

}  // namespace

const Rule& rule() {
  static const Rule definition{
      .id = "outlier",
      .family = "repeats",
      .severity = Severity::warning,
      .summary = "A value is far from the other records of its configuration",
      .manual = R"(Among three or more records of one configuration, a value is over 3 times the median or under a third
of it, while most of the records are within a factor of 1.5 of that median. That is rarely noise: look for a slipped
decimal point, another unit, or a row under the wrong model or hardware.

It is one finding for each record, and names every measurement that is off. Those values stay out of later
comparisons, so the rows that agree get no `contradiction`. Settings in the notes count as they do for that rule.

It is a note where the author has marked the value, and where outliers are common in tables with no sources. Unless it
is off by a power of ten, so is the first of numbered trials, which may be a cold start, an unknown measurement in a
table that does not name its model and hardware, and a run that a program logged as odd.)",
      .score =
          "0.98 − 0.5 / factor, where the value is that factor above or below the median. Then × 0.6 if only one "
          "side states a setting. Half of that for a note.",
      .bad = {{"results.csv",
               "model,hardware,tps\nAster 8B,Kestrel,41.2\nAster 8B,Kestrel,415.0\nAster 8B,Kestrel,40.6\n"}},
      .good = {{"results.csv",
                "model,hardware,tps\nAster 8B,Kestrel,41.2\nAster 8B,Kestrel,41.5\nAster 8B,Kestrel,40.6\n"}},
      .check = check,
  };
  return definition;
}

}  // namespace benchlint::rules::outlier
