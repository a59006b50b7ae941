// Reads each table down its columns and, if a row looks derived, across its rows as well. proposals.cpp turns the
// label of each line into formulas, mismatches.cpp lets the other figures choose among them, and slips.cpp guesses how
// a figure that is left over went wrong. This file sees to it that one wrong cell is one finding.
#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <tuple>

#include "engine/context.h"
#include "engine/doubts.h"
#include "meaning/resolver.h"
#include "rules/arithmetic/crossed_labels.h"
#include "rules/arithmetic/explanation.h"
#include "rules/arithmetic/proposals.h"
#include "rules/arithmetic/ranks.h"
#include "rules/arithmetic/schema_formulas.h"
#include "text/strings.h"

namespace benchlint::rules::derived_mismatch {
namespace {

using namespace arithmetic;

struct SheetResult {
  std::vector<Finding> findings;
  bool has_formula = false;
  bool has_unread_rows = false;  // it is too long to be read across, and has rows that may be totals
};

class SheetChecker {
 public:
  SheetChecker(const Sheet& sheet, Context& context)
      : grid_(sheet, context.options.resolver->labels(*sheet.schema)), context_(context) {}

  SheetResult run() {
    const Lines columns(grid_, Lines::Direction::columns);
    std::optional<Lines> rows;
    check_lines(columns);
    if (may_have_derived_rows(grid_)) check_lines(rows.emplace(grid_, Lines::Direction::rows));
    result_.has_unread_rows = !rows && !grid_.is_small() && grid_.height() > grid_.sheet.size();
    for (std::size_t at = 1; at < checks_.size(); ++at) {
      if (have_crossed_labels(checks_[at - 1], checks_[at]))
        result_.findings.push_back(explain_crossed_labels(checks_[at - 1], checks_[at]));
    }
    // A wrong speed-up also spoils the mean of the speed-ups, so aggregates come last.
    std::stable_partition(checks_.begin(), checks_.end(),
                          [](const LineCheck& check) { return !check.formula.is_aggregate(); });
    for (const LineCheck& check : checks_)
      by_line_[{check.lines->are_rows(), check.target->index, check.target->piece}] = &check;
    for (const LineCheck& check : checks_) {
      cover(check);
      report(check);
    }
    result_.has_formula |= !checks_.empty();
    // A figure that is in doubt may have been made in another way, and be right.
    for (Finding& finding : result_.findings) {
      if (!finding.doubts.empty()) finding.fix.reset();
    }
    return std::move(result_);
  }

 private:
  void check_lines(const Lines& lines) {
    for (const Line& line : lines.all()) {
      if (line.is_rank) {
        std::ranges::move(check_ranks(lines, line), std::back_inserter(result_.findings));
        result_.has_formula = true;
      } else if (std::optional<LineCheck> check = check_line(lines, line, context_)) {
        checks_.push_back(std::move(*check));
      }
    }
  }

  // Where a row of means meets a column of ratios, either formula will do.
  bool fits_across(const LineCheck& check, const Miss& miss) const {
    Working working;
    const auto other = by_line_.find({!check.lines->are_rows(), miss.position, check.target->piece});
    if (other == by_line_.end()) return false;
    work_out(other->second->formula, *other->second->lines, *other->second->target, check.target->index, working);
    return working.outcome == Working::Outcome::fits;
  }

  // The figure, then its inputs.
  static std::vector<Cell> cells_of(const LineCheck& check, std::size_t position) {
    std::vector<Cell> cells{check.lines->cell(check.target->index, position)};
    for (const Input& input : check.formula.inputs) {
      cells.push_back(check.lines->cell(input.line->index, check.formula.position_of(input, position)));
    }
    return cells;
  }

  void cover(const LineCheck& check) {
    for (const std::uint32_t position : check.tested) {
      for (const Cell cell : cells_of(check, position)) {
        const auto [record, column] = grid_.locate(cell);
        if (record) context_.coverage.add(record, *column, Witness::identity);
      }
    }
  }

  bool is_reported(Cell cell) const {
    if (blamed_.contains(grid_.place(cell).span.begin)) return true;
    const auto [record, column] = grid_.locate(cell);
    return record && (context_.aside().has(record, *column) || grid_.sheet.is_mirrored(record.row));
  }

