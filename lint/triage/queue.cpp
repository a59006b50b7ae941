#include "triage/queue.h"

#include <fmt/core.h>
#include <pwd.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <map>
#include <tuple>
#include <unordered_map>

#include "system/failure.h"
#include "system/process.h"
#include "text/hash.h"
#include "text/strings.h"
#include "text/wording.h"
#include "triage/order.h"

namespace benchlint {
namespace {

Item item_for(const Finding& finding, const Review& review) {
  const AppliedVerdicts& applied = review.applied;
  Item item{.finding = &finding, .priority = priority_of(finding)};
  bool all_answered = true;
  for (const Finding& member : members_of(finding)) {
    all_answered = all_answered && applied.standing.contains(member.fingerprint);
    if (applied.lapsed.contains(member.fingerprint)) item.lapsed = applied.lapsed.at(member.fingerprint);
  }
  if (all_answered) item.verdict = applied.standing.at(members_of(finding).front().fingerprint);
  return item;
}

auto urgency(const Item& item) {
  const int unanswered = item.verdict == nullptr ? 3 : static_cast<int>(item.verdict->answer);
  return std::tuple(unanswered, item.priority);
}

std::vector<std::uint64_t> fingerprints_of(const Finding& finding) {
  std::vector<std::uint64_t> fingerprints;
  for (const Finding& member : members_of(finding)) fingerprints.push_back(member.fingerprint);
  return fingerprints;
}

// It stands at its first member, whose evidence it shows.
Item as_one_item(const std::vector<const Item*>& items) {
  const auto whole = std::make_shared<Finding>(*items.front()->finding);
  const auto is_in_its_file = [&](const Item* item) { return item->finding->place.document == whole->place.document; };
  const std::string findings = counted(items.size(), "finding");
  whole->message = std::ranges::all_of(items, is_in_its_file)
                       ? fmt::format("{} in this file have one cause; on line {}, {}", findings,
                                     whole->place.document->shown_line(whole->place.span.begin), whole->message)
                       : fmt::format("{} in several files say the same: {}", findings, whole->message);
  whole->count = items.size();
  whole->fingerprint = hash_text("gathered");
  whole->fix.reset();  // the members keep theirs
  whole->related.clear();
  for (const Item* item : items) {
    const Finding& member = whole->folded.emplace_back(*item->finding);
    whole->fingerprint += mix(member.fingerprint, 0);
    if (item != items.front() && whole->related.size() < most_related)
      whole->related.push_back({member.place, member.message});
  }
  Item item = *items.front();
  item.finding = whole.get();
  item.gathered = whole;
  return item;
}

}  // namespace

std::vector<Item> gathered(std::span<const Item> items) {
  std::vector<std::vector<std::uint64_t>> causes(items.size());
  std::unordered_map<std::uint64_t, std::size_t> counts;
  for (std::size_t at = 0; at < items.size(); ++at) {
    const Item& item = items[at];
    if (item.lapsed == nullptr) causes[at] = shared_causes_of(*item.finding);
    for (std::uint64_t& cause : causes[at]) {
      cause = mix(mix(cause, hash_text(item.state())), item.verdict == nullptr ? 0 : hash_text(item.verdict->reason));
      ++counts[cause];
    }
  }
  std::unordered_map<std::uint64_t, std::vector<const Item*>> by_cause;
  std::vector<const std::vector<const Item*>*> groups(items.size());
  for (std::size_t at = 0; at < items.size(); ++at) {
    const auto common =
        std::ranges::find_if(causes[at], [&](std::uint64_t one) { return counts[one] >= fewest_folded; });
    if (common == causes[at].end()) continue;
    by_cause[*common].push_back(&items[at]);
    groups[at] = &by_cause[*common];
  }
  std::vector<Item> entries;
  for (std::size_t at = 0; at < items.size(); ++at) {
    if (groups[at] == nullptr || groups[at]->size() < fewest_folded) {
      entries.push_back(items[at]);
    } else if (groups[at]->front() == &items[at]) {
      entries.push_back(as_one_item(*groups[at]));
    }
  }
  return entries;
}

void refuse_reopening_a_comment(const Item& item) {
  if (item.verdict == nullptr || !item.verdict->is_comment) return;
  throw Failure(fmt::format("this finding is accepted by {}; remove the comment to reopen it", item.verdict->by));
}

void keep_ids_apart(std::span<Finding> accepted, std::span<const Finding> shown) {
  std::unordered_set<std::uint64_t> taken;
  for (const Finding& finding : shown) taken.insert(finding.fingerprint);
  for (Finding& finding : accepted) {
    if (taken.contains(finding.fingerprint)) finding.fingerprint = mix(finding.fingerprint, hash_text("accepted"));
  }
}

std::vector<Item> queue_of(std::span<const Finding> shown, std::span<const Finding> accepted, const Review& review) {
  std::vector<Item> queue;
  for (const std::span<const Finding> findings : {shown, accepted}) {
    for (const Finding& finding : findings) {
      queue.push_back(item_for(finding, review));
    }
  }
  std::stable_sort(queue.begin(), queue.end(), [](const Item& a, const Item& b) { return urgency(a) > urgency(b); });
  return queue;
}

Queue::Queue(CheckedFiles checked)
    : corpus_(std::move(checked.corpus)),
      review_{.verdicts = load_verdicts(disk(), checked.verdicts_path)},
      anchors_(*corpus_, disk(), checked.verdicts_path),
      shown_(std::move(checked.findings)) {
  // Those of a change come marked by the verdicts in git, which need not be those on disk.
  for (Finding& finding : shown_) finding.verdict = Finding::Verdict::none;
  review_.applied = apply_verdicts(review_.verdicts, *corpus_, disk(), shown_);
  fold(shown_);
  fold(review_.applied.accepted);
  keep_ids_apart(review_.applied.accepted, shown_);
  items_ = queue_of(shown_, review_.applied.accepted, review_);
}

bool looks_like_id(std::string_view word) {
  return !word.empty() && word.size() <= 16 && word.find_first_not_of("0123456789abcdefABCDEF") == std::string::npos;
}

std::vector<std::uint64_t> resolve_id(std::string_view id, std::span<const Item> queue, const Verdicts& verdicts) {
  const std::string prefix = lower(id);
  // What reports show has the first claim on a prefix, so a short ID from a report is never spoilt by a hidden one.
  std::map<std::string, std::vector<std::uint64_t>> shown;
  std::map<std::string, std::vector<std::uint64_t>> hidden;
  const auto matches = [&](std::uint64_t fingerprint) { return fingerprint_text(fingerprint).starts_with(prefix); };
  for (const Item& item : queue) {
    const Finding& finding = *item.finding;
    if (matches(finding.fingerprint)) shown[fingerprint_text(finding.fingerprint)] = fingerprints_of(finding);
    for (const Finding& member : finding.folded) {
      if (matches(member.fingerprint)) hidden[fingerprint_text(member.fingerprint)] = {member.fingerprint};
    }
  }
  for (const Item& entry : gathered(queue)) {
    const Finding& whole = *entry.finding;
    if (entry.gathered && matches(whole.fingerprint))
      hidden[fingerprint_text(whole.fingerprint)] = fingerprints_of(whole);
  }
  for (const auto& [key, verdict] : verdicts.entries) {
    if (matches(verdict.fingerprint)) hidden[fingerprint_text(verdict.fingerprint)] = {verdict.fingerprint};
  }
  const auto& found = shown.empty() ? hidden : shown;
  if (found.size() == 1) return found.begin()->second;
  if (found.empty()) {
    throw Failure(
        fmt::format("no finding has the ID {}; give the paths that `check` was given, or see "
                    "`benchlint triage list`",
                    prefix));
  }
  throw Failure(fmt::format("the ID {} fits {}, such as {} and {}; give more digits", prefix,
                            counted(found.size(), "finding"), found.begin()->first, found.rbegin()->first));
}

std::pair<Item, const Finding*> finding_with_id(std::string_view id, std::span<const Item> queue) {
  const std::vector<std::uint64_t> meant = resolve_id(id, queue, {});
  for (const Item& item : meant.size() == 1 ? std::vector(queue.begin(), queue.end()) : gathered(queue)) {
    if (fingerprints_of(*item.finding) == meant) return {item, item.finding};
    for (const Finding& member : item.finding->folded) {
      if (meant.size() == 1 && member.fingerprint == meant.front()) return {item, &member};
    }
  }
  throw Failure(fmt::format("no finding has the ID {}", id));
}

std::uint64_t Queue::evidence_of(const Finding& member) const {
  return mix(mix(hash_text(member.rule->id), hash_text(member.place.document->path())), anchors_.written(member));
}

Verdict Queue::verdict_on(const Finding& member, const Item& item, const Reply& reply) const {
  Verdict draft = anchors_.draft(member);
  draft.is_one_of_many = !item.gathered && !item.finding->folded.empty();
  draft.answer = reply.answer;
  draft.reason = reply.reason;
  draft.by = reply.by;
  draft.at = reply.at;
  return draft;
}

std::string default_author() {
  const Finished git = run_program({"git", "config", "user.name"});
  if (git.status == 0 && !trim(git.out).empty()) return std::string(trim(git.out));
  passwd entry{};
  passwd* user = nullptr;
  std::array<char, 4096> buffer{};
  getpwuid_r(geteuid(), &entry, buffer.data(), buffer.size(), &user);
  return user == nullptr ? "unknown" : user->pw_name;
}

std::string time_now() {
  const std::time_t now = std::time(nullptr);
  std::tm utc{};
  gmtime_r(&now, &utc);
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", &utc)};
}

}  // namespace benchlint
