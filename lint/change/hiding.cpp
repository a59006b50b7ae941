#include "change/hiding.h"

#include <fmt/core.h>

#include <unordered_map>

#include "engine/rule.h"
#include "text/hash.h"
#include "text/wording.h"

namespace benchlint {
namespace {

// How much a finding counts against a change.
int weight_of(const Finding& finding) {
  return finding.verdict == Finding::Verdict::deferred ? 0 : 1 + static_cast<int>(Severity{finding.severity});
}

// Another schema can give a finding another fingerprint, and other peers another place.
std::uint64_t place_key(const Finding& finding) {
  const std::string_view path =
      finding.place.document == nullptr ? "" : std::string_view(finding.place.document->path());
  return mix(mix(hash_text(finding.rule->id), hash_text(path)), finding.place.span.begin);
}

}  // namespace

Hidden hidden_findings(const std::vector<Finding>& under_old, const std::vector<bool>& is_added,
                       const std::vector<Finding>& under_new) {
  std::unordered_map<std::uint64_t, int> weights;
  for (const Finding& finding : under_new) {
    for (const std::uint64_t key : {finding.fingerprint, place_key(finding)}) {
      weights[key] = std::max(weights[key], 1 + weight_of(finding));
    }
  }
  Hidden hidden;
  std::pair<bool, int> worst{false, -1};
  for (std::size_t index = 0; index < under_old.size(); ++index) {
    const Finding& finding = under_old[index];
    if (std::max(weights[finding.fingerprint], weights[place_key(finding)]) > weight_of(finding)) continue;
    ++hidden.findings;
    ++hidden.by_rule[finding.rule->id];
    if (is_added[index]) ++hidden.added;
    const std::pair<bool, int> badness{is_added[index], weight_of(finding)};
    if (badness <= worst || finding.place.document == nullptr) continue;
    worst = badness;
    const Document& document = *finding.place.document;
    hidden.example = document.place_name(finding.place.span.begin);
  }
  return hidden;
}

std::string describe(const Hidden& hidden) {
  std::vector<std::string> rules;
  rules.reserve(hidden.by_rule.size());
  for (const auto& [rule, count] : hidden.by_rule) rules.push_back(fmt::format("{} {}", grouped(count), rule));
  std::string text = fmt::format("{} ({}; see {})", counted(hidden.findings, "finding"), listed(rules), hidden.example);
  if (hidden.added > 0) text += fmt::format(", of which the change itself causes {}", grouped(hidden.added));
  return text;
}

}  // namespace benchlint
