#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "dataset/dataset.h"
#include "read/written.h"

namespace benchlint::expectations {

// In a plain check, every entry is kept.
enum class Age : std::uint8_t { kept, added, removed };

// One record as it is written: a file, an item of a list, or a row.
struct Entry {
  std::uint32_t index = 0;  // its row, or its node
  std::uint32_t part = 0;
  Age age = Age::kept;
};

// Entries that stand together in one file: a table, a list, or the whole file as one entry.
struct Part {
  const DataFile* file = nullptr;
  const Table* table = nullptr;
  std::shared_ptr<const WrittenTree> tree;  // null for a table
  std::vector<std::string> prefix;          // the keys that lead to its entries
  std::vector<Entry> entries;
  bool is_base = false;       // the file as it was before the change
  bool is_changed = false;    // the file as the change leaves it
  bool is_new_table = false;  // of a page, under a header that another of its tables has too
  bool has_records = false;   // the dataset reads results in it

  bool is_whole_file() const { return tree && entries.size() == 1 && entries.front().index == 0; }
  Span span_of(const Entry& entry) const { return tree ? tree->nodes[entry.index].span : table->rows[entry.index]; }
  // Equal for entries with the same keys and values, however they are laid out.
  std::uint64_t hash_of(const Entry& entry) const;
};

struct Value {
  Cell cell{};
  Span span;
  Span key;                  // its key, or its column's header
  std::uint32_t entry = 0;   // in Collection::entries
  std::uint32_t holder = 0;  // among the values of its key's parent
  std::uint32_t length = 0;  // of a list or an object
  WrittenKind kind = WrittenKind::bare;
};

// A header, or a path of keys. The first key of a collection stands for the entries themselves.
struct Key {
  struct Column {
    std::uint32_t part = 0;
    const TableColumn* column = nullptr;
  };

  std::vector<std::string> steps;  // "*" for an item of a list
  std::uint32_t parent = 0;
  bool is_item = false;
  std::vector<std::uint32_t> children;
  std::vector<Value> nodes;
  std::vector<Column> columns;

  std::string path() const;
  // Its last step that is no "*".
  const std::string& name() const;
};

// Sibling records, key by key.
class Collection {
 public:
  // Under a change, the entries of the base's parts and of the changed ones are paired to give each its age.
  explicit Collection(std::vector<Part> siblings);

  std::vector<Part> parts;
  std::vector<Entry> entries;  // of the base's parts, only those that were removed
  std::vector<Key> keys;

  // The same tables with only some of their rows, in ascending order.
  Collection only(const std::vector<std::uint32_t>& rows) const;
  // In the order of their entries. A table's are made when asked for, since they are three times the size of its cells.
  std::vector<Value> values_of(const Key& key) const;

  const Part& part_of(std::uint32_t entry) const { return parts[entries[entry].part]; }
  const Table& table_of(const Value& value) const { return *part_of(value.entry).table; }
  std::string_view text(const Value& value, std::string& scratch) const;
  std::string text(const Value& value) const;
  Place place(const Value& value) const { return {table_of(value).document, value.span}; }
  Span span_of(std::uint32_t entry) const { return part_of(entry).span_of(entries[entry]); }
  // The first line of the entry that holds more than a bracket.
  Place place_of(std::uint32_t entry) const;
  // "file", "row" or "record".
  std::string_view noun() const { return noun_; }

 private:
  Collection() = default;

  void pair_entries();
  std::uint32_t key_under(std::uint32_t parent, std::string_view step, bool is_item);
  void add_node(const WrittenTree& tree, std::uint32_t node, std::uint32_t key, Value value);

  std::string_view noun_;
  std::vector<const char*> texts_;            // of the parts' documents, side by side for the sake of the cache
  std::vector<std::uint32_t> first_entries_;  // of each part, and one more
  std::unordered_map<std::uint64_t, std::uint32_t> key_ids_;
};

// The first line of a span that holds more than a bracket.
Span first_line_of(const Document& document, Span span);

}  // namespace benchlint::expectations
