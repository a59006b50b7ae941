#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "engine/doubts.h"
#include "rules/duplicates/aggregates.h"
#include "rules/repeats/comparison.h"
#include "rules/repeats/doubts.h"
#include "text/hash.h"
#include "text/wording.h"

namespace benchlint::rules::summary_mismatch {
namespace {

using Mark = Evidence::Entry::Mark;

constexpr std::size_t rows_each_side = 2;
constexpr std::size_t most_runs_shown = 6;

Evidence::Entry entry_for(Record record, const Column& column, Mark mark) {
  return {record.text(column), record.place(column), mark, record};
}

std::string file_name_of(Record record) {
  const std::string& path = record.sheet->table.document->path();
  return path.substr(path.rfind('/') + 1);
}

// `column` is all the restated cells of the drifted one's column.
Evidence side_by_side(std::span<const Restated* const> column, std::size_t drifted) {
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
                              entry_for(cell.record, *cell.own, mark),
                              entry_for(cell.original, *cell.column, mark)});
  }
  return evidence;
}

// So far apart, and not by a slipped decimal point, the two rows are more likely to be of different things.
bool is_another_run(double ratio) {
  const double power = std::abs(std::log10(std::abs(ratio)));
  return power > 0.7 && std::abs(power - std::round(power)) > 0.01;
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
  const auto more = std::ranges::count(context.dataset.restatements.of(cell.record), false, &Restated::agrees) - 1;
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
  const bool is_variant = !has_same_names(&cell) && has_same_names(column[drifted == 0 ? 1 : drifted - 1]);
  finding.doubts.add(Doubt::variant, is_variant);
  finding.doubts.add(Doubt::another_run, is_another_run(own.value / cell.column->number(cell.original.row).value));
  finding.evidence = side_by_side(column, drifted);
  relate(finding, cell.original, cell.original.place(*cell.column), "what it restates");
  return finding;
}

// A record has one finding, which blames all its cells that differ.
template <class Explain>
void add_cell(std::map<RecordId, Finding>& found, Record record, const Column& column, const Explain& explain) {
  auto entry = found.find(record.id());
  if (entry == found.end()) entry = found.emplace(record.id(), explain()).first;
  blame(entry->second, record, column);
}

void check_restatements(Context& context) {
  const Dataset& dataset = context.dataset;
  std::map<std::pair<RecordId, std::uint32_t>, std::vector<const Restated*>> columns;
  for (const Restated& cell : dataset.restatements.all()) {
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
  std::map<RecordId, Finding> found;
  for (const auto& [key, column] : columns) {
    const auto agreeing = static_cast<std::size_t>(std::ranges::count_if(column, &Restated::agrees));
    for (std::size_t at = 0; at < column.size(); ++at) {
      const Restated& cell = *column[at];
      if (cell.agrees ||
          (is_one_of_repeats(cell.original, *cell.column) && !is_one_of_repeats(cell.record, *cell.own)) ||
          !context.aside().is_comparable(cell.record, *cell.own) ||
          !context.aside().is_comparable(cell.original, *cell.column))
        continue;
      add_cell(found, cell.record, *cell.own, [&] { return drifted_cell(column, at, agreeing, context); });
    }
  }
  for (auto& [id, finding] : found) context.report(std::move(finding));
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
  if (context.dataset.restatements.all().empty() && std::ranges::none_of(context.dataset.sheets, has_aggregate)) {
    return context.idle(left_out.empty() ? "no table restates other records"
                                         : "some tables are too large to search, and no other restates records");
  }
  std::map<RecordId, Finding> found;
  for (const duplicates::WrongAggregate& wrong : duplicates::wrong_aggregates(context))
    add_cell(found, wrong.record, *wrong.column, [&] { return wrong_aggregate(wrong); });
  for (auto& [id, finding] : found) context.report(std::move(finding));
  check_restatements(context);
}

}  // namespace

const Rule& rule() {
  static const Rule definition{
      .id = "summary-mismatch",
      .family = "duplicates",
      .severity = Severity::warning,
      .summary = "A table or an aggregate restates other records, and one number differs beyond rounding",
      .manual = R"(A README repeats its raw files, a translation its original, and a summary the table below it. Such a
table is found by its numbers, so its headers and labels may differ. Its records are counted once and are no duplicates.

Where three or more cells of a column agree with what they restate, and at most a quarter do not, each row that differs
by more than rounding or cutting off is reported. It is a note beyond 5 times, other than by a power of ten, and where
its row names another model though its neighbour does not. An earlier state, such as a file under `archive/`, may differ.

In JSON, a mean, median, minimum or maximum is also held against the runs inside its record, where the other records
show that it is worked out in the plain way.)",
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
