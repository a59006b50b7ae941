#include <fmt/core.h>

#include "schema/declare.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

template <class Item>
Item& find_or_add(std::vector<Item>& items, const std::string& name) {
  const auto found = std::find_if(items.begin(), items.end(), [&](const Item& item) { return item.name == name; });
  return found != items.end() ? *found : items.emplace_back(Item{.name = name});
}

void append_texts(const Section& section, std::string_view key, std::vector<std::string>& list) {
  for (std::string& text : section.texts(key)) list.push_back(std::move(text));
}

void declare_kind(const Section& entry, Field& field, const Schema& schema) {
  if (const auto role = entry.choice("role", {"configuration", "measurement", "provenance"})) {
    field.role = static_cast<Role>(*role);
    if (field.role == Role::measurement && field.type == Type::text) field.type = Type::number;
  }
  if (const auto type =
          entry.choice("type", {"text", "name", "choice", "number", "integer", "date", "link", "samples"})) {
    field.type = static_cast<Type>(*type);
  }
  const bool numeric = field.type == Type::number || field.type == Type::integer;
  if (field.role == Role::measurement && !numeric) entry.fail("type", "a measurement must be a number or an integer");
  if (entry.has("unit")) {
    std::vector<std::string> names;
    names.reserve(schema.units.size());
    for (const Unit& unit : schema.units) names.push_back(unit.name);
    field.unit = schema.units[entry.choice("unit", names).value_or(0)];
  }
  if (entry.has("also_in")) {
    std::vector<std::string> quantities;
    for (const Unit& unit : schema.units) {
      if (!is_among(unit.quantity, quantities)) quantities.push_back(unit.quantity);
    }
    field.also_in = quantities[entry.choice("also_in", quantities).value_or(0)];
  }
  if (entry.has("written_in")) {
    std::vector<std::string> names;
    for (const Unit& unit : schema.units) {
      if (field.accepts(unit)) names.push_back(unit.name);
    }
    if (names.empty()) entry.fail("written_in", "the field has no unit to convert to");
    field.written_in = names[entry.choice("written_in", names).value_or(0)];
  }
}

void declare_limits(const Section& entry, Field& field) {
  if (entry.has("min") || entry.has("above")) field.min_excluded = entry.has("above");
  field.min = entry.number("above").value_or(entry.number("min").value_or(field.min));
  field.max = entry.number("max").value_or(field.max);
  if (field.min > field.max) entry.fail("max", "the maximum is below the minimum");
  if (entry.has("default")) field.fallback = entry.number("default");
}

// A key that nothing would read leaves its author believing in a check that is not made.
void refuse_idle_keys(const Section& entry, const Field& field) {
  const auto only_for = [&](bool fits, std::string_view kind, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
      if (fits || !entry.has(key)) continue;
      entry.fail(key, fmt::format("{} has no effect on {}: it is only for {}", in_quotes(key), field.name, kind));
    }
  };
  const bool is_number = field.type == Type::number || field.type == Type::integer;
  const bool is_name = field.type == Type::name;
  only_for(is_number, "a number or an integer", {"min", "above", "max", "default", "cues"});
  only_for(is_number || field.type == Type::samples, "numbers and samples", {"unit", "also_in", "written_in"});
  only_for(is_name || field.type == Type::choice, "a text, a name or a choice", {"choices"});
  only_for(is_name || !field.figures.empty(), "a name", {"prefixes", "vendors", "details"});
  only_for(field.role == Role::measurement, "a measurement", {"supporting", "vague"});
  only_for(field.role == Role::configuration, "configuration", {"identifies", "follows"});
  only_for(field.role != Role::measurement, "configuration and provenance", {"form", "labels_rows"});
  only_for(field.id == fields::provenance, "the field \"provenance\"", {"estimates"});
  only_for(!entry.has("above"), "a field with no \"above\"", {"min"});
}

void declare_field(const Section& entry, Field& field, Schema& schema) {
  static const std::vector<std::string> keys{
      "description", "role",       "type",      "unit",     "also_in",     "headers",    "cues",
      "min",         "above",      "max",       "default",  "identifies",  "supporting", "compared",
      "form",        "choices",    "estimates", "prefixes", "vendors",     "details",    "figures",
      "facts",       "written_in", "follows",   "vague",    "labels_rows", "log_line"};
  entry.allow(keys);
  field.id = field_id(field.name);
  field.description = entry.text("description").value_or(field.description.empty() ? field.name : field.description);
  declare_kind(entry, field, schema);
  declare_limits(entry, field);
  field.identifies = entry.flag("identifies").value_or(field.identifies);
  field.supporting = entry.flag("supporting").value_or(field.supporting);
  field.compared = entry.flag("compared").value_or(field.compared);
  if (const auto axis = entry.text("follows")) field.follows = named_field(entry, "follows", *axis, schema).id;
  field.is_vague = entry.flag("vague").value_or(field.is_vague);
  field.labels_rows = entry.flag("labels_rows").value_or(field.labels_rows);
  field.log_line = entry.pattern("log_line").value_or(field.log_line);
  field.form = entry.pattern("form").value_or(field.form);
  field.details = entry.pattern("details").value_or(field.details);
  append_texts(entry, "headers", field.headers);
  append_texts(entry, "cues", field.cues);
  append_texts(entry, "choices", field.choices);
  if (!field.choices.empty() && field.type == Type::text) field.type = Type::choice;
  append_texts(entry, "estimates", field.estimates);
  append_texts(entry, "prefixes", field.prefixes);
  append_texts(entry, "vendors", field.vendors);
  append_texts(entry, "figures", field.figures);
  if (const std::optional<std::string> file = entry.text("facts")) {
    if (!entry.is_built_in()) entry.fail("facts", fmt::format("list your own facts as [[facts.{}]]", field.name));
    schema.fact_files[field.name] = *file;
  }
  refuse_idle_keys(entry, field);
}