  bool is_edited(Cell cell) {
    if (earlier_.empty()) {
      for (const History::Edit& edit : context_.history->edits) {
        if (edit.after.sheet == &grid_.sheet) earlier_[edit.after.row] = edit.before;
      }
    }
    const auto [record, column] = grid_.locate(cell);
    const auto before = record ? earlier_.find(record.row) : earlier_.end();
    return before != earlier_.end() && before->second.value(column->field->id) != record.value(column->field->id);
  }

  // A baseline that some figure agrees with is not what is wrong.
  static std::set<std::uint32_t> sound_baselines(const LineCheck& check) {
    std::set<std::uint32_t> sound;
    Working working;
    for (std::uint32_t position = 0; check.formula.baselines && position < check.lines->length(); ++position) {
      work_out(check.formula, *check.lines, *check.target, position, working);
      const std::uint32_t baseline = (*check.formula.baselines)[position];
      if (working.outcome == Working::Outcome::fits && baseline != position) sound.insert(baseline);
    }
    return sound;
  }

  // "+18% (138→164)" is of other numbers than those beside it.
  bool shows_its_own_working(Cell cell) const {
    const std::string text = grid_.sheet.table.text(cell);
    const std::string_view remark = std::string_view(text).substr(std::min(text.size(), text.find('(')));
    return has_digit(remark) && (contains(remark, "→") || contains(trim(remark), " "));
  }

  // A sum of means and medians is no total, so a fit is chance.
  static bool adds_statistics(const LineCheck& check) {
    const auto is_median = [](const Input& input) { return input.line->parts.statistic == "median"; };
    return check.target->is_total && check.target->parts.statistic.empty() && check.formula.is_aggregate() &&
           std::ranges::any_of(check.formula.inputs, is_median) &&
           !std::ranges::all_of(check.formula.inputs, is_median);
  }

  void report(const LineCheck& check) {
    if (check.misses.empty() || adds_statistics(check)) return;
    if (check.support == LineCheck::Support::labels) {
      if (!is_reported(cells_of(check, check.misses.front().position).front()))
        result_.findings.push_back(explain_line(check));
      return;
    }
    const std::set<std::uint32_t> sound = sound_baselines(check);
    for (const Miss& miss : check.misses) {
      const std::vector<Cell> cells = cells_of(check, miss.position);
      if (std::any_of(cells.begin(), cells.end(), [&](Cell cell) { return is_reported(cell); }) ||
          fits_across(check, miss))
        continue;
      const Cause cause = likely_cause(check, miss);
      Finding& finding = result_.findings.emplace_back(explain_miss(check, miss, cause));
      // However little it misses by, a figure is stale if the change has edited what it was made from.
      if (check.has_held && std::any_of(cells.begin() + 1, cells.end(), [&](Cell cell) { return is_edited(cell); }))
        finding.doubts = {};
      finding.doubts.add(Doubt::other_inputs, shows_its_own_working(cells.front()));
      if (cause.partner) blame(check.lines->cell(check.target->index, *cause.partner), finding);
      blame(cells.front(), finding);
      for (std::size_t at = 0; at < check.formula.inputs.size(); ++at) {
        const Input& input = check.formula.inputs[at];
        if (input.is_baseline && sound.contains((*check.formula.baselines)[miss.position])) continue;
        blamed_.insert(grid_.place(cells[at + 1]).span.begin);
        if (!input.is_baseline && !check.formula.is_aggregate()) blame(cells[at + 1], finding);
      }
    }
  }

  void blame(Cell cell, Finding& finding) {
    blamed_.insert(grid_.place(cell).span.begin);
    const RecordCell found = grid_.locate(cell);
    if (found.record) finding.blamed.push_back(found);
  }

