#include "verdicts/verdicts.h"

#include <algorithm>
#include <map>

#include "system/paths.h"
#include "verdicts/matching.h"

namespace benchlint {
namespace {

// A verdict in the file that still holds goes before a comment.
void match_comments(std::vector<Comment>& comments, std::span<const Finding> findings, AppliedVerdicts& applied) {
  if (comments.empty()) return;
  std::multimap<std::pair<const Document*, std::uint32_t>, const Finding*> by_place;
  for (const Finding& finding : findings)
    by_place.emplace(std::pair(finding.place.document, finding.place.span.begin), &finding);
  // Of several comments for one rule above one table, only the first goes through its findings.
  std::map<std::tuple<const Document*, std::uint32_t, std::uint32_t, std::string_view>, const Comment*> by_cover;
  for (Comment& comment : comments) {
    if (!comment.fault.empty()) continue;
    const auto [earlier, is_first] = by_cover.try_emplace(
        {comment.place.document, comment.covers.begin, comment.covers.end, comment.verdict.rule}, &comment);
    comment.is_used = earlier->second->is_used;
    if (!is_first) continue;
    const auto last = by_place.upper_bound({comment.place.document, comment.covers.end});
    for (auto at = by_place.lower_bound({comment.place.document, comment.covers.begin}); at != last; ++at) {
      if (at->second->rule->id != comment.verdict.rule) continue;
      comment.is_used = true;
      applied.standing.try_emplace(at->second->fingerprint, &comment.verdict);
    }
  }
}

}  // namespace

std::string verdicts_path(const Config& config) {
  return path_from(config.folder, std::string(verdicts_name));
}

const Verdict* AppliedVerdicts::stored_for(const Finding& finding) const {
  for (const ByFingerprint* verdicts : {&lapsed, &standing}) {
    const auto found = verdicts->find(finding.fingerprint);
    if (found != verdicts->end() && !found->second->is_comment) return found->second;
  }
  return nullptr;
}

AppliedVerdicts apply_verdicts(const Verdicts& verdicts, const Corpus& corpus, const Tree& tree,
                               std::vector<Finding>& findings, const Tree* policy) {
  AppliedVerdicts applied{.comments = comments_in(corpus, policy == &tree ? nullptr : policy)};
  if (!verdicts.entries.empty()) {
    Anchors anchors(corpus, tree, verdicts.path);
    const std::vector<Match> matches = match_verdicts(verdicts, findings, anchors);
    for (std::size_t index = 0; index < findings.size(); ++index) {
      const auto [verdict, has_lapsed] = matches[index];
      if (verdict != nullptr) (has_lapsed ? applied.lapsed : applied.standing)[findings[index].fingerprint] = verdict;
    }
  }
  match_comments(applied.comments, findings, applied);
  if (applied.standing.empty()) return applied;

  std::vector<Finding> left;
  for (Finding& finding : findings) {
    const auto found = applied.standing.find(finding.fingerprint);
    const Verdict* verdict = found == applied.standing.end() ? nullptr : found->second;
    finding.was_answered_folded = verdict != nullptr && verdict->is_one_of_many;
    if (verdict != nullptr && verdict->answer != Answer::accepted) {
      finding.verdict = verdict->answer == Answer::confirmed ? Finding::Verdict::confirmed : Finding::Verdict::deferred;
    }
    (verdict != nullptr && verdict->answer == Answer::accepted ? applied.accepted : left).push_back(std::move(finding));
  }
  findings = std::move(left);
  return applied;
}

}  // namespace benchlint
