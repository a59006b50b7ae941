#pragma once

#include <string>
#include <vector>

#include "fix/editor.h"

namespace benchlint {

// A cell that a finding rests on, which a person may correct.
struct Target {
  std::vector<Place> places;  // the cell, and then the same one in each translation that has the same slip
  std::string header;
  std::string text;
  std::string worked;  // what the finding works out that it should be, or ""
  bool is_blamed = false;
};

// The blamed cells first, and then the operands. A folded finding gives those of its first members.
std::vector<Target> targets_of(const Finding& finding, Editor& editor);

// The column whose cell in this record is exactly this place, if any.
const Column* column_at(Record record, Place place);

}  // namespace benchlint
