#include "engine/frequency.h"

#include <algorithm>
#include <map>

#include "engine/doubts.h"

namespace benchlint {
namespace {

// By finding: whether it counts towards a fault being common.
std::vector<bool> misses_among(std::span<const Finding> findings, const Context& context) {
  std::map<const Sheet*, bool> is_old;
  const auto is_brought_by_change = [&](Record record) {
    if (!record || !context.is_new(record)) return false;
    const auto [entry, is_first] = is_old.try_emplace(record.sheet);
    if (is_first) entry->second = !is_added(*record.sheet, context);
    return entry->second;
  };
  std::vector<bool> misses;
  for (const Finding& finding : findings) {
    misses.push_back(!finding.is_strong && !is_brought_by_change(finding.record) &&
                     std::ranges::none_of(finding.others, is_brought_by_change));
  }
  return misses;
}

}  // namespace

bool is_added(const Sheet& sheet, const Context& context) {
  for (std::size_t row = 0; row < sheet.size(); ++row) {
    if (!context.is_new(sheet[row])) return false;
  }
  return context.history != nullptr && std::ranges::none_of(context.history->edits, [&](const History::Edit& edit) {
           return edit.after.sheet == &sheet;
         });
}

bool are_too_common(std::span<const Finding> findings, std::size_t tested, const Context& context) {
  return is_too_common(findings.size(), tested) &&
         is_too_common(static_cast<std::size_t>(std::ranges::count(misses_among(findings, context), true)), tested);
}

void doubt_if_common(std::span<Finding> findings, std::size_t tested, const Context& context) {
  if (!are_too_common(findings, tested, context)) return;
  for (Finding& finding : findings) {
    if (finding.is_strong) continue;
    finding.doubts.add(Doubt::common);
    finding.fold = Finding::Fold::table;
  }
}

}  // namespace benchlint
