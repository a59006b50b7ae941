#include "rules/arithmetic/figure.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "meaning/cell_value.h"
#include "schema/word_list.h"
#include "text/hash.h"
#include "text/strings.h"
#include "values/words.h"

namespace benchlint::rules::arithmetic {
namespace {

constexpr std::size_t longest_cell = 120;
constexpr std::size_t nowhere = std::string_view::npos;

bool drop_start(std::string_view& text, std::initializer_list<std::string_view> starts) {
  for (const std::string_view start : starts) {
    if (!has_prefix(text, start)) continue;
    text = trim(text.substr(start.size()));
    return true;
  }
  return false;
}

std::size_t first_of(std::string_view text, std::initializer_list<std::string_view> signs, std::size_t from = 0) {
  std::size_t first = nowhere;
  const bool is_plain = all_ascii(text);
  for (const std::string_view sign : signs) {
    if (!is_plain || is_ascii(sign.front())) first = std::min(first, text.find(sign, from));
  }
  return first;
}

bool has_arrow(std::string_view text) {
  return first_of(text, {"↑", "↓", "▲", "▼", "⬆", "⬇"}) != nowhere;
}

Figure figure_of(const Printed& number) {
  Figure figure{
      .value = number.value, .rounding = number.rounding(), .last_place = number.last_place, .is_number = true};
  figure.is_signed = !is_digit(number.text.front()) && number.text.front() != '.';
  // 3200 may be good to two digits.
  if (number.last_place == 0 && number.value >= 1000 && std::fmod(number.value, 100) == 0) figure.slack = 50;
  return figure;
}

// Returns false if the ending makes the cell a name, as in "8B Instruct".
bool take_ending(Figure& figure, std::string_view ending, const Schema& schema) {
  if (ending.empty()) return true;
  if (has_digit(ending)) return false;
  if (equal_ignoring_case(ending, "k")) {
    figure.value *= 1000;
    figure.rounding *= 1000;
    figure.last_place += 3;
    figure.slack = std::abs(figure.value) * 0.024;  // it may be 1024
    return true;
  }
  // A lone M is millions as often as minutes.
  const Unit* unit = equal_ignoring_case(ending, "m") ? nullptr : schema.unit(ending);
  if (unit == nullptr) figure.ending = hash_text(ending);
  if (mark_of(unit) == Figure::Mark::none) {
    figure.unit = unit;
  } else {
    figure.mark = mark_of(unit);
  }
  return unit != nullptr || !contains(ending, " ");
}

// "1.25x vs. eager"
bool names_baseline(std::string_view remark, const Schema& schema) {
  const std::vector<std::string> words = name_words(remark);
  const auto found = std::ranges::find_first_of(words, word_list(schema, "against"));
  return found != words.end() && found + 1 != words.end();
}

Figure read_figure(std::string_view text, DecimalMark mark, const Schema& schema) {
  text = trim(text);
  // Most cells that come here are names. No word that may stand before a number starts with a capital.
  if (!text.empty() && is_upper(text.front()) && text.front() != 'X') return {};
  const bool points = has_arrow(text);
  drop_start(text, {"↑", "↓", "▲", "▼", "⬆️", "⬇️", "⬆", "⬇"});
  drop_start(text, {"$", "€", "£", "¥"});
  const bool is_factor = drop_start(text, {"x", "X", "×"});
  const bool has_dash = drop_start(text, {"–"});
  const std::string_view bare = trim(text.substr(0, first_of(text, {"↑", "↓", "▲", "▼", "⬆", "⬇"})));
  const std::optional<CellValue> value = read_cell_value(bare, mark, schema);
  if (!value || value->form == CellValue::Form::several || value->quantity.bound) return {};
  const Quantity& quantity = value->quantity;
  Figure figure = figure_of(quantity.number);
  if (!take_ending(figure, quantity.unit, schema)) return {};
  if (is_factor) figure.mark = Figure::Mark::factor;
  if (has_dash) figure.value = -figure.value;
  figure.is_signed |= has_dash;
  figure.slack += value->reach + (quantity.approximate ? std::abs(figure.value) / 10 : 0);
  const bool has_words = value->form == CellValue::Form::remark;
  if (has_words && figure.mark == Figure::Mark::factor && has_digit(quantity.number.rest)) return {};  // "2x H100"
  figure.has_direction = points || (has_words && !figure.is_signed);
  figure.is_annotated = first_of(text, {"*", "†", "‡", "¹", "²", "³"}) != nowhere ||
                        (has_words && quantity.spread == 0 && has_digit(quantity.number.rest)) ||
                        (has_words && names_baseline(quantity.number.rest, schema));
  return figure;
}

// Where the second of two numbers starts, as in "39/45" and "0.48s → 17.55s", and where the first ends.
std::optional<std::pair<std::size_t, std::size_t>> joint_in(std::string_view text) {
  for (const std::string_view joint : {"→", "->", "/"}) {
    const std::size_t at = text.find(joint);
    if (at == nowhere) continue;
    const std::string_view next = trim(text.substr(at + joint.size()));
    if (!next.empty() && is_digit(next.front())) return std::pair(at, at + joint.size());
  }
  return std::nullopt;
}

}  // namespace

Interval Figure::range() const {
  const Interval rounded = Interval::around(value, rounding + slack);
  return {rounded.low - (value <= 0 ? rounding : 0), rounded.high + (value >= 0 ? rounding : 0)};
}

std::string Figure::spelt(double other) const {
  constexpr int most_decimals = 12;
  const std::string_view sign = is_signed && other > 0 ? "+" : "";
  const std::string_view suffix = mark == Mark::factor ? "x" : mark == Mark::percent ? "%" : "";
  if (is_in_full()) return fmt::format("{}{}{}", sign, print_short(other, 7), suffix);
  return fmt::format("{}{:.{}f}{}", sign, other, std::clamp(-last_place, 0, most_decimals), suffix);
}

Figure::Mark mark_of(const Unit* unit) {
  const char sign = unit != nullptr && unit->name.size() == 1 ? unit->name[0] : ' ';
  return sign == 'x' ? Figure::Mark::factor : sign == '%' ? Figure::Mark::percent : Figure::Mark::none;
}

CellFigures read_figures(std::string_view text, DecimalMark mark, const Schema& schema) {
  CellFigures figures;
  auto& [whole, first, second, remark] = figures;
  text = trim(text);
  if (text.size() > longest_cell || !has_digit(text)) return figures;
  if (const std::optional<Printed> plain = leading_number(text, mark); plain && plain->rest.empty()) {
    whole = figure_of(*plain);
    return figures;
  }
  const std::size_t digit = text.find_first_of("0123456789");
  std::size_t cut = first_of(text, {"(", "（", " +", "↑", "↓"}, digit);
  if (cut != nowhere && text.substr(cut).starts_with(" +") && first_of(text, {"+/-", "+-", "+ "}) != nowhere) {
    cut = first_of(text, {"(", "（"}, digit);
  }
  const bool has_remark = cut != nowhere && has_digit(text.substr(cut));
  if (has_remark) {
    std::string_view inside = text.substr(cut);
    drop_start(inside, {"(", "（"});
    const std::size_t close = first_of(inside, {")", "）"});
    remark = read_figure(inside.substr(0, close), mark, schema);
    remark.is_annotated |= close != nowhere && first_of(inside, {"*", "†", "‡"}, close) != nowhere;
    if (remark.mark == Figure::Mark::none && !remark.is_signed && !remark.has_direction) remark = {};
    text = text.substr(0, cut);
  }
  if (const auto joint = joint_in(text)) {
    first = read_figure(text.substr(0, joint->first), mark, schema);
    second = read_figure(text.substr(joint->second), mark, schema);
  } else {
    whole = read_figure(text, mark, schema);
    whole.has_companion = has_remark && !remark.is_number;
    whole.is_annotated |= whole.mark != Figure::Mark::none && cut != nowhere && text.ends_with(')');
  }
  return figures;
}

}  // namespace benchlint::rules::arithmetic
