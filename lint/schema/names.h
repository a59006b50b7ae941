#pragma once

#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "schema/schema.h"

namespace benchlint {

// Folds the spellings of one name field together.
class NameFolder {
 public:
  explicit NameFolder(const Field& field);

  // Equal for names that differ only in case, punctuation, a vendor's name, or by an alias.
  std::string key(std::string_view name) const;
  // The same, for a caller that has its words() already.
  std::string key(std::string_view name, const std::vector<std::string>& its_words) const;
  // The spelling that the aliases give a key, or "".
  std::string preferred(const std::string& key) const;
  // Without its vendor.
  std::vector<std::string> words(std::string_view name) const;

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
  // The longest name with a fact among the words of the text, or null.
  const Fact* mentioned(const Field& field, std::string_view text) const;
  // The same where the text surely means that one thing, as "MacBook Pro M4 Pro 24 GB" does. Null if it also mentions
  // another, or if its other words may make it something else, as in "M5 Ultra" or "2x RTX 3090".
  const Fact* meant(const Field& field, std::string_view text) const;
  // The files' facts first, then the user's.
  const std::vector<Fact>& all(const Field& field) const { return shelf(field).facts; }

 private:
  // A name such as "A2", which other makers use too.
  struct SharedName {
    Pattern name;
    Pattern after;  // the words that may stand before it
  };
  struct Shelf {
    std::vector<Fact> facts;
    std::unordered_map<std::string, std::size_t> by_key;
    std::unordered_map<std::string, std::size_t> by_words;  // each with a space after it
    std::unordered_set<std::string> first_words;
    Pattern unlike;  // of the words around a name, with @ in its place: they make it something else
    std::vector<SharedName> shared;
  };
  struct Mention {
    const Fact* fact = nullptr;
    std::size_t begin = 0;  // in words
    std::size_t end = 0;
  };
  static Mention longest_mention(const Shelf& known, const std::vector<std::string>& words);
  static bool is_of_other_maker(const Shelf& known, std::string_view text);
  const Shelf& shelf(const Field& field) const;
  const Fact* find_meant(const Field& field, std::string_view text) const;

  const Schema& schema_;
  mutable std::recursive_mutex mutex_;
  mutable std::map<FieldId, NameFolder> folders_;
  mutable std::map<FieldId, Shelf> shelves_;
  mutable std::map<FieldId, std::unordered_map<std::string, const Fact*>> meant_;
};

}  // namespace benchlint
