#include "expectations/append_only.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "text/hash.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint::expectations {
namespace {

struct KeyedValue {
  const Key* key;
  Value value;
  std::uint64_t hash;  // of its file, its key and its text
};
using Changed = std::map<std::uint32_t, std::vector<KeyedValue>>;  // by entry

Changed values_of_age(const Collection& collection, Age age) {
  Changed changed;
  for (const Key& key : std::span(collection.keys).subspan(1)) {
    const std::uint64_t path = hash_text(key.path());
    for (const Value& value : collection.values_of(key)) {
      if (collection.entries[value.entry].age != age || value.kind >= WrittenKind::list) continue;
      const std::uint64_t file = hash_text(collection.table_of(value).document->path());
      changed[value.entry].push_back({&key, value, mix(mix(file, path), hash_text(collection.text(value)))});
    }
  }
  return changed;
}

// The added entry that has the most values of a removed one which no other added entry has.
std::optional<std::uint32_t> successor_of(const std::vector<KeyedValue>& old,
                                          const std::unordered_map<std::uint64_t, std::set<std::uint32_t>>& holders) {
  std::map<std::uint32_t, std::size_t> votes;
  for (const KeyedValue& one : old) {
    const auto found = holders.find(one.hash);
    if (found != holders.end() && found->second.size() == 1) ++votes[*found->second.begin()];
  }
  const auto best = std::ranges::max_element(votes, {}, [](const auto& any) { return any.second; });
  return best == votes.end() ? std::nullopt : std::optional(best->first);
}

const KeyedValue* first_not_in(const std::vector<KeyedValue>& values, const std::vector<KeyedValue>& others) {
  std::multiset<std::uint64_t> hashes;
  for (const KeyedValue& other : others) hashes.insert(other.hash);
  const auto found =
      std::ranges::find_if(values, [&](const KeyedValue& one) { return hashes.extract(one.hash).empty(); });
  return found == values.end() ? nullptr : &*found;
}

Breach edit_of(const Collection& collection, const std::vector<KeyedValue>& old, const std::vector<KeyedValue>& now) {
  const KeyedValue* was = first_not_in(old, now);
  const KeyedValue* is = first_not_in(now, old);
  const std::uint32_t entry = now.front().value.entry;
  Breach breach = is != nullptr
                      ? breach_at(collection, *is->key, is->value, "rewritten-record", "edited")
                      : breach_at(collection, entry, collection.place_of(entry), "rewritten-record", "", "edited");
  breach.finding.as_written = collection.span_of(entry);
  std::string what = "a record";
  if (is != nullptr && was != nullptr && is->key == was->key) {
    what = fmt::format("{} from {} to {}", in_quotes(is->key->name()), in_quotes(collection.text(was->value)),
                       in_quotes(collection.text(is->value)));
  }
  breach.finding.message = fmt::format("this change alters {}, but the dataset is append-only", what);
  breach.finding.help = "restore the record, and add the new result as a record of its own";
  return breach;
}

Breach removal_of(const Collection& collection, std::uint32_t entry) {
  Breach breach = breach_at(collection, entry, collection.place_of(entry), "rewritten-record", "", "removed");
  breach.finding.identity = mix(breach.finding.identity, collection.part_of(entry).hash_of(collection.entries[entry]));
  breach.finding.message = fmt::format("this change removes a {}, but the dataset is append-only", collection.noun());
  breach.finding.label = "as it was before the change";
  breach.finding.help = "restore it; the line given is that before the change";
  return breach;
}

}  // namespace

std::vector<Breach> check_append_only(const std::vector<Collection>& collections,
                                      const std::vector<const DataFile*>& broken) {
  std::multiset<std::uint64_t> added_anywhere;
  for (const Collection& collection : collections) {
    for (const Entry& entry : collection.entries) {
      if (entry.age == Age::added) added_anywhere.insert(collection.parts[entry.part].hash_of(entry));
    }
  }
  std::vector<Breach> breaches;
  for (const Collection& collection : collections) {
    if (std::ranges::count(collection.entries, Age::removed, &Entry::age) == 0) continue;
    const Changed added = values_of_age(collection, Age::added);
    std::unordered_map<std::uint64_t, std::set<std::uint32_t>> holders;
    for (const auto& [entry, values] : added) {
      for (const KeyedValue& one : values) holders[one.hash].insert(entry);
    }
    for (const auto& [entry, old] : values_of_age(collection, Age::removed)) {
      const Part& part = collection.part_of(entry);
      const auto is_this_file = [&](const DataFile* file) {
        return file->document->path() == part.file->document->path();
      };
      if (std::ranges::any_of(broken, is_this_file) ||
          !added_anywhere.extract(part.hash_of(collection.entries[entry])).empty())
        continue;
      const std::optional<std::uint32_t> successor = successor_of(old, holders);
      breaches.push_back(successor ? edit_of(collection, old, added.at(*successor)) : removal_of(collection, entry));
    }
  }
  return breaches;
}

}  // namespace benchlint::expectations
