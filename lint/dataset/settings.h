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
// A pattern with no group is a switch: every record states it, as "1" or "0".
std::vector<StatedSetting> stated_settings(Record record);
// The same for any text, such as a heading.
std::vector<StatedSetting> settings_in(std::string_view text, const Schema& schema);

// Null when the setting is not stated.
const std::string* value_of(std::string_view name, const std::vector<StatedSetting>& settings);
// Whether both state a setting, with different values. One that only one side states proves nothing.
bool are_in_conflict(const std::vector<StatedSetting>& left, const std::vector<StatedSetting>& right);

// "0", "off", "false" and the like.
bool is_off(std::string_view written);

}  // namespace benchlint
