#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "meaning/file_facts.h"
#include "meaning/labels/label_parser.h"
#include "meaning/resolved_table.h"
#include "read/read.h"
#include "schema/catalog.h"

namespace benchlint {

struct ResolvedFile {
  std::vector<ResolvedTable> tables;
  std::vector<SkippedTable> skipped;
};

// Gives the columns of tables their meanings, by the schemas of one dataset. docs/meaning.md explains how. Safe to
// share by threads.
class Resolver {
 public:
  explicit Resolver(std::shared_ptr<const Catalog> catalog) : catalog_(std::move(catalog)) {}

  ResolvedFile resolve(std::vector<Table> tables, Format format, const FileFacts& facts) const;
  // The readers' HeaderLookup.
  std::optional<KnownHeader> look_up(std::string_view header) const;

  const Catalog& catalog() const { return *catalog_; }
  const LabelParser& labels(const Schema& schema) const;

 private:
  std::optional<KnownHeader> understand(std::string_view header) const;

  std::shared_ptr<const Catalog> catalog_;
  mutable std::mutex mutex_;
  mutable std::map<const Schema*, LabelParser> parsers_;
  mutable std::unordered_map<std::uint64_t, std::optional<KnownHeader>> looked_up_;  // by the header's hash
};

}  // namespace benchlint
