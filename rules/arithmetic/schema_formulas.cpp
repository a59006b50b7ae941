#include "rules/arithmetic/schema_formulas.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "dataset/identities.h"
#include "engine/doubts.h"
#include "engine/frequency.h"
#include "rules/arithmetic/figure.h"
#include "rules/arithmetic/mismatches.h"
#include "rules/values/cells.h"
#include "text/hash.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint::rules::arithmetic {
namespace {

// The terms are means over requests of different lengths, so a row that is between these says nothing.
constexpr double agreement = 1.03;
constexpr double disagreement = 1.25;
constexpr double cut_off = 1.005;  // an exact formula may miss by this, where a number was cut off and not rounded
constexpr std::size_t most_tried = 200;

enum class Agreement : std::uint8_t { untested, agrees, unclear, disagrees };

bool is_exact(const Relation& relation, const Schema& schema) {
  return std::ranges::any_of(schema.exact_formulas, [&](const Relation& exact) { return &exact == &relation; });
}

Agreement agreement_of(BoundRelation& bound, Record record, const SetAside& aside) {
  const auto is_aside = [&](const Column* column) { return column != nullptr && aside.has(record, *column); };
  if (!bound.load(record) || std::any_of(bound.columns().begin(), bound.columns().end(), is_aside))
    return Agreement::untested;
  if (!bound.right().is_finite() || bound.left().low <= 0) return Agreement::untested;
  const bool must_hold = is_exact(bound.relation(), *record.sheet->schema);
  if (must_hold ? bound.can_hold() : bound.is_within(agreement)) return Agreement::agrees;
  return bound.is_within(must_hold ? cut_off : disagreement) ? Agreement::unclear : Agreement::disagrees;
}

bool is_borne_out(BoundRelation& bound, const Sheet& sheet, const SetAside& aside) {
  std::size_t agreeing = 0;
  std::size_t others = 0;
  for (std::size_t row = 0; row < sheet.size(); row += sheet.size() / most_tried + 1) {
    const Agreement agreement_here = agreement_of(bound, sheet[row], aside);
    if (agreement_here != Agreement::untested) ++(agreement_here == Agreement::agrees ? agreeing : others);
  }
  return agreeing >= 2 && others < agreeing;
}

Finding explain_record(const BoundRelation& bound, Record record, std::string cause = "it may be stale") {
  const Sheet& sheet = *record.sheet;
  const Relation& relation = bound.relation();
  const Column& subject = *bound.columns().front();
  const double expected = bound.right().middle();
  const std::string result = with_unit(print_short(expected), subject.field->unit);
  Finding finding = finding_at(record, subject, "formula");
  finding.evidence = {
      .kind = Evidence::Kind::sum, .reference = expected, .headers = {""}, .cells = {{{describe(record)}}}};
  std::string sum(trim(relation.right_text()));
  for (std::size_t at = 1; at < bound.columns().size(); ++at) {
    const Column* column = bound.columns()[at];
    sum = replace_all(sum, relation.names()[at], print_short(bound.operands()[at].front().middle(), 6));
    if (column == nullptr) continue;
    if (record.text(*column) == record.text(subject)) cause = "it is the same as " + in_quotes(sheet.header(*column));
    finding.operands.push_back(column);
    finding.related.push_back({record.place(*column), column->field->description});
    finding.evidence.headers.push_back(sheet.header(*column));
    finding.evidence.cells[0].push_back({record.text(*column), record.place(*column), Evidence::Entry::Mark::used});
  }
  sum = replace_all(sum, "*", "×");
  finding.evidence.headers.push_back(sheet.header(subject));
  finding.evidence.cells[0].push_back({record.text(subject), record.place(subject), Evidence::Entry::Mark::odd});
  finding.evidence.summary = fmt::format("{} = {}", sum, result);
  finding.message = fmt::format("{} is {}, but {} is {}; {}", in_quotes(sheet.header(subject)), record.text(subject),
                                sum, result, cause);
  finding.label = "expected about " + result;
  if (!relation.is_equation()) {
    const char* side = relation.is_upper_bound() ? "above" : "below";
    finding.message = fmt::format("{} is {}, which is {} its limit of {}, {}", in_quotes(sheet.header(subject)),
                                  record.text(subject), side, trim(relation.right_text()), result);
    finding.label = fmt::format("{} {}", side, result);
  }
  finding.help = fmt::format("the other rows keep to {}; check these cells against the source", relation.text());
  finding.score = 0.7;
  blame(finding);
  return finding;
}

// Reports a column of times that an equation gives, in most rows, only in a unit a thousand times as large or small.
void check_unit(const Relation& relation, const Sheet& sheet, Context& context) {
  BoundRelation bound(relation, sheet);
  const Column* subject = bound.columns().front();
  if (!relation.is_equation() || !bound.is_complete() || subject->unit.name.empty()) return;
  for (const double factor : {1e3, 1e-3}) {
    const auto is_off = [&](Record record) {
      if (!bound.load(record) || !context.aside().is_comparable(record, *subject)) return false;
      return (bound.left() * Interval{factor / disagreement, factor * disagreement}).overlaps(bound.right()) &&
             subject->number(record.row).value > 0;
    };
    std::size_t tried = 0;
    std::size_t off = 0;
    for (std::size_t row = 0; row < sheet.size(); row += sheet.size() / most_tried + 1, ++tried)
      off += is_off(sheet[row]) ? 1 : 0;
    if (!is_too_common(off, tried)) continue;
    std::vector<Finding> found;
    for (std::size_t row = 0; row < sheet.size(); ++row) {
      if (sheet.is_mirrored(row) || !is_off(sheet[row])) continue;
      Finding& finding = found.emplace_back(explain_record(bound, sheet[row], "it looks like another unit"));
      finding.help =
          fmt::format("most rows are 1,000 times too {}, so check the unit in the header", factor > 1 ? "low" : "high");
    }
    context.report(with_one_cause(std::move(found)));
  }
}

}  // namespace

