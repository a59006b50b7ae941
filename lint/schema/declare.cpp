#include "schema/declare.h"

#include <fmt/core.h>

#include "schema/lexicon.h"
#include "system/failure.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

std::string field_at(const Section& entry, std::string_view key, const Schema& schema) {
  entry.require({key});
  return named_field(entry, key, entry.text(key).value_or(""), schema).name;
}

std::string numeric_field_at(const Section& entry, std::string_view key, const std::string& name,
                             const Schema& schema) {
  const Type type = named_field(entry, key, name, schema).type;
  if (type != Type::number && type != Type::integer && type != Type::samples) {
    entry.fail(key, in_quotes(name) + " is not a number");
  }
  return name;
}

// An expression may name a statistic of a measurement, such as ttft_ms_p99, which is then a field like any other.
void declare_statistic(const std::string& name, Schema& schema) {
  const std::size_t joint = name.rfind('_');
  if (joint == std::string::npos || schema.find(name) != nullptr) return;
  const Field* whole = schema.find(name.substr(0, joint));
  const std::string statistic = name.substr(joint + 1);
  if (whole != nullptr && whole->role == Role::measurement && statistic != "mean" && is_statistic(statistic)) {
    schema.fields.push_back(statistic_field(*whole, statistic));
  }
}

// A field's name with two letters swapped, or one more or less. "total_s" is none: it is "total_ms" in another unit.
bool is_misspelt_field(std::string name, const Schema& schema) {
  const std::string ending = name.substr(name.rfind('_') + 1);
  if (std::ranges::any_of(schema.units, [&](const Unit& unit) { return unit.name == ending; })) return false;
  const char initial = name.front();
  std::ranges::sort(name);
  return std::ranges::any_of(schema.fields, [&](const Field& field) {
    std::string letters = field.name;
    std::ranges::sort(letters);
    std::string difference;
    std::ranges::set_symmetric_difference(name, letters, std::back_inserter(difference));
    return field.name.front() == initial && difference.size() <= 1;
  });
}

void declare_column(const std::string& name, Schema& schema) {
  if (schema.find(name) != nullptr || is_misspelt_field(name, schema)) return;
  schema.fields.push_back({.name = name,
                           .id = field_id(name),
                           .description = name,
                           .role = Role::measurement,
                           .type = Type::number,
                           .supporting = true,
                           .compared = false});
}

std::vector<std::string> each_of(const Section& entry) {
  if (!entry.has("each")) return {"{}"};
  if (entry.texts("each").empty()) entry.fail("each", "the list is empty, so nothing would be checked");
  if (!contains(entry.text("check").value_or("") + entry.text("unless").value_or(""), "{}"))
    entry.fail("each", "\"each\" has no effect, since the check has no {} for its names");
  return entry.texts("each");
}

// `each` stands for every {} in the expression.
std::optional<Relation> relation_at(const Section& entry, std::string_view key, Schema& schema,
                                    std::string_view each = "{}", bool adds_fields = false) {
  const std::optional<std::string> text = entry.text(key);
  std::optional<Relation> relation;
  try {
    if (text) relation.emplace(replace_all(*text, "{}", each));
  } catch (const Failure& failure) {
    entry.fail(key, fmt::format("cannot read the expression: {}", failure.what()));
  }
  if (!relation) return relation;
  if (relation->names().empty()) entry.fail(key, "the expression names no field");
  for (const std::string& name : relation->names()) {
    declare_statistic(name, schema);
    if (adds_fields) declare_column(name, schema);
    numeric_field_at(entry, key, name, schema);
  }
  return relation;
}

Pattern capturing_pattern(const Section& entry, const Schema& schema) {
  entry.require({"pattern"});
  Pattern pattern = entry.pattern("pattern").value_or(Pattern());
  if (entry.is_built_in()) return pattern;
  for (const std::string& name : pattern.group_names()) {
    if (!name.empty()) named_field(entry, "pattern", name, schema);
  }
  return pattern;
}

