#include <fmt/core.h>

#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/manual.h"
#include "engine/doubts.h"
#include "text/json_writer.h"
#include "text/strings.h"
#include "text/text_table.h"

namespace benchlint {
namespace {

std::string rules_as_text(const std::vector<const Rule*>& rules) {
  std::vector<std::vector<std::string>> rows{{"FAMILY", "RULE", "DEFAULT", "REPORTS"}};
  std::string_view family;
  for (const Rule* rule : rules) {
    const bool starts_family = std::exchange(family, rule->family) != rule->family;
    rows.push_back({std::string(starts_family ? family : ""), std::string(rule->id), default_level(*rule),
                    std::string(rule->summary)});
  }
  return aligned(rows) + "\n`benchlint explain RULE` gives a rule's manual.\n";
}

void write_example_files(JsonWriter& json, const std::vector<ExampleFile>& files) {
  json.begin_array();
  for (const ExampleFile& file : files) {
    json.begin_object().member("name", file.name).member("text", file.text);
    if (!file.before.empty()) json.member("before", file.before);
    json.end_object();
  }
  json.end_array();
}

std::string rules_as_json(const std::vector<const Rule*>& rules) {
  JsonWriter json(2);
  json.begin_array();
  for (const Rule* rule : rules) {
    json.begin_object().member("id", rule->id).member("family", rule->family);
    json.member("severity", name_of(rule->severity)).member("on_by_default", rule->on_by_default);
    if (rule->tolerance) json.member("tolerance", *rule->tolerance);
    json.member("summary", rule->summary).member("manual", trim(rule->manual)).member("score", trim(rule->score));
    json.member("why", trim(rule->why)).member("exceptions", trim(rule->exceptions)).member("fix", trim(rule->fix));
    json.key("doubts").begin_array();
    for (const DoubtEntry& doubt : all_doubts()) {
      if (!doubt.is_raised_by(rule->id)) continue;
      json.begin_object().member("id", doubt.id).member("at_most", doubt.at_most ? name_of(*doubt.at_most) : "nothing");
      json.member("when", doubt.when).end_object();
    }
    json.end_array();
    write_example_files(json.key("bad"), rule->bad);
    write_example_files(json.key("good"), rule->good);
    json.end_object();
  }
  return json.end_array().take();
}

std::string rules_as_markdown(const std::vector<const Rule*>& rules) {
  std::string text =
      "# Rules\n\n<!-- Made from the files in rules/ by `benchlint rules --format markdown > docs/rules.md`. -->\n\n"
      "An error is certain, a warning is likely, and a note is worth a look. `--select` and `--ignore` take ids and\n"
      "family names. `benchlint explain RULE` prints one entry of this page. Every example here runs as a test.\n\n"
      "A doubt is a reason to take a finding less seriously. It caps the level, and halves the score of what it makes "
      "a\n"
      "note. A level in your config overrules it. `check --verbose` and the JSON report give each finding's doubts. "
      "Each\n"
      "rule lists its own, and these apply to all:\n\n"
      "| Doubt | At most | When |\n|---|---|---|\n";
  for (const DoubtEntry& doubt : all_doubts()) {
    if (doubt.rules == "*") text += fmt::format("| `{}` | {} | {} |\n", doubt.id, name_of(*doubt.at_most), doubt.when);
  }
  text += "\n| Family | Rule | Default | Reports |\n|---|---|---|---|\n";
  for (const Rule* rule : rules) {
    text += fmt::format("| {0} | [`{1}`](#{1}) | {2} | {3} |\n", rule->family, rule->id, default_level(*rule),
                        replace_all(rule->summary, "|", "\\|"));
  }
  for (const Rule* rule : rules) text += '\n' + manual_of(*rule, "##");
  return text;
}

Exit run_rules(const Arguments& arguments) {
  const std::string format = arguments.value("format", "text");
  const std::vector<const Rule*> rules = rules_by_family();
  if (format == "text") print(rules_as_text(rules));
  if (format == "json") print(rules_as_json(rules));
  if (format == "markdown") print(rules_as_markdown(rules));
  return Exit::passed;
}

}  // namespace

Command rules_command() {
  return {
      .name = "rules",
      .summary = "List the rules",
      .options = {{"format", "FORMAT", "A list, or with each manual; default: text", {"text", "json", "markdown"}}},
      .run = run_rules,
  };
}

}  // namespace benchlint
