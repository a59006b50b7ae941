#include <fmt/core.h>

#include <cmath>
#include <map>

#include "rules/repeats/disputes.h"
#include "text/hash.h"
#include "text/wording.h"
#include "values/slip.h"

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

std::string likely_cause(const Reading& own, double median) {
  constexpr double noise = 1.12;
  const std::optional<Slip> slip =
      slip_between(own.value, own.column->number(own.record.row).last_place, {median / noise, median * noise});
  if (!slip || slip->places == 0) return "";
  return slip->places % 3 == 0 ? "; it looks like another unit" : "; the decimal point may have slipped";
}

// `strays` are the record's outlying measurements, in the schema's order.
Finding outlier_at(const std::vector<Stray>& strays, const Dispute& dispute, std::size_t most_shown,
                   const Dataset& dataset) {
  const Comparison& lead = *strays[0].comparison;
  const Reading& own = strays[0].reading();
  const double ratio = own.value / lead.median();
  const std::string cause = likely_cause(own, lead.median());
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
      repeats::rows_like(own.record, finding.count), cause,
      also.empty() ? "" : fmt::format("; its {} {} as far off", listed(also), also.size() == 1 ? "is" : "are"),
      is_proven ? "" : "; one side omits a setting that the other states, so the set-ups may differ");
  finding.label = "the median is " + repeats::with_unit(lead.median(), *lead.field);
  finding.help = "check the value, its unit and the row's configuration against the source";
  finding.score = (0.98 - 0.5 * std::min(ratio, 1 / ratio)) * (is_proven ? 1 : 0.6);
  const bool is_first_trial = dispute.is_of_trials && own.record == dispute.members.front().record;
  if (is_first_trial) finding.help = "the first run may have been a cold start; if not, " + finding.help;
  finding.is_strong = !cause.empty();
  finding.doubts = doubts_about_outlier(own, lead, dispute, dataset);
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
  repeats::report_by_layout(std::move(findings), context);
}

}  // namespace

const Rule& rule() {
  static const Rule definition{
      .id = "outlier",
      .family = "repeats",
      .severity = Severity::warning,
      .summary = "A value is far from the other records of its configuration",
      .manual = R"(Among three or more records of one configuration, a value is over 3 times the median or under a
third of it, while most are within 1.5 times of that median. It is one finding for each record. Settings in the
notes count as they do for `contradiction`.)",
      .why = R"(That is rarely noise: look for a slipped decimal point, another unit, or a row under the wrong model
or hardware.)",
      .exceptions = R"(- a setting in the notes explains it: see `hidden-setting`)",
      .score =
          "0.98 − 0.5 / factor, where the value is that factor above or below the median. Then × 0.6 if only one "
          "side states a setting.",
      .bad = {{"results.csv",
               "model,hardware,tps\nAster 8B,Kestrel,41.2\nAster 8B,Kestrel,415.0\nAster 8B,Kestrel,40.6\n"}},
      .good = {{"results.csv",
                "model,hardware,tps\nAster 8B,Kestrel,41.2\nAster 8B,Kestrel,41.5\nAster 8B,Kestrel,40.6\n"}},
      .check = check,
  };
  return definition;
}

}  // namespace benchlint::rules::outlier
