#include "rules/duplicates/aggregates.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

#include "text/hash.h"

namespace benchlint::rules::duplicates {
namespace {

// A mean may be weighted, or leave out a warm-up, so the other records must show that it is the plain one.
constexpr std::size_t fewest_confirming = 2;

struct Tally {
  std::size_t confirmed = 0;
  std::vector<WrongAggregate> wrong;
};

// By the aggregates' layout, their field and the statistic.
using Tallies = std::map<std::tuple<std::uint64_t, FieldId, std::string_view>, Tally>;

// Any value from the lower to the upper of two middle runs is somebody's median.
Interval statistic_of(std::string_view statistic, std::vector<Interval> runs) {
  std::ranges::sort(runs, {}, &Interval::low);
  if (statistic == "min") return runs.front();
  if (statistic == "max") return runs.back();
  if (statistic == "median") return {runs[(runs.size() - 1) / 2].low, runs[runs.size() / 2].high};
  return std::accumulate(runs.begin(), runs.end(), Interval()) / Interval::exactly(static_cast<double>(runs.size()));
}

void tally(Record record, const Column& column, std::span<const Record> runs, Context& context, Tallies& tallies) {
  const Field& field = *column.field;
  const std::string_view statistic = column.is_median || field.statistic == "p50" ? "median"
                                     : field.statistic.empty()                    ? "mean"
                                                                                  : std::string_view(field.statistic);
  const Column* run_column = runs.front().sheet->find(field.statistic.empty() ? field.id : field.statistic_of);
  if (statistic.starts_with('p') || statistic == "stddev" || run_column == nullptr ||
      run_column->storage != Column::Storage::numbers)
    return;
  std::vector<Interval> values;
  for (const Record run : runs) {
    if (!context.aside().is_comparable(run, *run_column)) return;
    values.push_back(run_column->number(run.row).interval());
  }
  if (!context.aside().is_comparable(record, column)) return;
  const Interval expected = statistic_of(statistic, std::move(values));
  const Number& number = column.number(record.row);
  context.coverage.add(record, column, Witness::identity);
  Tally& held = tallies[{context.dataset.origins[*record.sheet].layout, field.id, statistic}];
  if (expected.overlaps(Interval::around(number.value, std::max(2.0 * number.rounding, number.value / 1000)))) {
    ++held.confirmed;
  } else {
    held.wrong.push_back({record, &column, statistic, expected.middle(), {runs.begin(), runs.end()}, run_column});
  }
}

void tally_sheet(const Sheet& aggregates, const Sheet& runs, Context& context, Tallies& tallies) {
  std::size_t next = 0;
  std::vector<Record> inside;
  for (std::size_t row = 0; row < aggregates.size(); ++row) {
    const Span span = aggregates.table.rows[row];
    inside.clear();
    for (; next < runs.size() && runs.table.rows[next].begin < span.end; ++next) {
      if (runs.table.rows[next].begin >= span.begin) inside.push_back(runs[next]);
    }
    if (inside.size() < 2 || aggregates.is_mirrored(row) || context.dataset.restatements.is_copy(aggregates[row]))
      continue;
    for (const Column* column : aggregates.measurements) tally(aggregates[row], *column, inside, context, tallies);
  }
}

}  // namespace

std::vector<std::vector<WrongAggregate>> wrong_aggregates(Context& context) {
  Tallies tallies;
  for (const DataFile& file : context.dataset.files) {
    std::map<std::uint32_t, const Sheet*> by_header;
    for (const auto& sheet : file.sheets) by_header.try_emplace(sheet->table.header_span.begin, sheet.get());
    for (const auto& runs : file.sheets) {
      const auto aggregates = runs->table.aggregate ? by_header.find(runs->table.aggregate->begin) : by_header.end();
      if (aggregates != by_header.end()) tally_sheet(*aggregates->second, *runs, context, tallies);
    }
  }
  std::vector<std::vector<WrongAggregate>> found;
  for (auto& [key, each] : tallies) {
    const auto& [layout, field, statistic] = key;
    const std::uint64_t fact = mix(mix(layout, static_cast<std::uint64_t>(field)), hash_text(statistic));
    if (each.confirmed < fewest_confirming && !context.held_before(fact)) continue;
    context.remember(fact);
    for (WrongAggregate& wrong : each.wrong) wrong.confirmed = each.confirmed;
    if (!each.wrong.empty()) found.push_back(std::move(each.wrong));
  }
  return found;
}

}  // namespace benchlint::rules::duplicates
