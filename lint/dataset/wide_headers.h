#pragma once

#include <map>
#include <string>
#include <string_view>

#include "dataset/sheet.h"
#include "schema/lexicon.h"

namespace benchlint {

// What the header of a wide table's column says.
struct WideHeader {
  std::map<std::string, std::string> parts;  // by field; what fits no field is under ""
  Meaning measures;                          // the field is null where the header does not say
};

// Only fields that the sheet has no column for are looked for.
WideHeader read_wide_header(const Sheet& sheet, std::string_view header);

}  // namespace benchlint
