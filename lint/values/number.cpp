#include "values/number.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "text/strings.h"

namespace benchlint {
namespace {

constexpr std::array<double, 23> exact_powers{1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                              1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
constexpr std::size_t longest_number = 400;
constexpr int most_exact_digits = 15;

bool take_any(std::string_view& text, std::initializer_list<std::string_view> prefixes) {
  for (const std::string_view prefix : prefixes) {
    if (has_prefix(text, prefix)) {
      text.remove_prefix(prefix.size());
      return true;
    }
  }
  return false;
}

std::string_view take_digits(std::string_view& text) {
  std::size_t count = 0;
  while (count < text.size() && is_digit(text[count])) ++count;
  const std::string_view digits = text.substr(0, count);
  text.remove_prefix(count);
  return digits;
}

// Runs of digits, and the mark before each: '.', ',' or ' ' for any mark that can only group.
struct Runs {
  std::array<std::string_view, 8> digits;
  std::array<char, 8> marks{};
  std::size_t count = 0;

  bool groups_thousands(std::size_t end) const {
    if (digits[0].empty() || digits[0].size() > 3 || digits[0][0] == '0') return false;
    for (std::size_t run = 1; run < end; ++run) {
      if (digits[run].size() != 3 || marks[run] != marks[1]) return false;
    }
    return true;
  }
};

Runs take_runs(std::string_view& text) {
  Runs runs;
  runs.digits[runs.count++] = take_digits(text);
  while (runs.count < runs.digits.size()) {
    std::string_view ahead = text;
    const char mark = ahead.empty() ? '\0' : ahead.front();
    const bool spacing = mark != '.' && mark != ',';
    if (!spacing) {
      ahead.remove_prefix(1);
    } else if (ahead.empty() || !take_any(ahead, {" ", "'", "_", "\u2019", "\u00A0", "\u2009", "\u202F"})) {
      break;
    }
    const std::string_view digits = take_digits(ahead);
    if (digits.empty()) break;
    runs.marks[runs.count] = spacing ? ' ' : mark;
    runs.digits[runs.count] = digits;
    if (spacing && !runs.groups_thousands(runs.count + 1)) break;
    ++runs.count;
    text = ahead;
  }
  return runs;
}

// Whether the last run is the fraction. Nothing when the marks fit no convention.
std::optional<bool> ends_in_fraction(const Runs& runs, DecimalMark mark, Printed& number) {
  if (runs.count == 1) return false;
  const std::size_t last = runs.count - 1;
  const char final_mark = runs.marks[last];
  const DecimalMark as_decimal = final_mark == '.' ? DecimalMark::point : DecimalMark::comma;
  if (runs.groups_thousands(runs.count)) {
    if (final_mark == ' ') return false;
    if (runs.count > 2) {
      number.shows = final_mark == '.' ? DecimalMark::comma : DecimalMark::point;
      return false;
    }
    number.ambiguous = mark == DecimalMark::unknown;
    return mark == as_decimal;
  }
  if (runs.count > 2 && (!runs.groups_thousands(last) || runs.marks[1] == final_mark)) return std::nullopt;
  number.shows = as_decimal;
  return true;
}

// The "×10" of "1.2×10^3" and "1.2 · 10³".
bool take_times_ten(std::string_view& text) {
  take_any(text, {" "});
  if (!take_any(text, {"×", "x", "·", "*"})) return false;
  take_any(text, {" "});
  return take_any(text, {"10"});
}

int take_raised_exponent(std::string_view& text, std::string_view ahead) {
  static constexpr std::array<std::string_view, 10> raised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  const bool negative = take_any(ahead, {"⁻"});
  int exponent = 0;
  for (int place = 0; place < 3; ++place) {
    const auto* digit =
        std::find_if(raised.begin(), raised.end(), [&](std::string_view one) { return ahead.starts_with(one); });
    if (digit == raised.end()) break;
    exponent = exponent * 10 + static_cast<int>(digit - raised.begin());
    text = ahead = ahead.substr(digit->size());
  }
  return negative ? -exponent : exponent;
}

int take_exponent(std::string_view& text) {
  if (text.size() < 2) return 0;
  std::string_view ahead = text;
  if (!take_any(ahead, {"e", "E"})) {
    if (!take_times_ten(ahead)) return 0;
    if (!take_any(ahead, {"^"})) return take_raised_exponent(text, ahead);
  }
  const bool negative = take_any(ahead, {"-", "\u2212"});
  if (!negative) take_any(ahead, {"+"});
  const std::string_view digits = take_digits(ahead);
  if (digits.empty() || digits.size() > 3) return 0;
  text = ahead;
  int exponent = 0;
  for (const char digit : digits) exponent = exponent * 10 + (digit - '0');
  return negative ? -exponent : exponent;
}

// From the digits and the number's last place.
void set_value(const Runs& runs, Printed& number) {
  std::uint64_t whole = 0;
  for (std::size_t run = 0; run < runs.count; ++run) {
    for (const char digit : runs.digits[run]) {
      if (digit != '0' || number.digits > 0) ++number.digits;
      whole = whole * 10 + static_cast<std::uint64_t>(digit - '0');
    }
  }
  // Where both operands are exact, one product or quotient is the double nearest to the decimal.
  const auto power = static_cast<std::size_t>(std::abs(number.last_place));
  if (number.digits <= most_exact_digits && power < exact_powers.size()) {
    const auto exact = static_cast<double>(whole);
    number.value = number.last_place < 0 ? exact / exact_powers[power] : exact * exact_powers[power];
    return;
  }
  std::string plain;
  for (std::size_t run = 0; run < runs.count; ++run) plain += runs.digits[run];
  plain.append("e").append(std::to_string(number.last_place));
  fast_float::from_chars(plain.data(), plain.data() + plain.size(), number.value);
}

// An arrow, shape, dingbat or emoji. One that points right leads to another value instead.
bool starts_with_picture(std::string_view text) {
  if (!text.starts_with('\xE2') && !text.starts_with('\xF0')) return false;
  const std::string_view first = text.substr(0, 3);
  const auto is_between = [&](std::string_view low, std::string_view high) { return first >= low && first <= high; };
  return text.starts_with("\xF0\x9F") || first == "←" || first == "↑" || first == "↓" || is_between("■", "➓") ||
         is_between("⬀", "⭕");
}

// "41.3 🏆", "✅ 41.3", "41.3 ↑12%"
std::string_view without_pictures(std::string_view text) {
  constexpr std::string_view emoji_style = "\uFE0F";
  while (starts_with_picture(text) || text.starts_with(emoji_style)) {
    text = trim(text.substr(std::min<std::size_t>(text.size(), text[0] == '\xF0' ? 4 : 3)));
  }
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (!is_ascii(text[at]) && starts_with_picture(text.substr(at))) return text.substr(0, at);
  }
  return text;
}

// Then a raised digit at its end is no footnote mark.
bool has_power_of_ten(std::string_view text) {
  std::string_view rest = text.substr(std::min(text.size(), text.find_first_not_of("+-.,0123456789")));
  return take_exponent(rest) != 0 && rest.empty();
}

std::string_view without_remark(std::string_view text) {
  text = without_pictures(text.substr(0, text.find(" @")));
  for (;;) {
    text = trim(text);
    const std::size_t open = text.ends_with(')') ? text.rfind('(') : text.ends_with(']') ? text.rfind('[') : text.npos;
    if (open != text.npos) {
      text = text.substr(0, open);
    } else if (text.ends_with('*')) {
      text.remove_suffix(1);
    } else if (text.ends_with("†") || text.ends_with("‡")) {
      text.remove_suffix(3);
    } else if ((text.ends_with("¹") || text.ends_with("²") || text.ends_with("³")) && !has_power_of_ten(text)) {
      text.remove_suffix(2);
    } else {
      return text;
    }
  }
}

bool is_bare(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return is_digit(c) || c == '.' || c == '-'; });
}

