#include <fmt/core.h>

#include "rules/repeats/disputes.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint::rules::hidden_setting {
namespace {

using repeats::Comparison;
using repeats::Explanation;
using repeats::Reading;

// The side that a reader would take for the exception: the smallest, and of those the lowest.
std::vector<std::size_t> minority_in(const Comparison& lead, const Explanation& explanation) {
  std::vector<RecordId> ids;
  const auto smaller = [](const auto& left, const auto& right) { return left.records.size() < right.records.size(); };
  for (const Record record : std::min_element(explanation.sides.begin(), explanation.sides.end(), smaller)->records) {
    ids.push_back(record.id());
  }
  std::sort(ids.begin(), ids.end());
  std::vector<std::size_t> indexes;
  for (std::size_t index = 0; index < lead.readings.size(); ++index) {
    if (std::binary_search(ids.begin(), ids.end(), lead.readings[index].record.id())) indexes.push_back(index);
  }
  return indexes;
}

Finding hidden_setting_in(const std::vector<Comparison>& comparisons, const Explanation& explanation,
                          double tolerance) {
  const Comparison& lead = leading(comparisons);
  const std::vector<std::size_t> minority = minority_in(lead, explanation);
  const Reading& own = lead.readings[minority.front()];
  std::vector<std::string> sides;
  for (const Explanation::Side& side : explanation.sides) {
    sides.push_back(fmt::format("{} {} ({})", repeats::with_unit(side.median, *lead.field),
                                side.label.empty() ? "without it" : "with " + shortened(side.label, 60),
                                counted(side.records.size(), "row")));
  }
  Finding finding = finding_at(own.record, *own.column);
  finding.fold = Finding::Fold::never;
  finding.identity = identity_of(comparisons, tolerance);
  relate_group(finding, comparisons, tolerance);

  finding.message = fmt::format("{} explains why {} disagree: {} is {}", in_quotes(explanation.name),
                                repeats::rows_like(own.record, finding.count), title_of(own), listed(sides));
  finding.label = "agrees with the rows of its own set-up";
  finding.help = "give the setting a column, or declare it in benchlint.toml:";
  finding.snippet = explanation.declaration;
  finding.score = 0.05 + 0.4 / static_cast<double>(finding.count);
  finding.evidence = group_evidence(lead, minority, most_related);
  return finding;
}

void check(Context& context) {
  if (context.dataset.groups.size() == 0) return context.idle("no configuration has two records");
  const auto& disputes = context.shared<repeats::Disputes>();
  for (const repeats::Dispute& dispute : disputes.all) {
    if (dispute.explanation) context.report(hidden_setting_in(dispute.rest, *dispute.explanation, disputes.tolerance));
  }
}

}  // namespace

const Rule& rule() {
  static const Rule definition{
      .id = "hidden-setting",
      .family = "repeats",
      .severity = Severity::note,
      .summary = "A setting in the notes explains why records disagree",
      .manual = R"(Records of one configuration disagree, but a `key=value`, an option such as `--poll 50`, or a
word in their notes, quotes or paths parts them into sides that each agree. This note takes the place of the
`contradiction`, and gives the lines of `benchlint.toml` that declare the setting.)",
      .why = R"(No number is likely to be wrong, but the sides are different configurations.)",
      .exceptions = R"(- a side has only one record, as when a seed differs on every row
- the notes of the two sides differ in many words)",
      .score = "0.05 + 0.4 / records: the more rows the setting explains, the less likely that it does so by chance.",
      .bad = {{"results.csv",
               "model,hardware,tps,notes\nAster 8B,Kestrel,41.2,governor=performance\n"
               "Aster 8B,Kestrel,29.8,governor=powersave\nAster 8B,Kestrel,40.7,governor=performance\n"
               "Aster 8B,Kestrel,30.3,governor=powersave\n"}},
      .good = {{"results.csv",
                "model,hardware,governor,tps\nAster 8B,Kestrel,performance,41.2\nAster 8B,Kestrel,powersave,29.8\n"
                "Aster 8B,Kestrel,performance,40.7\nAster 8B,Kestrel,powersave,30.3\n"}},
      .check = check,
  };
  return definition;
}

}  // namespace benchlint::rules::hidden_setting
