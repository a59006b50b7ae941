#include "engine/config.h"

#include <fmt/core.h>

#include "schema/declare.h"
#include "system/failure.h"
#include "system/paths.h"
#include "text/encoding.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

// What a [[dataset]] may set. At the top of the file, these are the defaults for every dataset.
std::vector<std::string> dataset_keys(std::initializer_list<std::string> more) {
  std::vector<std::string> keys{"exclude",    "schema",   "require", "quoted", "snapshots", "registry", "decimal",
                                "date_order", "encoding", "columns", "path",   "set",       "identity", "learn"};
  keys.insert(keys.begin(), more);
  return keys;
}

std::string read_policy_file(const Tree& tree, const std::string& path) {
  if (tree.kind(path) != Tree::Entry::file) throw Failure(fmt::format("cannot read {}: no such file", path));
  const Document document(path, tree.read(path));
  if (document.is_binary() || document.bytes().too_large())
    throw Failure(fmt::format("cannot read {}: it is not TOML", path));
  return std::string(document.text());
}

std::string find_config(const Tree& tree) {
  for (std::string folder = ".";; folder = path_from(folder, "..")) {
    std::string path = path_from(folder, std::string(config_name));
    if (tree.kind(path) == Tree::Entry::file) return path;
    if (absolute_path(folder) == "/") return "";
  }
}

const Rule& named_rule(const Section& table, const std::string& id, std::span<const RuleSource> rules) {
  std::vector<std::string> ids;
  for (const RuleSource source : rules) {
    if (source().id == id) return source();
    ids.emplace_back(source().id);
  }
  table.fail(id, "unknown rule " + in_quotes(id) + suggestion(id, ids));
}

void check_ignored_rules(const DatasetConfig& dataset, std::span<const RuleSource> rules) {
  for (const std::string& id : dataset.catalog->general().ignored_rules) {
    std::vector<std::string> ids;
    for (const RuleSource source : rules) ids.emplace_back(source().id);
    if (is_among(id, ids)) continue;
    throw Failure(
        fmt::format("{}: unknown rule {} in ignore_rules{}", dataset.schema, in_quotes(id), suggestion(id, ids)));
  }
}

void read_level(const Section& table, std::string_view key, RuleConfig& rule) {
  const std::optional<std::size_t> level = table.choice(key, {"note", "warning", "error", "on", "off"});
  if (!level) return;
  if (*level <= static_cast<std::size_t>(Severity::error)) rule.severity = static_cast<Severity>(*level);
  rule.enabled = table.text(key) != "off";
}

RuleConfig read_rule(const Section& table, const Rule& rule) {
  RuleConfig result;
  if (!table.is_section(rule.id)) {
    read_level(table, rule.id, result);
    return result;
  }
  const Section entry = table.section(rule.id);
  entry.allow({"severity", "tolerance"});
  read_level(entry, "severity", result);
  result.tolerance = entry.number("tolerance");
  if (!result.tolerance) return result;
  if (!rule.tolerance) entry.fail("tolerance", fmt::format("{} has no tolerance", rule.id));
  const bool is_share = *rule.tolerance < 1;
  if (is_share && (*result.tolerance < 0 || *result.tolerance >= 1)) {
    entry.fail("tolerance", "the tolerance is a share from 0 to below 1: write 0.15 for 15%");
  }
  if (!is_share && *result.tolerance <= 1) entry.fail("tolerance", "the tolerance is a factor above 1");
  return result;
}

// `path` and `set` may name a setting that no schema has. One that is a slip away from a field is likelier a typo.
void check_given_field(const Section& table, std::string_view key, const std::string& name, const Schema& schema) {
  const Field* field = schema.find(name);
  if (field != nullptr && field->role == Role::measurement) {
    table.fail(key, in_quotes(name) + " is a measurement, which only a record's own cell can give");
  }
  const std::string hint = field != nullptr ? "" : did_you_mean(name, field_names(schema));
  if (!hint.empty()) table.fail(key, "unknown field " + in_quotes(name) + hint);
}

void check_given_fields(const Section& entry, const Schema& schema) {
  if (const std::optional<Pattern> path = entry.pattern("path")) {
    std::vector<std::string> names = path->group_names();
    std::erase(names, "");
    if (names.empty()) entry.fail("path", "the pattern names no field; write a group such as (?P<hardware>[^/]+)");
    for (const std::string& name : names) check_given_field(entry, "path", name, schema);
  }
  const Section set = entry.section("set");
  for (const std::string& name : set.keys()) {
    check_given_field(set, name, name, schema);
    const std::string value = set.scalar(name);
    const Field* field = schema.find(name);
    const bool is_numeric = field != nullptr && (field->type == Type::integer || field->type == Type::number);
    if (trim(value).empty()) set.fail(name, "the value is empty");
    if (is_numeric && !parse_quantity(value, DecimalMark::point)) set.fail(name, in_quotes(value) + " is not a number");
  }
}