// Null when the schema has no such field and that is allowed.
Field* keyed_field(const Section& section, const std::string& key, Schema& schema, Unknown unknown) {
  if (unknown == Unknown::skip && schema.find(key) == nullptr) return nullptr;
  return &find_or_add(schema.fields, named_field(section, key, key, schema).name);
}

}  // namespace

std::vector<std::string> field_names(const Schema& schema) {
  std::vector<std::string> names;
  names.reserve(schema.fields.size());
  for (const Field& field : schema.fields) names.push_back(field.name);
  return names;
}

const Field& named_field(const Section& section, std::string_view key, const std::string& name, const Schema& schema) {
  const Field* field = schema.find(name);
  if (field == nullptr) section.fail(key, "unknown field " + in_quotes(name) + suggestion(name, field_names(schema)));
  return *field;
}

void declare_units(const Section& units, Schema& schema) {
  for (const std::string& quantity : units.keys()) {
    const Section group = units.section(quantity);
    for (const std::string& name : group.keys()) {
      const Section entry = group.section(name);
      entry.allow({"size", "spoken", "also"});
      Unit& unit = find_or_add(schema.units, name);
      unit.quantity = quantity;
      unit.size = entry.number("size").value_or(unit.size);
      if (unit.size <= 0) entry.fail("size", "the size of a unit must be above 0");
      unit.spoken = entry.text("spoken").value_or(unit.spoken.empty() ? name : unit.spoken);
      append_texts(entry, "also", schema.unit_spellings[name]);
    }
  }
}

void declare_fields(const Section& fields, Schema& schema) {
  for (const std::string& name : fields.keys()) {
    const bool plain = std::all_of(name.begin(), name.end(), [](char c) { return is_alphanumeric(c) || c == '_'; });
    if (name.empty() || !plain) fields.fail(name, "a field's name may hold only letters, digits and _");
    declare_field(fields.section(name), find_or_add(schema.fields, name), schema);
  }
}

void declare_aliases(const Section& aliases, Schema& schema, Unknown unknown) {
  for (const std::string& key : aliases.keys()) {
    Field* field = keyed_field(aliases, key, schema, unknown);
    if (field == nullptr) continue;
    if (field->type != Type::name) aliases.fail(key, in_quotes(key) + " is not a name, so it has no aliases");
    const Section names = aliases.section(key);
    std::map<std::string, std::string> here;
    for (const std::string& name : names.keys()) {
      if (!names.is_built_in()) field->house_names.push_back(name);
      for (const std::string& spelling : names.texts(name)) {
        if (trim(name).empty() || trim(spelling).empty()) names.fail(name, "a name or an alias is empty");
        if (const auto [other, fresh] = here.emplace(spelling, name); !fresh && other->second != name) {
          names.fail(name, fmt::format("{} is already an alias of {}", in_quotes(spelling), in_quotes(other->second)));
        }
        if (spelling != name && names.has(spelling)) {
          names.fail(name, in_quotes(spelling) + " has aliases of its own; list them all under one name");
        }
        field->aliases[spelling] = name;
      }
    }
  }
}

std::vector<Fact> read_facts(const Section& file, const Field& field) {
  const Section all = file.section("facts");
  if (field.figures.empty()) all.fail(field.name, "the schema keeps no facts about " + in_quotes(field.name));
  std::vector<std::string> keys{"name", "also", "source", "unverified"};
  keys.insert(keys.end(), field.figures.begin(), field.figures.end());
  const Section citations = file.section("citations");
  std::vector<Fact> facts;
  const std::vector<Section> entries = all.sections(field.name);
  facts.reserve(entries.size());
  for (const Section& entry : entries) {
    entry.allow(keys);
    entry.require({"name", field.figures.front()});
    Fact fact{.name = entry.text("name").value_or(""), .also = entry.texts("also")};
    if (trim(fact.name).empty()) entry.fail("name", "the name is empty");
    for (const std::string& figure : field.figures) {
      const std::optional<double> value = entry.number(figure);
      if (!value) continue;
      if (*value <= 0 || std::isinf(*value)) entry.fail(figure, in_quotes(figure) + " must be above 0");
      fact.figures[figure] = *value;
    }
    const std::string source = entry.text("source").value_or(entry.is_built_in() ? "" : entry.path());
    if (!entry.flag("unverified").value_or(false)) fact.source = citations.text(source).value_or(source);
    facts.push_back(std::move(fact));
  }
  return facts;
}

void declare_facts(const Section& file, Schema& schema, Unknown unknown) {
  const Section all = file.section("facts");
  for (const std::string& key : all.keys()) {
    const Field* field = keyed_field(all, key, schema, unknown);
    if (field == nullptr) continue;
    for (Fact& fact : read_facts(file, *field)) schema.own_facts[key].push_back(std::move(fact));
  }
}

}  // namespace benchlint
