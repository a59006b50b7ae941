#include "fix/fixer.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <set>
#include <unordered_map>

#include "fix/addresses.h"
#include "fix/editor.h"
#include "fix/files/overlay.h"
#include "fix/move_verdicts.h"
#include "fix/read_back.h"
#include "system/failure.h"

// Fixing goes in rounds, since one fix can bring another finding to light. A round turns the open findings' fixes
// into edits, lays the edited files over the disk in memory, and checks those. It is kept only if the files read
// back as intended and each fixed finding is gone; otherwise it is tried again without the fixes at fault. Nothing is
// written here.
namespace benchlint {
namespace {

// Real data settles in three or four.
constexpr int most_rounds = 50;
constexpr int most_failures = 100;
constexpr std::size_t no_limit = std::numeric_limits<std::size_t>::max();

std::string not_fixed(const Finding& finding, std::string_view cause) {
  return fmt::format("{}: {} is not fixed: {}", finding.place.document->place_name(finding.place.span.begin),
                     finding.rule->id, cause);
}

using Fingerprints = std::unordered_set<std::uint64_t>;

class Fixer {
 public:
  Fixer(CheckedFiles first, const Recheck& recheck, const FixOptions& options, Fingerprints& disputed)
      : recheck_(recheck),
        options_(options),
        disputed_(disputed),
        verdicts_(load_verdicts(disk(), first.verdicts_path)) {
    adopt(std::move(first));
  }

  // False when nothing is left to fix.
  bool fix_more() {
    plan_.refused.clear();
    Editor editor = new_editor();
    // Safe fixes go first, and by themselves, since only they carry verdicts along.
    for (const bool safe : {true, false}) {
      if (!safe && !options_.unsafe) break;
      Repair repair = editor.repair(candidates(safe));
      for (const auto& [finding, cause] : repair.refused) plan_.refused.push_back(not_fixed(*finding, cause));
      if (repair.edits.empty()) continue;
      const bool is_part = repair.fixed.size() > most_at_once_;
      if (is_part) repair = some_of(repair, editor);
      const bool kept = attempt(repair, safe, editor);
      return !(kept && options_.only && !is_part);
    }
    return false;
  }

  // Whether a number that was fixed is back, as when an identity asks for one value and the quote for another.
  // Such findings join the disputed ones.
  bool was_undone() {
    const std::size_t known = disputed_.size();
    for (const Finding& finding : current_.findings) {
      if (rewritten_.contains(finding.fingerprint)) disputed_.insert(finding.fingerprint);
    }
    return disputed_.size() > known;
  }

  FixPlan finish() {
    for (auto& [path, rewrite] : overlay_.files) {
      if (rewrite.before.view() != rewrite.after.view()) plan_.files.push_back(std::move(rewrite));
    }
    plan_.data_files = plan_.files.size();
    if (verdicts_moved_) plan_.files.push_back(rewrite_lines(*verdicts_.document, print_verdicts(verdicts_)));
    FixPlan plan = std::exchange(plan_, {});
    if (!options_.unsafe) plan.unsafe_left = new_editor().repair(candidates(false)).fixed.size();
    return plan;
  }

 private:
  void adopt(CheckedFiles checked) {
    current_ = std::move(checked);
    applied_ = apply_verdicts(verdicts_, *current_.corpus, overlay_, current_.findings);
  }

  Editor new_editor() {
    if (options_.only_shows) return Editor(*current_.corpus);
    return Editor(*current_.corpus, [this](const std::string& path) {
      const auto [known, is_new] = obstacles_.try_emplace(path);
      if (is_new) known->second = obstacle_to_writing(path);
      return known->second;
    });
  }

  // Fixes that share a cell cannot be parted.
  Repair some_of(const Repair& repair, Editor& editor) const {
    Repair part = editor.repair(std::span(repair.fixed).first(most_at_once_));
    return part.edits.empty() ? repair : part;
  }

  std::vector<const Finding*> candidates(bool safe) {
    std::vector<const Finding*> found;
    for (const Finding& finding : current_.findings) {
      if (!finding.fix || finding.fix->safe != safe) continue;
      if (options_.only && !options_.only->contains(finding.fingerprint)) continue;
      if (const auto failed = failed_.find(finding.fingerprint); failed != failed_.end()) {
        plan_.refused.push_back(not_fixed(finding, failed->second));
      } else if (disputed_.contains(finding.fingerprint)) {
        plan_.refused.push_back(not_fixed(finding, "another rule would change the cell back"));
      } else {
        found.push_back(&finding);
      }
    }
    return found;
  }