std::map<std::string, Pattern> patterns_by_field(const Section& table, const Schema& schema) {
  std::map<std::string, Pattern> patterns;
  for (const std::string& key : table.keys()) {
    patterns[named_field(table, key, key, schema).name] = table.pattern(key).value_or(Pattern());
  }
  return patterns;
}

void declare_word_lists(const Section& table, std::map<std::string, std::vector<std::string>>& lists) {
  for (const std::string& key : table.keys()) {
    for (std::string& word : table.texts(key)) lists[key].push_back(std::move(word));
  }
}

void declare_reshaping(const Section& file, Schema& schema) {
  for (const Section& entry : file.sections("split")) {
    entry.allow({"from", "pattern"});
    schema.splits.push_back({field_at(entry, "from", schema), capturing_pattern(entry, schema)});
  }
  for (const Section& entry : file.sections("route")) {
    entry.allow({"from", "to", "when"});
    schema.routes.push_back({field_at(entry, "from", schema), field_at(entry, "to", schema),
                             patterns_by_field(entry.section("when"), schema)});
  }
  for (const Section& entry : file.sections("header_part")) {
    entry.allow({"pattern", "measures", "says"});
    schema.header_parts.push_back({capturing_pattern(entry, schema),
                                   entry.has("measures") ? field_at(entry, "measures", schema) : "",
                                   named_senses(entry, "says", entry.texts("says"), schema)});
  }
  for (auto& [field, pattern] : patterns_by_field(file.section("skip"), schema)) schema.skip[field] = pattern;
}

void declare_identities(const Section& file, Schema& schema, bool adds_fields) {
  for (const Section& entry : file.sections("identity")) {
    entry.allow({"check", "unless", "each", "holds_for_means"});
    for (const std::string& each : each_of(entry)) {
      std::optional<Relation> check = relation_at(entry, "check", schema, each, adds_fields);
      if (!check || !check->has_subject()) {
        entry.fail("check", "an identity needs a check with one field on its left side");
      }
      schema.identities.push_back({std::move(*check), relation_at(entry, "unless", schema, each, adds_fields),
                                   entry.flag("holds_for_means").value_or(true), !entry.is_built_in()});
    }
  }
}

void declare_formulas(const Section& file, Schema& schema) {
  for (const Section& entry : file.sections("formula")) {
    entry.allow({"check", "each", "exact"});
    const bool is_exact = entry.flag("exact").value_or(false);
    for (const std::string& each : each_of(entry)) {
      std::optional<Relation> check = relation_at(entry, "check", schema, each);
      if (!check || !check->has_subject() || (!check->is_equation() && !is_exact)) {
        entry.fail("check", "a formula needs a check with one field on the left side of an =");
      }
      (is_exact ? schema.exact_formulas : schema.formulas).push_back(std::move(*check));
    }
  }
}

void declare_expectations(const Section& file, Schema& schema) {
  for (const Section& entry : file.sections("trend")) {
    entry.allow({"of", "along", "least_slope", "most_slope", "offset"});
    entry.require({"of", "along", "least_slope", "most_slope"});
    Trend trend{"", "", entry.number("least_slope").value_or(0), entry.number("most_slope").value_or(0),
                entry.number("offset").value_or(0)};
    if (trend.least_slope > trend.most_slope) entry.fail("most_slope", "most_slope is below least_slope");
    if (trend.offset < 0) entry.fail("offset", "the offset must not be negative");
    for (const std::string& of : entry.texts("of")) {
      for (const std::string& along : entry.texts("along")) {
        trend.of = numeric_field_at(entry, "of", of, schema);
        // A name has a place on an axis by the size in it, or by its fact.
        const bool is_name = named_field(entry, "along", along, schema).type == Type::name;
        trend.along = is_name ? along : numeric_field_at(entry, "along", along, schema);
        schema.trends.push_back(trend);
      }
    }
  }
  for (const Section& entry : file.sections("misplaced")) {
    entry.allow({"field", "belongs", "after", "when", "unless"});
    schema.misplacements.push_back({field_at(entry, "field", schema), field_at(entry, "belongs", schema),
                                    entry.texts("after"), relation_at(entry, "when", schema),
                                    relation_at(entry, "unless", schema)});
  }
  if (file.has("bandwidth")) {
    const Section entry = file.section("bandwidth");
    entry.allow({"rate", "hardware", "model", "quant", "single", "unless", "innocent", "parameters"});
    schema.bandwidth = Bandwidth{field_at(entry, "rate", schema),
                                 field_at(entry, "hardware", schema),
                                 field_at(entry, "model", schema),
                                 field_at(entry, "quant", schema),
                                 entry.texts("single"),
                                 entry.pattern("unless").value_or(Pattern()),
                                 entry.text("innocent").value_or(""),
                                 entry.text("parameters").value_or("")};
  }
}

