#pragma once

#include <string>
#include <vector>

#include "engine/rule.h"

namespace benchlint {

// Every rule, with each family together, in the order that the families first run.
std::vector<const Rule*> rules_by_family();

// "error", "warning", "note" or "off".
std::string default_level(const Rule& rule);

// A rule's manual as Markdown that also reads well in a terminal. `heading` starts its title: "###".
std::string manual_of(const Rule& rule, std::string_view heading);

}  // namespace benchlint
