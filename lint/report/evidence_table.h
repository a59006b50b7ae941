#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "engine/finding.h"

namespace benchlint {

// The records of a group or a series side by side: what tells them apart, and the measurement. All text is
// printable, and padded so that the columns line up.
struct EvidenceTable {
  struct Row {
    Record record;
    std::string text;
    bool odd = false;
  };

  std::string header;
  std::vector<Row> rows;  // none when the finding has no such records
  std::size_t left_out = 0;
};

EvidenceTable evidence_table(const Finding& finding, std::size_t width);

}  // namespace benchlint
