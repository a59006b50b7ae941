#pragma once

#include <optional>

#include "engine/config.h"

namespace benchlint {

// The level that the user gave a rule, if any. `options` is null for a finding outside any dataset.
std::optional<Severity> configured_level(const Rule& rule, const Config& config, const DatasetConfig* options);

// Gives the findings of one rule their severity, which nothing else can.
//
// A finding starts at its rule's level, or at the rule's strongest if its evidence is strong. Each of its doubts caps
// that, as engine/doubts.inc says. A level in the config overrules both.
class Judge {
 public:
  Judge(const Rule& rule, const Config& config, const DatasetConfig* options = nullptr, bool is_test_data = false);

  // Sets the rule, the basis and the severity, and adds the doubts about the reading. False for a finding that a doubt
  // rules out.
  bool weigh(Finding& finding) const;
  // The most that a finding of the rule can be.
  Severity loudest() const { return configured_.value_or(rule_.strongest.value_or(rule_.severity)); }

 private:
  Severity by_evidence(const Finding& finding) const;
  Severity level_of(const Finding& finding) const { return configured_.value_or(by_evidence(finding)); }
  void doubt_reading(Finding& finding) const;
  void doubt_test_data(Finding& finding) const;

  const Rule& rule_;
  bool is_test_data_;
  std::optional<Severity> configured_;
};

}  // namespace benchlint
