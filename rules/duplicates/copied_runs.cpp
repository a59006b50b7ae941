#include "rules/duplicates/copied_runs.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "dataset/number_index.h"
#include "engine/frequency.h"
#include "rules/duplicates/digits.h"
#include "rules/repeats/comparison.h"

// Each record is paired with the last few before it that have all its speeds and times. Pairs that lie the same
// distance apart, and close to each other, form a run, whose digits count together.
namespace benchlint::rules::duplicates {
namespace {

constexpr std::size_t most_page_rows = 5000;
constexpr std::size_t most_earlier = 3;
constexpr std::size_t widest_gap = 3;
constexpr double least_range = 1.2;

// A size, a score or a perplexity is rightly the same on other hardware.
bool is_timing(const Column& column) {
  const Field& field = *column.field;
  const bool is_result =
      column.known ? repeats::is_compared(column) : !field.unit.name.empty() && !column.is_derived && column.is_result;
  return is_result && !field.supporting && field.max > 100;
}

std::vector<const Column*> timings_of(Record record, const SetAside& aside) {
  std::vector<const Column*> columns;
  for (const Column* column : record.sheet->measurements) {
    if (is_timing(*column) && is_telling(record, *column, aside) &&
        printed_digits(column->number(record.row), *column) > 1)
      columns.push_back(column);
  }
  return columns;
}

// Short numbers are pasted by hand, into a page or a small sheet.
bool may_be_pasted(const Sheet& sheet, const Dataset& dataset) {
  return !sheet.table.has_keys() && (dataset.origins[sheet].is_page ? sheet.size() : dataset.rows) <= most_page_rows;
}

// The records whose speeds and times are just these, in order. It has the record itself, if that counts.
std::vector<Record> records_alike(Record record, const std::vector<const Column*>& timings, const Context& context) {
  const Dataset& dataset = context.dataset;
  std::vector<Record> alike = dataset.numbers().rows_equal_to(record, timings);
  std::erase_if(alike, [&](Record other) {
    return !may_be_pasted(*other.sheet, dataset) || other.is_estimate() || dataset.restatements.is_copy(other) ||
           (other != record && timings_of(other, context.aside()).size() != timings.size());
  });
  return alike;
}

// The cells of a column that repeat the one above them, if the others move too much for that to be chance.
std::vector<CopiedRun::Pair> repeated_cells(const Sheet& sheet, const Column& column, const Context& context) {
  constexpr int fewest_digits = 4;
  constexpr double steps_for_each_tie = 60;  // of the last place, between neighbours
  std::vector<CopiedRun::Pair> found;
  std::size_t moves = 0;
  Record above;
  for (std::size_t row = 0; row < sheet.size(); ++row) {
    const Record record = sheet[row];
    if (!is_telling(record, column, context.aside()) || sheet.is_mirrored(row)) continue;
    const Record other = std::exchange(above, record);
    if (!other || other.place().span == record.place().span) continue;
    const Number& number = column.number(row);
    const double step = std::abs(number.value - column.number(other.row).value) / (2.0 * number.rounding);
    const bool is_short =
        printed_digits(number, column) < fewest_digits || std::fmod(number.value, number.last_place < 0 ? 1 : 10) == 0;
    if (step > 0 ? step < steps_for_each_tie : is_short) return {};
    moves += step > 0 ? 1 : 0;
    if (step == 0) found.push_back({record, other, {&column}});
  }
  if (moves == 0 || is_too_common(found.size(), found.size() + moves + 1)) return {};
  std::erase_if(found, [&](const CopiedRun::Pair& pair) {
    return shared_by(pair.record, pair.original, context.aside()).unshared == 0 ||
           context.dataset.restatements.is_copy(pair.record);
  });
  return found;
}

int digits_of(const CopiedRun& run, const SetAside& aside) {
  std::set<double> values;
  int digits = 0;
  for (const CopiedRun::Pair& pair : run.pairs) {
    int own_digits = 0;
    int longest = 0;  // of a rate and the latency that it comes from, either may be the one that was measured
    for (const auto& [column, own] : digits_in(pair.record, aside)) {
      const Number& number = column->number(pair.record.row);
      if (std::ranges::find(pair.columns, column) == pair.columns.end() || !values.insert(number.value).second)
        continue;
      // The last digit of 20.0 or of 150 is not a measured one.
      const int free = std::fmod(number.value, number.last_place < 0 ? 1 : 10) == 0 ? 2 : 1;
      own_digits += std::max(0, own - free);
      longest = std::max(longest, std::min(printed_digits(number, *column), 3) - free);
    }
    digits += std::max(own_digits, longest);
  }
  // Numbers that hardly move agree by chance, and a setting that does not matter leaves them as they are.
  return values.size() >= 3 && *values.rbegin() > least_range * *values.begin() ? digits : 0;
}

}  // namespace

std::vector<CopiedRun> copied_runs(Context& context, double digits) {
  const Dataset& dataset = context.dataset;
  // By both sheets and the distance.
  std::map<std::tuple<RecordId, RecordId, std::int64_t>, std::vector<CopiedRun>> runs;
  std::map<const Sheet*, std::size_t> repeating;
  for (const Sheet* sheet : dataset.sheets) {
    if (!may_be_pasted(*sheet, dataset)) {
      if (!sheet->table.has_keys()) context.leave_out(*sheet);
      continue;
    }
    for (std::size_t row = 0; row < sheet->size(); ++row) {
      const Record record = (*sheet)[row];
      const std::vector<const Column*> columns = timings_of(record, context.aside());
      if (columns.empty()) continue;
      const std::vector<Record> alike = records_alike(record, columns, context);
      const auto place = static_cast<std::size_t>(std::ranges::find(alike, record) - alike.begin());
      if (place == alike.size()) continue;
      repeating[sheet] += place > 0 && alike[place - 1].sheet == sheet ? 1 : 0;
      for (const Record original : std::span(alike).first(place).last(std::min(place, most_earlier))) {
        std::vector<CopiedRun>& along =
            runs[{sheet->first, original.sheet->first, std::int64_t{record.row} - original.row}];
        if (along.empty() || record.row - along.back().pairs.back().record.row > widest_gap) along.emplace_back();
        along.back().pairs.push_back({record, original, columns});
      }
    }
  }
  std::vector<CopiedRun> found;
  for (auto& [key, along] : runs) {
    for (CopiedRun& run : along) {
      run.digits = digits_of(run, context.aside());
      run.repeating_rows = repeating.at(run.pairs.front().record.sheet);
      if (run.digits >= digits && run.pairs.size() > 1) found.push_back(std::move(run));
    }
  }
  return found;
}

std::vector<CopiedRun::Pair> copied_cells(const Context& context) {
  std::vector<CopiedRun::Pair> found;
  for (const Sheet* sheet : context.dataset.sheets) {
    if (context.dataset.origins[*sheet].is_logged || sheet->size() > most_page_rows) continue;
    for (const Column* column : sheet->measurements) {
      if (is_timing(*column)) std::ranges::move(repeated_cells(*sheet, *column, context), std::back_inserter(found));
    }
  }
  return found;
}

}  // namespace benchlint::rules::duplicates