// The fewest significant digits that spell a value within the tolerance.
int shortest_digits(double value, double tolerance) {
  const int magnitude = static_cast<int>(std::floor(std::log10(value)));
  int digits = 1;
  for (; digits < 15; ++digits) {
    const double step = power_of_ten(magnitude + 1 - digits);
    if (std::abs(std::round(value / step) * step - value) <= tolerance) break;
  }
  return digits;
}

// U+FF01 to U+FF3F are ASCII's signs and digits at full width. Each is these two bytes and a third.
constexpr std::string_view full_width = "\xEF\xBC";

// The usual case, "41.35" or "-512" and nothing more, in one pass. Nothing for any other text, and for "1.234", which
// may have its thousands grouped.
std::optional<Printed> short_decimal(std::string_view text) {
  constexpr std::size_t longest = 16;
  if (text.empty() || text.size() > longest || !is_digit(text.back())) return std::nullopt;
  const std::size_t first = text.front() == '-' ? 1 : 0;
  std::size_t point = 0;
  std::uint64_t whole = 0;
  Printed number{.text = text, .rest = text.substr(text.size())};
  for (std::size_t at = first; at < text.size(); ++at) {
    if (is_digit(text[at])) {
      whole = whole * 10 + static_cast<std::uint64_t>(text[at] - '0');
      number.digits += whole != 0 ? 1 : 0;
    } else if (text[at] != '.' || at == first || std::exchange(point, at) != 0) {
      return std::nullopt;
    }
  }
  const std::size_t decimals = point == 0 ? 0 : text.size() - point - 1;
  if (number.digits > most_exact_digits || (decimals == 3 && point - first <= 3 && text[first] != '0'))
    return std::nullopt;
  number.value = static_cast<double>(whole) / exact_powers[decimals] * (first == 1 ? -1 : 1);
  number.last_place = -static_cast<int>(decimals);
  number.shows = point == 0 ? DecimalMark::unknown : DecimalMark::point;
  return number;
}

