#include "triage/desk.h"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <charconv>
#include <tuple>

#include "system/failure.h"
#include "text/strings.h"
#include "triage/fix/fixer.h"

namespace benchlint {
namespace {

// The disk, with no file mapped: an editor may cut one short while the page is open.
class CopiedDisk final : public Tree {
 public:
  Entry kind(const std::string& path) const override { return disk().kind(path); }
  std::vector<std::string> walk(const std::string& folder) const override { return disk().walk(folder); }
  Bytes read(const std::string& path) const override {
    Bytes mapped = disk().read(path);
    if (mapped.too_large()) return mapped;
    std::string copy;
    copy.reserve(mapped.view().size() + Bytes::padding);
    copy = mapped.view();
    mapped.ensure_unchanged();
    return Bytes(std::move(copy));
  }
};

std::string stamp_of(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return "";
  return fmt::format("{} {} {}.{}", status.st_ino, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

bool says_the_same(const Verdict* found, const std::optional<Verdict>& written) {
  if (found == nullptr || !written) return found == nullptr && !written;
  return std::tie(found->answer, found->by, found->at) == std::tie(written->answer, written->by, written->at);
}

}  // namespace

Desk::Desk(Examine examine, std::string author, std::vector<std::string> rules)
    : examine_(std::move(examine)), author_(std::move(author)), rules_(std::move(rules)) {
  examine_again();
}

void Desk::examine_again() {
  static const CopiedDisk files;
  Examination next = examine_(files);
  std::map<std::string, std::string> stamps{{next.verdicts_path, stamp_of(next.verdicts_path)}};
  docket_ = std::make_unique<Docket>(next);
  tools_ = std::make_unique<CaseTools>(*next.corpus);
  for (const std::string& path : next.policy_files) stamps[path] = stamp_of(path);
  for (const LoadedDataset& loaded : next.corpus->datasets) {
    for (const DataFile& file : loaded.dataset->files) stamps[file.document->path()] = stamp_of(file.document->path());
  }
  stamps_ = std::move(stamps);
  examination_ = std::move(next);
  is_unseen_ = true;
}

std::vector<Item> Desk::items() const {
  std::vector<Item> items = docket_->queue();
  std::erase_if(items, [&](const Item& item) { return !rules_.empty() && !is_among(item.finding->rule->id, rules_); });
  return items;
}

bool Desk::is_outdated() const {
  return std::any_of(stamps_.begin(), stamps_.end(),
                     [](const auto& file) { return stamp_of(file.first) != file.second; });
}

std::string Desk::queue() {
  if (!is_unseen_ || is_outdated()) examine_again();
  is_unseen_ = false;
  return queue_view({.corpus = docket_->corpus(), .queue = items(), .verdicts_path = verdicts_path()});
}

const Finding& Desk::finding_with(std::string_view id) const {
  std::uint64_t fingerprint = 0;
  std::from_chars(id.data(), id.data() + id.size(), fingerprint, 16);
  for (const Item& item : docket_->queue()) {
    if (item.finding->fingerprint == fingerprint) return *item.finding;
  }
  throw Failure("this finding is gone, since the files have changed; reload the page");
}

std::string Desk::evidence(std::string_view id) {
  return case_view(finding_with(id), *tools_);
}

std::string Desk::records() const {
  return records_view(docket_->corpus());
}

void Desk::edit_verdicts(const std::function<void(Verdicts&)>& edit) {
  const std::string& path = examination_.verdicts_path;
  bool was_current = false;
  update_verdicts(path, [&](Verdicts& verdicts) {
    was_current = stamp_of(path) == stamps_[path];
    edit(verdicts);
  });
  if (was_current) stamps_[path] = stamp_of(path);
  is_unseen_ = false;
}

std::size_t Desk::remember(Step step) {
  steps_[++last_step_] = std::move(step);
  return last_step_;
}

std::string Desk::answer(std::string_view id, std::optional<Answer> answer, std::string_view reason) {
  if (answer == Answer::accepted && trim(reason).empty()) throw Failure("accepting a finding needs a reason");
  const Finding& finding = finding_with(id);
  const std::string now = time_now();
  Step step;
  edit_verdicts([&](Verdicts& verdicts) {
    for (const Finding& member : members_of(finding)) {
      VerdictChange& change = step.verdicts.emplace_back(VerdictChange{.fingerprint = member.fingerprint});
      if (const Verdict* earlier = verdicts.find(member.fingerprint)) change.before = *earlier;
      if (answer) {
        change.after = verdict_on(member, {*answer, std::string(trim(reason)), author_, now}, *docket_);
        verdicts.put(*change.after);
      } else {
        verdicts.entries.erase(member.fingerprint);
      }
    }
  });
  JsonWriter json;
  json.begin_object();
  if (const std::optional<Verdict>& given = step.verdicts.front().after) write_verdict(json.key("verdict"), *given);
  return json.member("step", remember(std::move(step))).end_object().take();
}

std::string Desk::fix(std::string_view id) {
  std::unordered_set<std::uint64_t> members;
  for (const Finding& member : members_of(finding_with(id))) members.insert(member.fingerprint);
  const FixPlan plan = plan_fixes(examination_, examine_, {.unsafe = true, .only = std::move(members)});
  if (plan.data_files == 0) {
    throw Failure(plan.refused.empty() ? "an open finding with a fix is needed; this is not one"
                                       : plan.refused.front());
  }
  write_rewrites(plan.files);
  Step step;
  for (const Rewrite& rewrite : plan.files) step.files.emplace_back(rewrite);
  return JsonWriter().begin_object().member("step", remember(std::move(step))).end_object().take();
}

std::string Desk::undo(std::size_t step) {
  const auto found = steps_.find(step);
  if (found == steps_.end()) throw Failure("there is no such step to undo");
  std::vector<Rewrite> rewrites;
  for (const Reversal& reversal : found->second.files) rewrites.push_back(reversal.from_disk());
  write_rewrites(rewrites);
  if (!found->second.verdicts.empty()) {
    edit_verdicts([&](Verdicts& verdicts) {
      for (const auto& [fingerprint, before, after] : found->second.verdicts) {
        if (!says_the_same(verdicts.find(fingerprint), after)) {
          throw Failure("someone has answered this finding since, so nothing is undone");
        }
        verdicts.entries.erase(fingerprint);
        if (before) verdicts.entries[fingerprint] = *before;
      }
    });
  }
  steps_.erase(found);
  return "{}\n";
}

}  // namespace benchlint
