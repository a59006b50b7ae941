#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/finding.h"

namespace benchlint {

class Context;

struct ExampleFile {
  std::string_view name;
  std::string_view text;
  // For a rule that needs history: the text as committed. The example is then checked with --since HEAD.
  std::string_view before = {};
};

// A rule and its manual. `benchlint explain` and docs/rules.md are made from it, and its examples run as tests.
struct Rule {
  std::string_view id;
  std::string_view family;
  Severity severity = Severity::error;  // of a finding with no doubts
  std::optional<Severity> strongest;    // of one whose evidence is strong, if that is higher
  bool on_by_default = true;
  bool needs_history = false;  // it compares the two sides of a change, and is idle in any other run
  bool follows_edits = false;  // given what was edited, its fixes bring up to date what was copied or made from that
  std::string_view summary;    // one line, no full stop
  // The manual's sections, in Markdown. That on its doubts is made from engine/doubts.inc.
  std::string_view manual;  // what it checks
  std::string_view why;
  std::string_view exceptions;  // a list of what it does not report, beside its doubts
  std::string_view fix;         // what that writes, and whether it is safe; "" if there is none
  std::string_view score = "1: the finding is certain.";
  // A folder with the bad files gives this rule's finding and no other error or warning. The good files give none.
  std::vector<ExampleFile> bad;
  std::vector<ExampleFile> good;
  std::optional<double> tolerance;  // the default, for a rule whose tolerance the config may set
  // Null for a rule that is applied after the run, such as one about verdicts.
  void (*check)(Context& context) = nullptr;
};

// Each rule file defines one of these, and rules/list.inc names it.
using RuleSource = const Rule& (*)();

}  // namespace benchlint
