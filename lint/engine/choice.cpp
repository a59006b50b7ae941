#include <set>

#include "engine/run.h"
#include "system/failure.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

bool is_named_by(const Rule& rule, const std::vector<std::string>& names) {
  return is_among(rule.id, names) || is_among(rule.family, names);
}

void check_rule_names(std::span<const RuleSource> all, const std::vector<std::string>& names) {
  if (names.empty()) return;
  std::set<std::string> valid;
  for (const RuleSource source : all) valid.insert({std::string(source().id), std::string(source().family)});
  for (const std::string& name : names) {
    if (!valid.contains(name))
      throw Failure("unknown rule " + in_quotes(name) + suggestion(name, {valid.begin(), valid.end()}));
  }
}

}  // namespace

std::vector<const Rule*> choose_rules(std::span<const RuleSource> all, const Config& config,
                                      const std::vector<std::string>& select, const std::vector<std::string>& ignore) {
  check_rule_names(all, select);
  check_rule_names(all, ignore);
  std::vector<const Rule*> chosen;
  for (const RuleSource source : all) {
    const Rule& rule = source();
    const auto own = config.rules.find(rule.id);
    const bool is_on = own == config.rules.end() ? rule.on_by_default : own->second.enabled.value_or(true);
    // A family brings in the rules of it that are on; one that is off must be named.
    const bool is_selected = is_among(rule.id, select) || (is_on && (select.empty() || is_among(rule.family, select)));
    if (is_selected && !is_named_by(rule, ignore)) chosen.push_back(&rule);
  }
  return chosen;
}

}  // namespace benchlint
