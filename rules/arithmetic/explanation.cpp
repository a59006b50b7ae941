#include "rules/arithmetic/explanation.h"

#include <fmt/core.h>

#include <algorithm>

#include "rules/arithmetic/worked_value.h"
#include "text/hash.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint::rules::arithmetic {
namespace {

using Entry = Evidence::Entry;

std::string subject_text(const Line& target) {
  const std::string label = target.label.empty() ? "the figure" : in_quotes(target.label);
  return target.piece == Piece::remark ? "the remark under " + label : label;
}

std::string_view position_noun(const Lines& lines) {
  return lines.are_rows() ? "column" : "row";
}

// Fills in the evidence, and returns the sum without its result.
std::string show_working(Finding& finding, const LineCheck& check, std::size_t position, const Working& working) {
  constexpr std::size_t most_shown = 6;
  const Lines& lines = *check.lines;
  const Formula& formula = check.formula;
  Evidence& evidence = finding.evidence;
  evidence.kind = Evidence::Kind::sum;
  evidence.reference = working.result;
  evidence.headers = {""};
  std::vector<Entry>& row = evidence.cells.emplace_back(1, Entry{lines.label_at(position)});
  std::vector<std::string> texts;
  for (std::size_t at = 0; at < formula.inputs.size(); ++at) {
    const Input& input = formula.inputs[at];
    const std::size_t from = formula.position_of(input, position);
    const Cell cell = lines.cell(input.line->index, from);
    const std::string label = input.is_baseline ? input.line->label + ", " + lines.label_at(from) : input.line->label;
    texts.push_back(working.inputs[at].text());
    refer(finding, lines.grid, cell, input.is_baseline ? "the baseline" : shortened(label, 40));
    const bool is_left_out =
        formula.inputs.size() > most_shown && at + 2 >= most_shown && at + 1 < formula.inputs.size();
    if (is_left_out && at + 2 > most_shown) continue;
    evidence.headers.push_back(is_left_out ? "" : label);
    row.push_back(is_left_out ? Entry{"…"} : Entry{texts.back(), lines.grid.place(cell), Entry::Mark::used});
  }
  evidence.headers.push_back(check.target->label);
  const Cell own = lines.cell(check.target->index, position);
  row.push_back({.text = working.stated.text(),
                 .place = lines.grid.place(own),
                 .mark = Entry::Mark::odd,
                 .worked = worked_text(lines.grid, own, check.target->piece, working)});
  std::string sum = spell(formula, std::move(texts));
  evidence.summary = fmt::format("{} = {}", sum, working.stated.spelt(working.result));
  return sum;
}

}  // namespace

Finding finding_in(const Grid& grid, Cell cell) {
  const auto [record, column] = grid.locate(cell);
  Finding finding = record ? finding_at(record, *column) : finding_at(grid.place(cell), grid.sheet.table.text(cell));
  finding.sheet = &grid.sheet;
  finding.fold = Finding::Fold::never;
  return finding;
}

void refer(Finding& finding, const Grid& grid, Cell cell, std::string message) {
  const Place place = grid.place(cell);
  if (finding.related.size() >= most_related || place.span == finding.place.span) return;
  finding.related.push_back({place, std::move(message)});
  const Record record = grid.locate(cell).record;
  if (!record || record == finding.record || is_among(record, finding.others)) return;
  finding.others.push_back(record);
  ++finding.count;
}

