#include "change/blame.h"

#include <fmt/core.h>

#include <unordered_set>

#include "change/old_findings.h"

namespace benchlint {
namespace {

bool lies_in(Place place, Record record) {
  const Place row = record.place();
  return place.document == row.document && place.span.begin >= row.span.begin && place.span.end <= row.span.end;
}

// It keeps its fingerprint, so that a verdict on it holds for a check of all the data too.
void move_onto(Finding& finding, Record culprit) {
  const Record old = finding.record;
  std::erase_if(finding.related, [&](const Related& related) { return lies_in(related.place, culprit); });
  finding.related.insert(finding.related.begin(),
                         {finding.place, finding.label.empty() ? "there before this change" : finding.label});
  if (finding.related.size() > most_related) finding.related.pop_back();
  std::replace(finding.others.begin(), finding.others.end(), culprit, old);

  const Column* column = culprit.sheet->find(field_id(finding.field));
  finding.record = culprit;
  finding.sheet = culprit.sheet;
  finding.place = column == nullptr ? culprit.place() : culprit.place(*column);
  finding.message = fmt::format("this record conflicts with {}: {}", refer_to(old, culprit), finding.message);
  finding.label = "from this change";
  finding.fix.reset();
  finding.fold = Finding::Fold::never;
}

}  // namespace

std::vector<Finding> added_findings(std::vector<Finding> after, const Comparison& comparison) {
  std::vector<Finding> added;
  std::unordered_set<std::uint64_t> blamed;
  for (std::size_t index = 0; index < after.size(); ++index) {
    if (!comparison.is_added[index] || comparison.culprits[index]) continue;
    if (after[index].record) blamed.insert(OldFindings::key(after[index].rule, after[index].record));
    added.push_back(std::move(after[index]));
  }
  for (std::size_t index = 0; index < after.size(); ++index) {
    const Record culprit = comparison.culprits[index];
    if (!comparison.is_added[index] || !culprit) continue;
    if (!blamed.insert(OldFindings::key(after[index].rule, culprit)).second) continue;
    move_onto(after[index], culprit);
    added.push_back(std::move(after[index]));
  }
  return added;
}

}  // namespace benchlint
