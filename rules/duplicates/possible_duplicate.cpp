#include <fmt/core.h>

#include "rules/duplicates/twins.h"

namespace benchlint::rules::possible_duplicate {
namespace {

using duplicates::Twin;

void check(Context& context) {
  for (const Twin& twin : context.shared<duplicates::Twins>().all) {
    if (twin.proof != Twin::Proof::none) continue;
    Finding finding = finding_for(twin);
    finding.message = fmt::format("this record has the set-up and measurements of {}, though two runs could give that",
                                  refer_to(twin.original, twin.record));
    finding.help = "if they are one run, remove one; if they are two, give each its own source or date";
    finding.score = 0.15 + 0.05 * twin.digits;
    context.report(std::move(finding));
  }
}

}  // namespace

const Rule& rule() {
  static const Rule rule{
      .id = "possible-duplicate",
      .family = "duplicates",
      .severity = Severity::note,
      .summary = "Two records look equal, but two runs could give that",
      .manual = R"(Two records are equal but for their id and source, and have so few digits that separate runs may
agree in them.)",
      .why = R"(Only the sources can tell whether they are one run.)",
      .score = "0.15, plus 0.05 for each digit that the two share beyond the first two of each measurement.",
      .bad = {{"results.csv", "model,hardware,tok/s\nAster 8B,Kestrel,41.3\nAster 8B,Kestrel,41.3\n"}},
      .good = {{"results.csv", R"(model,hardware,tok/s,date
Aster 8B,Kestrel,41.3,2025-03-02
Aster 8B,Kestrel,41.3,2025-06-14
)"}},
      .check = check,
  };
  return rule;
}

}  // namespace benchlint::rules::possible_duplicate
