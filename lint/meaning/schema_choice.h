#pragma once

#include <map>
#include <string>
#include <vector>

#include "meaning/file_facts.h"
#include "read/table.h"
#include "schema/catalog.h"

namespace benchlint {

// Chooses the schemas of one file's tables. A tool's is recognised by its headers, a field's joins in on evidence, and
// `benchmark` reads the rest.
class SchemaChoice {
 public:
  SchemaChoice(const Catalog& catalog, const FileFacts& facts) : catalog_(catalog), facts_(facts) {}

  // By the words in and around the table, whatever its layout.
  const Schema& of_field(const Table& table);
  // Null unless a schema is recognised by these headers, or the user chose one for every table.
  const Schema* of_layout(const Table& table) const;

 private:
  bool joins(const Catalog::Candidate& candidate, const Table& table, const std::string& labels);
  bool is_named_by_config(const Schema& schema, const Table& table) const;

  const Catalog& catalog_;
  const FileFacts& facts_;
  std::map<const Catalog::Candidate*, std::size_t> mentions_;  // in the file
};

}  // namespace benchlint
