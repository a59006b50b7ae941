#include "report/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>

#include "report/formats.h"
#include "text/wording.h"

namespace benchlint {
namespace {

constexpr std::size_t findings_worth_reading = 50;
constexpr std::size_t least_shown_of_a_rule = 3;

struct RuleTally {
  const Finding* worst = nullptr;
  std::size_t found = 0;
  std::size_t shown = 0;
};

// In the order of their worst findings.
std::vector<RuleTally> tally_rules(const std::vector<const Finding*>& findings) {
  std::vector<RuleTally> tallies;
  std::map<const Rule*, std::size_t> indexes;
  for (const Finding* finding : findings) {
    const auto [entry, is_new] = indexes.emplace(finding->rule, tallies.size());
    if (is_new) tallies.push_back({finding});
    ++tallies[entry->second].found;
  }
  return tallies;
}

// Gives each rule the same number of places, as many as keep the report short.
void share_out(std::vector<RuleTally>& tallies, bool all) {
  const auto total_with = [&](std::size_t each) {
    std::size_t total = 0;
    for (const RuleTally& tally : tallies) total += std::min(tally.found, each);
    return total;
  };
  std::size_t each = least_shown_of_a_rule;
  while (each < findings_worth_reading && total_with(each + 1) <= findings_worth_reading) ++each;
  for (RuleTally& tally : tallies) tally.shown = all ? tally.found : std::min(tally.found, each);
}

// Shortens fingerprints to eight digits, or to as many more as tell them apart.
class ShortIds {
 public:
  explicit ShortIds(const std::vector<Finding>& findings) {
    for (const Finding& finding : findings) {
      sorted_.push_back(finding.fingerprint);
      for (const Finding& part : finding.folded) sorted_.push_back(part.fingerprint);
    }
    std::sort(sorted_.begin(), sorted_.end());
  }

  std::string of(std::uint64_t fingerprint) const {
    const auto [first, last] = std::equal_range(sorted_.begin(), sorted_.end(), fingerprint);
    int shared_bits = 0;
    if (first != sorted_.begin()) shared_bits = std::countl_zero(*(first - 1) ^ fingerprint);
    if (last != sorted_.end()) shared_bits = std::max(shared_bits, std::countl_zero(*last ^ fingerprint));
    return fingerprint_text(fingerprint).substr(0, static_cast<std::size_t>(std::max(8, shared_bits / 4 + 1)));
  }

 private:
  std::vector<std::uint64_t> sorted_;
};

std::string overview_text(const std::vector<RuleTally>& tallies, Colours colours) {
  std::size_t found = 0;
  std::size_t shown = 0;
  std::size_t widest = 0;
  for (const RuleTally& tally : tallies) {
    found += tally.found;
    shown += tally.shown;
    widest = std::max(widest, tally.worst->rule->id.size());
  }
  if (shown == found) return "";
  std::string text =
      colours.strong(fmt::format("Above are the worst {} of {} findings:", shown, grouped(found))) + '\n';
  for (const RuleTally& tally : tallies) {
    const Severity severity = tally.worst->severity;
    text += fmt::format("  {} {:<{}} {:>{}}", colours.of(severity, fmt::format("{:<7}", name_of(severity))),
                        tally.worst->rule->id, widest, grouped(tally.found), grouped(found).size() + 1);
    text += tally.shown < tally.found ? colours.faint(fmt::format("  ({} shown)", tally.shown)) + '\n' : "\n";
  }
  return text + "See the rest with --all or --format json, or work through them with `benchlint triage`.\n\n";
}

// One line for each rule: its likeliest note, and how many more it has.
std::string notes_text(const std::vector<const Finding*>& notes, Colours colours) {
  std::string text;
  for (const RuleTally& tally : tally_rules(notes)) {
    const Finding& note = *tally.worst;
    const Location at = locate(note.place);
    text += fmt::format("{}: {}: {}{}\n", colours.of(Severity::note, fmt::format("note[{}]", note.rule->id)),
                        printable(at.path + ":" + at.within_file()), printable(note.message),
                        tally.found > 1 ? colours.faint(fmt::format(" (and {} more)", grouped(tally.found - 1))) : "");
  }
  return text.empty() ? text : text + colours.faint("--all shows every note in full.") + "\n\n";
}

std::string closing_text(const Report& report, Colours colours) {
  std::string text;
  for (const std::string& notice : report.notices) {
    text += fmt::format("{}: {}\n", colours.of(Severity::warning, "notice"), printable(notice));
  }
  const std::vector<std::string> sentences = summary_sentences(report);
  const std::string& checked = sentences.front();
  if (report.findings.empty()) {
    text += colours.good(checked);
  } else {
    text += fails(report) ? colours.of(Severity::error, checked) : colours.strong(checked);
  }
  for (const std::string& sentence : std::span(sentences).subspan(1)) text += '\n' + printable(sentence);
  return text + '\n';
}

}  // namespace

std::string write_text(const Report& report, const Presentation& presentation) {
  const Colours colours{presentation.colour};
  std::vector<const Finding*> findings = worst_first(report.findings);
  if (!presentation.all) findings.resize(findings.size() - report.summary.deferred);
  const auto is_brief = [&](const Finding* finding) {
    return finding->severity == Severity::note && !presentation.all && !presentation.doubts && !fails(report, *finding);
  };
  const std::vector<const Finding*> notes(std::ranges::find_if(findings, is_brief), findings.end());
  findings.resize(findings.size() - notes.size());
  std::vector<RuleTally> tallies = tally_rules(findings);
  share_out(tallies, presentation.all);

  std::map<const Rule*, std::size_t> places_left;
  for (const RuleTally& tally : tallies) places_left[tally.worst->rule] = tally.shown;
  const ShortIds ids(report.findings);
  std::string text;
  for (const Finding* finding : findings) {
    std::size_t& left = places_left[finding->rule];
    if (left == 0) continue;
    --left;
    text += finding_text(*finding, ids.of(finding->fingerprint), colours, presentation.doubts) + '\n';
  }
  return text.append(overview_text(tallies, colours))
      .append(notes_text(notes, colours))
      .append(presentation.quiet ? "" : closing_text(report, colours));
}

}  // namespace benchlint
