#include "report/statistics.h"

#include <algorithm>
#include <map>

#include "fix/editor.h"
#include "text/json_writer.h"
#include "text/text_table.h"
#include "text/wording.h"

namespace benchlint {
namespace {

struct RuleCount {
  const Rule* rule = nullptr;
  Severity severity = Severity::note;
  std::size_t findings = 0;
  std::size_t fixable = 0;
};

std::vector<RuleCount> count_by_rule(const Report& report) {
  std::map<std::pair<std::string_view, Severity>, RuleCount> by_rule;
  for (const Finding& finding : report.findings) {
    const Severity severity = finding.severity;
    RuleCount& count =
        by_rule.try_emplace({finding.rule->id, severity}, RuleCount{finding.rule, severity}).first->second;
    ++count.findings;
    count.fixable += fixable_members(finding).empty() ? 0 : 1;
  }
  std::vector<RuleCount> counts;
  counts.reserve(by_rule.size());
  for (const auto& [key, count] : by_rule) counts.push_back(count);
  std::ranges::stable_sort(counts, std::greater(),
                           [](const RuleCount& one) { return std::pair(one.findings, one.severity); });
  return counts;
}

}  // namespace

std::string write_statistics_text(const Report& report, const Presentation& /*presentation*/) {
  TextRows rows;
  for (const RuleCount& count : count_by_rule(report)) {
    rows.push_back({std::to_string(count.findings), std::string(name_of(count.severity)), std::string(count.rule->id),
                    count.fixable == 0 ? "" : grouped(count.fixable) + " with a fix"});
  }
  return rows.empty() ? "" : aligned(rows, "", {true});
}

std::string write_statistics_json(const Report& report, const Presentation& /*presentation*/) {
  JsonWriter json(1);
  json.begin_array();
  for (const RuleCount& count : count_by_rule(report)) {
    json.begin_object().member("rule", count.rule->id).member("severity", name_of(count.severity));
    json.member("count", count.findings).member("fixable", count.fixable).end_object();
  }
  return json.end_array().take();
}

}  // namespace benchlint