std::optional<Printed> leading_ascii_number(std::string_view text, DecimalMark mark) {
  std::string_view rest = text;
  // Word processors put a dash in place of a minus.
  const bool may_have_sign = !rest.empty() && !is_alphanumeric(rest.front());
  const bool negative = may_have_sign && take_any(rest, {"-", "\u2212", "\u2010", "\u2011", "\u2012", "\u2013"});
  if (may_have_sign && !negative) take_any(rest, {"+"});
  if (rest.empty() || is_letter(rest.front())) return std::nullopt;
  const Runs runs = take_runs(rest);
  if (runs.count == 1 && runs.digits[0].empty()) return std::nullopt;

  Printed number;
  const std::optional<bool> fraction = ends_in_fraction(runs, mark, number);
  if (!fraction) return std::nullopt;
  number.last_place = take_exponent(rest) - (*fraction ? static_cast<int>(runs.digits[runs.count - 1].size()) : 0);
  number.text = text.substr(0, text.size() - rest.size());
  number.rest = rest;
  if (number.text.size() > longest_number) return std::nullopt;

  set_value(runs, number);
  if (!std::isfinite(number.value)) return std::nullopt;
  if (negative) number.value = -number.value;
  return number;
}

// "７０．８". A full-width comma after an ordinary digit is punctuation.
std::optional<Printed> leading_full_width_number(std::string_view text, DecimalMark mark) {
  std::string ascii;
  std::vector<std::size_t> ends{0};  // in `text`, of each length of `ascii`
  bool follows_wide = false;
  for (std::size_t at = 0; at < text.size() && ascii.size() <= longest_number; ends.push_back(at)) {
    const bool is_wide = at + 2 < text.size() && text.substr(at).starts_with(full_width);
    const char narrow = is_wide ? static_cast<char>(text[at + 2] - '\x80' + ' ') : '\0';
    follows_wide =
        is_digit(narrow) || narrow == '.' || narrow == '-' || narrow == '+' || (narrow == ',' && follows_wide);
    ascii += follows_wide ? narrow : text[at];
    at += follows_wide ? 3 : 1;
  }
  std::optional<Printed> number = leading_ascii_number(ascii, mark);
  if (!number) return std::nullopt;
  number->text = text.substr(0, ends[number->text.size()]);
  number->rest = text.substr(number->text.size());
  return number;
}

}  // namespace

double power_of_ten(int exponent) {
  const auto size = static_cast<std::size_t>(std::abs(exponent));
  if (size >= exact_powers.size()) return std::pow(10.0, exponent);
  return exponent < 0 ? 1 / exact_powers[size] : exact_powers[size];
}

double Printed::rounding() const {
  return power_of_ten(last_place) / 2 + std::abs(value) * (digits >= 7 ? 1e-6 : 1e-12);
}

std::optional<Printed> leading_number(std::string_view text, DecimalMark mark) {
  constexpr std::size_t reach = 16;
  if (const std::optional<Printed> number = short_decimal(text)) return number;
  return contains(text.substr(0, reach), full_width) ? leading_full_width_number(text, mark)
                                                     : leading_ascii_number(text, mark);
}