Finding explain_miss(const LineCheck& check, const Miss& miss, const Cause& cause) {
  const Lines& lines = *check.lines;
  Working working;
  work_out(check.formula, lines, *check.target, miss.position, working);
  Finding finding = finding_in(lines.grid, lines.cell(check.target->index, miss.position));
  const std::string sum = show_working(finding, check, miss.position, working);
  const std::string result = working.stated.spelt(working.result);
  if (!finding.record) finding.identity = mix(finding.identity, hash_text(sum));
  finding.message = fmt::format("{} is {}, but {} is {}; {}", subject_text(*check.target), working.stated.text(),
                                check.formula.is_aggregate() ? in_words(check.formula) : sum, result, cause.clause);
  finding.label = "expected " + result;
  finding.fix = worked_fix(lines.grid, lines.cell(check.target->index, miss.position), check.target->piece, working);
  finding.help = fmt::format("check these cells against the source; if the others are right, write {}", result);
  if (check.fits > 0) {
    finding.help = fmt::format("in {} it is {}; {}", counted(check.fits, fmt::format("other {}", position_noun(lines))),
                               in_words(check.formula), finding.help);
  }
  if (cause.partner) refer(finding, lines.grid, lines.cell(check.target->index, *cause.partner), "the other");
  const bool is_plain_slip = check.support == LineCheck::Support::alone && cause.is_specific;
  if (!is_plain_slip) finding.doubts = miss.doubts;
  const auto fits = static_cast<double>(check.fits);
  finding.score = 0.6 + 0.35 * fits / (fits + 3 * static_cast<double>(check.misses.size()));
  // A translation has the same slip.
  finding.fold = Finding::Fold::alike;
  finding.kind = finding.evidence.summary + working.stated.text();
  if (check.misses.size() >= fewest_folded) {
    const Place label = lines.label_place(*check.target);
    finding.kind = fmt::format("{}\n{}", label.document->path(), label.span.begin);
  }
  return finding;
}

Finding explain_line(const LineCheck& check) {
  const Lines& lines = *check.lines;
  const Line& target = *check.target;
  Working working;
  Working worst;
  std::size_t position = 0;
  Finding finding = finding_at(lines.label_place(target), target.label);
  finding.sheet = &lines.grid.sheet;
  for (const Miss& miss : check.misses) {
    work_out(check.formula, lines, target, miss.position, working);
    finding.identity += hash_text(working.stated.text());
    std::optional<Fix> fix = worked_fix(lines.grid, lines.cell(target.index, miss.position), target.piece, working);
    if (fix && finding.fix) {
      finding.fix->further.push_back(std::move(*fix));
    } else if (fix) {
      finding.fix = std::move(fix);
    }
    if (working.deviation < worst.deviation) continue;
    worst = working;
    position = miss.position;
  }
  refer(finding, lines.grid, lines.cell(target.index, position), "expected " + worst.stated.spelt(worst.result));
  const std::string sum = show_working(finding, check, position, worst);
  const std::string_view noun = position_noun(lines);
  const std::string where = check.fits == 0 ? "any of its " + counted(check.misses.size(), noun)
                                            : fmt::format("{} of its {}", check.misses.size(),
                                                          counted(check.misses.size() + check.fits, noun));
  finding.message = fmt::format("{} is not {} in {}: {} is {}, not {}", subject_text(target), in_words(check.formula),
                                where, sum, worst.stated.spelt(worst.result), worst.stated.text());
  finding.help = "it may be left from earlier runs; work it out again, or say beside the table what it is made from";
  finding.score = 0.6;
  if (std::ranges::none_of(check.misses, [](const Miss& miss) { return miss.doubts.empty(); })) {
    for (const Miss& miss : check.misses) finding.doubts.add(miss.doubts);
  }
  return finding;
}

Finding explain_crossed_labels(const LineCheck& check, const LineCheck& other) {
  const Lines& lines = *check.lines;
  Working working;
  work_out(check.formula, lines, *check.target, check.tested.back(), working);
  Finding finding = finding_at(lines.label_place(*check.target), check.target->label);
  finding.sheet = &lines.grid.sheet;
  finding.identity += hash_text(working.stated.text());
  finding.related.push_back({lines.label_place(*other.target), "the other"});
  show_working(finding, check, check.tested.back(), working);
  finding.message = fmt::format("{} is {}, and {} is {}; the two look swapped", subject_text(*check.target),
                                in_words(check.formula), subject_text(*other.target), in_words(other.formula));
  finding.help = "check which figures belong under which label, here and in the cells that they are made from";
  finding.score = 0.7;
  return finding;
}

}  // namespace benchlint::rules::arithmetic
