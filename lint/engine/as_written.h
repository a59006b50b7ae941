#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/finding.h"

// What the engine needs to know of expectations, which work on keys and cells as they are written.
namespace benchlint {

// A record that a change adds to a collection, in a file that gives the dataset no records.
struct AddedEntry {
  struct Number {
    std::string key;
    std::string text;
    std::size_t siblings = 0;  // whose range it was held against; 0 if they were too few
    double least = 0;
    double most = 0;
  };

  Place place;
  std::vector<Number> numbers;
};

// What expectations have checked of one dataset.
struct AsWritten {
  std::unordered_map<const Document*, std::size_t> records;
  std::vector<AddedEntry> added;
  std::vector<std::string> notices;

  bool has_records(const Document& document) const { return records.contains(&document); }
};

// Where a breach and a rule's own finding have one cause, keeps the louder. Of two as loud, it keeps what the config
// declares, and else the rule's own, which knows more of the cell.
void drop_twins_of_breaches(std::span<std::vector<Finding>> findings);

}  // namespace benchlint