class ConfigReader {
 public:
  ConfigReader(const Tree& tree, const ConfigOverrides& overrides, Section file, std::span<const RuleSource> rules,
               Config& config)
      : tree_(tree), overrides_(overrides), file_(std::move(file)), rules_(rules), config_(config) {}

  void read() {
    file_.allow(dataset_keys({"version", "dataset", "rules", "fail_on", "settings", "aliases", "facts", "citations"}));
    if (file_.number("version").value_or(1) != 1) file_.fail("version", "this benchlint reads version 1; upgrade it");
    if (file_.choice("fail_on", {"error", "warning", "note", "never"}))
      config_.fail_on = file_.text("fail_on").value_or("");
    config_.fallback = read_dataset({file_});
    for (const Section& entry : file_.sections("dataset")) {
      entry.allow(dataset_keys({"files", "expect", "closed", "append_only", "rules"}));
      entry.require({"files"});
      DatasetConfig& dataset = config_.datasets.emplace_back(read_dataset({file_, entry}));
      dataset.files = entry.texts("files");
      if (dataset.files.empty()) entry.fail("files", "a dataset needs at least one file or pattern");
      check_names(entry, {&dataset});
      read_expectations(entry, dataset);
      read_own_levels(entry.section("rules"), dataset);
    }
    std::vector<const DatasetConfig*> all{&config_.fallback};
    for (const DatasetConfig& dataset : config_.datasets) all.push_back(&dataset);
    check_names(file_, all);
  }

 private:
  std::string path_at(const Section& entry, std::string_view key, const std::string& otherwise) const {
    const std::optional<std::string> path = entry.text(key);
    if (path && path->empty()) entry.fail(key, "the path is empty");
    return path ? path_from(config_.folder, *path) : otherwise;
  }

  void read_expectations(const Section& entry, DatasetConfig& dataset) const {
    const Section expect = entry.section("expect");
    dataset.expect = declared_keys(expect);
    dataset.append_only = entry.flag("append_only").value_or(false);
    dataset.closed = entry.flag("closed").value_or(false);
    if (dataset.closed && dataset.expect.empty())
      entry.fail("closed", "list the dataset's keys under [dataset.expect]");
    for (const DeclaredKey& declared : dataset.expect) {
      if (!declared.in) continue;
      const std::string path = path_from(config_.folder, declared.in->file);
      if (tree_.kind(path) != Tree::Entry::file)
        expect.fail(declared.key, "no such file: " + path + did_you_mean(path, neighbours_of(path)));
    }
  }

  void read_own_levels(const Section& table, DatasetConfig& dataset) const {
    for (const std::string& id : table.keys()) {
      if (table.is_section(id)) table.fail(id, "a dataset sets only a rule's level; give its tolerance under [rules]");
      const Rule& rule = named_rule(table, id, rules_);
      if (rule.check == nullptr) table.fail(id, id + " is about the whole run; give its level under [rules]");
      dataset.rules[id] = read_rule(table, rule);
    }
  }

  void read_schema_name(const Section& entry, DatasetConfig& dataset) const {
    const std::optional<std::string> name = entry.text("schema");
    if (!name) return;
    if (name->ends_with(".toml") || contains(*name, "/")) {
      dataset.schema = path_from(config_.folder, *name);
      if (tree_.kind(dataset.schema) != Tree::Entry::file) entry.fail("schema", "no such file: " + dataset.schema);
      return;
    }
    std::vector<std::string> names;
    for (const SchemaSummary& summary : built_in_schemas()) names.push_back(summary.name);
    if (!is_among(*name, names)) entry.fail("schema", "unknown schema " + in_quotes(*name) + suggestion(*name, names));
    dataset.schema = *name;
  }

