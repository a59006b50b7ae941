// One cell against the others of its column.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/doubts.h"
#include "rules/typos/typed_columns.h"
#include "text/strings.h"

namespace benchlint::rules::typos {
namespace {

// The values near a column's median, where those are most of it.
struct Bulk {
  Interval range{HUGE_VAL, -HUGE_VAL};
  std::vector<TypedCell> cells;
};

std::optional<Bulk> bulk_of(const TypedColumn& column, double factor) {
  constexpr std::size_t fewest = 3;
  std::vector<double> values;
  for (const std::size_t row : column.filled_rows()) values.push_back(column.cells[row].value());
  if (values.size() <= fewest) return std::nullopt;
  std::ranges::sort(values);
  const double median = values[(values.size() - 1) / 2];
  Bulk bulk;
  for (const TypedCell& cell : column.cells) {
    if (!cell || cell.value() <= median / factor || cell.value() >= median * factor) continue;
    bulk.range = {std::min(bulk.range.low, cell.value()), std::max(bulk.range.high, cell.value())};
    bulk.cells.push_back(cell);
  }
  return bulk.cells.size() >= fewest && bulk.cells.size() * 2 > values.size() ? std::optional(bulk) : std::nullopt;
}

std::string span_of(const Bulk& bulk) {
  const arithmetic::Figure& like = bulk.cells.front().figure;
  return like.spelt(bulk.range.low) + " to " + like.spelt(bulk.range.high);
}

bool is_within(double value, Interval range, double factor) {
  return value >= range.low / factor && value <= range.high * factor;
}

// 711.48 among scores near 70, 73.5 among scores near 0.7, and the reverse.
void find_other_scale(const TypedColumn& column, const Bulk& bulk, std::vector<Typo>& found) {
  constexpr double margin = 1.25;
  // Low scores may be perplexities or error rates, which have no ceiling.
  const Column& known = *bulk.cells.front().in.column;
  const bool may_be_percentages =
      bulk.range.high <= 100 && bulk.range.high > 30 && (!known.known || known.field->max <= 100);
  for (const TypedCell& cell : column.cells) {
    if (!cell || cell.value() <= 0) continue;
    const auto fits = [&](double factor) { return is_within(cell.value() * factor, bulk.range, margin); };
    if (may_be_percentages && cell.value() > 100 && (fits(0.1) || fits(0.01))) {
      found.push_back({cell, "is over 100, in a column of scores from " + span_of(bulk),
                       "look for a doubled digit or a slipped point", bulk.cells});
    } else if (bulk.range.high <= 1 && bulk.range.low > 0.2 && fits(0.01)) {
      found.push_back({cell, "looks like a percentage, in a column of fractions from " + span_of(bulk),
                       "write all of the column on one scale", bulk.cells});
    } else if (bulk.range.high <= 100 && bulk.range.low > 20 &&
               cell.figure.last_place < bulk.cells.front().figure.last_place && fits(100)) {
      found.push_back({cell, "looks like a fraction, in a column of percentages from " + span_of(bulk),
                       "write all of the column on one scale", bulk.cells});
    }
  }
}

// Whether the row counts 0 of something that `other` has a whole number of. A share of that is rightly 0.
bool counts_nothing(Record record, Record other) {
  return std::ranges::any_of(record.sheet->columns, [&](const Column& column) {
    const std::string theirs = other.text(column);
    return record.text(column) == "0" && theirs != "0" && has_digit(theirs) && !contains(theirs, ".");
  });
}

// A bare 0, where all the other scores have decimals.
void find_bare_zero(const TypedColumn& column, const Bulk& bulk, std::vector<Typo>& found) {
  const auto has_decimals = [](const TypedCell& cell) { return cell.figure.last_place < 0; };
  const auto is_bare_zero = [&](const TypedCell& cell) { return cell && cell.value() == 0 && !has_decimals(cell); };
  const auto zeros = static_cast<std::size_t>(std::ranges::count_if(column.cells, is_bare_zero));
  if (bulk.cells.size() + zeros != column.filled_rows().size() || !std::ranges::all_of(bulk.cells, has_decimals))
    return;
  for (const TypedCell& cell : column.cells) {
    if (!is_bare_zero(cell) || counts_nothing(cell.in.record, bulk.cells.front().in.record)) continue;
    found.push_back({cell, "is far from the other scores of its column, " + span_of(bulk),
                     "if it was not measured, leave the cell empty", bulk.cells});
  }
}

// 2.740 among whole numbers in the thousands.
void find_point_for_thousands(const TypedColumn& column, std::vector<Typo>& found) {
  constexpr std::size_t fewest = 3;
  std::vector<TypedCell> wholes;
  std::vector<TypedCell> pointed;
  for (const TypedCell& cell : column.cells) {
    if (cell) (cell.figure.last_place >= 0 ? wholes : pointed).push_back(cell);
  }
  const auto is_grouped = [](const TypedCell& cell) {
    return cell.figure.last_place == -3 && cell.value() >= 1 && cell.value() < 1000;
  };
  if (wholes.size() < fewest || wholes.size() <= pointed.size() || !std::ranges::all_of(pointed, is_grouped)) return;
  const auto [least, most] = std::ranges::minmax(wholes, {}, &TypedCell::value);
  for (const TypedCell& cell : pointed) {
    if (cell.value() * 10 > least.value() || !is_within(cell.value() * 1000, {least.value(), most.value()}, 2))
      continue;
    found.push_back({cell,
                     fmt::format("has a point, in a column of whole numbers from {} to {}", least.text(), most.text()),
                     fmt::format("if the point parts thousands, write {:.0f}", cell.value() * 1000), wholes});
  }
}

// The numbers that one more digit, or one doubled digit less, would give.
std::vector<double> with_digit_mended(const arithmetic::Figure& figure, bool has_too_few) {
  const std::string text = fmt::format("{:.{}f}", figure.value, -figure.last_place);
  std::vector<std::string> texts;
  for (std::size_t at = text.find('.') + 1; at < text.size(); ++at) {
    for (char digit = '0'; has_too_few && digit <= '9'; ++digit)
      texts.push_back(std::string(text).insert(at, 1, digit));
    if (!has_too_few && text[at] == text[at - 1]) texts.push_back(std::string(text).erase(at, 1));
  }
  std::vector<double> values;
  for (const std::string& mended : texts)
    values.push_back(leading_number(mended, DecimalMark::point).value_or(Printed()).value);
  return values;
}

// Where a cell belongs: between its neighbours if the others are sorted, and else among the others.
Interval place_among_others(const TypedColumn& column, std::size_t own) {
  std::vector<double> others;
  std::size_t before = 0;
  for (const std::size_t row : column.filled_rows()) {
    before += row < own ? 1 : 0;
    if (row != own) others.push_back(column.cells[row].value());
  }
  const bool is_sorted = std::ranges::is_sorted(others) || std::ranges::is_sorted(others, std::greater());
  if (is_sorted && before > 0 && before < others.size()) {
    return {std::min(others[before - 1], others[before]), std::max(others[before - 1], others[before])};
  }
  const auto [least, most] = std::ranges::minmax(others);
  return {least, most};
}

// A cell with one decimal more or less than most others, and out of place unless that is mended.
void find_lost_digit(const TypedColumn& column, std::vector<Typo>& found) {
  constexpr std::size_t fewest = 4;
  std::map<int, std::vector<std::size_t>> by_place;
  for (const std::size_t row : column.filled_rows()) by_place[column.cells[row].figure.last_place].push_back(row);
  const auto usual = std::ranges::max_element(by_place, {}, [](const auto& any) { return any.second.size(); });
  if (usual == by_place.end() || usual->second.size() < fewest || usual->first > -2) return;
  constexpr std::size_t most_odd = 4;
  for (const std::size_t own : column.filled_rows()) {
    const TypedCell& cell = column.cells[own];
    const int place = cell.figure.last_place;
    const std::size_t odd = by_place.at(place).size();
    if (std::abs(place - usual->first) != 1 || odd > std::min(most_odd, usual->second.size() / 2)) continue;
    const Interval expected = place_among_others(column, own);
    const double width = expected.high - expected.low;
    const bool has_too_few = place > usual->first;
    if (Interval::around(expected.middle(), 1.5 * width).overlaps(cell.figure.range())) continue;
    const auto fits = [&](double value) { return std::abs(value - expected.middle()) <= 0.6 * width; };
    if (std::ranges::none_of(with_digit_mended(cell.figure, has_too_few), fits)) continue;
    Typo& typo = found.emplace_back(
        Typo{cell,
             fmt::format("has one decimal {} than most of its column, which would put it from {} to {}",
                         has_too_few ? "less" : "more", print_short(expected.low, 6), print_short(expected.high, 6)),
             has_too_few ? "look for a lost digit" : "look for a doubled digit"});
    for (const std::size_t row : usual->second) typo.witnesses.push_back(column.cells[row]);
    typo.doubts.add(Doubt::few_witnesses);
  }
}

}  // namespace

void find_typos_in(const TypedColumn& column, std::vector<Typo>& found) {
  find_point_for_thousands(column, found);
  find_lost_digit(column, found);
  if (!column.is_score) return;
  if (const std::optional<Bulk> bulk = bulk_of(column, 3)) find_other_scale(column, *bulk, found);
  if (const std::optional<Bulk> bulk = bulk_of(column, 1.5)) find_bare_zero(column, *bulk, found);
}

}  // namespace benchlint::rules::typos
