#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "schema/schema.h"

namespace benchlint {

struct SchemaSummary {
  std::string name;
  std::string description;
  std::string extends;
  std::vector<std::vector<std::string>> recognise;  // sets of headers, any one of which identifies it
  std::string_view text;
  FieldEvidence evidence;
};
// Sorted by name.
const std::vector<SchemaSummary>& built_in_schemas();

std::size_t ancestors_of(const SchemaSummary& schema);
// Whether it is a built-in schema that extends `benchmark` itself.
bool is_of_no_field(const Schema& schema);

// The schemas of one dataset, each put together when it is first needed. Safe to share by threads.
class Catalog {
 public:
  struct Options {
    std::string chosen;  // a built-in name or a file; "" to recognise each table
    std::function<std::string(const std::string& path)> read_file;
    std::function<void(Schema&)> amend;  // adds what the config says; may be null
  };

  // Throws Failure when the chosen schema is unknown or faulty.
  explicit Catalog(Options options);

  // The chosen one, or else the built-in one whose words and fields readers and the config go by.
  const Schema& general() const { return *general_; }
  // The chosen schema if it reads every table, or the schema that is recognised by these headers. Null if there is
  // none.
  const Schema* for_headers(const std::vector<std::string>& headers) const;
  // A schema that joins in on evidence of its field.
  struct Candidate {
    std::string name;
    FieldEvidence evidence;
  };
  // The chosen one first, and then each before the one that it extends.
  const std::vector<Candidate>& candidates() const { return candidates_; }
  const Schema& schema_of(const Candidate& candidate) const { return finished(candidate.name); }
  // The schema that best knows one header: general(), or one that extends it.
  const Schema& for_word(std::string_view header) const;
  // For a table of no known field.
  const Schema& plain() const;
  // Whether a built-in schema is recognised by, among others, this header.
  bool is_telltale(std::string_view header) const;
  // The user's schema files that were read.
  const std::vector<std::string>& files() const { return files_; }

 private:
  bool is_one_for_all() const;
  const Schema& finished(const std::string& name) const;
  const Schema& declared(const std::string& name, std::size_t depth) const;

  Options options_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, Schema> declared_;  // as their files say
  mutable std::map<std::string, Schema> finished_;  // amended and indexed
  mutable std::vector<std::string> files_;
  const Schema* general_;
  std::vector<Candidate> candidates_;
};

}  // namespace benchlint
