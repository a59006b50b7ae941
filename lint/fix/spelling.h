#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "read/table.h"

// How each format writes a cell's text. Each function gives nothing where the format cannot express it.
namespace benchlint {

bool is_json_number(std::string_view text);

// In place of `old`, a whole value with its quotes. It keeps them, and adds quotes only where the text needs them.
std::optional<std::string> as_whole_value(const Table& table, std::string_view old, std::string_view text);

// Between quotes or markup that stay.
std::optional<std::string> as_inner_text(const Table& table, std::string_view text);

}  // namespace benchlint
