#include "schema/catalog.h"

#include <fmt/core.h>

#include <filesystem>
#include <set>

#include "schema/declare.h"
#include "schema/embedded.h"
#include "schema/lexicon.h"
#include "schema/names.h"
#include "system/failure.h"
#include "text/hash.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

constexpr std::string_view root_schema = "benchmark";
// It has the words of the root and of most tools.
constexpr std::string_view readers_schema = "llm-inference";

bool is_schema_path(std::string_view name) {
  return name.ends_with(".toml") || contains(name, "/");
}

// A built-in schema's file bears its name.
const EmbeddedFile* find_built_in(const std::string& name) {
  for (const EmbeddedFile& file : embedded_schema_files()) {
    if (file.name == name + ".toml" && !is_schema_path(name)) return &file;
  }
  return nullptr;
}

std::string unknown_schema(const std::string& name) {
  std::vector<std::string> names;
  for (const SchemaSummary& summary : built_in_schemas()) names.push_back(summary.name);
  return "unknown schema " + in_quotes(name) + suggestion(name, names);
}

struct Signature {
  const SchemaSummary* schema;
  std::vector<std::string> keys;
};

const std::vector<Signature>& signatures() {
  static const std::vector<Signature> all = [] {
    std::vector<Signature> found;
    for (const SchemaSummary& summary : built_in_schemas()) {
      for (const std::vector<std::string>& headers : summary.recognise) {
        Signature& signature = found.emplace_back(Signature{&summary, {}});
        for (const std::string& header : headers) signature.keys.push_back(header_key(header));
      }
    }
    return found;
  }();
  return all;
}

std::vector<Catalog::Candidate> built_in_candidates() {
  std::multimap<std::size_t, Catalog::Candidate, std::greater<>> by_depth;
  for (const SchemaSummary& summary : built_in_schemas()) {
    if (summary.evidence.sure) by_depth.insert({ancestors_of(summary), {summary.name, summary.evidence}});
  }
  std::vector<Catalog::Candidate> candidates;
  for (auto& [depth, candidate] : by_depth) candidates.push_back(std::move(candidate));
  return candidates;
}

}  // namespace

const std::vector<SchemaSummary>& built_in_schemas() {
  static const std::vector<SchemaSummary> all = [] {
    std::vector<SchemaSummary> found;
    for (const EmbeddedFile& file : embedded_schema_files()) {
      if (file.name.starts_with("facts/")) continue;
      const Section head = Section::built_in(file.tree, std::string(file.name));
      found.push_back({head.text("name").value_or(""), head.text("description").value_or(""),
                       head.text("extends").value_or(""), head.lists("recognise"), file.text, read_evidence(head)});
    }
    std::sort(found.begin(), found.end(), [](const auto& a, const auto& b) { return a.name < b.name; });
    return found;
  }();
  return all;
}

std::size_t ancestors_of(const SchemaSummary& schema) {
  const auto parent = std::ranges::find(built_in_schemas(), schema.extends, &SchemaSummary::name);
  return parent == built_in_schemas().end() ? 0 : 1 + ancestors_of(*parent);
}

bool is_of_no_field(const Schema& schema) {
  const auto summary = std::ranges::find(built_in_schemas(), schema.name, &SchemaSummary::name);
  return !schema.is_chosen && summary != built_in_schemas().end() && summary->extends == root_schema;
}

Catalog::Catalog(Options options) : options_(std::move(options)) {
  general_ = &finished(options_.chosen.empty() ? std::string(readers_schema) : options_.chosen);
  if (!is_one_for_all()) candidates_ = built_in_candidates();
  if (!options_.chosen.empty() && general_->evidence.sure) {
    candidates_.insert(candidates_.begin(), {options_.chosen, general_->evidence});
  }
}

bool Catalog::is_one_for_all() const {
  const bool is_selective =
      !general_->recognise.empty() || (is_schema_path(options_.chosen) && general_->evidence.sure);
  return !options_.chosen.empty() && !is_selective;
}

