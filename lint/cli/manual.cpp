#include "cli/manual.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "engine/doubts.h"
#include "rules/list.h"
#include "text/strings.h"

namespace benchlint {
namespace {

std::string fenced_file(std::string_view name, std::string_view state, std::string_view text) {
  const std::string_view fence = contains(text, "```") ? "````" : "```";
  text.remove_prefix(std::min(text.size(), text.find_first_not_of('\n')));
  return fmt::format("\n`{}`{}\n{}\n{}{}{}\n", name, state, fence, text, text.ends_with('\n') ? "" : "\n", fence);
}

std::string example_text(std::string_view title, const std::vector<ExampleFile>& files) {
  std::string text = files.empty() ? "" : fmt::format("\n**{}**\n", title);
  for (const ExampleFile& file : files) {
    if (!file.before.empty()) text += fenced_file(file.name, ", as committed", file.before);
    text += fenced_file(file.name, file.before.empty() ? "" : ", after the change", file.text);
  }
  return text;
}

std::string section(std::string_view title, std::string_view text) {
  text = trim(text);
  return text.empty() ? "" : fmt::format("\n**{}**\n\n{}\n", title, text);
}

// The rule's own doubts that leave this level, as a list.
std::string doubts_leaving(std::optional<Severity> level, const Rule& rule) {
  std::string text;
  for (const DoubtEntry& doubt : all_doubts()) {
    if (doubt.at_most == level && doubt.rules != "*" && doubt.is_raised_by(rule.id))
      text += fmt::format("- {} (`{}`)\n", doubt.when, doubt.id);
  }
  return text;
}

}  // namespace

std::vector<const Rule*> rules_by_family() {
  std::vector<const Rule*> rules;
  std::map<std::string_view, std::size_t> ranks;
  for (const RuleSource source : all_rules()) {
    rules.push_back(&source());
    ranks.emplace(rules.back()->family, ranks.size());
  }
  std::stable_sort(rules.begin(), rules.end(),
                   [&](const Rule* left, const Rule* right) { return ranks[left->family] < ranks[right->family]; });
  return rules;
}

std::string default_level(const Rule& rule) {
  return std::string(rule.on_by_default ? name_of(rule.severity) : "off");
}

std::string manual_of(const Rule& rule, std::string_view heading) {
  std::string text = fmt::format("{} {}\n\n{}.\n\nFamily: {}. Default: {}.", heading, rule.id, rule.summary,
                                 rule.family, default_level(rule));
  if (rule.tolerance) text += fmt::format(" Tolerance: {}.", *rule.tolerance);
  text += '\n' + section("What it checks", rule.manual) + section("Why", rule.why);
  text += section("Not reported when", doubts_leaving(std::nullopt, rule).append(trim(rule.exceptions)));
  text += section("At most a warning when", doubts_leaving(Severity::warning, rule));
  text += section("Only a note when", doubts_leaving(Severity::note, rule));
  text += section("Fix", rule.fix) + section("Score", rule.score);
  return text + example_text("Reported", rule.bad) + example_text("Not reported", rule.good);
}

}  // namespace benchlint
