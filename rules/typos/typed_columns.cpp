#include "rules/typos/typed_columns.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "dataset/logged.h"
#include "engine/doubts.h"
#include "meaning/resolver.h"
#include "rules/arithmetic/grid.h"
#include "rules/predictions/grid.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint::rules::typos {
namespace {

using arithmetic::Figure;
using arithmetic::Piece;

bool is_in_same_unit(const Figure& one, const Figure& other) {
  return one.unit == other.unit && one.ending == other.ending;
}

// Nothing for a column of settings, of ratios or changes, or of numbers in several units.
std::optional<TypedColumn> typed_column(const arithmetic::Grid& grid, std::size_t index) {
  const std::shared_ptr<const LabelParts> label = grid.labels.parse(grid.header(index));
  if ((label->senses & grid.labels.relations) != 0) return std::nullopt;
  TypedColumn column{index, grid.header(index), std::vector<TypedCell>(grid.height())};
  const TypedCell* first = nullptr;
  for (std::size_t row = 0; row < grid.height(); ++row) {
    const Figure figure = grid.figure(index, row, Piece::whole);
    const RecordCell in = figure.is_number ? grid.locate(grid.cell(index, row)) : RecordCell();
    if (!in.record || grid.sheet.is_mirrored(in.record.row)) continue;
    if (in.column->field->role != Role::measurement || figure.is_signed || figure.mark == Figure::Mark::factor)
      return std::nullopt;
    // A turned or a long table has several measurements in one column.
    if (first != nullptr && (!is_in_same_unit(figure, first->figure) || in.column != first->in.column))
      return std::nullopt;
    column.cells[row] = {in, figure, &grid.header(index)};
    if (first == nullptr) first = &column.cells[row];
  }
  if (first == nullptr || has_more_digits_than_typed(grid.sheet, *first->in.column)) return std::nullopt;
  const bool is_percent =
      first->figure.mark == Figure::Mark::percent || arithmetic::mark_of(label->unit) == Figure::Mark::percent;
  column.is_score = first->in.column->is_score || (is_percent && label->senses == 0 && label->statistic.empty());
  return column;
}

// "47.3/40.0", where the other cells of its column are a part and its whole.
void find_part_over_whole(const arithmetic::Grid& grid, std::size_t index, std::vector<Typo>& found) {
  std::vector<TypedCell> within;
  std::vector<TypedCell> over;
  for (std::size_t row = 0; row < grid.height(); ++row) {
    const Figure part = grid.figure(index, row, Piece::first);
    const Figure whole = grid.figure(index, row, Piece::second);
    if (!part.is_number || !whole.is_number) continue;
    const RecordCell in = grid.locate(grid.cell(index, row));
    // A whole is a count or a capacity, and "20.1 → 24.5" is neither.
    if (!in.record || whole.value != std::floor(whole.value) || !is_in_same_unit(part, whole) ||
        !contains(in.record.text(*in.column), "/"))
      return;
    (part.value <= whole.value ? within : over).push_back({in, whole, &grid.header(index)});
  }
  const auto has_its_whole = [&](const TypedCell& cell) {
    return std::ranges::count(within, cell.value(), &TypedCell::value) >= 3;
  };
  if (over.empty()) return;
  const LabelParts label = *grid.labels.parse(grid.header(index));
  const bool is_memory = (label.senses & grid.labels.schema.sense("memory")) != 0 && label.rest.empty();
  for (const TypedCell& cell : over) {
    if (within.empty() || contains(grid.header(index), "/") || (!is_memory && !has_its_whole(cell))) continue;
    found.push_back({cell, fmt::format("is more than its whole, unlike {} in its column", within.front().text()),
                     "check both numbers of the cell", within});
    found.back().doubts.add(Doubt::few_witnesses, within.size() <= over.size());
  }
}

Finding finding_for(const Typo& typo) {
  constexpr std::size_t most_witnesses = 4;
  const auto& [record, column] = typo.cell.in;
  Finding finding = finding_at(record, *column);
  finding.fold = Finding::Fold::never;
  finding.message = fmt::format("{} under {} {}", typo.cell.text(), in_quotes(*typo.cell.header), typo.why);
  finding.help = typo.help + "; check it against the source";
  finding.doubts = typo.doubts;
  finding.doubts.add(Doubt::marked_by_author, typo.cell.figure.is_annotated);
  finding.score = 0.7;
  blame(finding);
  const auto add = [&](const TypedCell& cell, const std::string& message) {
    finding.related.push_back({cell.in.record.place(*cell.in.column), message});
  };
  if (typo.partner) {
    add(*typo.partner, "or this one is wrong");
    blame(finding, typo.partner->in.record, *typo.partner->in.column);
  }
  for (const TypedCell& cell : std::span(typo.witnesses).first(std::min(most_witnesses, typo.witnesses.size())))
    add(cell, "compared with " + cell.text());
  return finding;
}

std::vector<Finding> typos_in(const Sheet& sheet, const Context& context) {
  const arithmetic::Grid grid(sheet, context.options.resolver->labels(*sheet.schema));
  std::vector<TypedColumn> columns;
  std::vector<Typo> typos;
  for (std::size_t index = 0; index < grid.width(); ++index) {
    find_part_over_whole(grid, index, typos);
    std::optional<TypedColumn> column = typed_column(grid, index);
    if (!column) continue;
    find_typos_in(*column, typos);
    if (!columns.empty() && columns.back().index + 1 == index) find_typos_between(columns.back(), *column, typos);
    columns.push_back(std::move(*column));
  }
  find_typos_in_twin_rows(columns, typos);
  std::stable_partition(typos.begin(), typos.end(), [](const Typo& typo) { return typo.doubts.empty(); });
  std::vector<Finding> findings;
  std::set<std::uint32_t> explained;  // where the cells start
  const auto is_first = [&](const TypedCell& cell) {
    return explained.insert(cell.in.record.place(*cell.in.column).span.begin).second;
  };
  for (const Typo& typo : typos) {
    if (context.aside().has(typo.cell.in.record, *typo.cell.in.column)) continue;
    if (is_first(typo.cell) && (!typo.partner || is_first(*typo.partner))) findings.push_back(finding_for(typo));
  }
  return findings;
}

}  // namespace

std::vector<std::size_t> TypedColumn::filled_rows() const {
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < cells.size(); ++row) {
    if (cells[row]) rows.push_back(row);
  }
  return rows;
}

void check_typos(Context& context) {
  const std::vector<const Sheet*>& sheets = context.dataset.sheets;
  std::vector<std::vector<Finding>> found(sheets.size());
  parallel_for(sheets.size(), [&](std::size_t index) {
    const Sheet& sheet = *sheets[index];
    if (sheet.size() > 1 && sheet.size() <= predictions::most_grid_records && !context.dataset.origins[sheet].is_logged)
      found[index] = typos_in(sheet, context);
  });
  for (std::vector<Finding>& findings : found) context.report(std::move(findings));
}

}  // namespace benchlint::rules::typos
