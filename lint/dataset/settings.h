#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "dataset/sheet.h"

namespace benchlint {

struct StatedSetting {
  std::string_view name;  // points into the schema
  std::string value;      // in lower case, with "on", "true" and the like as "1", and "off" as "0"

  bool operator==(const StatedSetting&) const = default;
};

// What the schema's patterns find in a record's notes and quote, in the schema's order. The notes come first. A
// setting that a text gives two values, as a quote of several runs does, is not stated. Neither is one that the
// record has a cell for. It costs a few microseconds, so ask only about records that need telling apart.
std::vector<StatedSetting> stated_settings(Record record);

}  // namespace benchlint