void declare_contents(const Section& file, Schema& schema) {
  std::vector<std::string> lists{
      "unnumbered", "linking",   "deviation",   "mean",     "aside",        "vague",     "trial",    "restating",
      "archived",   "changelog", "maker",       "billions", "millions",     "sparse",    "average",  "sum",
      "rank",       "speedup",   "comparative", "against",  "baseline",     "best",      "price",    "count",
      "limit",      "sent",      "succeeded",   "failed",   "failure_rate", "test_data", "geometric"};
  lists.insert(lists.end(), word_list_names.begin(), word_list_names.end());
  lists.insert(lists.end(), {"one_phase", "result", "code", "prose", "moment", "unmeasured", "program_folder",
                             "earlier", "raw_data", "comparison"});
  file.section("words").allow(lists);
  declare_word_lists(file.section("words"), schema.words);
  declare_word_lists(file.section("synonyms"), schema.synonyms);
  declare_word_lists(file.section("translations"), schema.translations);
  declare_units(file.section("units"), schema);
  declare_fields(file.section("fields"), schema);
  for (const std::string& requirement : file.texts("required")) {
    if (alternatives(requirement).empty()) file.fail("required", "an entry of \"required\" names no field");
    for (const std::string& name : alternatives(requirement)) named_field(file, "required", name, schema);
    schema.required.push_back(requirement);
  }
  declare_columns(file.section("columns"), schema, Unknown::fail);
  declare_aliases(file.section("aliases"), schema, Unknown::fail);
  declare_settings(file.section("settings"), schema);
  declare_facts(file, schema, Unknown::fail);
  if (!file.flag("inherit_identities").value_or(true)) schema.identities.clear();
  declare_identities(file, schema, false);
  declare_formulas(file, schema);
  declare_meanings(file, schema);
  for (const Section& entry : file.sections("unit_proof")) {
    entry.allow({"check", "each"});
    entry.require({"check"});
    for (const std::string& each : each_of(entry)) {
      schema.unit_proofs.push_back(*relation_at(entry, "check", schema, each));
    }
  }
  declare_reshaping(file, schema);
  declare_expectations(file, schema);
}

}  // namespace

