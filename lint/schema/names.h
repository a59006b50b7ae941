#pragma once

#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>

#include "schema/schema.h"

namespace benchlint {

// Folds the spellings of one name field together.
class NameFolder {
 public:
  explicit NameFolder(const Field& field);

  // Equal for names that differ only in case, punctuation, a vendor's name, or by an alias.
  std::string key(std::string_view name) const;
  // The spelling that the aliases give a key, or "".
  std::string preferred(const std::string& key) const;

 private:
  std::string fold(std::string_view name) const;

  const Field& field_;
  std::unordered_map<std::string, std::string> aliases_;    // key -> key
  std::unordered_map<std::string, std::string> preferred_;  // key -> spelling
};

// A schema's name folders and facts, each indexed when it is first needed. Safe to share by threads.
class FactBook {
 public:
  explicit FactBook(const Schema& schema) : schema_(schema) {}

  const NameFolder& folder(const Field& field) const;
  // By any spelling, and failing that without the field's `details`. Null if nothing is known.
  const Fact* find(const Field& field, std::string_view name) const;
  // Whether some words of the text are a name with a fact.
  bool is_mentioned(const Field& field, std::string_view text) const;
  // The files' facts first, then the user's.
  const std::vector<Fact>& all(const Field& field) const { return shelf(field).facts; }

 private:
  struct Shelf {
    std::vector<Fact> facts;
    std::unordered_map<std::string, std::size_t> by_key;
  };
  const Shelf& shelf(const Field& field) const;

  const Schema& schema_;
  mutable std::recursive_mutex mutex_;
  mutable std::map<FieldId, NameFolder> folders_;
  mutable std::map<FieldId, Shelf> shelves_;
};

}  // namespace benchlint
