#pragma once

#include <string>
#include <vector>

#include "read/table.h"
#include "schema/schema.h"

namespace benchlint {

// What a sample of a column's cells looks like. Empty cells and placeholders are left out.
struct Profile {
  std::vector<std::string> texts;
  std::size_t distinct = 0;
  std::size_t numbers = 0;  // with or without a unit, or a reason such as OOM
  std::size_t reasons = 0;
  std::size_t whole = 0;    // digits alone
  std::size_t precise = 0;  // with decimals, and three digits or more
  std::size_t links = 0;    // marked up as one, or a URL
  std::string unit_text;    // what most of the numbers end in, if most end in something
  bool is_metric = false;   // the table itself calls it one

  Profile(const Table& table, std::size_t column, const Schema& schema);

  bool is_most(std::size_t count) const { return count * 2 > texts.size(); }
  bool is_numeric() const { return numbers > reasons && numbers * 2 >= texts.size(); }
  std::size_t dates() const;
};

}  // namespace benchlint
