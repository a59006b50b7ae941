#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/rule.h"
#include "engine/tree.h"
#include "meaning/resolver.h"
#include "schema/declared_key.h"
#include "values/date.h"
#include "values/number.h"

namespace benchlint {

struct ConfigEntry {
  std::uint32_t line = 0;
  std::string key;

  auto operator<=>(const ConfigEntry&) const = default;
};

struct RuleConfig {
  std::optional<bool> enabled;
  std::optional<Severity> severity;
  std::optional<double> tolerance;
};

// One [[dataset]]. Its paths are relative to the current folder, and its patterns to the config's.
struct DatasetConfig {
  std::vector<std::string> files;
  std::vector<std::string> exclude;
  std::string schema;  // a built-in name or a path; "" to recognise each table
  std::vector<std::string> require;
  std::vector<std::string> quoted;  // fields that each record's quote must give
  std::string snapshots;
  std::string registry;
  std::string encoding;  // an iconv name, for files with no byte-order mark
  DecimalMark decimal = DecimalMark::unknown;
  DateOrder date_order = DateOrder::unknown;
  std::string folder;  // the config's
  Pattern path;        // its named groups are fields, in a file's path from the config's folder
  std::uint32_t path_line = 0;
  std::vector<ConfigEntry> column_entries;   // of [columns]
  std::map<std::string, std::string> set;    // for records that do not say
  std::shared_ptr<const Resolver> resolver;  // by the catalog's schemas
  std::shared_ptr<const Catalog> catalog;    // the schemas, with the config's additions

  std::vector<DeclaredKey> expect;
  bool closed = false;
  bool append_only = false;
  bool learn = true;
  std::map<std::string, RuleConfig, std::less<>> rules;  // which overrule the config's

  bool has_declarations() const { return !expect.empty() || append_only; }
};

struct Config {
  std::string path;    // "" when there is no file
  std::string folder;  // of that file, relative to the current folder; else "."
  std::vector<DatasetConfig> datasets;
  DatasetConfig fallback;  // for files that no dataset claims
  std::map<std::string, RuleConfig, std::less<>> rules;
  std::string fail_on = "error";
  std::vector<std::string> policy_files;  // the config and every schema file that it brings in
};

// What the command line changes in every dataset.
struct ConfigOverrides {
  std::string path;  // --config; "" to search upward for benchlint.toml
  std::string schema;
  std::string snapshots;
};

// Reads the config and its schema files from the tree. Throws Failure with the file, the line and the cause.
Config load_config(const Tree& tree, const ConfigOverrides& overrides, std::span<const RuleSource> rules);

}  // namespace benchlint
