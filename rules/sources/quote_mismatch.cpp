#include <fmt/core.h>

#include "dataset/prefetch.h"
#include "engine/context.h"
#include "engine/doubts.h"
#include "provenance/quotes/match.h"
#include "provenance/quotes/phrases.h"
#include "rules/values/number_text.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint::rules::quote_mismatch {
namespace {

constexpr double likely = 0.6;

struct Quoted {
  Record record;
  const Column& column;  // the quote's
  std::string_view text;
};

std::string message_for(const Quoted& quote, const Measure& measure, const Trace& trace) {
  const std::string own = as_recorded(quote.record, measure.column());
  const std::string theirs = as_mentioned(quote.text, *trace.mention);
  const std::string& what = measure.field().description;
  const std::string amount = trace.value == 0 ? "" : in_column_unit(trace.value, measure);
  switch (trace.kind) {
    case Trace::Kind::wrong_unit:
      return fmt::format("the quote gives {}, not {}{}", theirs, own, amount.empty() ? "" : "; that is " + amount);
    case Trace::Kind::wrong_label: {
      const LabelSet labels = trace.mention->labels | trace.mention->hints;
      return fmt::format("the quote gives {} as the {}, {}", theirs, measure.terms().field_of(labels)->description,
                         amount.empty() ? "not the " + what : fmt::format("and {} as the {}", amount, what));
    }
    case Trace::Kind::cut_off:
      return fmt::format("the quote is cut off inside the number: it ends in {}, and the record has {}",
                         in_quotes(quote.text.substr(trace.numeral->span.begin)), own);
    case Trace::Kind::only_bound:
      return fmt::format("the quote gives only a bound of {} for the {}, not {}", theirs, what, own);
    case Trace::Kind::left_over:
      return fmt::format("the quote does not give {}; it has {}, which no other field accounts for", own, theirs);
    default: return fmt::format("the quote gives the {} as {}, not {}", what, theirs, own);
  }
}

Finding about_number(const Quoted& quote, const Measure& measure, const Trace& trace) {
  Finding finding = finding_at(quote.record, measure.column());
  finding.fold = Finding::Fold::never;
  finding.message = message_for(quote, measure, trace);
  finding.label = "not what the quote says";
  finding.related.push_back(related_quote(quote.record, quote.text, trace.numeral->span));
  finding.help = trace.kind == Trace::Kind::cut_off ? "copy the quote again, to the end of the number and its unit"
                                                    : "check the source, then correct the record or its quote";
  if (trace.value != 0 && !measure.column().implied) {
    finding.fix = Fix{quote.record, &measure.column(),
                      with_number(quote.record, measure.column(), cell_text(trace.value, measure, *trace.mention))};
    finding.help = "check the source, then write " + finding.fix->text;
  }
  return finding;
}

Finding about_quote(const Quoted& quote, std::span<const Measure> measures) {
  std::vector<std::string> numbers;
  for (const Measure& measure : measures) {
    if (measure.column().number(quote.record.row).is_readable())
      numbers.push_back(as_recorded(quote.record, measure.column()));
  }
  numbers.resize(std::min<std::size_t>(numbers.size(), 4));
  Finding finding = finding_at(quote.record, quote.column, "none");
  finding.message = numbers.size() == 1 ? "the quote does not give the record's " + numbers.front()
                                        : "the quote gives none of the record's numbers: " + listed(numbers, "or");
  finding.help = "check the source, then correct the record, or quote the passage that gives its numbers";
  return finding;
}

// Two measurements that stand in each other's place are one fault.
bool joins_swap(Finding& finding, const Quoted& quote, const Measure& measure, const Trace& first,
                const Trace& second) {
  if (first.kind != Trace::Kind::wrong_label || second.kind != Trace::Kind::wrong_label) return false;
  if (((first.mention->labels | first.mention->hints) & measure.bit()) == 0) return false;
  finding.message += "; the two look swapped";
  finding.help = "check the source, then exchange the two cells";
  finding.fix.reset();
  finding.related.push_back({quote.record.place(measure.column()), "the " + measure.field().description});
  return true;
}

void check_quote(const Quoted& quote, std::span<const Measure> measures, Context& context,
                 std::vector<Finding>& found) {
  thread_local Matcher matcher;
  const std::span<const Trace> traces = matcher.match_quote(quote.record, measures, quote.text);
  const bool supported = std::any_of(traces.begin(), traces.end(), [](const Trace& trace) { return trace.supports(); });
  const Trace* previous = nullptr;
  std::size_t sound = 0;
  std::size_t blamed = 0;
  for (std::size_t at = 0; at < measures.size(); ++at) {
    const Number& number = measures[at].column().number(quote.record.row);
    const bool is_sound = context.aside().is_sound(quote.record, measures[at].column());
    if (number.state != State::empty && number.state != State::reason) ++(is_sound ? sound : blamed);
    const Trace& trace = traces[at];
    // A quote that leaves a number out cannot contradict it.
    if (is_sound && trace.kind != Trace::Kind::absent)
      context.coverage.add(quote.record, measures[at].column(), Witness::quote);
    if (!trace.is_fault() || !is_sound) continue;
    if (previous != nullptr && joins_swap(found.back(), quote, measures[at], *previous, trace)) continue;
    previous = &trace;
    Finding& finding = found.emplace_back(about_number(quote, measures[at], trace));
    // A doubtful reading makes no difference where the quote gives none of the record's numbers anyway.
    if (!trace.is_certain && (supported || trace.kind == Trace::Kind::cut_off)) {
      finding.doubts.add(Doubt::uncertain_match);
      finding.score = likely;
    }
  }
  if (supported || previous != nullptr || sound == 0 || blamed != 0 || has_foreign_digits(quote.text)) return;
  found.push_back(about_quote(quote, measures));
}

void blame_misquoted(Finding& finding) {
  for (const Column* column : finding.record.sheet->measurements) {
    const Span span = finding.record.place(*column).span;
    const bool is_swapped = finding.related.size() > 1 && finding.related.back().place.span == span;
    if (span == finding.place.span || is_swapped) blame(finding, finding.record, *column);
  }
}

// A column such as "evidence" may hold anything. If most of its texts give none of the numbers, they are no quotes.
bool holds_no_quotes(const std::vector<Finding>& findings, const Sheet& sheet, const Column& column) {
  if (findings.empty() || sheet.is_strict || column.basis == Basis::declared ||
      contains(lower(sheet.header(column)), column.field->name)) {
    return false;
  }
  std::size_t texts = 0;
  std::string scratch;
  for (std::size_t row = 0; row < sheet.size(); ++row) {
    const auto is_read = [&](const Column* each) { return each->number(row).is_readable(); };
    if (!quote_of(sheet[row], scratch).empty() && std::ranges::any_of(sheet.measurements, is_read)) ++texts;
  }
  const auto unrelated = std::ranges::count_if(findings, [](const Finding& each) { return each.related.empty(); });
  return 2 * static_cast<std::size_t>(unrelated) > texts;
}

void check(Context& context) {
  bool any_quotes = false;
  Measures all_measures;
  for (const Sheet* sheet : context.dataset.sheets) {
    const Column* column = sheet->find(fields::quote);
    if (column == nullptr) continue;
    any_quotes = true;
    const std::span<const Measure> measures = all_measures.of(*sheet);
    auto findings = collect_in_parallel<Finding>(sheet->size(), [&](std::size_t row, std::vector<Finding>& found) {
      prefetch_later_cell(*sheet, *column, row);
      thread_local std::string scratch;
      const Record record = (*sheet)[row];
      const std::string_view text = quote_of(record, scratch);
      if (text.empty() || sheet->is_mirrored(row)) return;
      const std::size_t before = found.size();
      check_quote({record, *column, text}, measures, context, found);
      // An estimate may quote the figures that it was worked out from.
      if (found.size() > before && record.is_estimate()) {
        const auto is_about_quote = [](const Finding& finding) { return finding.related.empty(); };
        if (is_about_quote(found.back())) found.pop_back();
      }
    });
    if (holds_no_quotes(findings, *sheet, *column)) continue;
    for (Finding& finding : findings) blame_misquoted(finding);
    context.report(std::move(findings));
  }
  if (!any_quotes) context.idle("no table has a quote column");
}

}  // namespace

