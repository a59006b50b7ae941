#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "fix/files/undo.h"
#include "triage/view/views.h"
#include "triage/watched_disk.h"

namespace benchlint {

// A finding as a page shows it.
struct ShownFinding {
  std::string_view id;
  std::string_view stamp;  // Item::stamp, in hex; "" for what the latest queue had
};

// What stands behind a served page, in any number of tabs: the last check, and the steps that can be undone. Each
// function writes what it changes before it returns, gives the JSON that the page expects, and throws Failure.
// Nothing is written about a finding whose rows or verdict are no longer as the page showed them.
class Session {
 public:
  // With `rules`, it shows only their findings.
  Session(Recheck recheck, std::string author, std::vector<std::string> rules);

  const std::vector<Item>& items() const { return entries_; }
  const std::string& verdicts_path() const { return checked_.verdicts_path; }

  // Checks the files again if they have changed.
  std::string queue();
  // Whether anything has changed since a page was given this revision or, with none, the latest queue.
  bool is_outdated(std::optional<std::size_t> revision) const;
  std::string evidence(std::string_view id);
  std::string records() const;

  // To all of them or to none, as one step. No answer reopens them.
  std::string answer(std::span<const ShownFinding> shown, std::optional<Answer> answer, std::string_view reason);
  std::string fix(ShownFinding shown);
  // Says what a value in one of a finding's targets would clear and cause, and writes it unless `is_trial`.
  std::string correct(ShownFinding shown, std::size_t target, std::string_view value, bool is_trial);
  std::string undo(std::size_t step);

 private:
  struct VerdictChange {
    std::optional<Verdict> before;
    std::optional<Verdict> after;
  };
  struct Step {
    std::map<Verdict::Key, VerdictChange> verdicts;
    std::vector<Undo> files;
  };

  void check_again();
  void review(const CheckedFiles& checked);
  void catch_up();
  const Item& item_as_shown(ShownFinding shown) const;
  const Verdict* stored_for(const Finding& member) const;
  std::uint64_t stamp_for(const Item& item) const;
  std::optional<Step> try_to_answer(std::span<const Item* const> items, const std::optional<Reply>& reply);
  std::size_t remember(Step step);
  std::size_t write_and_remember(std::span<const Rewrite> files);

  Recheck recheck_;
  std::string author_;
  std::vector<std::string> rules_;
  std::unique_ptr<WatchedDisk> files_;
  CheckedFiles checked_;
  std::unique_ptr<Queue> queue_;
  std::vector<Item> entries_;
  std::unordered_map<std::uint64_t, const Item*> by_id_;
  // By fingerprint, what has been answered since the queue was made. Making it again would slow each key down.
  std::unordered_map<std::uint64_t, std::optional<Verdict>> answered_;
  std::unique_ptr<CaseTools> tools_;
  std::string verdicts_stamp_;    // of the file, when it was last read or written here
  std::size_t revision_ = 0;      // counts the changes to the files and the verdicts
  bool is_queue_behind_ = false;  // the latest one lacks a change that was made elsewhere
  std::map<std::size_t, Step> steps_;
  std::size_t last_step_ = 0;
};

}  // namespace benchlint
