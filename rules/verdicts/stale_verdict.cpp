#include "engine/rule.h"

// The verdicts are applied after the other rules have run, so the findings are made in lint/verdicts/stale.cpp.
namespace benchlint::rules::stale_verdict {

const Rule& rule() {
  static const Rule definition{
      .id = "stale-verdict",
      .family = "verdicts",
      .severity = Severity::note,
      .summary = "A verdict's finding is gone",
      .manual = R"(A line of `benchlint.verdicts.jsonl` answers a finding that is no longer found, or has lapsed
because a value that it judged has changed. The rule also reports a `<!-- benchlint: accept RULE: REASON -->` in a
page that covers no finding, gives no reason or names no rule.)",
      .why = R"(Such a line does nothing. `benchlint triage prune` removes it.)",
      .exceptions = R"(- the run could not have seen the finding: it is about other paths, its rule did not run, or
  its row cannot be read
- the run is under `--since` or `--staged`)",
      .bad = {{"results.csv", "model,hardware,tps\nAster 8B,Kestrel,41.2\n"},
              {"benchlint.verdicts.jsonl",
               R"({"fingerprint": "3f9c21ab5d7e0c44", "version": 1, "verdict": "deferred", "rule": "invalid-value", )"
               R"("files": ["results.csv"]})"
               "\n"}},
      .good = {{"results.csv", "model,hardware,tps\nAster 8B,Kestrel,41.2\n"}},
  };
  return definition;
}

}  // namespace benchlint::rules::stale_verdict
