#include "pages/numbers.h"

#include <fmt/core.h>

#include <cmath>

#include "provenance/quotes/numerals.h"
#include "text/strings.h"

namespace benchlint::pages {
namespace {

// The character `back` places before the end, or a space.
char from_end(std::string_view text, std::size_t back) {
  return back <= text.size() ? text[text.size() - back] : ' ';
}

bool is_in_a_name(std::string_view before, const Numeral& numeral, std::string_view after) {
  const char last = from_end(before, 1);
  const char second = from_end(before, 2);
  if (is_letter(last) || last == '.' || last == '#' || last == '@') return true;
  if ((last == '-' && is_letter(second)) || (last == '_' && is_alphanumeric(second))) return true;
  if (after.size() > 1 && contains("x._", after.substr(0, 1)) && is_digit(after[1])) return true;
  const bool joins_digits = (contains("-:", {&last, 1}) && is_digit(second)) ||
                            (after.size() > 1 && contains("-:", after.substr(0, 1)) && is_digit(after[1]));
  return joins_digits && !numeral.has_fraction;
}

bool has_minus(std::string_view before) {
  return before.ends_with("−") || (before.ends_with('-') && contains(" \t(|,:\"", std::string(1, from_end(before, 2))));
}

}  // namespace

std::string_view WrittenNumber::unit() const {
  const std::string_view text_after = trim(rest.substr(0, 40));
  for (const std::string_view sign : {"%", "％", "×", "倍"}) {
    if (text_after.starts_with(sign)) return text_after.substr(0, sign.size());
  }
  std::size_t end = text_after.starts_with("µ") || text_after.starts_with("μ") ? 2 : 0;
  while (end < text_after.size() && (is_letter(text_after[end]) || (end > 0 && text_after[end] == '/'))) ++end;
  return text_after.substr(0, end);
}

std::vector<WrittenNumber> numbers_in(std::string_view text, Span span) {
  const std::string_view part = text.substr(span.begin, span.size());
  std::vector<WrittenNumber> numbers;
  NumeralReader reader(part);
  std::vector<Figure> figures;
  for (std::size_t at = 0; at < part.size();) at = is_digit(part[at]) ? reader.read(at, figures) : at + 1;
  for (const Figure& figure : figures) {
    const Numeral& numeral = figure.usual;
    const std::string_view before = part.substr(0, numeral.span.begin);
    const std::string_view after = part.substr(numeral.span.end);
    if (is_in_a_name(before, numeral, after)) continue;
    numbers.push_back({.value = has_minus(before) ? -numeral.value : numeral.value,
                       .step = numeral.step,
                       .digits = numeral.digits,
                       .span = {span.begin + numeral.span.begin, span.begin + numeral.span.end},
                       .text = part.substr(numeral.span.begin, numeral.span.size()),
                       .rest = after});
  }
  return numbers;
}

bool is_copy_of(const WrittenNumber& copy, const WrittenNumber& source, double scale) {
  return std::abs(copy.value - source.value * scale) <= std::max(copy.step, source.step * scale) * 0.5005;
}

bool may_be_copy_of(const WrittenNumber& copy, const WrittenNumber& source, double scale) {
  const double lost = std::abs(source.value * scale) - std::abs(copy.value);
  return is_copy_of(copy, source, scale) ||
         (copy.step > source.step * scale * 2 && lost > 0 && lost < copy.step * 0.999);
}

std::optional<std::string> written_like(const WrittenNumber& model, double value) {
  const double units = std::round(std::abs(value) / model.step * (1 + 1e-12));
  if (model.text.find_first_of("eE") != std::string_view::npos || (value < 0) != (model.value < 0)) return {};
  if (!(units >= 1 && units < 1e15)) return {};
  const auto decimals = static_cast<std::size_t>(std::max(0L, std::lround(-std::log10(model.step))));
  std::string text = fmt::format("{:0{}.0f}", units, decimals + 1);
  std::size_t whole = text.size() - decimals;
  std::string_view model_whole = model.text;
  if (decimals > 0) {
    model_whole.remove_suffix(decimals + 1);
    text.insert(whole, 1, model.text[model_whole.size()]);
  }
  const std::size_t mark = model_whole.find_first_not_of("0123456789");
  if (mark == std::string_view::npos) return text;
  const std::string_view grouping = model_whole.substr(mark, model_whole.find_first_of("0123456789", mark) - mark);
  for (; whole > 3; whole -= 3) text.insert(whole - 3, grouping);
  return text;
}

}  // namespace benchlint::pages
