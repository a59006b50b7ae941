#include "triage/session.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <unordered_set>

#include "fix/fixer.h"
#include "system/failure.h"
#include "system/platform.h"
#include "text/hash.h"
#include "text/strings.h"

namespace benchlint {
namespace {

std::uint64_t hash_answer(const Verdict* verdict) {
  if (verdict == nullptr) return 0;
  return hash_text(fmt::format("{}\n{}\n{}\n{}", name_of(verdict->answer), verdict->by, verdict->at, verdict->reason));
}

}  // namespace

Session::Session(Recheck recheck, std::string author, std::vector<std::string> rules)
    : recheck_(std::move(recheck)), author_(std::move(author)), rules_(std::move(rules)) {
  check_again();
}

void Session::check_again() {
  auto files = std::make_unique<WatchedDisk>();
  CheckedFiles next = recheck_(*files);
  review(next);
  tools_ = std::make_unique<CaseTools>(*next.corpus);
  checked_ = std::move(next);
  files_ = std::move(files);
}

void Session::review(const CheckedFiles& checked) {
  std::string stamp = file_stamp(checked.verdicts_path);
  queue_ = std::make_unique<Queue>(checked);
  verdicts_stamp_ = std::move(stamp);
  answered_.clear();
  by_id_.clear();
  entries_ = gathered(queue_->items());
  std::erase_if(entries_,
                [&](const Item& item) { return !rules_.empty() && !is_among(item.finding->rule->id, rules_); });
  for (const Item& item : entries_) by_id_[item.finding->fingerprint] = &item;
}

void Session::catch_up() {
  if (files_->has_changed()) {
    check_again();
  } else if (file_stamp(verdicts_path()) != verdicts_stamp_) {
    review(checked_);
  } else {
    return;
  }
  ++revision_;
  is_queue_behind_ = true;
}

bool Session::is_outdated(std::optional<std::size_t> revision) const {
  return (revision ? *revision != revision_ : is_queue_behind_) || file_stamp(verdicts_path()) != verdicts_stamp_ ||
         files_->has_changed();
}

std::string Session::queue() {
  catch_up();
  is_queue_behind_ = false;
  if (!answered_.empty()) review(checked_);
  std::vector<Item> shown = items();
  for (Item& item : shown) item.stamp = stamp_for(item);
  return queue_view(
      {.corpus = queue_->corpus(), .queue = shown, .verdicts_path = verdicts_path(), .revision = revision_});
}

const Item& Session::item_as_shown(ShownFinding shown) const {
  const auto is_as_shown = [&](const Item& item) { return shown.stamp == fingerprint_text(stamp_for(item)); };
  std::uint64_t fingerprint = 0;
  std::from_chars(shown.id.data(), shown.id.data() + shown.id.size(), fingerprint, 16);
  if (const auto found = by_id_.find(fingerprint); found != by_id_.end()) {
    if (shown.stamp.empty() || is_as_shown(*found->second)) return *found->second;
    throw Failure("this finding was edited or answered elsewhere after it was shown; look at it again");
  }
  // A finding gets another ID when, say, its twin comes into another file. Its rows are still the same.
  if (!shown.stamp.empty() && std::ranges::count_if(entries_, is_as_shown) == 1)
    return *std::ranges::find_if(entries_, is_as_shown);
  throw Failure("this finding is gone, since the files or the answers have changed");
}

const Verdict* Session::stored_for(const Finding& member) const {
  const auto given = answered_.find(member.fingerprint);
  if (given == answered_.end()) return queue_->stored_for(member);
  const std::optional<Verdict>& verdict = given->second;
  return verdict ? &*verdict : nullptr;
}

std::uint64_t Session::stamp_for(const Item& item) const {
  std::uint64_t sum = 0;
  for (const Finding& member : members_of(*item.finding)) {
    sum += mix(queue_->evidence_of(member), hash_answer(stored_for(member)));
  }
  return sum;
}

std::string Session::evidence(std::string_view id) {
  return case_view(*item_as_shown({id, ""}).finding, *tools_);
}

std::string Session::records() const {
  return records_view(queue_->corpus());
}

std::size_t Session::remember(Step step) {
  steps_[++last_step_] = std::move(step);
  return last_step_;
}

std::size_t Session::write_and_remember(std::span<const Rewrite> files) {
  write_rewrites(files);
  Step step;
  for (const Rewrite& rewrite : files) step.files.emplace_back(rewrite);
  return remember(std::move(step));
}

// Gives nothing, and writes nothing, if another writer got to the verdict file first.
std::optional<Session::Step> Session::try_to_answer(std::span<const Item* const> items,
                                                    const std::optional<Reply>& reply) {
  Step step;
  std::vector<std::pair<std::uint64_t, std::optional<Verdict>>> given;
  for (const Item* item : items) {
    if (!reply && stored_for(members_of(*item->finding).front()) == nullptr) refuse_reopening_a_comment(*item);
    for (const Finding& member : members_of(*item->finding)) {
      const Verdict* earlier = stored_for(member);
      if (earlier != nullptr) step.verdicts.try_emplace(earlier->key());
      std::optional<Verdict> verdict;
      if (reply) {
        verdict = queue_->verdict_on(member, *item, *reply);
        if (earlier != nullptr) verdict->unknown = earlier->unknown;
        step.verdicts[verdict->key()].after = verdict;
      }
      given.emplace_back(member.fingerprint, std::move(verdict));
    }
  }
  bool is_current = false;
  update_verdicts(verdicts_path(), [&](Verdicts& verdicts) {
    is_current = file_stamp(verdicts_path()) == verdicts_stamp_;
    if (!is_current) return;
    for (auto& [key, change] : step.verdicts) {
      if (auto old = verdicts.entries.extract(key)) change.before = std::move(old.mapped());
      if (change.after) verdicts.entries[key] = *change.after;
    }
  });
  if (!is_current) return {};
  verdicts_stamp_ = file_stamp(verdicts_path());
  for (auto& [fingerprint, verdict] : given) answered_[fingerprint] = std::move(verdict);
  return step;
}

std::string Session::answer(std::span<const ShownFinding> shown, std::optional<Answer> answer,
                            std::string_view reason) {
  if (answer == Answer::accepted && trim(reason).empty()) throw Failure("accepting a finding needs a reason");
  std::optional<Reply> reply;
  if (answer) reply = {*answer, std::string(trim(reason)), author_, time_now()};
  std::vector<std::string> stamps;
  stamps.reserve(shown.size());
  for (const ShownFinding one : shown) stamps.push_back(fingerprint_text(stamp_for(item_as_shown(one))));

  std::vector<const Item*> items(shown.size());
  std::optional<Step> step;
  while (!step) {
    catch_up();
    for (std::size_t at = 0; at < shown.size(); ++at) items[at] = &item_as_shown({shown[at].id, stamps[at]});
    step = try_to_answer(items, reply);
  }
  JsonWriter json;
  json.begin_object().member("revision", ++revision_).key("stamps").begin_array();
  for (const Item* item : items) json.value(fingerprint_text(stamp_for(*item)));
  json.end_array();
  if (reply)
    write_verdict(json.key("verdict"),
                  {.answer = reply->answer, .reason = reply->reason, .by = reply->by, .at = reply->at});
  return json.member("step", remember(std::move(*step))).end_object().take();
}

std::string Session::fix(ShownFinding shown) {
  std::unordered_set<std::uint64_t> members;
  for (const Finding& member : members_of(*item_as_shown(shown).finding)) members.insert(member.fingerprint);
  const FixPlan plan = plan_fixes(checked_, recheck_, {.unsafe = true, .only = std::move(members)});
  if (plan.data_files == 0) {
    throw Failure(plan.refused.empty() ? "an open finding with a fix is needed; this is not one"
                                       : plan.refused.front());
  }
  return JsonWriter().begin_object().member("step", write_and_remember(plan.files)).end_object().take();
}

std::string Session::correct(ShownFinding shown, std::size_t target, std::string_view value, bool is_trial) {
  const Finding& finding = *item_as_shown(shown).finding;
  const std::vector<Target> targets = targets_of(finding, tools_->editor);
  if (target >= targets.size()) throw Failure("this finding has no such cell");
  const Correction correction = plan_correction(checked_, recheck_, targets[target].places, value);
  std::unordered_set<std::uint64_t> left;
  for (const Finding& member : members_of(finding)) left.insert(member.fingerprint);
  for (const Finding& whole : correction.cleared) {
    for (const Finding& member : members_of(whole)) left.erase(member.fingerprint);
  }
  JsonWriter json;
  write_correction_members(json.begin_object().member("clearsIt", left.empty()), correction);
  if (!is_trial) json.member("step", write_and_remember(correction.files));
  return json.end_object().take();
}

std::string Session::undo(std::size_t step) {
  const auto found = steps_.find(step);
  if (found == steps_.end()) throw Failure("there is no such step to undo");
  std::vector<Rewrite> rewrites;
  for (const Undo& undo : found->second.files) rewrites.push_back(undo.from_disk());
  write_rewrites(rewrites);
  if (!found->second.verdicts.empty()) {
    update_verdicts(verdicts_path(), [&](Verdicts& verdicts) {
      for (const auto& [key, change] : found->second.verdicts) {
        if (hash_answer(verdicts.find(key)) != hash_answer(change.after ? &*change.after : nullptr)) {
          throw Failure("someone has answered this finding since, so nothing is undone");
        }
        verdicts.entries.erase(key);
        if (change.before) verdicts.entries[key] = *change.before;
      }
    });
  }
  steps_.erase(found);
  return "{}\n";
}

}  // namespace benchlint
