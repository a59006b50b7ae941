#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/finding.h"

namespace benchlint {

enum class Doubt : std::uint8_t {
#define DOUBT(name, at_most, rules, when) name,
#include "engine/doubts.inc"
#undef DOUBT
};

// A row of engine/doubts.inc.
struct DoubtEntry {
  std::string id;                   // the name, with hyphens
  std::optional<Severity> at_most;  // nothing: the finding is not reported
  std::string_view rules;
  std::string_view when;

  bool is_raised_by(std::string_view rule) const;
};

std::span<const DoubtEntry> all_doubts();
const DoubtEntry& entry_of(Doubt doubt);

}  // namespace benchlint
