#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "dataset/logged.h"
#include "engine/doubts.h"
#include "engine/frequency.h"
#include "rules/predictions/surprise.h"
#include "rules/repeats/authors.h"
#include "rules/repeats/comparison.h"
#include "rules/typos/typed_columns.h"
#include "text/hash.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint::rules::unexpected_value {
namespace {

using predictions::CellIndex;
using predictions::Grid;
using predictions::GridCell;
using predictions::Surprise;
using Mark = Evidence::Entry::Mark;

struct Surprises {
  Grid grid;
  std::vector<Surprise> all;  // the surest first
};

std::string shown(const GridCell& cell) {
  return repeats::shown(repeats::reading_at(cell.record, *cell.column));
}

// On the cell, or by a footnote or a note that few other rows have.
bool is_explained_by_author(const GridCell& cell) {
  const Record record = cell.record;
  const Sheet& sheet = *record.sheet;
  if (repeats::is_cell_marked_by_author(record, *cell.column)) return true;
  const std::size_t rows = std::min<std::size_t>(sheet.size(), 100);
  if (repeats::is_row_marked_by_author(record)) {
    std::size_t marked = 0;
    for (std::size_t row = 0; row < rows; ++row) marked += repeats::is_row_marked_by_author(sheet[row]) ? 1 : 0;
    if (marked <= 2) return true;
  }
  const Column* notes = sheet.find(fields::notes);
  if (notes == nullptr || !record.has(*notes)) return false;
  // A remark stands out only where most rows have none, or all the same one.
  std::map<std::string, std::size_t> remarks;
  for (std::size_t row = 0; row < rows; ++row) ++remarks[sheet[row].value(fields::notes)];
  remarks.erase(record.text(*notes));
  return std::ranges::any_of(remarks, [&](const auto& remark) { return 2 * remark.second >= rows; });
}

std::string level_of(CellIndex cell, const Surprise& surprise, const Grid& grid) {
  const GridCell& at = grid.cells[cell];
  if (surprise.grounds == Surprise::Grounds::sorting) return shortened(describe(at.record), 48);
  if (surprise.along == nullptr) return shortened(at.record.sheet->header(*at.column), 28);
  const std::string text = shortened(surprise.along->levels[surprise.along->level_of[grid.point_of(cell)]].text, 28);
  if (text.empty()) return refer_to(at.record, grid.cells[surprise.cell].record);
  return all_digits(text) && surprise.along->field != nullptr ? surprise.along->field->name + " " + text : text;
}

Evidence evidence_for(const Surprise& surprise, const Grid& grid) {
  const GridCell& own = grid.cells[surprise.cell];
  Evidence evidence{
      .kind = Evidence::Kind::grid, .measure = own.column->field, .reference = std::exp(surprise.expected)};
  const auto entry = [&](CellIndex index) {
    const GridCell& cell = grid.cells[index];
    return Evidence::Entry{cell.record.text(*cell.column), cell.record.place(*cell.column),
                           index == surprise.cell ? Mark::odd : Mark::used, cell.record};
  };
  if (surprise.grounds != Surprise::Grounds::ratio) {
    evidence.headers = {"", own.record.sheet->header(*own.column)};
    for (const CellIndex cell : surprise.shown)
      evidence.cells.push_back({{level_of(cell, surprise, grid)}, entry(cell)});
    return evidence;
  }
  evidence.headers = {"", level_of(surprise.shown[0], surprise, grid), level_of(surprise.cell, surprise, grid),
                      "ratio"};
  for (std::size_t at = 0; at < surprise.shown.size(); at += 2) {
    const CellIndex partner = surprise.shown[at];
    const CellIndex cell = surprise.shown[at + 1];
    evidence.cells.push_back({{grid.label(grid.point_of(cell), surprise.along)},
                              entry(partner),
                              entry(cell),
                              {print_short(std::exp(grid.cells[cell].value - grid.cells[partner].value), 3)}});
  }
  std::ranges::stable_sort(evidence.cells, {}, [](const auto& row) { return row[2].place.span.begin; });
  evidence.summary = fmt::format("{} × {} = {}", print_short(std::exp(grid.cells[surprise.shown[0]].value), 4),
                                 print_short(std::exp(surprise.expected - grid.cells[surprise.shown[0]].value), 3),
                                 print_short(evidence.reference, 3));
  if (surprise.predictions > 1)
    evidence.summary += fmt::format("; it is the middle one of {} predictions", surprise.predictions);
  return evidence;
}

std::string what_is_odd(const Surprise& surprise, const Grid& grid) {
  const GridCell& own = grid.cells[surprise.cell];
  const std::string expected = repeats::with_unit(std::exp(surprise.expected), *own.column->field, 3);
  if (surprise.grounds == Surprise::Grounds::ratio) {
    return fmt::format("{} the {} that the table's other rows and columns predict",
                       repeats::multiple(std::exp(own.value - surprise.expected)), expected);
  }
  const std::string_view side = own.value > surprise.expected ? "above" : "below";
  if (surprise.grounds == Surprise::Grounds::sorting)
    return fmt::format("far {} the {} next to it, in a table that is otherwise sorted by this column", side, expected);
  const auto at = std::ranges::find(surprise.shown, surprise.cell);
  if (surprise.grounds == Surprise::Grounds::spike) {
    return fmt::format("far {} both of its neighbours, {} and {}", side, level_of(at[-1], surprise, grid),
                       level_of(at[1], surprise, grid));
  }
  const bool is_larger = at != surprise.shown.begin() && grid.cells[at[-1]].value == surprise.expected;
  const CellIndex other = is_larger ? at[-1] : at[1];
  return fmt::format("{} the {} of {}, though {} is the {} of the two", side, shown(grid.cells[other]),
                     level_of(other, surprise, grid), level_of(surprise.cell, surprise, grid),
                     is_larger ? "larger" : "smaller");
}

Finding finding_for(const Surprise& surprise, const Grid& grid) {
  const GridCell& own = grid.cells[surprise.cell];
  Finding finding = finding_at(own.record, *own.column);
  finding.fold = Finding::Fold::never;
  finding.identity = mix(configuration_digest(own.record), hash_text(own.record.text(*own.column)));
  finding.doubts = surprise.doubts;
  blame(finding);
  finding.message = fmt::format("{} {} is {}", title_of(repeats::reading_at(own.record, *own.column)), shown(own),
                                what_is_odd(surprise, grid));
  finding.label = surprise.grounds == Surprise::Grounds::order || surprise.grounds == Surprise::Grounds::sorting
                      ? "out of order"
                      : "expected about " + repeats::with_unit(std::exp(surprise.expected), *own.column->field, 3);
  finding.help =
      "check the value and the row's labels against the source; if it is real, a note or a footnote can say why";
  finding.score = 0.3 + 0.55 * (1 - std::exp(-surprise.excess));
  finding.evidence = evidence_for(surprise, grid);
  for (const CellIndex index : surprise.shown) {
    const GridCell& cell = grid.cells[index];
    if (index == surprise.cell) continue;
    finding.related.push_back({cell.record.place(*cell.column), "compared with " + shown(cell)});
    if (cell.record != own.record && !is_among(cell.record, finding.others)) finding.others.push_back(cell.record);
  }
  finding.count += finding.others.size();
  return finding;
}

// At the smallest or the largest batch, say, other limits often take over.
bool is_at_the_end_of_a_sweep(const Surprise& surprise, const Grid& grid) {
  return std::ranges::any_of(grid.dimensions, [&](const predictions::Dimension& dimension) {
    if (dimension.is_redundant || dimension.field == nullptr || dimension.field->type != Type::integer) return false;
    const auto [least, most] = std::ranges::minmax_element(dimension.levels, {}, &predictions::Level::magnitude);
    const double own = dimension.levels[dimension.level_of[grid.point_of(surprise.cell)]].magnitude;
    return own == least->magnitude || own == most->magnitude;
  });
}

// A time jumps when a queue fills or a cache is missed, so it must be typed, and tenfold off.
bool may_be_a_real_delay(const Surprise& surprise, const Grid& grid, const Dataset& dataset) {
  const GridCell& cell = grid.cells[surprise.cell];
  const Field& field = *cell.column->field;
  return (contains(field.unit.quantity, "time") || field.also_in == "time") &&
         (is_logged(*cell.record.sheet, *cell.column, dataset) ||
          dataset.origins[*cell.record.sheet].format == Format::text ||
          !repeats::is_tenfold(std::exp(cell.value - surprise.expected)));
}

// The reasons to think that the value is a real effect.
void doubt_fault(Surprise& surprise, const Grid& grid, const Context& context) {
  const GridCell& cell = grid.cells[surprise.cell];
  Doubts& doubts = surprise.doubts;
  doubts.add(Doubt::borne_out, context.coverage.has(cell.record, *cell.column, Witness::identity));
  // A larger model is slower only on the same machine.
  doubts.add(Doubt::unnamed_setting, surprise.grounds == Surprise::Grounds::order && cell.record.sheet->scope != 0 &&
                                         !context.dataset.origins[*cell.record.sheet].is_page);
  doubts.add(Doubt::unknown_measurement, !repeats::is_compared(*cell.column));
  doubts.add(Doubt::edge_of_memory, may_be_a_real_delay(surprise, grid, context.dataset));
  if (surprise.crosses_subjects) return;
  doubts.add(Doubt::logged, is_logged(*cell.record.sheet, *cell.column, context.dataset));
  doubts.add(Doubt::edge_of_memory, is_at_the_end_of_a_sweep(surprise, grid));
}

Surprises surprises_in(std::span<const Sheet* const> sheets, Context& context) {
  Surprises found{predictions::grid_of(sheets, context)};
  const Grid& grid = found.grid;
  if (grid.points.size() < 2) return found;
  found.all = surprises_by_ratio(grid, context.coverage);
  std::ranges::move(surprises_by_order(grid, context), std::back_inserter(found.all));
  std::vector<Surprise> unsorted = surprises_by_sorting(grid, context.dataset);
  if (found.all.empty() && unsorted.empty()) return found;
  const std::vector<bool> is_last = last_points(grid);
  for (Surprise& surprise : found.all) {
    surprise.doubts.add(Doubt::edge_of_memory, is_at_edge_of_memory(surprise, grid, is_last));
    doubt_fault(surprise, grid, context);
  }
  std::ranges::stable_sort(found.all, std::greater(), [](const Surprise& each) {
    return std::tuple(each.predictions > 1, each.is_sure(), each.excess);
  });
  // The weakest grounds come last, and only for a cell that nothing else has explained.
  std::erase_if(unsorted, [&](const Surprise& surprise) {
    const GridCell& cell = grid.cells[surprise.cell];
    return context.coverage.has(cell.record, *cell.column, Witness::identity);
  });
  std::ranges::move(unsorted, std::back_inserter(found.all));
  return found;
}

// A wrong cell also spoils the predictions that it is part of, and is wrong wherever it is restated.
void report_once(const Surprises& found, Context& context) {
  const Grid& grid = found.grid;
  std::set<std::size_t> points;
  std::set<CellIndex> explained;
  std::vector<Finding> findings;
  for (const Surprise& surprise : found.all) {
    const GridCell& cell = grid.cells[surprise.cell];
    const std::size_t point = grid.point_of(surprise.cell);
    const std::size_t relied_on = surprise.grounds == Surprise::Grounds::ratio ? 2 : surprise.shown.size();
    const auto is_explained = [&](CellIndex each) { return explained.contains(each); };
    if (std::ranges::any_of(std::span(surprise.shown).first(relied_on), is_explained)) continue;
    explained.insert(surprise.cell);
    const Restated* restated = context.dataset.restatements.original_of(cell.record, *cell.column);
    if (restated != nullptr && context.blamed().has(restated->original, *restated->column)) continue;
    // Repeats that agree have confirmed it.
    if (grid.points[point].records.size() > 1 || !points.insert(point).second) continue;
    findings.push_back(finding_for(surprise, grid));
    findings.back().doubts.add(Doubt::explained_by_author, is_explained_by_author(cell));
  }
  doubt_if_common(findings, grid.cells.size(), context);
  context.report(std::move(findings));
}

void check(Context& context) {
  typos::check_typos(context);
  const std::vector<std::vector<const Sheet*>> grids = predictions::sheets_by_grid(context);
  if (grids.empty())
    return context.idle(fmt::format("no table has between 2 and {} records", grouped(predictions::most_grid_records)));
  std::vector<Surprises> found(grids.size());
  parallel_for(grids.size(), [&](std::size_t index) {
    Surprises surprises = surprises_in(grids[index], context);
    if (!surprises.all.empty() || surprises.grid.has_too_many_dimensions) found[index] = std::move(surprises);
  });
  for (std::size_t index = 0; index < grids.size(); ++index) {
    if (found[index].grid.has_too_many_dimensions) context.leave_out(*grids[index].front());
    report_once(found[index], context);
  }
}

}  // namespace