void declare_columns(const Section& columns, Schema& schema, Unknown unknown) {
  const std::vector<std::string> roles{"configuration", "measurement", "provenance", "ignore"};
  for (const std::string& header : columns.keys()) {
    ColumnChoice choice;
    if (columns.is_section(header)) {
      const Section entry = columns.section(header);
      entry.allow({"field", "unit", "statistic"});
      entry.require({"field"});
      choice = {entry.text("field").value_or(""), entry.text("unit").value_or(""),
                entry.text("statistic").value_or("")};
      if (entry.has("statistic") && !is_statistic(choice.statistic)) {
        entry.fail("statistic", "a statistic is mean, median, min, max, stddev, or a percentile such as p99");
      }
    } else {
      choice.field = columns.text(header).value_or("");
      choice.is_role = is_among(choice.field, roles);
    }
    const Field* field = schema.find(choice.field);
    if (field == nullptr && !is_among(choice.field, roles)) {
      if (unknown == Unknown::skip) continue;
      std::vector<std::string> valid = field_names(schema);
      valid.insert(valid.end(), roles.begin(), roles.end());
      columns.fail(header, "unknown field " + in_quotes(choice.field) + suggestion(choice.field, valid));
    }
    if (!choice.statistic.empty() && (field == nullptr || field->role != Role::measurement)) {
      columns.fail(header, fmt::format("{} is no measured field, so it has no statistics", in_quotes(choice.field)));
    }
    std::vector<std::string> units;
    for (const Unit& unit : schema.units) {
      if (!choice.unit.empty() && (field == nullptr || field->accepts(unit))) units.push_back(unit.name);
    }
    if (!choice.unit.empty() && !is_among(choice.unit, units)) {
      columns.fail(header, fmt::format("{} is no unit of {}{}", in_quotes(choice.unit), choice.field,
                                       suggestion(choice.unit, units)));
    }
    if (!columns.is_built_in()) {
      // The user's word replaces the schema's, however the two spell the header.
      std::erase_if(schema.columns, [&](const auto& old) {
        return !contains(old.first, "*") && !contains(header, "*") && header_key(old.first) == header_key(header);
      });
    }
    choice.is_built_in = columns.is_built_in();
    schema.columns[header] = std::move(choice);
  }
}

void declare_own_identities(const Section& file, Schema& schema) {
  declare_identities(file, schema, true);
}

void declare_settings(const Section& settings, Schema& schema) {
  for (const std::string& name : settings.keys()) {
    // The newest pattern of a name is tried first.
    schema.settings.insert(schema.settings.begin(), {name, settings.pattern(name).value_or(Pattern())});
  }
}

FieldEvidence read_evidence(const Section& file) {
  const Section entry = file.section("evidence");
  entry.allow({"sure", "likely", "beside"});
  if (file.has("evidence")) entry.require({"sure"});
  if (entry.has("beside")) entry.require({"likely"});
  const auto pattern = [&](std::string_view key) { return entry.pattern(key).value_or(Pattern()); };
  return {pattern("sure"), pattern("likely"), pattern("beside")};
}

void declare_general(const Section& file, Schema& schema) {
  if (file.has("general")) declare_contents(file.section("general"), schema);
}

void declare_schema(const Section& file, Schema& schema) {
  static const std::vector<std::string> keys{"version",
                                             "name",
                                             "description",
                                             "extends",
                                             "recognise",
                                             "required",
                                             "unknown_columns",
                                             "words",
                                             "synonyms",
                                             "units",
                                             "fields",
                                             "columns",
                                             "aliases",
                                             "settings",
                                             "facts",
                                             "citations",
                                             "identity",
                                             "split",
                                             "route",
                                             "skip",
                                             "header_part",
                                             "trend",
                                             "misplaced",
                                             "bandwidth",
                                             "inherit_identities",
                                             "ignore_rules",
                                             "tool_output",
                                             "translations",
                                             "terms",
                                             "statistics",
                                             "results",
                                             "meaning",
                                             "unit_proof",
                                             "formula",
                                             "evidence",
                                             "general"};
  file.allow(keys);
  if (file.number("version").value_or(1) != 1) file.fail("version", "this benchlint reads version 1; upgrade it");
  schema.name = file.text("name").value_or(file.path());
  schema.description = file.text("description").value_or("");
  if (!file.is_built_in()) schema.recognise = file.lists("recognise");
  schema.evidence = read_evidence(file);
  for (std::string& id : file.texts("ignore_rules")) schema.ignored_rules.push_back(std::move(id));
  schema.is_tool_output = file.flag("tool_output").value_or(schema.is_tool_output);
  if (const auto role = file.choice("unknown_columns", {"configuration", "measurement", "provenance"})) {
    schema.unknown_columns = static_cast<Role>(*role);
  }
  declare_contents(file, schema);
}

}  // namespace benchlint
