#include <algorithm>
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

bool is_on_in(const DatasetConfig& dataset, const Rule& rule, const Config& config) {
  for (const auto* rules : {&dataset.rules, &config.rules}) {
    if (const auto own = rules->find(rule.id); own != rules->end()) return own->second.enabled.value_or(true);
  }
  return rule.on_by_default;
}

}  // namespace

bool is_off_for(const DatasetConfig& dataset, const Rule& rule, const Config& config) {
  if (is_on_in(dataset, rule, config)) return false;
  // One that is off everywhere runs only because the command line names it.
  return dataset.rules.contains(rule.id) ||
         std::ranges::any_of(config.datasets, [&](const DatasetConfig& any) { return is_on_in(any, rule, config); });
}

std::vector<const Rule*> choose_rules(std::span<const RuleSource> all, const Config& config,
                                      const std::vector<std::string>& select, const std::vector<std::string>& ignore) {
  check_rule_names(all, select);
  check_rule_names(all, ignore);
  std::vector<const Rule*> chosen;
  for (const RuleSource source : all) {
    const Rule& rule = source();
    const auto is_on_there = [&](const DatasetConfig& dataset) { return is_on_in(dataset, rule, config); };
    const bool is_on = is_on_there(config.fallback) || std::ranges::any_of(config.datasets, is_on_there);
    // A family brings in the rules of it that are on; one that is off must be named.
    const bool is_selected = is_among(rule.id, select) || (is_on && (select.empty() || is_among(rule.family, select)));
    if (is_selected && !is_named_by(rule, ignore)) chosen.push_back(&rule);
  }
  return chosen;
}

}  // namespace benchlint
