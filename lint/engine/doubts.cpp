#include "engine/doubts.h"

#include <vector>

#include "text/strings.h"

namespace benchlint {

bool DoubtEntry::is_raised_by(std::string_view rule) const {
  return rules == "*" || is_among(rule, split(rules, ' '));
}

std::span<const DoubtEntry> all_doubts() {
  constexpr std::optional<Severity> warning = Severity::warning;
  constexpr std::optional<Severity> note = Severity::note;
  constexpr std::optional<Severity> nothing;
  static const std::vector<DoubtEntry> entries{
#define DOUBT(name, at_most, rules, when) {replace_all(#name, "_", "-"), at_most, rules, when},
#include "engine/doubts.inc"
#undef DOUBT
  };
  return entries;
}

const DoubtEntry& entry_of(Doubt doubt) {
  return all_doubts()[static_cast<std::size_t>(doubt)];
}

}  // namespace benchlint
