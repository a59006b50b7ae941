#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "provenance/links.h"

namespace benchlint {

// The dataset's list of known sources: {"key": {"name": ..., "url": ..., "retrieved": ...}}. For Context::shared.
class Registry {
 public:
  struct Member {
    std::string text;
    Place place;  // of its entry, where it is absent
  };
  struct Entry {
    std::string key;
    Member name;
    Member url;
    Member date;
    Member retrieved;
    Link link;  // what `url` is
  };

  // Empty where the dataset names none. Throws Failure for one that cannot be read.
  explicit Registry(Context& context);

  bool is_in_use() const { return is_in_use_; }
  const std::vector<Entry>& entries() const { return entries_; }
  // The entry with the longest URL that this one is, or is below, both in normal form. Null if there is none.
  const Entry* by_url(std::string_view address) const;
  // By its name or its key, in any letter case.
  const Entry* by_name(std::string_view name) const;

  // A finding about one member of an entry.
  static Finding finding_at(const Entry& entry, const Member& member, std::string_view field);

 private:
  void read(const Document& document);

  bool is_in_use_ = false;
  std::vector<Entry> entries_;
  std::unordered_map<std::string, std::size_t> urls_;
  std::unordered_map<std::string, std::size_t> names_;
};

}  // namespace benchlint