  // From the top of the file, and then from the dataset's own table.
  DatasetConfig read_dataset(const std::vector<Section>& layers) const {
    DatasetConfig dataset;
    dataset.folder = config_.folder;
    for (const Section& entry : layers) {
      for (std::string& pattern : entry.texts("exclude")) dataset.exclude.push_back(std::move(pattern));
      for (std::string& field : entry.texts("require")) dataset.require.push_back(std::move(field));
      for (std::string& field : entry.texts("quoted")) dataset.quoted.push_back(std::move(field));
      read_schema_name(entry, dataset);
      dataset.learn = entry.flag("learn").value_or(dataset.learn);
      dataset.path = entry.pattern("path").value_or(dataset.path);
      if (entry.has("path")) dataset.path_line = entry.line("path");
      const Section columns = entry.section("columns");
      for (const std::string& key : columns.keys()) dataset.column_entries.push_back({columns.line(key), key});
      const Section set = entry.section("set");
      for (const std::string& field : set.keys()) dataset.set[field] = set.scalar(field);
      dataset.snapshots = path_at(entry, "snapshots", dataset.snapshots);
      dataset.registry = path_at(entry, "registry", dataset.registry);
      dataset.encoding = entry.text("encoding").value_or(dataset.encoding);
      if (entry.has("encoding") && !is_known_encoding(dataset.encoding))
        entry.fail("encoding", "unknown encoding " + in_quotes(dataset.encoding) + "; `iconv -l` lists the names");
      if (const auto mark = entry.choice("decimal", {"point", "comma"}))
        dataset.decimal = static_cast<DecimalMark>(*mark + 1);
      if (const auto order = entry.choice("date_order", {"dmy", "mdy"}))
        dataset.date_order = static_cast<DateOrder>(*order + 1);
    }
    if (!overrides_.schema.empty()) dataset.schema = overrides_.schema;
    if (!overrides_.snapshots.empty()) dataset.snapshots = overrides_.snapshots;
    dataset.catalog = catalog_for(dataset, layers);
    dataset.resolver = std::make_shared<const Resolver>(dataset.catalog);
    for (const Section& entry : layers) check_given_fields(entry, dataset.catalog->general());
    for (const std::string& path : dataset.catalog->files()) {
      if (!is_among(path, config_.policy_files)) config_.policy_files.push_back(path);
    }
    return dataset;
  }

  std::shared_ptr<const Catalog> catalog_for(const DatasetConfig& dataset, const std::vector<Section>& layers) const {
    const auto amend = [layers](Schema& schema) {
      declare_settings(layers.front().section("settings"), schema);
      declare_aliases(layers.front().section("aliases"), schema, Unknown::skip);
      declare_facts(layers.front(), schema, Unknown::skip);
      for (const Section& entry : layers) {
        declare_columns(entry.section("columns"), schema, Unknown::skip);
        declare_own_identities(entry, schema);
      }
    };
    const auto read_file = [&tree = tree_](const std::string& path) { return read_policy_file(tree, path); };
    return std::make_shared<const Catalog>(Catalog::Options{dataset.schema, read_file, amend});
  }

  // One config serves several schemas, so a field's name is wrong only if none of those that could apply has it.
  static void check_names(const Section& entry, const std::vector<const DatasetConfig*>& datasets) {
    if (!entry.has("identity") && !entry.has("columns") && !entry.has("aliases") && !entry.has("facts") &&
        !entry.has("require") && !entry.has("quoted"))
      return;
    Schema all = datasets.front()->catalog->general();
    const auto take_fields = [&](const Schema& schema) {
      for (const Field& field : schema.fields) {
        if (all.find(field.name) == nullptr) all.fields.push_back(field);
      }
      all.units.insert(all.units.end(), schema.units.begin(), schema.units.end());
    };
    for (const DatasetConfig* dataset : datasets) take_fields(dataset->catalog->general());
    try {
      declare_strictly(entry, all);
    } catch (const Failure&) {
      if (std::none_of(datasets.begin(), datasets.end(), [](const DatasetConfig* any) { return any->schema.empty(); }))
        throw;
      for (const SchemaSummary& summary : built_in_schemas()) take_fields(Catalog({summary.name}).general());
      declare_strictly(entry, all);
    }
  }

  static void declare_strictly(const Section& entry, Schema schema) {
    declare_columns(entry.section("columns"), schema, Unknown::fail);
    declare_aliases(entry.section("aliases"), schema, Unknown::fail);
    declare_facts(entry, schema, Unknown::fail);
    declare_own_identities(entry, schema);
    for (const std::string& name : entry.texts("quoted")) named_field(entry, "quoted", name, schema);
    for (const std::string& name : entry.texts("require")) {
      if (alternatives(name).empty()) entry.fail("require", "an entry of \"require\" names no field");
      for (const std::string& field : alternatives(name)) {
        if (!schema.columns.contains(field)) named_field(entry, "require", field, schema);
      }
    }
  }

  const Tree& tree_;
  const ConfigOverrides& overrides_;
  Section file_;
  std::span<const RuleSource> rules_;
  Config& config_;
};

}  // namespace

Config load_config(const Tree& tree, const ConfigOverrides& overrides, std::span<const RuleSource> rules) {
  Config config{.path = overrides.path.empty() ? find_config(tree) : path_from(".", overrides.path)};
  config.folder = folder_of(config.path);
  if (!config.path.empty()) config.policy_files.push_back(config.path);
  const Section file = Section::parse(config.path.empty() ? "" : read_policy_file(tree, config.path), config.path);
  ConfigReader(tree, overrides, file, rules, config).read();
  check_ignored_rules(config.fallback, rules);
  for (const DatasetConfig& dataset : config.datasets) check_ignored_rules(dataset, rules);
  const Section table = file.section("rules");
  for (const std::string& id : table.keys()) config.rules[id] = read_rule(table, named_rule(table, id, rules));
  return config;
}

}  // namespace benchlint
