#include <fmt/core.h>

#include "engine/doubts.h"
#include "provenance/quotes/phrases.h"
#include "provenance/snapshots/verification.h"
#include "text/hash.h"
#include "text/wording.h"

namespace benchlint::rules::source_drift {
namespace {

std::string name_of(const CheckedSource& source) {
  return source.source.is_file ? source.path : "the saved source";
}

std::string loss(const Drift& drift, const Column& column, const SourceMatch& match) {
  const std::string own = as_recorded(drift.record, column);
  if (match.kind == SourceMatch::Kind::changed) {
    return fmt::format("{}gives {}, not {}: {}", drift.is_quoted ? "now " : "", match.now, own, match.passage);
  }
  const std::string start = fmt::format("{} {}", drift.is_quoted ? "no longer gives" : "does not give", own);
  if (!match.passage.empty()) return fmt::format("{}; it says {}", start, match.passage);
  if (!drift.lost_anchor) return start + (drift.is_quoted ? ", and has nothing like the quote" : " for this record");
  const std::string link = drift.record.value(fields::source);
  return fmt::format("{}, and has no part {}", start, in_quotes(link.substr(link.find('#'))));
}

Finding reworded(const Drift& drift) {
  const auto& [column, match] = drift.numbers.front();
  Finding finding = finding_at(drift.record, *drift.record.sheet->find(fields::quote));
  finding.doubts.add(Doubt::only_reworded);
  finding.score = 0.4;
  finding.message = fmt::format("the saved source still gives {}, in other words: {}",
                                as_recorded(drift.record, *column), match.passage);
  finding.help = "check that it means the same, then copy the new wording into the quote";
  return finding;
}

Finding misquoted(const Drift& drift, const CheckedSource& source) {
  Finding finding = finding_at(drift.record, *drift.record.sheet->find(fields::quote));
  finding.identity = mix(finding.identity, hash_text(drift.missing_fragment));
  finding.message = fmt::format("{} does not have this part of the quote: {}", name_of(source),
                                excerpt(drift.missing_fragment, {0, 70}));
  finding.label = "not in the source";
  finding.help = "copy the source's own words, with \"; \" or \"…\" where you leave some out";
  return finding;
}

Finding lost(const Drift& drift, const CheckedSource& source) {
  const auto& [column, match] = drift.numbers.front();
  Finding finding = finding_at(drift.record, *column);
  blame(finding);
  finding.identity = mix(finding.identity, hash_text(match.now));
  finding.message = name_of(source) + " " + loss(drift, *column, match);
  finding.label = match.now.empty() ? "not in the source" : "the source has " + match.now;
  finding.help = match.now.empty() ? "find where the number is published now, or remove the record"
                 : drift.is_quoted ? "read the source, then update the record and its quote"
                                   : "read the source, then correct the record";
  for (const auto& [other, also] : std::span(drift.numbers).subspan(1)) {
    if (!also.is_verified()) finding.related.push_back({drift.record.place(*other), "it " + loss(drift, *other, also)});
  }
  // With no quote, the number may have been worked out from the source, and never printed in it.
  if (!drift.is_quoted && match.cell.empty() && match.kind != SourceMatch::Kind::changed) {
    finding.doubts.add(Doubt::uncertain_match);
    finding.score = 0.6;
  }
  return finding;
}

// A link inside another cell may lead to a page about the model, which was never meant to give the number.
bool is_only_a_mention(const Drift& drift) {
  return !drift.is_quoted && drift.record.sheet->find(fields::source)->implied &&
         drift.numbers.front().second.cell.empty();
}

void check(Context& context) {
  const std::vector<CheckedSource>& sources = context.shared<Verification>().sources;
  if (sources.empty()) context.idle("no snapshots are in use, and no source is a file of the repository");
  for (const CheckedSource& source : sources) {
    for (const Drift& drift : source.drifts) {
      if (is_only_a_mention(drift)) continue;
      Finding finding = drift.has_lost_number()          ? lost(drift, source)
                        : drift.missing_fragment.empty() ? reworded(drift)
                                                         : misquoted(drift, source);
      finding.fold = Finding::Fold::never;
      context.report(std::move(finding));
    }
  }
}

}  // namespace

const Rule& rule() {
  static const Rule rule{
      .id = "source-drift",
      .family = "sources",
      .summary = "The saved source no longer gives a record's number",
      .manual = R"(Looks for each quoted number in the snapshot of the record's source, or in the source itself
where that is a file of the repository, and shows what the source says now. The same digits elsewhere on the page
prove nothing, and a fragment such as `#comment-12` narrows the search to that part. A record with no quote is
looked for by its configuration.

Where the config has `quoted`, each fragment of the quote must also be in the source word for word.)",
      .why = R"(Pages are edited, comments deleted and logs written again.)",
      .exceptions = R"(- the record has no quote, and its link is inside another cell and may only lead to a page
  about the model)",
      .score = "1; 0.6 for an uncertain match, and 0.4 for a change of wording.",
      .bad = {{"results.csv", R"(model,hardware,tok/s,source,quote
Aster 3B,Kestrel,90.2,run.log,Aster 3B on Kestrel gives 90.2 tok/s
)"},
              {"run.log", "Aster 3B on Kestrel gives 97.6 tok/s\n"}},
      .good = {{"results.csv", R"(model,hardware,tok/s,source,quote
Aster 3B,Kestrel,97.6,run.log,Aster 3B on Kestrel gives 97.6 tok/s
)"},
               {"run.log", "Aster 3B on Kestrel gives 97.6 tok/s\n"}},
      .check = check,
  };
  return rule;
}

}  // namespace benchlint::rules::source_drift