const Rule& rule() {
  static const Rule rule{
      .id = "quote-mismatch",
      .family = "sources",
      .summary = "A measurement is not the one that the record's quote gives",
      .manual = R"(Each measurement is matched against the whole numbers of the record's quote, within their
rounding, with a unit and a label that fit. 7.9 is not found in `17.91 tok/s`, nor 48.1 tok/s in `48.1 ms per
token`. The rule reports a number that the quote gives differently, in another unit or for another measurement, a
quote that is cut off inside the number, and a quote that gives none of the record's numbers.)",
      .why = R"(Numbers are mistyped and misread as they are copied from a source.)",
      .exceptions = R"(- the quote states a conversion: `40.0 ms per token` and `250 tokens in 10 s` both support
  25.0 tok/s
- the quote leaves one of several measurements out, or has an unknown label or language)",
      .fix = R"(Writes the quote's number. It is unsafe, since the quote may be the one that is wrong.)",
      .score = "1 for an error; 0.6 for a warning.",
      .bad = {{"results.csv", R"(model,hardware,tok/s,source,quote
Aster 3B,Kestrel,48.1,https://example.org/runs/2,a mean of 48.1 ms per token
)"}},
      .good = {{"results.csv", R"(model,hardware,tok/s,source,quote
Aster 3B,Kestrel,20.8,https://example.org/runs/2,a mean of 48.1 ms per token
)"}},
      .check = check,
  };
  return rule;
}

}  // namespace benchlint::rules::quote_mismatch
