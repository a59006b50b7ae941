#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <set>

#include "dataset/number_index.h"
#include "engine/doubts.h"
#include "engine/frequency.h"
#include "rules/duplicates/aggregates.h"
#include "rules/duplicates/stale_copies.h"
#include "rules/repeats/comparison.h"
#include "rules/values/cells.h"
#include "text/hash.h"
#include "text/wording.h"
#include "values/slip.h"

namespace benchlint::rules::summary_mismatch {
namespace {

using Mark = Evidence::Entry::Mark;

constexpr std::size_t rows_each_side = 2;
constexpr std::size_t most_runs_shown = 6;
constexpr double slight_drift = 0.002;

Evidence::Entry entry_for(Record record, const Column& column, Mark mark, const History* history = nullptr) {
  Evidence::Entry entry{record.text(column), record.place(column), mark, record};
  if (history == nullptr) return entry;
  const auto edit = std::ranges::lower_bound(history->edits, record.id(), {},
                                             [](const History::Edit& one) { return one.after.id(); });
  if (edit == history->edits.end() || edit->after != record.in_file()) return entry;
  if (std::string old = edit->before.value(column.field->id); old != entry.text) entry.earlier = std::move(old);
  return entry;
}

std::string file_name_of(Record record) {
  const std::string& path = record.in_file().sheet->table.document->path();
  return path.substr(path.rfind('/') + 1);
}

// `column` is all the restated cells of the drifted one's column.
Evidence side_by_side(std::span<const Restated* const> column, std::size_t drifted, const History* history) {
  const Restated& odd = *column[drifted];
  const bool is_one_file = odd.record.sheet->table.document == odd.original.sheet->table.document;
  const bool is_one_source = column.front()->original.in_file().sheet == column.back()->original.in_file().sheet;
  Evidence evidence{.kind = Evidence::Kind::restatement,
                    .measure = odd.own->field,
                    .reference = number_of(odd.original, *odd.column).value};
  evidence.headers = {"", is_one_file ? "here" : file_name_of(odd.record),
                      is_one_file     ? "other table"
                      : is_one_source ? file_name_of(odd.original)
                                      : "other files"};
  for (std::size_t at = drifted - std::min(drifted, rows_each_side);
       at < std::min(column.size(), drifted + rows_each_side + 1); ++at) {
    const Restated& cell = *column[at];
    const Mark mark = at == drifted ? Mark::odd : Mark::none;
    evidence.cells.push_back({{shortened(describe(cell.record), 48)},
                              entry_for(cell.record, *cell.own, mark, history),
                              entry_for(cell.original, *cell.column, mark, history)});
  }
  return evidence;
}

bool has_same_names(const Restated* cell) {
  return std::ranges::all_of(cell->record.sheet->configuration, [&](const Column* own) {
    const Column* theirs = own->field->identifies ? cell->original.sheet->find(own->field->id) : nullptr;
    return theirs == nullptr || theirs->storage != Column::Storage::labels ||
           own->label(cell->record.row).key == theirs->label(cell->original.row).key;
  });
}

Finding drifted_cell(std::span<const Restated* const> column, std::size_t drifted, std::size_t agreeing,
                     Context& context) {
  const Restated& cell = *column[drifted];
  const auto shown_at = [&](Record record, const Column& own) {
    return cell.is_measurement() ? shown(repeats::reading_at(record, own)) : record.text(own);
  };
  const std::string theirs = shown_at(cell.original, *cell.column);
  const auto more = std::ranges::count_if(context.dataset.restatements.of(cell.record), [&](const Restated& other) {
    return !other.agrees && other.own != cell.own;
  });
  Finding finding = finding_at(cell.record, *cell.own);
  finding.fold = Finding::Fold::never;
  finding.identity = mix(finding.identity, hash_text(cell.original.text(*cell.column)));
  finding.message =
      fmt::format("{} is {} here, but {} at {}, which this table restates; {} of the column agree{}",
                  repeats::title_of({cell.record, cell.own}), shown_at(cell.record, *cell.own), theirs,
                  refer_to(cell.original, cell.record), counted(agreeing, "other cell"),
                  more == 0 ? "" : fmt::format(", and {} more of this row {} not", more, more == 1 ? "does" : "do"));
  finding.label = "elsewhere " + theirs;
  finding.help = "one of the two is stale or mistyped; check which run is meant, and correct the other";
  finding.score = more == 0 ? 0.85 : 0.6;
  // A variant of a model shares some of its numbers.
  const bool is_variant =
      column.size() > 1 && !has_same_names(&cell) && has_same_names(column[drifted == 0 ? 1 : drifted - 1]);
  finding.doubts.add(Doubt::variant, is_variant);
  finding.doubts.add(Doubt::slight,
                     std::abs(number_of(cell.record, *cell.own).value / number_of(cell.original, *cell.column).value -
                              1) < slight_drift);
  if (!is_variant) finding.fix = duplicates::fix_from_raw_file(cell, context);
  finding.evidence = side_by_side(column, drifted, context.history);
  relate(finding, cell.original, cell.original.place(*cell.column), "what it restates");
  return finding;
}

// Reports the findings of several columns. A record keeps its surest, which blames the cells of all.
void report_by_record(std::vector<Finding> findings, Context& context) {
  std::ranges::stable_partition(findings, [](const Finding& finding) { return finding.doubts.empty(); });
  std::map<RecordId, Finding> by_record;
  for (Finding& finding : findings) {
    const auto [record, column] = own_cell(finding);
    std::optional<Fix> fix = finding.fix;
    const auto [entry, is_first] = by_record.try_emplace(record.id(), std::move(finding));
    Finding& surest = entry->second;
    blame(surest, record, *column);
    if (is_first || !surest.fix) continue;
    if (!fix) {
      surest.fix.reset();
      continue;
    }
    std::ranges::move(std::exchange(fix->further, {}), std::back_inserter(surest.fix->further));
    surest.fix->further.push_back(std::move(*fix));
  }
  for (auto& [id, finding] : by_record) context.report(std::move(finding));
}

using Told = std::set<std::pair<RecordId, FieldId>>;

Told report_stale_rows(Context& context) {
  const std::vector<pages::StaleCopy>& cells = context.shared<pages::LeftBehind>().cells();
  Told told;
  for (const pages::StaleCopy& copy : cells) told.emplace(copy.move->after.id(), copy.move->column->field->id);
  for (Finding& finding : duplicates::stale_rows(cells)) {
    for (const RecordCell cell : finding.blamed) told.emplace(cell.record.id(), cell.column->field->id);
    context.report(std::move(finding));
  }
  return told;
}

// The dataset's restated cells, and those that agreed before a change, however many no longer do.
std::vector<Restated> restated_cells(const Context& context) {
  const Restatements& restatements = context.dataset.restatements;
  std::vector<Restated> cells(restatements.all().begin(), restatements.all().end());
  if (context.history == nullptr) return cells;
  for (Restated cell : context.history->agreements) {
    // Between two pages, the one that did not move is reported as left behind.
    if (restatements.original_of(cell.record, *cell.own) != nullptr ||
        context.dataset.origins[*cell.original.sheet].is_page)
      continue;
    cell.agrees = likeness(number_of(cell.record, *cell.own).interval(),
                           number_of(cell.original, *cell.column).interval()) != Likeness::different;
    cells.push_back(cell);
  }
  std::ranges::stable_sort(cells, {}, [](const Restated& cell) { return cell.record.id(); });
  return cells;
}

// `told` has the cells of both sides of the findings about what a change has left behind.
void check_restatements(const std::vector<Restated>& cells, const Told& told, Context& context) {
  const Dataset& dataset = context.dataset;
  std::map<std::pair<RecordId, std::uint32_t>, std::vector<const Restated*>> columns;
  for (const Restated& cell : cells) {
    if (dataset.origins[*cell.record.sheet].is_archived) continue;
    columns[{cell.record.sheet->first, cell.own->index}].push_back(&cell);
    context.coverage.add(cell.record, *cell.own, Witness::repeat);
  }
  const auto key_of = [&](Record record) { return dataset.keys[static_cast<std::size_t>(record.id())]; };
  // A row that stands for repeated runs may be their mean, which one of them comes near only by chance.
  const auto is_one_of_repeats = [&](Record record, const Column& measured) {
    const Sheet& sheet = *record.sheet;
    const auto is_repeat = [&](std::size_t row) {
      return row < sheet.size() && number_of(sheet[row], measured).is_readable() &&
             key_of(sheet[row]) == key_of(record);
    };
    return key_of(record) != 0 && (is_repeat(std::size_t{record.row} - 1) || is_repeat(std::size_t{record.row} + 1));
  };
  const auto is_open = [&](Record record, const Column& own) {
    const bool is_comparable = own.storage != Column::Storage::numbers || context.aside().is_comparable(record, own);
    return is_comparable && !told.contains({record.id(), own.field->id});
  };
  std::vector<Finding> found;
  for (const auto& [key, column] : columns) {
    std::vector<Finding> drifted;
    const auto agreeing = static_cast<std::size_t>(std::ranges::count_if(column, &Restated::agrees));
    for (std::size_t at = 0; at < column.size(); ++at) {
      const Restated& cell = *column[at];
      // So may a data file's number that has a deviation or is a statistic, where the original is neither.
      const auto sums_up = [](Record record, const Column& own) {
        return number_of(record, own).has_spread || !own.field->statistic.empty();
      };
      const bool is_mean = sums_up(cell.record, *cell.own) && !sums_up(cell.original, *cell.column) &&
                           !dataset.origins[*cell.record.sheet].is_page;
      if (cell.agrees || is_mean ||
          (is_one_of_repeats(cell.original, *cell.column) && !is_one_of_repeats(cell.record, *cell.own)) ||
          !is_open(cell.record, *cell.own) || !is_open(cell.original, *cell.column))
        continue;
      drifted.push_back(drifted_cell(column, at, agreeing, context));
    }
    drifted = with_one_cause(std::move(drifted));
    doubt_if_common(drifted, column.size(), context);
    std::ranges::move(drifted, std::back_inserter(found));
  }
  report_by_record(std::move(found), context);
}

Finding wrong_aggregate(const duplicates::WrongAggregate& wrong) {
  const repeats::Reading own = repeats::reading_at(wrong.record, *wrong.column);
  const std::string expected = repeats::with_unit(wrong.expected, *wrong.column->field);
  Finding finding = finding_at(wrong.record, *wrong.column);
  finding.fold = Finding::Fold::never;
  finding.message = fmt::format("{} is {}, but the {} of its {} is {}; in {} the two agree", title_of(own), shown(own),
                                wrong.statistic, counted(wrong.runs.size(), "run"), expected,
                                counted(wrong.confirmed, "other record"));
  finding.label = "expected " + expected;
  finding.help = "work it out again from the runs, or check that they are the right ones";
  finding.score = 0.85;
  finding.evidence = {
      .kind = Evidence::Kind::sum, .measure = wrong.column->field, .reference = wrong.expected, .cells = {{{}}}};
  finding.evidence.headers = {""};
  for (const Record run : wrong.runs) {
    relate(finding, run, run.place(*wrong.run_column), "a run");
    if (finding.evidence.headers.size() > most_runs_shown) continue;
    finding.evidence.headers.push_back(fmt::format("run {}", finding.evidence.headers.size()));
    finding.evidence.cells[0].push_back(entry_for(run, *wrong.run_column, Mark::used));
  }
  finding.evidence.headers.emplace_back(wrong.statistic);
  finding.evidence.cells[0].push_back(entry_for(wrong.record, *wrong.column, Mark::odd));
  finding.evidence.summary = fmt::format("{} of {} = {}", wrong.statistic, counted(wrong.runs.size(), "run"), expected);
  return finding;
}

void check(Context& context) {
  const auto has_aggregate = [](const Sheet* sheet) { return sheet->table.aggregate.has_value(); };
  const std::vector<const Sheet*>& left_out = context.dataset.restatements.left_out();
  for (const Sheet* sheet : left_out) context.leave_out(*sheet);
  const Told told = report_stale_rows(context);
  const std::vector<Restated> cells = restated_cells(context);
  if (cells.empty() && std::ranges::none_of(context.dataset.sheets, has_aggregate)) {
    return context.idle(left_out.empty() ? "no table restates other records"
                                         : "some tables are too large to search, and no other restates records");
  }
  std::vector<Finding> found;
  for (const std::vector<duplicates::WrongAggregate>& column : duplicates::wrong_aggregates(context)) {
    std::ranges::transform(column, std::back_inserter(found), wrong_aggregate);
    doubt_if_common(std::span(found).last(column.size()), column.size() + column.front().confirmed, context);
  }
  report_by_record(std::move(found), context);
  check_restatements(cells, told, context);
}

}  // namespace

const Rule& rule() {
  static const Rule definition{
      .id = "summary-mismatch",
      .family = "duplicates",
      .severity = Severity::warning,
      .follows_edits = true,
      .summary = "A table or an aggregate restates other records, and one number differs beyond rounding",
      .manual = R"(A README repeats its raw files, a translation its original, and a summary the table below it.
Such a table is found by its numbers and labels, so its headers and layout may differ. Where three or more cells of a
column agree with what they restate, each row that differs is reported.

Under a change, it reports each copy that was left behind, however many there are: a cell that agreed with one that the
change has altered. A single row of another file is a copy if it had the changed row's name and two of its numbers, or
one of four digits.

In JSON, a mean, median, minimum or maximum is also held against the runs inside its record, where two other records
show that it is worked out in the plain way.)",
      .why = R"(A copy goes stale when the original is measured again or corrected.)",
      .exceptions = R"(- the two differ only by rounding or cutting off
- the file is an earlier state: under a folder such as `archive/`, a changelog, or `results-old.csv` beside
  `results.csv`
- two tables of like pages differ in a whole column, as those of two devices do
- under a change: the copy is under a dated heading, or in a sibling page for another model or machine; or a single
  row was reworded too, or its old value still stands in the changed file)",
      .fix = R"(Writes the source's value in the cell's own unit, rounding and markup. The source is the side that a
change has altered, or else a raw file; between two pages with no change there is no fix. It is unsafe, since the
source may be the side that is wrong.)",
      .score =
          "0.85; 0.8 for a copy left behind; 0.6 where several cells of the row differ, as when it was measured again.",
      .bad = {{"README.md", R"(| Model | tok/s |
|---|---|
| Aster 1B | 200.5 |
| Aster 3B | 90.2 |
| Aster 8B | 43.1 |
| Birch 7B | 44.8 |
)"},
              {"runs.csv", "model,tok/s\nAster 1B,200.4712\nAster 3B,90.2231\nAster 8B,41.3208\nBirch 7B,44.7905\n"}},
      .good = {{"README.md", R"(| Model | tok/s |
|---|---|
| Aster 1B | 200.5 |
| Aster 3B | 90.2 |
| Aster 8B | 41.3 |
| Birch 7B | 44.8 |
)"},
               {"runs.csv", "model,tok/s\nAster 1B,200.4712\nAster 3B,90.2231\nAster 8B,41.3208\nBirch 7B,44.7905\n"}},
      .check = check,
  };
  return definition;
}

}  // namespace benchlint::rules::summary_mismatch
