#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/run.h"
#include "report/coverage.h"

namespace benchlint {

struct Review;

// What a run left unchecked.
struct Skipped {
  std::size_t files = 0;     // unopened, or opened and found to hold no records
  std::size_t tables = 0;    // with no measurements
  std::size_t rows = 0;      // malformed
  std::size_t captions = 0;  // titles, notes and totals among the rows
  std::size_t mirrored = 0;  // records that were checked in another file
};

struct Summary {
  std::size_t records = 0;
  std::size_t files = 0;  // that gave records
  std::size_t errors = 0;
  std::size_t warnings = 0;
  std::size_t notes = 0;
  std::size_t deferred = 0;    // among the three above
  std::size_t suppressed = 0;  // accepted by a verdict, and not among the findings
  Skipped skipped;
  CoverageCounts coverage;
  std::vector<Unclear> unclear;
};

// What a change did to the findings.
struct ChangeSummary {
  std::string base;  // in a sentence: "origin/main", "HEAD"
  std::size_t added = 0;
  std::size_t fixed = 0;
  std::size_t unchanged = 0;
  bool was_checked = true;  // false when it touches no results, so that none were read or counted
};

// All that a writer is given. It points into the corpus, which must outlive it.
struct Report {
  const Corpus* corpus = nullptr;
  std::vector<const DataFile*> files;  // that were opened, sorted by path
  std::vector<const Rule*> rules;      // in effect
  std::vector<Finding> findings;       // folded and sorted
  Summary summary;
  std::shared_ptr<const Review> review;               // the verdicts, and the findings that they took out
  std::optional<Severity> fail_on = Severity::error;  // nothing: never
  std::optional<ChangeSummary> change;
  // Sentences that every format must show, such as "this change edits benchlint.toml, which hides 3 findings".
  std::vector<std::string> notices;
};

// Sets the corpus, the files and the summary. It keeps `suppressed` and `coverage`, which the corpus does not tell.
void summarise(Report& report, const Corpus& corpus);

// Whether a finding that is not deferred is at or above fail_on.
bool fails(const Report& report);
bool fails(const Report& report, const Finding& finding);

// By severity, then by score, and otherwise in the order given. Deferred findings come last.
std::vector<const Finding*> worst_first(const std::vector<Finding>& findings);

// A place as reports give it. The end is exclusive.
struct Location {
  std::string path;
  Position begin;
  Position end;
  // In a workbook, where a line is a row of a sheet: Results!C14.
  std::string cell;
  bool is_hidden = false;

  // What follows the path and a colon: "14:38", or the cell.
  std::string within_file() const;
  std::string line_or_cell() const;
};
Location locate(Place place);
// For a format that shows it at place_in_change(), it starts with the place of what was left behind.
std::string message_in_review(const Finding& finding);
// For a format whose places can only be lines, it starts with the cell of a workbook.
std::string message_with_cell(const Finding& finding);

// The summary for people, a sentence each: the records checked and the findings, the coverage, what was skipped, and
// the change. It holds neither the notices nor any escaping.
std::vector<std::string> summary_sentences(const Report& report);

}  // namespace benchlint