const Rule& rule() {
  static const Rule definition{
      .id = "unexpected-value",
      .family = "predictions",
      .severity = Severity::warning,
      .summary = "A cell is far from what the other rows and columns of its table predict",
      .manual = R"(- Each cell is predicted from the ratios that the rows and columns around it keep, by peers that
  agree within 1.5 times. Two or more predictions that are 2 times off on one side are a note, and from 2.5 times a
  warning.
- A family of models is followed by size, and a model by bits or by any number. A spike, or a step against the
  schema's `[[trend]]` or against four steps in five, is a note. A step of 1.5 times against the schema is a warning.
- In a table of seven rows or more that is sorted by a column, a cell that is 1.4 times out of place is a note,
  if six others are in order, and one more for each further such cell.

It also looks for slips of the hand in pages and CSV files. These are warnings:

- A score over 100, a fraction among percentages or the reverse, or a bare 0, where the column's other scores are
  close together.
- `2.740` among whole numbers in the thousands, and `47.3/40.0` among parts and their wholes.
- Two neighbouring cells that are swapped or equal, where three or more other rows all keep them 5% apart.
- A row that has the numbers of another, but for two swapped digits.

A cell that is out of place and has one decimal more or less than its column is a note. So is a row that is one
mistyped digit off the line that two scores keep in most rows.

It needs no known field. Under a change, only a row that it touched is reported.)",
      .why = R"(If one card is twice as fast as another on three models, it will be on the fourth.)",
      .exceptions = R"(- repeats confirm the value
- the peers are dense models and the row a mixture of experts, or the reverse
- the table has more than 20,000 records, which the summary then says)",
      .score = "0.3 + 0.55 × (1 − 1 / factor), where the cell is that factor off.",
      .bad = {{"results.csv", R"(model,hardware,tok/s
Aster 1B,Wren,30.2
Aster 1B,Kestrel,121.7
Aster 1B,Osprey,238.4
Aster 3B,Wren,13.1
Aster 3B,Kestrel,15.8
Aster 3B,Osprey,104.7
Birch 8B,Wren,5.6
Birch 8B,Kestrel,23.3
Birch 8B,Osprey,47.1
)"}},
      .good = {{"results.csv", R"(model,hardware,tok/s
Aster 1B,Wren,30.2
Aster 1B,Kestrel,121.7
Aster 1B,Osprey,238.4
Aster 3B,Wren,13.1
Aster 3B,Kestrel,51.8
Aster 3B,Osprey,104.7
Birch 8B,Wren,5.6
Birch 8B,Kestrel,23.3
Birch 8B,Osprey,47.1
)"}},
      .check = check,
  };
  return definition;
}

}  // namespace benchlint::rules::unexpected_value