bool check_schema_formulas(Context& context, const Sheet& sheet) {
  for (const Relation& relation : sheet.schema->unit_proofs) {
    if (sheet.size() >= fewest_common && sheet.find(field_id(relation.names().front())) != nullptr)
      check_unit(relation, sheet, context);
  }
  const SetAside& aside = context.aside();
  std::vector<const Column*> checked;
  std::vector<std::reference_wrapper<const Relation>> all(sheet.schema->formulas.begin(), sheet.schema->formulas.end());
  all.insert(all.end(), sheet.schema->exact_formulas.begin(), sheet.schema->exact_formulas.end());
  for (const Relation& relation : all) {
    if (sheet.size() < 3 || sheet.find(field_id(relation.names().front())) == nullptr) continue;
    BoundRelation bound(relation, sheet);
    const Column* subject = bound.columns().front();
    if (!bound.is_complete() || is_among(subject, checked)) continue;
    const std::uint64_t fact = mix(lasting_key(sheet), hash_text(relation.text()));
    if (!context.held_before(fact) && !is_borne_out(bound, sheet, aside)) continue;
    context.remember(fact);
    checked.push_back(subject);
    std::vector<Finding> found;
    for (std::size_t row = 0; row < sheet.size(); ++row) {
      const Agreement outcome = agreement_of(bound, sheet[row], aside);
      if (outcome == Agreement::untested || sheet.is_mirrored(row)) continue;
      for (const Column* column : bound.columns()) {
        if (column != nullptr) context.coverage.add(sheet[row], *column, Witness::identity);
      }
      if (outcome != Agreement::disagrees) continue;
      // A program may log the length that it asked for, of a run that stopped sooner.
      const auto is_limit = [&](const Column* column) {
        return column != nullptr && column->field->type == Type::integer && may_be_limit(column->number(row).value);
      };
      found.push_back(explain_record(bound, sheet[row]));
      found.back().doubts.add(Doubt::other_inputs, context.dataset.origins[sheet].is_logged && bound.ratio() < 1 &&
                                                       std::ranges::any_of(bound.columns(), is_limit));
    }
    context.report(with_one_cause(std::move(found)));
  }
  return !checked.empty();
}

}  // namespace benchlint::rules::arithmetic