std::optional<Quantity> parse_quantity(std::string_view text, DecimalMark mark) {
  const auto take_about = [](std::string_view& start) {
    return take_any(start, {"~", "≈", "∼", "about ", "approx. ", "approx ", "ca. "});
  };
  // Names and prose, which are most of what is asked about, need not be searched for a remark.
  if (std::string_view start = text; !start.empty() && is_letter(start.front()) && !take_about(start)) return {};
  if (is_bare(text)) {
    const std::optional<Printed> number = leading_number(text, mark);
    if (number && number->rest.empty()) return Quantity{.number = *number, .unit = number->rest};
  }
  Quantity quantity;
  text = without_remark(text);
  quantity.approximate = take_about(text);
  quantity.bound = take_any(text, {">=", "<=", ">", "<", "≥", "≤"});
  const std::optional<Printed> number = leading_number(trim(text), mark);
  if (!number) return std::nullopt;
  quantity.number = *number;

  std::string_view rest = number->rest;
  for (const std::string_view sign : {"±", "+/-", "+-"}) {
    const std::size_t at = rest.find(sign);
    if (at == rest.npos) continue;
    const DecimalMark shown = number->shows == DecimalMark::unknown ? mark : number->shows;
    const std::optional<Printed> spread = leading_number(trim(rest.substr(at + sign.size())), shown);
    if (!spread) return std::nullopt;
    std::string_view after = trim(spread->rest);
    quantity.spread = std::abs(take_any(after, {"%"}) ? number->value * spread->value / 100 : spread->value);
    const std::string_view between = trim(rest.substr(0, at));
    if (!between.empty() && !trim(after).empty() && between != trim(after)) return std::nullopt;
    rest = between.empty() ? after : between;
    break;
  }
  if (rest == "." || rest.starts_with(". ")) rest.remove_prefix(1);
  if (take_any(rest, {"+"})) quantity.bound = true;
  quantity.unit = trim(rest);
  return quantity;
}

std::string print_at(double value, int last_place) {
  int decimals = std::max(0, -last_place);
  if (value != 0 && std::isfinite(value)) {
    decimals = std::max(decimals, -static_cast<int>(std::floor(std::log10(std::abs(value)))));
  }
  return fmt::format("{:.{}f}", value, std::min(decimals, 17));
}

std::string print_short(double value, int digits) {
  const double size = std::abs(value);
  if (size == 0 || !std::isfinite(size) || size >= 1e15 || size < 1e-9) return fmt::format("{:.{}g}", value, digits);
  std::string text = print_at(value, static_cast<int>(std::floor(std::log10(size))) + 1 - digits);
  if (contains(text, ".")) text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

int independent_digits(double value, double rounding) {
  value = std::abs(value);
  if (value <= rounding || value < 1e-100 || value > 1e100) return 0;
  const int own = shortest_digits(value, std::min(rounding, value * 1e-12));
  // The slack in `rounding` is wide enough to hold a short reciprocal by luck; that of single precision is not.
  const double last_digit = power_of_ten(static_cast<int>(std::floor(std::log10(value))) + 1 - own);
  const double error = std::min(rounding, last_digit / 2 + value * 1.2e-7);
  const int inverse = shortest_digits(1 / value, error / value / value);
  // Any number has a reciprocal that is a digit shorter by luck.
  return inverse + 2 <= std::min(own, 7) ? inverse : own;
}

int digits_as_fraction(double value, double rounding, int digits) {
  const bool is_single = value < 1e38 && static_cast<double>(static_cast<float>(value)) == value;
  const double within = std::max(rounding, value * (is_single ? 6e-8 : 1e-14));
  std::pair<double, double> before{1, 0};
  std::pair<double, double> fraction{std::floor(value), 1};
  double rest = value - fraction.first;
  while (std::abs(fraction.first / fraction.second - value) > within && rest > 0 && fraction.second < 1e9) {
    const double whole = std::floor(1 / rest);
    rest = 1 / rest - whole;
    before = std::exchange(fraction, {whole * fraction.first + before.first, whole * fraction.second + before.second});
  }
  const auto needed = static_cast<int>(std::ceil(std::log10(std::max(fraction.first, 1.0) * fraction.second)));
  return needed + 3 <= digits ? needed : digits;
}

}  // namespace benchlint
