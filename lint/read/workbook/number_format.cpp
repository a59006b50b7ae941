#include "read/workbook/number_format.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>
#include <iterator>

#include "text/strings.h"

namespace benchlint::workbook {
namespace {

constexpr int significant_digits = 15;  // all that a spreadsheet keeps
constexpr long long seconds_in_day = 86400;

std::string in_full(double value) {
  return fmt::format("{:.{}g}", value, significant_digits);
}

// A spreadsheet rounds a half away from zero, and goes by the decimal digits: 2.675 is 2.68.
std::string rounded(double value, int decimals) {
  constexpr double nudge = 1 + 4e-16;
  return fmt::format("{:.{}f}", value * nudge, decimals);
}

std::string clock_of(long long seconds) {
  return fmt::format("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::string date_of(double days, bool from_1904, bool has_clock) {
  using namespace std::chrono;
  const long long total = std::llround(days * seconds_in_day);
  // The count of 1900 has a 29 February, which that year had not.
  constexpr int first_of_march = 61;
  const sys_days epoch = from_1904 ? 1904y / January / 1 : 1899y / December / (days < first_of_march ? 31 : 30);
  const year_month_day date(epoch + std::chrono::days(total / seconds_in_day));
  const std::string day =
      fmt::format("{:04}-{:02}-{:02}", int{date.year()}, unsigned{date.month()}, unsigned{date.day()});
  return has_clock ? day + " " + clock_of(total % seconds_in_day) : day;
}

std::string elapsed_of(double days, int decimals) {
  const long long parts = std::llround(std::pow(10, decimals));
  const long long total = std::llround(days * seconds_in_day * static_cast<double>(parts));
  return clock_of(total / parts) + (decimals > 0 ? fmt::format(".{:0{}}", total % parts, decimals) : "");
}

// A section of a code, without colours, padding and literal text.
struct Placeholders {
  std::string marks;
  std::string suffix;  // the literal text after the last of them
  std::string condition;
  bool is_elapsed = false;  // it counts on past 24 hours or 60 minutes, as [h] and [mm] do
};

void note_bracket(const std::string& inner, Placeholders& found) {
  if (inner.find_first_of("<>=") == 0) found.condition = inner;
  if (inner.empty() || inner.find_first_not_of("hms") != inner.npos) return;
  found.marks += inner;
  found.is_elapsed = true;
}

// Takes the section, and the semicolon after it, off the code.
Placeholders take_section(std::string_view& code) {
  constexpr std::string_view general = "general";
  Placeholders found;
  std::size_t at = 0;
  for (; at < code.size() && code[at] != ';'; ++at) {
    const char mark = to_lower(code[at]);
    // After the digits of a number, the letters of "0.0 ms" are no time.
    const bool is_in_number = found.marks.find_first_of("0#?g") < found.marks.find_first_of("ydmhs");
    const bool is_power = mark == 'e' && code.find_first_of("+-", at) == at + 1;
    if (mark == '"' || mark == '[') {
      const std::string_view inner = code.substr(at + 1, code.find(mark == '"' ? '"' : ']', at + 1) - at - 1);
      if (mark == '"') found.suffix += inner;
      if (mark == '[') note_bracket(lower(inner), found);
      at += inner.size() + 1;
    } else if (mark == '\\' || mark == '_' || mark == '*') {
      if (code[at++] == '\\') found.suffix += code.substr(at, 1);
    } else if (starts_ignoring_case(code.substr(at), general)) {
      found.marks += 'g';
      found.suffix.clear();
      at += general.size() - 1;
    } else if (is_power || contains(is_in_number ? "0#?.,%@" : "0#?.,%@ydmhs", {&mark, 1}) ||
               (mark == '/' && found.marks.ends_with('?'))) {
      found.marks += mark;
      if (mark != '?') found.suffix.clear();
    } else {
      found.suffix += code[at];
    }
  }
  code.remove_prefix(std::min(code.size(), at + 1));
  return found;
}

NumberFormat::Section section_of(const Placeholders& found) {
  using Kind = NumberFormat::Section::Kind;
  const std::string& marks = found.marks;
  const auto has_any = [&](std::string_view letters) { return marks.find_first_of(letters) != marks.npos; };
  NumberFormat::Section section{.condition = found.condition, .has_clock = has_any("hs"), .suffix = found.suffix};
  // An accounting format puts the brackets of a negative number there.
  if (trim(section.suffix) == ")") section.suffix.clear();
  if (const std::size_t point = marks.find('.'); point != marks.npos) {
    const std::string decimals = marks.substr(point + 1, marks.find_first_not_of("0#?", point + 1) - point - 1);
    section.most_decimals = std::min(static_cast<int>(decimals.size()), significant_digits);
    section.least_decimals =
        std::min(static_cast<int>(std::count(decimals.begin(), decimals.end(), '0')), section.most_decimals);
  }
  if (has_any("ydmhs")) {
    const char unit = marks[marks.find_first_of("ydmhs")];
    if (found.is_elapsed && marks.find_first_not_of({unit, '.', '0'}) == marks.npos) {
      section.kind = Kind::fixed;
      section.scale = unit == 's' ? double{seconds_in_day} : unit == 'm' ? 24.0 * 60 : 24.0;
    } else {
      section.kind = has_any("yd") || !section.has_clock ? Kind::date : Kind::clock;
    }
  } else if (has_any("/@")) {
    section.suffix.clear();
  } else if (!has_any("g")) {
    section.kind = has_any("e") ? Kind::scientific : has_any("0#") ? Kind::fixed : Kind::words;
    // Each comma after the last digit divides by a thousand, and so does one right before the point.
    const std::size_t last = marks.find_last_of("0#?", marks.find(",."));
    for (std::size_t at = last + 1; at < marks.size() && marks[at] == ','; ++at) section.scale /= 1000;
    if (has_any("%")) {
      section.scale *= 100;
      section.suffix.insert(0, "%");
    }
  }
  return section;
}

// For a number that its format shows with no digits. One that it hides is still a result, unless it is 0.
std::string in_words(double value, std::string_view words) {
  if (trim(words).empty()) return value == 0 ? "" : in_full(value);
  // An accounting format puts its currency beside the dash.
  return value == 0 && contains(words, "-") ? "-" : std::string(words);
}

bool meets(double value, std::string_view condition) {
  const std::string_view relation = condition.substr(0, condition.find_first_not_of("<>="));
  const std::string_view digits = trim(condition.substr(relation.size()));
  double limit = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), limit);
  return contains(relation, value < limit ? "<" : value > limit ? ">" : "=");
}

std::string digits_in(std::string_view text) {
  std::string digits;
  std::copy_if(text.begin(), text.end(), std::back_inserter(digits), is_digit);
  return digits.erase(0, digits.find_first_not_of('0'));
}

}  // namespace

