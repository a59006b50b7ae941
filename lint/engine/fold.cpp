#include <fmt/core.h>

#include <map>
#include <unordered_set>

#include "engine/doubts.h"
#include "engine/fingerprints.h"
#include "engine/frequency.h"
#include "engine/run.h"
#include "text/hash.h"
#include "text/wording.h"

namespace benchlint {
namespace {

// What findings must share to be shown as one, as far as it can be written down.
std::uint64_t cause_of(const Finding& finding) {
  const bool is_common = finding.doubts.has(Doubt::common);
  return mix(mix(hash_text(finding.rule->id), hash_text(finding.field)),
             hash_text(is_common ? "common" : finding.kind));
}

using FoldKey = std::tuple<std::uint64_t, const Sheet*, Severity>;

std::size_t checked_records(const Sheet& sheet) {
  std::size_t count = sheet.size();
  for (const Record original : sheet.originals) count -= original ? 1 : 0;
  return count;
}

bool should_fold(const std::vector<Finding*>& members) {
  const Finding& first = *members.front();
  if (first.fold == Finding::Fold::alike) return members.size() > 1;
  if (first.doubts.has(Doubt::common)) return true;
  if (members.size() < fewest_folded || first.sheet == nullptr) return false;
  std::unordered_set<std::uint32_t> rows;
  for (const Finding* member : members) {
    if (member->record) rows.insert(member->record.row);
  }
  return rows.size() == checked_records(*first.sheet);
}

// Findings with one cause, parted by their verdicts. Some of them, answered together, stay together.
std::vector<std::vector<Finding*>> parts_to_fold(const std::vector<Finding*>& members) {
  const bool folds_whole = should_fold(members);
  std::map<Finding::Verdict, std::vector<Finding*>> by_verdict;
  for (Finding* member : members) {
    if (folds_whole || member->was_answered_folded) by_verdict[member->verdict].push_back(member);
  }
  std::vector<std::vector<Finding*>> parts;
  const Finding& first = *members.front();
  const std::size_t fewest = first.fold == Finding::Fold::alike ? 2
                             : first.doubts.has(Doubt::common)  ? fewest_common
                                                                : fewest_folded;
  for (auto& [verdict, part] : by_verdict) {
    if (part.size() >= fewest) parts.push_back(std::move(part));
  }
  return parts;
}

void move_to_header(Finding& finding, std::size_t records) {
  const Sheet& sheet = *finding.sheet;
  const Column* column = sheet.find(field_id(finding.field));
  finding.message = fmt::format("{}{} share one fault; on line {}, {}", records >= checked_records(sheet) ? "all " : "",
                                counted(records, "record"),
                                finding.place.document->shown_line(finding.place.span.begin), finding.message);
  finding.place = column != nullptr ? sheet.header_place(*column) : sheet.header_place();
  finding.label.clear();
  finding.record = {};
  finding.evidence = {};
}

Finding merged(const std::vector<Finding*>& members) {
  Finding whole = *members.front();
  const bool at_header = whole.fold == Finding::Fold::table;
  if (at_header) {
    move_to_header(whole, members.size());
    whole.related.clear();
    whole.others.clear();
    whole.fix.reset();  // the members keep theirs
  }
  whole.count = 0;
  whole.folded.reserve(members.size());
  for (Finding* member : members) {
    whole.count += member->record ? 1 : member->count;
    whole.score = std::max(whole.score, member->score);
    if (at_header || member != members.front()) {
      if (whole.related.size() < most_related) whole.related.push_back({member->place, member->message});
      if (member->record) whole.others.push_back(member->record);
    }
    whole.folded.push_back(std::move(*member));
  }
  return whole;
}

// A kind may tell files apart by their path or place, on which a fingerprint must not depend.
std::uint64_t folded_identity(const Finding& whole) {
  const Finding& first = whole.folded.front();
  if (first.record) return cause_of(first);
  return mix(hash_text(first.rule->id), hash_text(first.message));
}

}  // namespace

void fold(std::vector<Finding>& findings) {
  std::map<FoldKey, std::size_t> places;
  std::vector<std::vector<Finding*>> groups;
  for (Finding& finding : findings) {
    if (finding.fold == Finding::Fold::never) continue;
    const Sheet* sheet = finding.fold == Finding::Fold::table ? finding.sheet : nullptr;
    const auto [place, is_new] = places.try_emplace({cause_of(finding), sheet, finding.severity}, groups.size());
    if (is_new) groups.emplace_back();
    groups[place->second].push_back(&finding);
  }
  std::vector<Finding> wholes;
  for (const std::vector<Finding*>& group : groups) {
    for (const std::vector<Finding*>& members : parts_to_fold(group)) {
      Finding& whole = wholes.emplace_back(merged(members));
      whole.fingerprint = mix(folded_identity(whole), 0);
      for (Finding* member : members) member->rule = nullptr;
    }
  }
  set_folded_fingerprints(wholes);
  std::erase_if(findings, [](const Finding& finding) { return finding.rule == nullptr; });
  std::move(wholes.begin(), wholes.end(), std::back_inserter(findings));
  sort_findings(findings);
}

}  // namespace benchlint