const Schema& Catalog::for_word(std::string_view header) const {
  for (const Candidate& candidate : candidates_) {
    if (!options_.chosen.empty() || candidate.name == readers_schema) break;
    if (candidate.evidence.sure.found_in(header)) return schema_of(candidate);
  }
  return general();
}

const Schema& Catalog::plain() const {
  return finished(std::string(root_schema));
}

const Schema& Catalog::declared(const std::string& name, std::size_t depth) const {
  if (const auto found = declared_.find(name); found != declared_.end()) return found->second;
  const EmbeddedFile* built_in = find_built_in(name);
  if (built_in == nullptr && !is_schema_path(name)) throw Failure(unknown_schema(name));
  if (built_in == nullptr) files_.push_back(name);
  const Section file =
      built_in != nullptr ? Section::built_in(built_in->tree, name) : Section::parse(options_.read_file(name), name);
  // Every schema rests on the one that has the provenance fields and the common units.
  std::string parent = file.text("extends").value_or(built_in != nullptr ? "" : std::string(root_schema));
  Schema schema;
  if (parent == root_schema && built_in == nullptr) {
    declare_schema(Section::built_in(find_built_in(parent)->tree, parent), schema);
  } else if (!parent.empty()) {
    constexpr std::size_t deepest = 16;
    if (depth > deepest) file.fail("extends", "the schemas extend one another in a circle");
    if (is_schema_path(parent)) {
      parent = (std::filesystem::path(name).parent_path() / parent).lexically_normal();
    } else if (find_built_in(parent) == nullptr) {
      file.fail("extends", unknown_schema(parent));
    }
    schema = declared(parent, depth + 1);
  }
  declare_schema(file, schema);
  declare_general(file, schema);
  return declared_[name] = std::move(schema);
}

const Schema& Catalog::finished(const std::string& name) const {
  const std::lock_guard lock(mutex_);
  if (const auto found = finished_.find(name); found != finished_.end()) return found->second;
  Schema amended = declared(name, 0);
  amended.is_chosen = name == options_.chosen;
  amended.is_general = name == root_schema || (!is_schema_path(name) && amended.evidence.sure);
  if (options_.amend) options_.amend(amended);
  Schema& schema = finished_[name] = std::move(amended);
  schema.lexicon = std::make_shared<const Lexicon>(schema);
  schema.facts = std::make_shared<const FactBook>(schema);
  return schema;
}

const Schema* Catalog::for_headers(const std::vector<std::string>& headers) const {
  if (is_one_for_all()) return general_;
  std::vector<std::uint64_t> present;
  for (const std::string& header : headers) present.push_back(hash_text(header_key(header)));
  std::ranges::sort(present);
  const auto has_key = [&](const std::string& key) { return std::ranges::binary_search(present, hash_text(key)); };
  const auto is_present = [&](const std::string& header) { return has_key(header_key(header)); };
  for (const std::vector<std::string>& own : general().recognise) {
    if (std::all_of(own.begin(), own.end(), is_present)) return general_;
  }
  const Signature* best = nullptr;
  for (const Signature& signature : signatures()) {
    const bool fits = std::ranges::all_of(signature.keys, has_key);
    if (fits && (best == nullptr || signature.keys.size() > best->keys.size())) best = &signature;
  }
  return best == nullptr ? nullptr : &finished(best->schema->name);
}

bool Catalog::is_telltale(std::string_view header) const {
  static const std::set<std::string> keys = [] {
    std::set<std::string> all;
    for (const Signature& signature : signatures()) all.insert(signature.keys.begin(), signature.keys.end());
    return all;
  }();
  constexpr std::size_t longest_telltale = 64;
  return !is_one_for_all() && header.size() <= longest_telltale && keys.contains(header_key(header));
}

}  // namespace benchlint
