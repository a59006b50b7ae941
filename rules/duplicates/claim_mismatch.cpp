#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "pages/left_behind.h"
#include "pages/ratios.h"
#include "rules/duplicates/stale_copies.h"
#include "text/hash.h"
#include "text/strings.h"
#include "values/number.h"

namespace benchlint::rules::claim_mismatch {
namespace {

// The letters of a sentence, which stay the same when its numbers are brought up to date.
std::uint64_t hash_wording(std::string_view sentence) {
  std::string letters(sentence);
  std::erase_if(letters, [](char c) { return is_ascii(c) && !is_letter(c); });
  return hash_text(letters);
}

// A ratio may be cut off, and may come from numbers with more digits than the sentence shows.
Interval allowance_of(const pages::StatedRatio& stated) {
  const double value = std::abs(stated.ratio.value);
  const bool is_round = stated.is_percentage && std::fmod(value, 10) == 0;
  const double slack = std::max(value * (stated.is_rough ? 0.2 : 0.02), is_round ? 5.0 : 0.0);
  return {value - stated.ratio.step / 2 - slack, value + stated.ratio.step + slack};
}

Finding wrong_ratio(const pages::StatedRatio& stated, std::size_t reading, Place sentence) {
  const std::string_view unit = stated.ratio.unit();
  const auto shown = [&](std::size_t at) {
    return pages::written_like(stated.ratio, std::copysign(stated.values[at], stated.ratio.value))
               .value_or(print_short(stated.values[at], 2)) +
           (unit == "times" ? " " : "") + std::string(unit);
  };
  Finding finding = finding_at({sentence.document, stated.ratio.span}, sentence.document->text(sentence.span));
  finding.identity = mix(finding.identity, hash_text(stated.ratio.text));
  const std::string given =
      stated.is_percentage && reading == 0 ? shown(0) + " more or " + shown(1) + " less" : shown(reading);
  finding.message = fmt::format("the sentence says {}{}{}, but its own {} and {} give {}", stated.ratio.text,
                                unit == "times" ? " " : "", unit, stated.first.text, stated.second.text, given);
  finding.label = "expected " + given;
  finding.help = "one of the three numbers is stale or mistyped; check them against the table";
  finding.score = 0.8;
  for (const pages::WrittenNumber& number : {stated.first, stated.second})
    finding.related.push_back({{sentence.document, number.span}, "compared"});
  return finding;
}

void check_ratio(const pages::StatedRatio& stated, Place sentence, Context& context) {
  const std::uint64_t claim =
      mix(hash_text(sentence.document->path()), hash_wording(sentence.document->text(sentence.span)));
  const Interval printed = Interval::around(std::abs(stated.ratio.value), stated.ratio.step / 2);
  std::optional<std::size_t> held;  // the way in which it was worked out before the change
  for (std::size_t reading = stated.readings.size(); reading-- > 0;) {
    if (stated.readings[reading].is_finite() && stated.readings[reading].overlaps(printed)) {
      context.remember(mix(claim, reading));
      if (context.held_before(mix(claim, reading))) return;
    }
    if (context.held_before(mix(claim, reading))) held = reading;
  }
  const auto allows = [&](Interval reading) { return reading.is_finite() && reading.overlaps(allowance_of(stated)); };
  if ((!held || stated.is_rough) && (std::ranges::any_of(stated.readings, allows) || !stated.readings[0].is_finite()))
    return;
  Finding finding = wrong_ratio(stated, held.value_or(0), sentence);
  if (held) {
    if (auto text = pages::written_like(stated.ratio, std::copysign(stated.values[*held], stated.ratio.value)))
      finding.fix = Fix{.text = std::move(*text), .place = finding.place};
  }
  context.report(std::move(finding));
}

void check(Context& context) {
  bool has_page = false;
  for (const DataFile& file : context.dataset.files) {
    if (!pages::is_page_of_results(file, context)) continue;
    has_page = true;
    const Prose& prose = *context.shared<pages::Texts>().prose_of(file);
    for (const Span sentence : prose.sentences()) {
      for (const pages::StatedRatio& stated : pages::ratios_in(prose.shown(), sentence, context))
        check_ratio(stated, {file.document.get(), sentence}, context);
    }
  }
  for (const pages::StaleCopy& copy : context.shared<pages::LeftBehind>().sentences())
    context.report(duplicates::stale_sentence(copy));
  if (!has_page) context.idle("no page has results");
}

}  // namespace

const Rule& rule() {
  static const Rule definition{
      .id = "claim-mismatch",
      .family = "duplicates",
      .severity = Severity::warning,
      .follows_edits = true,
      .summary = "A sentence keeps a number that its table has changed, or gives a ratio that its own numbers do not",
      .manual = R"(Under a change, it reports a number in a sentence that quoted a cell which the change has altered.
The number has three digits or more, and the cell's unit or the row's name beside it. In a page that does not have the
cell or a copy of it, it needs two such signs.

In any run, it reports a ratio or a percentage in a page of results that stands with its two numbers, as in
`2.1x faster (31.6 → 66.2 tok/s)`, where no usual way of comparing them gives it.)",
      .why = R"(Readers take the sentence, and its author corrects the table.)",
      .exceptions = R"(- a cell of the page or of the changed file still has the quoted value
- the change reworded the line, or the sentence gives the new value too
- the number follows a word such as "was", or stands under a date or in an earlier state of the page
- the ratio is the other way round, a share, a difference in points, cut off, or within 20% and marked as rough)",
      .fix = R"(Writes the cell's new value in the sentence's own unit and rounding. Works a ratio out again in the way
that it was before the change. Both are unsafe, since the change may be the mistake.)",
      .score = "0.8.",
      .bad = {{"README.md", R"(| Format | Decode (tok/s) |
|---|---|
| FP16 | 31.6 |
| INT4 | 66.2 |

INT4 is 2.6x faster (31.6 → 66.2 tok/s).
)"}},
      .good = {{"README.md", R"(| Format | Decode (tok/s) |
|---|---|
| FP16 | 31.6 |
| INT4 | 66.2 |

INT4 is 2.1x faster (31.6 → 66.2 tok/s).
)"}},
      .check = check,
  };
  return definition;
}

}  // namespace benchlint::rules::claim_mismatch
