#include "dataset/numbers.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "meaning/cell_value.h"
#include "schema/lexicon.h"
#include "text/pattern.h"
#include "text/strings.h"

namespace benchlint {
namespace {

constexpr std::size_t exact_digits = 15;
constexpr std::array<double, exact_digits + 1> tens{1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

constexpr std::array<double, exact_digits + 1> half_places = [] {
  std::array<double, exact_digits + 1> halves{};
  for (std::size_t decimals = 0; decimals < halves.size(); ++decimals) halves[decimals] = 1 / tens[decimals] / 2;
  return halves;
}();

State by_limits(const Field& field, double value) {
  const bool low = field.min_excluded ? value <= field.min : value < field.min;
  return low || value > field.max ? State::out_of_range : State::valid;
}

const Unit* unit_for(const Schema& schema, const Field& field, std::string_view spelling) {
  const Unit* known = schema.unit(spelling);
  if (known != nullptr && (field.unit.name.empty() || field.accepts(*known))) return known;
  // One spelling may name two units, as "m" does minutes and millions.
  for (const Unit& unit : schema.units) {
    if (!field.accepts(unit)) continue;
    if (equal_ignoring_case(unit.name, spelling) || is_among(spelling, schema.unit_spellings.at(unit.name)))
      return &unit;
  }
  return nullptr;
}

// Whether the first one to three words of a text are on a list.
bool opens_with(std::string_view text, Word list, const Lexicon& lexicon) {
  int words = 0;
  for (std::size_t end = 1; end <= text.size() && words < 3; ++end) {
    if (end < text.size() && (is_alphanumeric(text[end]) || is_continuation(text[end]))) continue;
    if (end > 1 && lexicon.is(list, text.substr(0, end))) return true;
    ++words;
  }
  return false;
}

// "2026-06-07", "7 Jun 2026". With a short year, "12/11/10" may as well be three runs.
bool is_date_with_year(std::string_view text) {
  static const Pattern year(R"((?:^|\D)(?:19|20)\d\d(?:\D|$))");
  const DateReading::Kind kind = parse_date(text, DateOrder::unknown).kind;
  return (kind == DateReading::Kind::date || kind == DateReading::Kind::ambiguous) && year.found_in(text);
}

// "20.t it/s".
bool has_letter_for_decimal(std::string_view text) {
  const std::size_t end = text.find_first_not_of("0123456789");
  return end > 0 && end < text.size() - 1 && text[end] == '.' && is_letter(text[end + 1]);
}

// Whether what follows a number makes it something other than the column's value, as in "512p" among settings and in
// "92 %" among rates. "28.67c" is a slip, and so is a time among known rates.
bool is_other_thing(std::string_view ending, const Column& column, const Schema& schema) {
  if (column.is_strict) return false;
  if (has_digit(ending)) {
    // "7h9m", under a time that has no unit to turn it into.
    const Unit* first = schema.unit(ending.substr(0, ending.find_first_of("0123456789")));
    if (first != nullptr && first->quantity == column.field->also_in && is_letter(ending.back())) return true;
    // The "O2.7 ms" of "6O2.7 ms" is the rest of a number, and its unit. The "x128 tokens" of "2x128 tokens" is not.
    const std::size_t space = ending.find(' ');
    const bool is_rest_of_number = to_lower(ending[0]) != 'x' && ending.find_first_not_of("0123456789.", 1) == space &&
                                   space > 1 && schema.unit(ending.substr(space + 1)) != nullptr;
    return space != ending.npos && is_prose(ending) && !is_rest_of_number;
  }
  if (column.field->role != Role::measurement) return true;
  const Unit* unit = schema.unit(ending);
  if (unit == nullptr && ending.starts_with('%')) return contains(ending, " ");
  if (unit == nullptr) return ending.size() > 2 || (!column.known && lower(ending) != ending);
  return !column.known || schema.lexicon->is(Word::counted, unit->quantity) ||
         schema.lexicon->is(Word::relative, unit->quantity);
}

}  // namespace

bool gives_reason(std::string_view text, const Lexicon& lexicon) {
  constexpr std::size_t reach = 120;
  const std::string spaced = replace_all(text.substr(0, reach), "_", " ");
  for (std::size_t at = 0; at < spaced.size(); ++at) {
    const bool starts_word =
        (at == 0 || !is_alphanumeric(spaced[at - 1])) && !is_digit(spaced[at]) && spaced[at] != ' ';
    if (starts_word && opens_with(std::string_view(spaced).substr(at), Word::reason, lexicon)) return true;
  }
  return lexicon.is(Word::reason, text);
}

bool is_formula_remnant(std::string_view text) {
  return text.starts_with('#') || text.starts_with('=') || (text.starts_with("Err:") && all_digits(text.substr(4)));
}

bool is_prose(std::string_view text) {
  if (is_formula_remnant(text) || (text.starts_with("—") && leading_number(text.substr(3), DecimalMark::point)))
    return false;
  // An author sets a number aside by putting all of it in brackets.
  if (text.starts_with('(') && text.ends_with(')')) return true;
  const std::string_view before = text.substr(0, text.find_first_of("0123456789"));
  const bool has_words = contains(text, " ") && std::count_if(text.begin(), text.end(), is_letter) > 2;
  return before.size() == text.size() || before.size() > 2 || std::ranges::count_if(before, is_letter) == 2 ||
         has_words;
}

void MarkEvidence::add(const MarkEvidence& other) {
  point |= other.point;
  comma |= other.comma;
  open_point |= other.open_point;
  open_comma |= other.open_comma;
  three_digits |= other.three_digits;
}

NumberReader::NumberReader(const Schema& schema, const Column& column)
    : schema_(schema), column_(column), field_(*column.field), scale_(column.unit.size / column.field->unit.size) {}

[[gnu::always_inline]] inline Number NumberReader::in_field_unit(double value, double rounding, int last_place,
                                                                 double scale) const {
  value *= scale;
  rounding *= scale * (1 + 1e-6);
  if (field_.type == Type::integer) {
    if (scale == 1 && value != std::floor(value)) return {.state = State::invalid};
    // A count is exact, but one in thousands may be in 1000s or in 1024s.
    rounding = scale == 1 ? 0 : std::max(rounding, value / 20);
  }
  return {value, static_cast<float>(rounding), by_limits(field_, value), static_cast<std::int8_t>(last_place)};
}

Number NumberReader::in_field_unit(const Printed& printed, double scale) const {
  Number number = in_field_unit(printed.value, printed.rounding(), std::clamp(printed.last_place, -100, 100), scale);
  if (printed.ambiguous && number.state != State::invalid) number.state = State::ambiguous;
  return number;
}

std::optional<double> NumberReader::scale_of(std::string_view unit) const {
  if (unit.empty() || unit == column_.unit_text) return scale_;
  if (unit == "M" && contains(field_.unit.name, "/")) return 1e6 * scale_;
  const Unit* known = unit_for(schema_, field_, unit);
  if (known == nullptr && (unit == "k" || unit == "K") && field_.role == Role::measurement) return 1000 * scale_;
  if (known == nullptr) return std::nullopt;
  return field_.unit.name.empty() && column_.unit.name.empty() ? 1 : known->size / field_.unit.size;
}

// "12m13.1s", "1h 2m".
std::optional<Number> NumberReader::read_duration(std::string_view text) const {
  Number total;
  double larger = std::numeric_limits<double>::infinity();
  for (text = trim(text); !text.empty(); text = trim(text)) {
    const std::optional<Printed> part = leading_number(text, DecimalMark::point);
    if (!part || part->value < 0) return std::nullopt;
    const std::string_view unit = part->rest.substr(0, part->rest.find_first_of("0123456789"));
    const std::optional<double> scale = trim(unit).empty() ? std::nullopt : scale_of(trim(unit));
    if (!scale || *scale >= larger) return std::nullopt;
    larger = *scale;
    const double before = total.value;
    total = in_field_unit(*part, *scale);
    total.value += before;
    text = part->rest.substr(unit.size());
  }
  total.state = by_limits(field_, total.value);
  return total;
}

// "700ms-3s", in which each end has its unit.
std::optional<Number> NumberReader::read_range(std::string_view text) const {
  const std::string plain = replace_all(text, "–", "-");
  const std::vector<std::string_view> ends = split(plain, '-');
  if (column_.is_strict || field_.role != Role::measurement || ends.size() != 2) return std::nullopt;
  std::optional<Number> low = read_duration(ends[0]);
  const std::optional<Number> high = read_duration(ends[1]);
  if (!low || !high || low->value <= 0 || low->value > high->value) return std::nullopt;
  low->rounding = high->rounding + static_cast<float>(high->value - low->value) / 2;
  low->value = (low->value + high->value) / 2;
  return low;
}

Number NumberReader::read_word(std::string_view text) const {
  const Lexicon& words = *schema_.lexicon;
  if (text.empty() || words.is(Word::empty, text) || words.is(Word::no_number, text)) return {};
  const std::string_view bare = trim(text.substr(0, text.find_first_of("(*[", 1)));
  if (words.is(Word::empty, bare)) return {};
  if (words.is(Word::reason, bare) && field_.role == Role::measurement) return {.state = State::reason};
  const auto unnumbered = schema_.words.find("unnumbered");
  if (field_.role == Role::configuration && unnumbered != schema_.words.end() &&
      is_among(lower(bare), unnumbered->second)) {
    return {.state = State::reason};
  }
  const bool negative = text.starts_with('-');
  if (is_among(lower(text.substr(negative ? 1 : 0)), std::array{"inf", "infinity", "∞"})) {
    const double endless = (negative ? -1 : 1) * std::numeric_limits<double>::infinity();
    // No limit on a setting is one thing, and an endless result another.
    const bool is_result = field_.role == Role::measurement;
    return {.value = endless, .state = is_result ? State::out_of_range : by_limits(field_, endless)};
  }
  // "N/A: no GPU".
  const bool is_placeholder =
      is_letter(text.front()) && (opens_with(text, Word::empty, words) || opens_with(text, Word::no_number, words));
  const bool is_reason = is_prose(text) && (!column_.is_data_result || is_placeholder || gives_reason(text, words));
  // A setting may be named, as "d=0" is, and a list holds the runs that a mean beside it sums up.
  const bool is_meant = is_reason || (field_.role != Role::measurement && is_letter(text.front())) ||
                        (text.starts_with('[') && contains(text, ","));
  return {.state = !column_.is_strict && is_meant ? State::reason : State::invalid};
}

void NumberReader::note(const Printed& printed) {
  evidence_.point |= printed.shows == DecimalMark::point;
  evidence_.comma |= printed.shows == DecimalMark::comma;
  if (printed.shows != DecimalMark::unknown) return;
  evidence_.open_point |= contains(printed.text, ".");
  evidence_.open_comma |= contains(printed.text, ",");
  evidence_.three_digits |= printed.text.size() == 3 && all_digits(printed.text);
}

NumberReader::Result NumberReader::read(std::string_view text) {
  text = trim(text);
  const std::optional<CellValue> value = read_cell_value(text, column_.mark, schema_);
  if (!value) return {read_word(text)};
  if (field_.role == Role::measurement && has_letter_for_decimal(text)) return {{.state = State::invalid}};
  if (value->form == CellValue::Form::plain) return read_plain(value->quantity, text);
  if (column_.is_strict) return read_plain(parse_quantity(text, column_.mark).value_or(Quantity()), text);
  const bool is_date = column_.is_result && value->form != CellValue::Form::range && is_date_with_year(text);
  if (is_date) return {{.state = State::invalid}};
  // A setting of "1-8" or "128/128" is no one value, so its record is compared with no other.
  const bool is_setting = field_.role != Role::measurement;
  if (value->form == CellValue::Form::several || (is_setting && value->form != CellValue::Form::remark)) {
    if (const std::optional<Number> duration = read_duration(text)) return {*duration};
    return {{.state = State::reason}};
  }
  Result result = read_plain(value->quantity, text);
  // A number in another unit, with words after it, is a remark as a whole.
  if (result.number.state == State::invalid) result.number.state = State::reason;
  if (result.number.is_readable()) {
    result.number.rounding += static_cast<float>(value->reach * scale_of(value->quantity.unit).value_or(1));
  }
  return result;
}

NumberReader::Result NumberReader::read_plain(const Quantity& quantity, std::string_view text) {
  const std::optional<double> scale = scale_of(quantity.unit);
  if (!scale) {
    const State state = is_other_thing(quantity.unit, column_, schema_) ? State::reason : State::invalid;
    return {read_duration(text).value_or(read_range(text).value_or(Number{.state = state}))};
  }
  note(quantity.number);
  Number number = in_field_unit(quantity.number, *scale);
  if (quantity.approximate)
    number.rounding = std::max(number.rounding, static_cast<float>(std::abs(number.value) / 10));
  number.is_bound = quantity.bound;
  number.has_spread = quantity.spread > 0;
  return {number, quantity.spread * *scale};
}

Number NumberReader::read_quickly(std::string_view text) {
  if (text.empty()) return {};
  if (text.size() > exact_digits || column_.mark != DecimalMark::point) return read(text).number;
  std::uint64_t digits = 0;
  std::size_t point = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (is_digit(text[at])) {
      digits = digits * 10 + static_cast<std::uint64_t>(text[at] - '0');
    } else if (text[at] == '.' && point == 0 && at > 0 && at + 1 < text.size()) {
      point = at;
    } else {
      return read(text).number;
    }
  }
  const std::size_t decimals = point == 0 ? 0 : text.size() - point - 1;
  if (point == 0) {
    evidence_.three_digits |= text.size() == 3;
  } else {
    (decimals == 3 && point <= 3 && text[0] != '0' ? evidence_.open_point : evidence_.point) = true;
  }
  // Both numbers are exact, so their quotient is the double nearest to the decimal.
  const double value = static_cast<double>(static_cast<std::int64_t>(digits)) / tens[decimals];
  // As Printed::rounding() has it; a test holds the two together.
  constexpr std::uint64_t seven_digits = 1'000'000;
  const double rounding = half_places[decimals] + value * (digits >= seven_digits ? 1e-6 : 1e-12);
  return in_field_unit(value, rounding, -static_cast<int>(decimals), scale_);
}

}  // namespace benchlint