  // Blames the fixes of the records that were misread or, failing that, halves the suspects.
  bool reads_back(const Repair& repair, const std::vector<Rewrite>& rewrites, Editor& before, const Corpus& fixed) {
    Editor after(fixed);
    std::set<std::pair<const Document*, RecordId>> misread;
    bool all_do = true;
    for (const Rewrite& rewrite : rewrites) {
      const DataFile& file = *before.file_at(rewrite.path);
      const auto is_here = [&](const Fix& fix) { return fix.place.document == file.document.get(); };
      std::optional<std::vector<RecordId>> records;
      if (std::ranges::none_of(repair.rewordings, is_here)) {
        records = misread_records(file, repair.changes, after.file_at(rewrite.path));
      } else if (!reads_back_as_written(rewrite.path, repair, before, after)) {
        records.emplace();
      }
      if (!records) continue;
      all_do = false;
      for (const RecordId record : *records) misread.emplace(file.document.get(), record);
    }
    if (all_do) return true;
    std::vector<const Finding*> culprits = repair.fixed;
    // Past this many tries, what is left is given up, so that no file takes a round for each of its rows.
    if (culprits.size() > 1 && ++failures_ <= most_failures) {
      std::erase_if(culprits, [&](const Finding* finding) {
        return !finding->fix || !finding->fix->record ||
               !misread.contains({finding->fix->record.sheet->table.document, finding->fix->record.id()});
      });
    }
    if (culprits.empty()) most_at_once_ = repair.fixed.size() / 2;
    for (const Finding* finding : culprits)
      failed_[finding->fingerprint] = "the fixed file would not read back as intended";
    return false;
  }

  bool mends_each(const Repair& repair, const CheckedFiles& fixed) {
    const auto left = by_address(*fixed.corpus, fixed.findings);
    const Addresses addresses(*current_.corpus, repair.changes);
    Fingerprints unchanged;
    for (const Finding& finding : fixed.findings) {
      if (!finding.record && finding.twins == 0) unchanged.insert(finding.fingerprint);
    }
    const std::size_t known = failed_.size();
    for (const Finding* finding : repair.fixed) {
      const auto address = addresses.of(*finding);
      const bool remains =
          address ? left.contains(*address) : finding->twins == 0 && unchanged.contains(finding->fingerprint);
      if (remains) failed_[finding->fingerprint] = "the finding would remain after its fix";
    }
    return failed_.size() == known;
  }

  // False when the round had to be taken back.
  bool attempt(const Repair& repair, bool safe, Editor& editor) {
    const std::vector<Rewrite> rewrites = rewrites_of(repair.edits);
    const std::map<std::string, Rewrite> earlier = overlay_.files;
    overlay_.add(rewrites);
    CheckedFiles next = recheck_(overlay_);
    if (!reads_back(repair, rewrites, editor, *next.corpus) || !mends_each(repair, next)) {
      overlay_.files = earlier;
      return false;
    }
    if (++rounds_ > most_rounds + 2 * failures_)
      throw Failure("the fixes keep undoing each other, so nothing was written");
    plan_.fixed += repair.fixed.size();
    for (const Finding* finding : repair.fixed) {
      if (!safe && !finding->fix->removes_record()) rewritten_.insert(finding->fingerprint);
    }
    if (safe && move_verdicts(current_, applied_, repair.changes, next, verdicts_)) verdicts_moved_ = true;
    adopt(std::move(next));
    most_at_once_ = no_limit;
    return true;
  }

  const Recheck& recheck_;
  const FixOptions& options_;
  Fingerprints& disputed_;
  Fingerprints rewritten_;
  Overlay overlay_{disk()};
  Verdicts verdicts_;
  CheckedFiles current_;
  AppliedVerdicts applied_;
  FixPlan plan_;
  std::unordered_map<std::uint64_t, std::string_view> failed_;  // why, by fingerprint
  std::map<std::string, std::string_view> obstacles_;           // by path
  std::size_t most_at_once_ = no_limit;
  int failures_ = 0;
  int rounds_ = 0;
  bool verdicts_moved_ = false;
};

}  // namespace

FixPlan plan_fixes(const CheckedFiles& first, const Recheck& recheck, const FixOptions& options) {
  // Each fresh start leaves out more findings than the one before.
  for (Fingerprints disputed;;) {
    Fixer fixer(first, recheck, options, disputed);
    bool is_undone = false;
    while (!is_undone && fixer.fix_more()) is_undone = fixer.was_undone();
    if (!is_undone) return fixer.finish();
  }
}

}  // namespace benchlint
