#include "engine/as_written.h"

#include <algorithm>
#include <tuple>

#include "engine/rule.h"

namespace benchlint {
namespace {

auto start_of(const Finding* finding) {
  return std::pair(finding->place.document, finding->place.span.begin);
}

bool has_one_cause(const Finding& breach, const Finding& other) {
  const bool is_same_family = breach.rule->family == other.rule->family;
  const Span ours = breach.place.span;
  const Span theirs = other.place.span;
  if (other.as_written) return ours == theirs && breach.field == other.field && breach.basis != other.basis;
  // A rule points at the whole record for a key that it lacks.
  const bool is_same_gap = breach.field == other.field && other.record && theirs == other.record.place().span;
  if (*breach.as_written != ours) return is_same_family || is_same_gap;
  return theirs.end <= ours.end || is_same_family;
}

auto rank_of(const Finding& finding) {
  const bool is_declared = finding.as_written && finding.basis == Basis::declared && finding.rule->id != "syntax-error";
  return std::tuple(Severity(finding.severity), is_declared, !finding.as_written, finding.basis == Basis::declared);
}

}  // namespace

void drop_twins_of_breaches(std::span<std::vector<Finding>> findings) {
  std::vector<Finding*> all;
  std::vector<Finding*> breaches;
  for (std::vector<Finding>& of_one_rule : findings) {
    for (Finding& finding : of_one_rule) {
      all.push_back(&finding);
      if (finding.as_written) breaches.push_back(&finding);
    }
  }
  if (breaches.empty()) return;
  std::ranges::sort(all, {}, start_of);
  std::vector<Finding*> dropped;
  for (Finding* breach : breaches) {
    const Span span = *breach->as_written;
    auto other = std::ranges::lower_bound(all, std::pair(breach->place.document, span.begin), {}, start_of);
    for (;
         other != all.end() && start_of(*other) < std::pair(breach->place.document, std::max(span.end, span.begin + 1));
         ++other) {
      if (*other != breach && has_one_cause(*breach, **other))
        dropped.push_back(rank_of(*breach) > rank_of(**other) ? *other : breach);
    }
  }
  for (Finding* finding : dropped) finding->rule = nullptr;
  for (std::vector<Finding>& of_one_rule : findings)
    std::erase_if(of_one_rule, [](const Finding& finding) { return finding.rule == nullptr; });
}

}  // namespace benchlint
