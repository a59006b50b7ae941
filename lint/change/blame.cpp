#include "change/blame.h"

#include <fmt/core.h>

#include <span>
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
  for (Evidence::Point& point : finding.evidence.points) point.odd |= point.record == culprit;
  finding.fix.reset();
  finding.fold = Finding::Fold::never;
}

void move_off_the_header(Finding& finding, const std::vector<Record>& added) {
  finding.related = {{finding.place, "the table's header"}};
  finding.record = added.front();
  finding.place = added.front().place();
  finding.label = "from this change";
  finding.count = 1;
  for (const Record record : std::span(added).subspan(1)) relate(finding, record, record.place(), "also added");
}

}  // namespace

std::vector<Finding> added_findings(std::vector<Finding> after, const Comparison& comparison) {
  std::vector<Finding> added;
  std::unordered_set<std::uint64_t> blamed;
  for (std::size_t index = 0; index < after.size(); ++index) {
    if (!comparison.is_added[index] || !comparison.culprits[index].empty()) continue;
    if (after[index].record) blamed.insert(OldFindings::key(after[index].rule, after[index].record));
    added.push_back(std::move(after[index]));
  }
  for (std::size_t index = 0; index < after.size(); ++index) {
    const std::vector<Record>& culprits = comparison.culprits[index];
    if (!comparison.is_added[index] || culprits.empty()) continue;
    Finding& finding = after[index];
    if (!finding.record) {
      move_off_the_header(finding, culprits);
    } else if (blamed.insert(OldFindings::key(finding.rule, culprits.front())).second) {
      move_onto(finding, culprits.front());
    } else {
      continue;
    }
    added.push_back(std::move(finding));
  }
  return added;
}

}  // namespace benchlint
