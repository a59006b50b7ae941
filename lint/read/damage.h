#pragma once

#include <optional>
#include <string_view>

#include "read/read.h"

// What can be wrong with a file as a whole, whatever its format.
namespace benchlint {

// For a file that holds no text to read: too large, binary, or only a pointer to the data.
std::optional<Problem> unreadable(const Document& document);

bool is_conflict_marker(std::string_view line);

// Each adds one problem, which takes the place of the rows and problems that the damage touches.
void report_conflicts(const Document& document, Reading& reading);
void report_bad_bytes(const Document& document, Reading& reading);

}  // namespace benchlint
