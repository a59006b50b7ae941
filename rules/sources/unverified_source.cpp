#include <fmt/core.h>

#include "provenance/snapshots/verification.h"
#include "text/wording.h"

namespace benchlint::rules::unverified_source {
namespace {

Finding explain(const CheckedSource& entry) {
  const CitedSource& source = entry.source;
  Finding finding = finding_about(source, source.records);
  finding.score = 0.1;
  const std::string address = shortened(source.address, 200);
  const std::string outcome = fmt::format("{} {} unverified", counted(source.records.size(), "record"),
                                          source.records.size() == 1 ? "is" : "are");
  if (entry.copy == CheckedSource::Copy::lacking) {
    finding.message = fmt::format("{} has no snapshot, so {}", address, outcome);
    finding.help = fmt::format("save it as {}; `benchlint sources --missing` lists all that are lacking", entry.path);
  } else if (source.is_file) {
    finding.message = fmt::format("{} {}, so {}", address, entry.reason, outcome);
    finding.help = "give a text file as the source, such as the log of the run";
  } else {
    finding.message = fmt::format("the snapshot of {} {}, so {}", address, entry.reason, outcome);
    finding.help = fmt::format("save the source again, as HTML or text, in {}", entry.path);
  }
  return finding;
}

void check(Context& context) {
  if (context.options.snapshots.empty()) context.idle("no snapshots are in use");
  for (const CheckedSource& entry : context.shared<Verification>().sources) {
    if (entry.copy == CheckedSource::Copy::read) continue;
    // With no snapshots in use, a screenshot is a fair source, unless a quote claims to be from it.
    const auto is_quoted = [](Record record) { return !record.value(fields::quote).empty(); };
    const std::vector<Record>& records = entry.source.records;
    if (!context.options.snapshots.empty() || std::any_of(records.begin(), records.end(), is_quoted))
      context.report(explain(entry));
  }
}

}  // namespace

const Rule& rule() {
  constexpr std::string_view config = "[[dataset]]\nfiles = [\"results.csv\"]\nsnapshots = \"saved\"\n";
  constexpr std::string_view results = R"(model,hardware,tok/s,source,quote
Aster 3B,Kestrel,90.2,https://example.org/thread,Aster 3B on Kestrel gives 90.2 tok/s
)";
  static const Rule rule{
      .id = "unverified-source",
      .family = "sources",
      .severity = Severity::note,
      .summary = "Snapshots are in use, and a source has none that can be read",
      .manual = R"(Reports, once for each source, that it was never saved, or that its snapshot is binary, empty or
unreadable. A snapshot is named by the SHA-256, in hex, of the URL without its fragment. `benchlint sources
--missing` lists those that are lacking, and `benchlint sources --add URL FILE` stores one.)",
      .why = R"(Its records can neither pass nor drift.)",
      .score = "0.1: nothing is known to be wrong.",
      .bad = {{"benchlint.toml", config}, {"results.csv", results}},
      .good = {{"benchlint.toml", config},
               {"results.csv", results},
               {"saved/e63c07832b8499680c9e235593617e2b5decfecf1bfba9891ba8b0a578871881",
                "<p>Aster 3B on Kestrel gives 90.2 tok/s</p>\n"}},
      .check = check,
  };
  return rule;
}

}  // namespace benchlint::rules::unverified_source
