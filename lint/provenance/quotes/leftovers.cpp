// A quote is often a table's row without its header: "4k 1,366 44.8 4.2 GB". Nothing labels its numbers, so a wrong
// rate shows only in that one of them is left over once the record's other fields have taken theirs. Quotes also hold
// versions, counts and settings that no record keeps, so the less a number looks like a result, the nearer it must be.
#include "provenance/quotes/leftovers.h"

#include <bit>
#include <cmath>

namespace benchlint {
namespace {

// How many times larger or smaller than the rate a number may be.
constexpr double any_distance = 1e12;
constexpr double reach_of_a_result = 12;  // takes in a misplaced point
constexpr double reach_of_a_whole_number = 2;
constexpr double reach_among_words = 1.5;
constexpr double reach_of_a_repeat = 3;  // this near another measurement, it may be a second run of that

// The characters on either side of a number, past spaces and the "=" of "threads=16".
std::pair<char, char> characters_around(std::string_view text, Span number) {
  const std::size_t before = text.substr(0, number.begin).find_last_not_of(" =");
  const std::size_t after = text.find_first_not_of(' ', number.end);
  return {before == text.npos ? ' ' : text[before], after == text.npos ? ' ' : text[after]};
}

double reach_of(const Mention& mention, std::string_view text, bool is_labelled) {
  const Numeral& numeral = mention.usual;
  if (is_labelled && numeral.has_fraction) return any_distance;
  if (mention.firm_unit() != nullptr) return reach_of_a_result;
  if (numeral.step > 1) return 0;  // "4k" is a length
  const auto [before, after] = characters_around(text, numeral.span);
  const bool is_cell = is_digit(after) || (!is_letter(before) && (is_digit(before) || !is_letter(after)));
  if (numeral.has_fraction) return is_cell ? reach_of_a_result : reach_among_words;
  if (!is_labelled) return is_cell ? reach_of_a_whole_number : 0;
  // The 512 of "pp 512" is the length of the test.
  return numeral.value < 1e15 && std::has_single_bit(static_cast<std::uint64_t>(numeral.value)) ? 0 : reach_among_words;
}

bool is_accounted_for(const Alignment& all, const Measure& sought, const Mention& mention, double distance) {
  for (std::size_t at = 0; at < all.measures.size(); ++at) {
    const Measure& other = all.measures[at];
    const Number& number = other.column().number(all.record.row);
    if (&other == &sought || !number.is_readable()) continue;
    if (all.traces[at].mention == &mention) return true;
    const double apart = times_apart(mention.usual.value * other.factor_of(mention), number.value);
    if (other.field().unit.quantity == sought.field().unit.quantity && apart < std::min(distance, reach_of_a_repeat))
      return true;
  }
  const std::vector<Column>& columns = all.record.sheet->columns;
  return std::any_of(columns.begin(), columns.end(), [&](const Column& column) {
    const bool describes_run = column.field->role == Role::configuration || column.field->type == Type::date;
    return describes_run && cell_has(all.record, column, all.text, mention);
  });
}

}  // namespace

bool cell_has(Record record, const Column& column, std::string_view text, const Mention& mention) {
  const Numeral& numeral = mention.usual;
  if (column.is_numeric() && column.storage != Column::Storage::text) {
    const Number& number = column.number(record.row);
    const double binary = numeral.step > 1 ? numeral.value * 1.024 : numeral.value;
    if (number.is_readable() && (number.interval().overlaps(Interval::exactly(numeral.value)) ||
                                 number.interval().overlaps(Interval::exactly(binary))))
      return true;
  }
  const std::string cell = " " + record.text(column) + " ";
  const std::string_view digits = text.substr(numeral.span.begin, numeral.span.size());
  for (std::size_t at = cell.find(digits, 1); at != cell.npos; at = cell.find(digits, at + 1)) {
    if (!is_digit(cell[at - 1]) && cell[at - 1] != '.' && !is_digit(cell[at + digits.size()])) return true;
  }
  return false;
}

const Mention* find_leftover(const Alignment& alignment, std::size_t measure) {
  const Measure& sought = alignment.measures[measure];
  const Number& number = sought.column().number(alignment.record.row);
  if (!number.is_comparable() || !sought.is_rate()) return nullptr;
  const Mention* best = nullptr;
  double least = any_distance;
  for (const Mention& mention : alignment.mentions) {
    const LabelSet labels = mention.labels | mention.hints;
    const Measure::Label label = sought.label(mention, labels);
    if (mention.is_spread || mention.is_percent || mention.in_name || mention.is_floor || mention.is_ceiling) continue;
    if (label == Measure::Label::other || (labels & aside_label) != 0) continue;
    const double distance = times_apart(mention.usual.value * sought.factor_of(mention), number.value);
    if (distance >= least || distance > reach_of(mention, alignment.text, label == Measure::Label::own)) continue;
    if (is_accounted_for(alignment, sought, mention, distance)) continue;
    best = &mention;
    least = distance;
  }
  return best;
}

}  // namespace benchlint
