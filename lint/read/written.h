#pragma once

#include <cstdint>
#include <vector>

#include "read/table.h"

// A file's keys and cells as they are written, before anything is known of what they mean.
namespace benchlint {

enum class WrittenKind : std::uint8_t {
  bare,    // a table's cell, or a number or a word with no quotes
  quoted,  // a string of JSON or YAML
  null,
  list,
  object,
};

struct WrittenNode {
  Span span;
  Cell cell{};            // absent for a list or an object
  Cell key{};             // absent for an item of a list
  std::uint32_t end = 0;  // the index after all that it holds, which is that of its next sibling
  WrittenKind kind = WrittenKind::bare;
};

// JSON, JSON Lines or YAML. Several values in a row are the items of one list.
struct WrittenTree {
  Table table;                     // has no rows: it spells the cells, and holds the problems
  std::vector<WrittenNode> nodes;  // each is followed by those that it holds; empty if nothing could be read

  std::vector<std::uint32_t> children(std::uint32_t node) const;
};

WrittenTree read_tree(const Document& document, Format format);

// The cells and problems of a table, with the headings above it.
Table copy_of(const Table& table);

}  // namespace benchlint
