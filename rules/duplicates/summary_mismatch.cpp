#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>

#include "engine/doubts.h"
#include "engine/frequency.h"
#include "rules/duplicates/aggregates.h"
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
  if (edit == history->edits.end() || edit->after != record) return entry;
  if (std::string old = edit->before.value(column.field->id); old != entry.text) entry.earlier = std::move(old);
  return entry;
}

std::string file_name_of(Record record) {
  const std::string& path = record.sheet->table.document->path();
  return path.substr(path.rfind('/') + 1);
}

// `column` is all the restated cells of the drifted one's column.
Evidence side_by_side(std::span<const Restated* const> column, std::size_t drifted, const History* history) {
  const Restated& odd = *column[drifted];
  const bool is_one_file = odd.record.sheet->table.document == odd.original.sheet->table.document;
  const bool is_one_source = column.front()->original.sheet == column.back()->original.sheet;
  Evidence evidence{.kind = Evidence::Kind::restatement,
                    .measure = odd.own->field,
                    .reference = odd.column->number(odd.original.row).value};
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
                     const Context& context) {
  const Restated& cell = *column[drifted];
  const repeats::Reading own = repeats::reading_at(cell.record, *cell.own);
  const std::string theirs = shown(repeats::reading_at(cell.original, *cell.column));
  const auto more = std::ranges::count_if(context.dataset.restatements.of(cell.record), [&](const Restated& other) {
    return !other.agrees && other.own != cell.own;
  });
  Finding finding = finding_at(cell.record, *cell.own);
  finding.fold = Finding::Fold::never;
  finding.identity = mix(finding.identity, hash_text(cell.original.text(*cell.column)));
  finding.message =
      fmt::format("{} is {} here, but {} at {}, which this table restates; {} of the column agree{}", title_of(own),
                  shown(own), theirs, refer_to(cell.original, cell.record), counted(agreeing, "other cell"),
                  more == 0 ? "" : fmt::format(", and {} more of this row {} not", more, more == 1 ? "does" : "do"));
  finding.label = "elsewhere " + theirs;
  finding.help = "one of the two is stale or mistyped; check which run is meant, and correct the other";
  finding.score = more == 0 ? 0.85 : 0.6;
  // A variant of a model shares some of its numbers.
  const bool is_variant =
      column.size() > 1 && !has_same_names(&cell) && has_same_names(column[drifted == 0 ? 1 : drifted - 1]);
  finding.doubts.add(Doubt::variant, is_variant);
  finding.doubts.add(Doubt::slight,
                     std::abs(own.value / cell.column->number(cell.original.row).value - 1) < slight_drift);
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
    blame(by_record.try_emplace(record.id(), std::move(finding)).first->second, record, *column);
  }
  for (auto& [id, finding] : by_record) context.report(std::move(finding));
}

// The dataset's restated cells, and those that agreed before a change, however many no longer do.
std::vector<Restated> restated_cells(const Context& context) {
  const Restatements& restatements = context.dataset.restatements;
  std::vector<Restated> cells(restatements.all().begin(), restatements.all().end());
  if (context.history == nullptr) return cells;
  for (Restated cell : context.history->agreements) {
    if (restatements.original_of(cell.record, *cell.own) != nullptr) continue;
    cell.agrees = likeness(cell.own->number(cell.record.row).interval(),
                           cell.column->number(cell.original.row).interval()) != Likeness::different;
    cells.push_back(cell);
  }
  std::ranges::stable_sort(cells, {}, [](const Restated& cell) { return cell.record.id(); });
  return cells;
}

void check_restatements(const std::vector<Restated>& cells, Context& context) {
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
      return row < sheet.size() && measured.number(row).is_readable() && key_of(sheet[row]) == key_of(record);
    };
    return key_of(record) != 0 && (is_repeat(std::size_t{record.row} - 1) || is_repeat(std::size_t{record.row} + 1));
  };
  std::vector<Finding> found;
  for (const auto& [key, column] : columns) {
    std::vector<Finding> drifted;
    const auto agreeing = static_cast<std::size_t>(std::ranges::count_if(column, &Restated::agrees));
    for (std::size_t at = 0; at < column.size(); ++at) {
      const Restated& cell = *column[at];
      // So may a data file's number that has a deviation or is a statistic, where the original is neither.
      const auto sums_up = [](Record record, const Column& own) {
        return own.number(record.row).has_spread || !own.field->statistic.empty();
      };
      const bool is_mean = sums_up(cell.record, *cell.own) && !sums_up(cell.original, *cell.column) &&
                           !dataset.origins[*cell.record.sheet].is_page;
      if (cell.agrees || is_mean ||
          (is_one_of_repeats(cell.original, *cell.column) && !is_one_of_repeats(cell.record, *cell.own)) ||
          !context.aside().is_comparable(cell.record, *cell.own) ||
          !context.aside().is_comparable(cell.original, *cell.column))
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
  check_restatements(cells, context);
}

}  // namespace

const Rule& rule() {
  static const Rule definition{
      .id = "summary-mismatch",
      .family = "duplicates",
      .severity = Severity::warning,
      .summary = "A table or an aggregate restates other records, and one number differs beyond rounding",
      .manual = R"(A README repeats its raw files, a translation its original, and a summary the table below it.
Such a table is found by its numbers, so its headers and labels may differ. Where three or more cells of a column
agree with what they restate, each row that differs is reported. Under a change, a cell that agreed before is
checked however many differ now.

In JSON, a mean, median, minimum or maximum is also held against the runs inside its record, where two other records
show that it is worked out in the plain way.)",
      .why = R"(A copy goes stale when the original is measured again or corrected.)",
      .exceptions = R"(- the two differ only by rounding or cutting off
- the file is an earlier state: under a folder such as `archive/`, a changelog, or `results-old.csv` beside
  `results.csv`)",
      .score = "0.85; 0.6 where several cells of the row differ, as when it was measured again.",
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
