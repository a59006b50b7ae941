#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "report/formats.h"

// What the gate would have said of past commits. It points into no run, so each run is freed before the next.
namespace benchlint {

struct ReplayedFinding {
  std::string_view rule;
  Severity severity = Severity::error;
  bool fails = false;
  std::string place;  // "a.csv:4:12"
  std::string message;
  std::string json;  // as in the report of `check`
};

// A copy that differs from its source.
struct StaleNumber {
  std::string_view rule;
  std::string path;
  std::uint32_t line = 0;
  std::string message;
  std::string commit;  // the short id of the one that left it behind; "" if that was not replayed
};

struct ReplayedCommit {
  enum class Outcome : std::uint8_t { stopped, warned, passed, unchecked };

  std::string id;
  std::string short_id;
  std::string parent;  // "" for a root
  bool is_merge = false;
  std::string day;
  std::string subject;

  Outcome outcome = Outcome::unchecked;
  std::string failure;                    // why it is unchecked
  std::size_t records = 0;                // that it adds or edits
  std::vector<ReplayedFinding> findings;  // those that stop it or warn of it, the worst first
  std::vector<std::string> notices;
};

// Sets the outcome and what follows it, from the gate's report on the commit.
void record_outcome(ReplayedCommit& commit, const Report& report);

struct Replay {
  std::string config;                   // its path; "" when there is none
  std::vector<ReplayedCommit> commits;  // the newest first
  bool is_cut_short = false;            // by the end of a shallow clone
  std::vector<std::string> notices;
  std::vector<StaleNumber> still_stale;  // in the files as the disk has them, by path and line

  std::size_t count(ReplayedCommit::Outcome outcome) const;
};

std::string write_replay_text(const Replay& replay, const Presentation& presentation);
std::string write_replay_json(const Replay& replay);

}  // namespace benchlint