NumberFormat::NumberFormat(std::string_view code) {
  constexpr std::size_t longest_code = 255;
  constexpr std::size_t most_sections = 3;  // a fourth is for text
  const bool ends_empty = code.ends_with(';');
  code = code.empty() ? "General" : code.substr(0, longest_code);
  while (!code.empty() && sections_.size() < most_sections) {
    const Placeholders found = take_section(code);
    if (!sections_.empty() && contains(found.marks, "@")) return;
    sections_.push_back(section_of(found));
  }
  if (ends_empty && sections_.size() < most_sections) sections_.push_back(section_of({}));
}

NumberFormat NumberFormat::built_in(unsigned id) {
  const auto among = [&](unsigned first, unsigned last) { return id >= first && id <= last; };
  if (id == 1 || id == 3 || among(5, 6) || among(37, 38)) return NumberFormat("0");
  if (id == 2 || id == 4 || among(7, 8) || among(39, 40)) return NumberFormat("0.00");
  if (among(41, 44)) return NumberFormat(id <= 42 ? "0;0;-" : "0.00;0.00;-");
  if (among(9, 10)) return NumberFormat(id == 9 ? "0%" : "0.00%");
  if (id == 11 || id == 48) return NumberFormat(id == 11 ? "0.00E+00" : "0.0E+0");
  if (id == 47) return NumberFormat("mm:ss.0");
  if (among(18, 21) || among(32, 35) || among(45, 46)) return NumberFormat("h:mm:ss");
  if (id == 22) return NumberFormat("yyyy-mm-dd h:mm");
  return among(14, 17) || among(27, 36) || among(50, 58) ? NumberFormat("yyyy-mm-dd") : NumberFormat();
}

