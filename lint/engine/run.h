#pragma once

#include <functional>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "engine/context.h"

namespace benchlint {

// A run has three steps: load, check, fold. Between the last two, a change or verdicts may remove findings.

struct Inputs {
  std::vector<std::string> paths;  // files, folders or "-"; none: the config's datasets, else "."
  // For the two sides of a change: a path may be missing, and finding no record at all is no fault.
  bool may_be_empty = false;
  bool with_peers = false;                              // also read all that a run with no paths would
  std::function<void(std::string_view step)> progress;  // may be null
  std::vector<std::string> exclude;                     // patterns, from the current folder
};

struct LoadedDataset {
  const DatasetConfig* options = nullptr;
  std::unique_ptr<Dataset> dataset;
  std::optional<History> history;
  std::unique_ptr<Coverage> coverage;                  // once it is checked, and only with a history
  std::vector<std::unique_ptr<Document>> attachments;  // hold no records, but findings point into them
  IdleSheets idle_sheets;
  bool is_test_data = false;
  Held held;
  AsWritten as_written;
};

// One dataset for each [[dataset]] of the config, in its order. The files that none of them claims are two more: those
// found in folders of test data, such as "fixtures", and last the rest.
struct Corpus {
  std::vector<LoadedDataset> datasets;
  std::vector<std::string> unopened;  // found in a folder, with a name that no reader takes
};

// Hands over those of a dataset's files that an earlier load under the same config has read. They, and the
// paths that are wanted, are sorted.
using Reuse = std::function<std::vector<DataFile>(std::size_t dataset, std::span<const std::string_view> wanted)>;

// The config must outlive the result. Throws Failure.
Corpus load(const Inputs& inputs, const Config& config, const Tree& tree, const Reuse& reuse = {});

// The rules in effect, in the order of `all`. `select` turns on exactly those; `ignore` turns some off. Both take
// ids and family names. Throws Failure for an unknown one.
std::vector<const Rule*> choose_rules(std::span<const RuleSource> all, const Config& config,
                                      const std::vector<std::string>& select, const std::vector<std::string>& ignore);

// Whether a chosen rule is meant for other datasets only.
bool is_off_for(const DatasetConfig& dataset, const Rule& rule, const Config& config);

// The config's, else the rule's own; 0 for a rule that has none.
double tolerance_of(const Rule& rule, const Config& config);

struct IdleRule {
  const Rule* rule;
  std::string reason;
};

struct Checked {
  std::vector<Finding> findings;  // record by record, with fingerprints, sorted; they point into the corpus
  std::vector<IdleRule> idle;     // in every dataset
  CoverageCounts coverage;
};

Checked check(Corpus& corpus, std::span<const Rule* const> rules, const Config& config, const Tree& tree, Date today,
              BreachReporter report_breaches, const std::function<void(std::string_view step)>& progress = {});

// By path, line, column and rule.
void sort_findings(std::vector<Finding>& findings);
// Sets the rule, the severity and the fingerprints of findings made outside check(), by a rule with no `check`.
void stamp(std::span<Finding> findings, const Rule& rule, const Config& config);

// Merges findings that have one cause, as Finding::Fold says, and sorts the result.
void fold(std::vector<Finding>& findings);

}  // namespace benchlint
