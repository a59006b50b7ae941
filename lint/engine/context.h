#pragma once

#include <array>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <typeindex>
#include <unordered_set>
#include <utility>
#include <vector>

#include "dataset/dataset.h"
#include "engine/as_written.h"
#include "engine/config.h"
#include "engine/coverage.h"
#include "engine/finding.h"
#include "engine/judge.h"
#include "engine/rule.h"
#include "engine/set_aside.h"
#include "system/parallel.h"

namespace benchlint {

// Hashes of what rules found to hold in a dataset, such as a column's formula. Each rule makes its own.
using Held = std::unordered_set<std::uint64_t>;

// How a dataset differs from its state before a change.
struct History {
  struct Edit {
    Record before;
    Record after;
    bool has_new_surroundings = false;  // the text around its table has changed too
  };
  // A file with no records that should have some.
  struct EmptyFile {
    const DataFile* file = nullptr;
    std::size_t lost = 0;            // the records that it had
    const DataFile* like = nullptr;  // for a new file: one beside it that has results
    bool is_failed_run = false;      // the new file is broken or blank, or has an empty list where `like` has records
  };

  std::vector<bool> is_new;  // by RecordId: added or edited
  std::vector<Edit> edits;
  std::vector<Edit> replacements;  // a removed record, and the one added record that is of the same things
  std::vector<Record> removed;     // records of the earlier dataset
  std::vector<EmptyFile> empty_files;
  const Dataset* before = nullptr;             // it has kept only the files that were edited or removed
  std::unordered_set<const Document*> reused;  // the other files, which are now in the later dataset
  Held held;                                   // before the change
  std::vector<Restated> agreements;            // the cells that restated others before the change, as they are now
};

// The sheets whose own cells gave a rule nothing to do. They outlast a change that leaves their files alone.
using IdleSheets = std::map<const Rule*, std::unordered_set<const Sheet*>>;

// Reports those breaches of a dataset's expectations that are findings of the rule with this id.
using BreachReporter = void (*)(Context& context, std::string_view rule);

// What a rule is given: one dataset, and a place to put its findings.
class Context {
 public:
  Context(const Dataset& checked, const DatasetConfig& own, const Config& whole, const Tree& files, Date now,
          const History* past);

  const Dataset& dataset;
  const DatasetConfig& options;
  const Config& config;
  const Tree& tree;
  const Date today;
  const History* const history;  // null unless a change is being checked
  Coverage coverage;             // a rule adds each number that it holds against something
  AsWritten as_written;

  // Of two records that are equally to blame, a rule blames the new one.
  bool is_new(Record record) const {
    return history != nullptr && history->is_new[static_cast<std::size_t>(record.id())];
  }
  double tolerance(const Rule& rule) const;

  // Notes that something holds, so that the check of a change can still ask for it. Threads may call it at once.
  void remember(std::uint64_t fact);
  bool held_before(std::uint64_t fact) const { return history != nullptr && history->held.contains(fact); }

  // Has the judge weigh a finding, and sets aside the cells that it blames.
  void report(Finding finding);
  void report(std::vector<Finding> findings);
  // Says that the rule found nothing to work on, and what it lacks: "no table has a quote column".
  void idle(std::string reason) { idle_ = std::move(reason); }
  // Says the same of one sheet, whatever the other files hold, so that the check of a change looks at it only once.
  void idle_on(const Sheet& sheet) { idle_sheets[running_].insert(&sheet); }
  bool was_idle_on(const Sheet& sheet) const {
    const auto sheets = idle_sheets.find(running_);
    return sheets != idle_sheets.end() && sheets->second.contains(&sheet);
  }
  // Says that a sheet is too large for the rule, or for a part of it. The summary names both.
  void leave_out(const Sheet& sheet) { coverage.leave_out(running_->id, sheet); }
  // The cells that this rule must not compare: those of a warning or an error that it could not outdo. With no rule
  // running, those of errors.
  const SetAside& aside() const {
    return blamed_from(judge_ ? std::max(judge_->loudest(), Severity::warning) : Severity::error);
  }
  // The cells that any finding so far blames, even a note.
  const SetAside& blamed() const { return blamed_from(Severity::note); }
  // Keeps a file that holds no records for as long as findings may point into it.
  const Document& attach(std::unique_ptr<Document> file) { return *attachments_.emplace_back(std::move(file)); }

  // Calls check(record, findings) for each record of a sheet, on several threads, and reports what it appends.
  template <class Check>
  void check_records(const Sheet& sheet, const Check& check) {
    report(collect_in_parallel<Finding>(sheet.size(), [&](std::size_t row, std::vector<Finding>& found) {
      if (!sheet.is_mirrored(row)) check(sheet[row], found);
    }));
  }

  // An analysis that several rules use, made once, as Analysis(context).
  template <class Analysis>
  const Analysis& shared() {
    std::shared_ptr<void>& slot = analyses_[typeid(Analysis)];
    if (!slot) slot = std::make_shared<Analysis>(*this);
    return *static_cast<const Analysis*>(slot.get());
  }

  // For the engine: runs a rule, and hands over its findings. Returns why it was idle, or "".
  std::string apply(const Rule& rule, BreachReporter report_breaches, std::vector<Finding>& findings);
  // After the last rule: removes each finding whose cell a louder one blames.
  void drop_outranked(std::vector<Finding>& findings) const;
  Held take_held() { return std::exchange(held_, {}); }
  std::vector<std::unique_ptr<Document>> take_attachments() { return std::exchange(attachments_, {}); }
  IdleSheets idle_sheets;
  bool is_test_data = false;

 private:
  const SetAside& blamed_from(Severity level) const { return blamed_[static_cast<std::size_t>(level)]; }
  void set_aside(RecordCell cell, Severity level);
  bool admit(Finding& finding);

  const Rule* running_ = nullptr;
  std::optional<Judge> judge_;      // of that rule
  std::array<SetAside, 3> blamed_;  // by severity: the cells that findings of that level or above blame
  std::mutex held_mutex_;
  Held held_;
  std::vector<std::unique_ptr<Document>> attachments_;
  std::vector<Finding> found_;
  std::string idle_;
  std::map<std::type_index, std::shared_ptr<void>> analyses_;
};

}  // namespace benchlint