// With no conditions of their own, the sections are for positive numbers, negative ones and zero.
const NumberFormat::Section& NumberFormat::section_for(double value) const {
  for (std::size_t index = 0; index + 1 < sections_.size(); ++index) {
    const std::string& own = sections_[index].condition;
    const std::string_view usual = index == 1 ? "<0" : sections_.size() == 2 ? ">=0" : ">0";
    if (meets(value, own.empty() ? usual : own)) return sections_[index];
  }
  static const Section plain;
  const Section& last = sections_.back();
  return last.condition.empty() || meets(value, last.condition) ? last : plain;
}

std::string NumberFormat::show(double value, bool from_1904) const {
  using Kind = Section::Kind;
  constexpr double last_day = 2958465;  // of the year 9999
  constexpr int finest_clock = 3;
  const Section& section = section_for(value);
  if (section.kind == Kind::date || section.kind == Kind::clock) {
    if (!(value >= 0 && value <= last_day)) return in_full(value);
    return section.kind == Kind::date ? date_of(value, from_1904, section.has_clock)
                                      : elapsed_of(value, std::min(section.most_decimals, finest_clock));
  }
  if (section.kind == Kind::words) return in_words(value, section.suffix);
  value *= section.scale;
  if (section.kind == Kind::scientific) return fmt::format("{:.{}E}", value, section.most_decimals) + section.suffix;
  std::string text = rounded(value, section.most_decimals);
  // A small number is not the 0 that it shows as.
  if (section.kind == Kind::general || (value != 0 && digits_in(text).empty())) return in_full(value) + section.suffix;
  for (int spare = section.most_decimals - section.least_decimals; spare > 0 && text.ends_with('0'); --spare) {
    text.pop_back();
  }
  if (text.ends_with('.')) text.pop_back();
  return text + section.suffix;
}

std::string show_like(double value, std::string_view shown) {
  const std::size_t last_digit = shown.find_last_of("0123456789");
  if (last_digit == shown.npos) return value == 0 && !shown.empty() ? in_words(value, shown) : in_full(value);
  const std::string_view suffix = shown.substr(last_digit + 1);
  if (contains(suffix, "%")) value *= 100;
  if (const std::size_t power = std::min(shown.find("E+"), shown.find("E-")); power != shown.npos) {
    const auto decimals =
        std::clamp<std::ptrdiff_t>(std::ssize(digits_in(shown.substr(0, power))) - 1, 0, significant_digits);
    return fmt::format("{:.{}E}{}", value, decimals, suffix);
  }
  const std::string digits = digits_in(shown);
  const std::string tail(suffix == ")" ? "" : suffix);
  // A format may show thousands or millions.
  for (const double scale : {1.0, 1e3, 1e6, 1e9}) {
    for (int decimals = 0; decimals <= significant_digits && !digits.empty(); ++decimals) {
      if (const std::string text = rounded(value / scale, decimals); digits_in(text) == digits) return text + tail;
    }
  }
  return in_full(value) + (contains(suffix, "%") ? "%" : "");
}

}  // namespace benchlint::workbook