  const Grid grid_;
  Context& context_;
  std::vector<LineCheck> checks_;
  std::map<std::tuple<bool, std::size_t, Piece>, const LineCheck*> by_line_;  // is it a row, its index and its piece
  std::set<std::uint32_t> blamed_;           // where the cells start that a finding already doubts
  std::map<std::uint32_t, Record> earlier_;  // by row: what a change has edited
  SheetResult result_;
};

void check(Context& context) {
  const std::vector<const Sheet*>& sheets = context.dataset.sheets;
  std::vector<SheetResult> results(sheets.size());
  parallel_for(sheets.size(), [&](std::size_t index) {
    const Sheet& sheet = *sheets[index];
    if (context.was_idle_on(sheet)) return;
    // A lone object has no other rows to confirm a formula.
    if (sheet.size() > (sheet.table.has_keys() ? 1 : 0)) results[index] = SheetChecker(sheet, context).run();
  });
  bool any = false;
  for (std::size_t index = 0; index < sheets.size(); ++index) {
    SheetResult& result = results[index];
    if (result.has_unread_rows || (sheets[index]->size() > most_rows_with_baseline &&
                                   std::ranges::any_of(sheets[index]->measurements, &Column::is_derived)))
      context.leave_out(*sheets[index]);
    if (!result.has_formula && result.findings.empty()) context.idle_on(*sheets[index]);
    context.report(std::move(result.findings));
    any |= check_schema_formulas(context, *sheets[index]) || result.has_formula;
  }
  if (!any) context.idle("no table has a speed-up, a mean or another figure that is made from its own cells");
}

}  // namespace

const Rule& rule() {
  static const Rule rule{
      .id = "derived-mismatch",
      .family = "arithmetic",
      .severity = Severity::warning,
      .follows_edits = true,
      .summary = "A speed-up, change, mean, total, share, rank or rate does not follow from its cells",
      .manual = R"(The label of a column or a row says what kind of figure it holds, and most of the table's figures
must then confirm one formula for it. No field need be known. Each number may have been rounded or cut off.

| Label or mark | Formulas that are tried |
|---|---|
| `Speedup`, `vs`, `1.3x`, `41.2 (1.3x)` | One column over another, or a row over its baseline: the row marked 1.00x, the first of its group, or the one above. A speed-up for each device |
| `Change`, `Δ`, `+15%`, `41.2 (+15%)` | The same as a percentage or a difference |
| `Mean`, `Average`, `Median`, `Total` | Of the columns beside it, or of the rows above or below it |
| Any label, such as `Score`, near either edge | The mean of the columns beside it, if three rows or more confirm it |
| `Share`, `%`, `39/45 (87%)` | A part of a whole, or of its column's sum; 100 less the column before it |
| `Rank` | The order of one column |
| A rate | A count over a time, or the reciprocal of a time |
| `tok/s/W`, `per GPU`, `$/1M tokens` | A result over a power, a count or a price, or the other way round |
| A schema's `[[formula]]` | The first token and the rest make the whole, to within 25%. F1 follows from precision and recall, and top-5 is above top-1 |

The message names the likely cause: two cells swapped, the inverse, a repeated or mistyped number, or a stale one.
Where the labels allow only one formula and most rows miss it, there is one finding, at the label. Under a change, a
formula that held before is checked however many rows miss it now.)",
      .why = R"(A derived figure goes stale when one of its cells is measured again.)",
      .exceptions = R"(- the figure has a footnote, or is a rate against a limit such as `max_new_tokens`
- a second formula gives several of the figures, as with two baselines)",
      .fix = R"(Writes the worked value, in the cell's own decimals and unit; for a finding at a label, into each cell
that misses. It is unsafe, since any of the cells may be the wrong one. A note, a rank and a schema's formula have none.)",
      .score = "From 0.6 to 0.95, by how many rows confirm the formula for each that misses it.",
      .bad = {{"README.md",
               "| Model | FP16 (ms) | INT4 (ms) | Speedup |\n|---|---|---|---|\n| Aster 8B | 18.24 | 6.13 | 2.98x |\n"
               "| Birch 7B | 15.52 | 5.87 | 2.46x |\n| Cedar 3B | 8.31 | 4.02 | 2.07x |\n"}},
      .good = {{"README.md",
                "| Model | FP16 (ms) | INT4 (ms) | Speedup |\n|---|---|---|---|\n| Aster 8B | 18.24 | 6.13 | 2.98x |\n"
                "| Birch 7B | 15.52 | 5.87 | 2.64x |\n| Cedar 3B | 8.31 | 4.02 | 2.07x |\n"}},
      .check = check,
  };
  return rule;
}

}  // namespace benchlint::rules::derived_mismatch
