#include "meaning/profile.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "meaning/cell_value.h"
#include "text/strings.h"
#include "values/date.h"

namespace benchlint {
namespace {

constexpr std::size_t sample_size = 32;
constexpr std::size_t longest_sample = 300;

// Rows from all over the table, each the next one that has something in it.
std::vector<Cell> sample_of(std::span<const Cell> cells) {
  std::vector<Cell> sample;
  const std::size_t step = cells.size() / sample_size + 1;
  for (std::size_t row = 0; row < cells.size(); row += step) {
    while (row < cells.size() && cells[row].is_empty()) ++row;
    if (row < cells.size()) sample.push_back(cells[row]);
  }
  return sample;
}

// From U+1F000 on, as an emoji that stands for a failed run is.
bool is_pictograph(std::string_view text) {
  return text.starts_with("\xF0\x9F") && std::none_of(text.begin(), text.end(), is_alphanumeric);
}

// "12m13.1s" is in the unit of its last part.
std::string_view last_unit(std::string_view ending, const Schema& schema) {
  const std::string_view first = trim(ending.substr(0, ending.find_first_of("0123456789")));
  const std::string_view last = trim(ending.substr(ending.find_last_of("0123456789") + 1));
  return schema.unit(first) != nullptr && schema.unit(last) != nullptr && first != last ? last : ending;
}

// "41.3 img/s" is a number in a unit that nobody declared; "8B Instruct", "2 x Kestrel" and "2026-10-03" are not.
std::optional<std::string> ending_of(const CellValue& value, std::string_view text, const LabelParser& labels) {
  const std::string_view ending = value.quantity.unit;
  const Unit* unit = ending.empty() || has_digit(ending) ? nullptr : labels.schema.unit(ending);
  const bool has_decimals = value.quantity.number.last_place < 0;
  switch (value.form) {
    case CellValue::Form::range:
    case CellValue::Form::runs: return std::string(ending);
    case CellValue::Form::several:
      return has_decimals || unit != nullptr ? std::optional(std::string(ending)) : std::nullopt;
    case CellValue::Form::remark: {
      // A sentence may start with a number too.
      constexpr std::size_t longest_remark = 40;
      const std::string_view rest = trim(parse_quantity(text, DecimalMark::point).value_or(Quantity()).unit);
      if (rest.size() > longest_remark) return std::nullopt;
      if (labels.is_result(unit) || (has_decimals && unit != nullptr)) return std::string(ending);
      // "29.8 output token/s"
      const bool is_rate = !has_digit(rest) && contains(rest, "/") && is_letter(rest.front());
      if (is_rate) return std::string(rest);
      return has_decimals && value.quantity.number.digits > 2 ? std::optional(std::string()) : std::nullopt;
    }
    case CellValue::Form::plain: break;
  }
  // "14:05:31" is more often a time of day than a duration.
  constexpr double hour = 3600;
  if (contains(value.quantity.number.text, ":") && value.quantity.number.value >= hour) return std::nullopt;
  if (ending.empty() || unit != nullptr) return std::string(ending);
  if (!has_digit(ending)) return contains(ending, "/") ? std::optional(std::string(ending)) : std::nullopt;
  const std::string_view last = last_unit(ending, labels.schema);
  return last == ending ? std::nullopt : std::optional(std::string(last));
}

}  // namespace

std::optional<std::string> ending_of(std::string_view text, const LabelParser& labels) {
  const std::optional<CellValue> value = read_cell_value(text, DecimalMark::point, labels.schema);
  return value ? ending_of(*value, text, labels) : std::nullopt;
}

Profile::Profile(const Table& table, std::span<const Cell> cells, const LabelParser& labels) {
  const Lexicon& words = *labels.schema.lexicon;
  std::map<std::string, std::size_t> endings;
  std::size_t with_unit = 0;
  std::string scratch;
  for (const Cell cell : sample_of(cells)) {
    const std::string_view text = trim(table.text(cell, scratch)).substr(0, longest_sample);
    const bool is_linked = !table.link(cell).empty();
    if (!is_linked && (text.empty() || words.is(Word::empty, text) || words.is(Word::no_number, text))) continue;
    texts.emplace_back(text);
    if (is_linked || text.starts_with("http://") || text.starts_with("https://")) ++links;
    if (all_digits(text)) ++whole;
    const std::optional<CellValue> value = read_cell_value(text, DecimalMark::point, labels.schema);
    const std::optional<std::string> ending = value ? ending_of(*value, text, labels) : std::nullopt;
    if (ending) {
      const Printed& number = value->quantity.number;
      values.push_back(number.value);
      // The middle of "6-9" is no measured fraction.
      if (number.value != std::floor(number.value) && (value->reach == 0 || number.last_place < 0)) ++fractions;
      if (number.last_place < 0 && number.digits >= 3) ++precise;
      if (text.starts_with('+')) ++with_plus;
      if (ending->empty()) continue;
      ++endings[*ending];
      ++with_unit;
    } else if (words.is(Word::reason, text) || is_pictograph(text)) {
      ++reasons;
    }
  }
  distinct = std::set<std::string_view>(texts.begin(), texts.end()).size();
  if (with_unit * 2 <= values.size()) return;
  unit_text = std::max_element(endings.begin(), endings.end(), [](const auto& left, const auto& right) {
                return left.second < right.second;
              })->first;
}

Profile Profile::of_any_number() {
  Profile profile;
  profile.texts = {"41"};
  profile.values = {41};
  profile.distinct = profile.whole = 1;
  return profile;
}

bool Profile::are_sizes() const {
  const auto is_step = [&](double step) {
    return std::all_of(values.begin(), values.end(), [&](double value) { return std::fmod(value, step) == 0; });
  };
  if (values.empty() || precise > 0 || std::all_of(values.begin(), values.end(), [](double v) { return v == 0; })) {
    return false;
  }
  constexpr double binary_step = 32;
  return is_step(values.size() > 1 ? binary_step : 4 * binary_step) || (values.size() > 2 && is_step(50));
}

bool Profile::looks_measured() const {
  const auto is_odd = [](double value) {
    return value > 1000 && std::fmod(value, 64) != 0 && std::fmod(value, 100) != 0;
  };
  return is_most(fractions + static_cast<std::size_t>(std::count_if(values.begin(), values.end(), is_odd))) &&
         is_most(distinct);
}

std::size_t Profile::dates() const {
  return static_cast<std::size_t>(std::count_if(texts.begin(), texts.end(), [](const std::string& text) {
    return has_digit(text) && parse_date(text, DateOrder::unknown).kind != DateReading::Kind::not_a_date;
  }));
}

}  // namespace benchlint
