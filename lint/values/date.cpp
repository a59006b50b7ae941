#include "values/date.h"

#include <date/date.h>
#include <fmt/core.h>

#include <array>
#include <chrono>
#include <optional>
#include <sstream>
#include <vector>

#include "text/pattern.h"
#include "text/strings.h"
#include "values/clock.h"

namespace benchlint {
namespace {

using DateKind = DateReading::Kind;

int whole_number(std::string_view digits) {
  int number = 0;
  for (const char digit : digits) number = number * 10 + (digit - '0');
  return number;
}

std::int32_t day_number(date::sys_days day) {
  return static_cast<std::int32_t>(day.time_since_epoch().count());
}

// A month or day of -1 stands for all of them.
DateReading calendar_date(int year, int month, int day) {
  if (year < 1000 || month > 99 || day > 99) return {};
  const date::year y{year};
  const date::year_month_day first{y, date::month(month < 0 ? 1U : static_cast<unsigned>(month)),
                                   date::day(day < 0 ? 1U : static_cast<unsigned>(day))};
  if (!first.ok()) return {.kind = DateKind::no_such_day};
  const date::month last_month = month < 0 ? date::December : first.month();
  const date::sys_days last = day < 0 ? date::sys_days(y / last_month / date::last) : date::sys_days(first);
  return {.kind = DateKind::date, .date = {day_number(first), day_number(last)}};
}

int full_year(std::string_view digits) {
  return digits.size() == 4 ? whole_number(digits) : digits.size() == 2 ? 2000 + whole_number(digits) : 0;
}

DateReading digits_only(std::string_view text) {
  if (text.size() == 4) return calendar_date(whole_number(text), -1, -1);
  if (text.size() == 8 || text.size() == 14) {
    return calendar_date(whole_number(text.substr(0, 4)), whole_number(text.substr(4, 2)),
                         whole_number(text.substr(6, 2)));
  }
  if (text.size() != 10 && text.size() != 13) return {};
  const date::sys_seconds time{std::chrono::seconds(std::stoll(std::string(text.substr(0, 10))))};
  const std::int32_t day = day_number(date::floor<date::days>(time));
  return {.kind = DateKind::date, .date = {day, day}, .has_time = true, .has_zone = true};
}

DateReading day_and_month(int first, int second, int year, DateOrder order) {
  DateReading day_first = calendar_date(year, second, first);
  DateReading month_first = calendar_date(year, first, second);
  if (first == second) return day_first;
  if (day_first.kind != DateKind::date || month_first.kind != DateKind::date) {
    if (day_first.kind == DateKind::date) day_first.shows = DateOrder::day_first;
    if (month_first.kind == DateKind::date) month_first.shows = DateOrder::month_first;
    return day_first.kind == DateKind::date ? day_first : month_first;
  }
  if (order != DateOrder::unknown) return order == DateOrder::day_first ? day_first : month_first;
  return {.kind = DateKind::ambiguous, .date = day_first.date, .other = month_first.date};
}

// Reading a name through a stream takes a microsecond, and most words that are asked about are none.
template <class Name>
std::optional<Name> calendar_name(std::string_view word, const char* format) {
  constexpr std::size_t shortest = 3;
  static const std::vector<std::string> starts = [&] {
    std::vector<std::string> all;
    for (unsigned number = 1; Name(number).ok(); ++number)
      all.push_back(lower(date::format(std::locale::classic(), format, Name(number))));
    return all;
  }();
  if (!is_among(lower(word.substr(0, shortest)), starts)) return std::nullopt;
  std::istringstream in(std::string(equal_ignoring_case(word, "sept") ? "sep" : word));
  in.imbue(std::locale::classic());
  Name name{};
  date::from_stream(in, format, name);
  if (in.fail() || in.peek() != std::char_traits<char>::eof()) return std::nullopt;
  return name;
}

struct DateParts {
  std::vector<std::string_view> numbers;
  int month = 0;  // where it is given by name
};

std::optional<DateParts> date_parts(std::string_view text) {
  DateParts parts;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("年") || rest.starts_with("月") || rest.starts_with("日")) {
      at += 3;
      continue;
    }
    if (contains(" -/.,", rest.substr(0, 1))) {
      ++at;
      continue;
    }
    if (!is_alphanumeric(rest[0])) return std::nullopt;
    const auto end = std::find_if_not(rest.begin(), rest.end(), is_digit(rest[0]) ? is_digit : is_letter);
    const std::string_view token = rest.substr(0, static_cast<std::size_t>(end - rest.begin()));
    at += token.size();
    if (is_digit(token[0])) {
      if (token.size() > 4) return std::nullopt;
      parts.numbers.push_back(token);
    } else if (const auto month = calendar_name<date::month>(token, "%b"); month && parts.month == 0) {
      parts.month = static_cast<int>(static_cast<unsigned>(*month));
    } else if (!is_among(lower(token), std::array{"st", "nd", "rd", "th", "of"}) &&
               !calendar_name<date::weekday>(token, "%a")) {
      return std::nullopt;
    }
  }
  return parts;
}

DateReading day_part(std::string_view text, DateOrder order) {
  if (all_digits(text)) return digits_only(text);
  const std::optional<DateParts> parts = date_parts(text);
  if (!parts || parts->numbers.empty() || parts->numbers.size() > 3) return {};
  const std::vector<std::string_view>& numbers = parts->numbers;
  const bool year_first = numbers[0].size() == 4;
  const int first = whole_number(numbers.front());
  const int last = whole_number(numbers.back());
  if (parts->month != 0) {
    if (numbers.size() == 1) return year_first ? calendar_date(first, parts->month, -1) : DateReading{};
    if (numbers.size() == 3) return {};
    return year_first ? calendar_date(first, parts->month, last)
                      : calendar_date(full_year(numbers[1]), parts->month, first);
  }
  if (numbers.size() == 2) {
    if (year_first) return calendar_date(first, last, -1);
    return numbers[1].size() == 4 ? calendar_date(last, first, -1) : DateReading{};
  }
  if (numbers.size() == 1) return {};
  const int middle = whole_number(numbers[1]);
  return year_first ? calendar_date(first, middle, last) : day_and_month(first, middle, full_year(numbers[2]), order);
}

}  // namespace

DateReading parse_date(std::string_view text, DateOrder order) {
  text = trim(text);
  if (text.size() > 64) return {};
  if (text.ends_with(')')) text = trim(text.substr(0, text.find('(')));
  // A paper is dated by its venue: "Interspeech, Sept 2018". A month before the comma is part of the date.
  if (const std::size_t comma = text.find(", "); comma != text.npos && !has_digit(text.substr(0, comma))) {
    const std::optional<DateParts> rest = date_parts(text.substr(comma + 2));
    if (rest && rest->month != 0) text = text.substr(comma + 2);
  }
  // A Unix time with a fraction of a second.
  if (text.size() > 11 && text[10] == '.' && all_digits(text.substr(0, 10)) && all_digits(text.substr(11))) {
    text = text.substr(0, 10);
  }
  if (text.size() <= 10 || !has_digit(text)) return day_part(text, order);

  static const Pattern with_time(
      R"((?i)^(?:(.+?)(?:,? at |,? +|T|_)(\d{1,2}):(\d\d)(?::(\d\d))?|(\d{4}-?\d\d-?\d\d)[-_T ](\d\d)[-_]?(\d\d)(?:[-_]?(\d\d))?))"
      R"((?:[.,]\d+)? ?(?:[ap]m)? ?(Z|(?:UTC|GMT)? ?[+-]\d\d?:?(?:\d\d)?(?: UTC)?|[A-Z]{1,3}T|UTC)?( \d{4})?$)");
  const std::vector<std::string_view> found = with_time.search(text);
  if (found.empty()) return day_part(text, order);
  const std::size_t at = found[1].empty() ? 5 : 1;
  DateReading reading = day_part(std::string(found[at]).append(found[10]), order);
  const bool real_time =
      whole_number(found[at + 1]) <= 24 && whole_number(found[at + 2]) <= 59 && whole_number(found[at + 3]) <= 60;
  if (!real_time || reading.date.first != reading.date.last) return {};
  reading.has_time = true;
  reading.has_zone = !found[9].empty();
  return reading;
}

std::string iso(Date date) {
  const date::year_month_day day{date::sys_days(date::days(date.first))};
  const std::string full = fmt::format("{:04}-{:02}-{:02}", static_cast<int>(day.year()),
                                       static_cast<unsigned>(day.month()), static_cast<unsigned>(day.day()));
  const int days = date.last - date.first + 1;
  return full.substr(0, days == 1 ? full.size() : days <= 31 ? 7 : 4);
}

Date latest_date_at(std::int64_t seconds) {
  const date::sys_seconds time{std::chrono::seconds(seconds)};
  const std::int32_t day = day_number(date::floor<date::days>(time + std::chrono::hours(14)));
  return {day, day};
}

Date latest_today() {
  return latest_date_at(std::chrono::system_clock::to_time_t(std::chrono::system_clock::now()));
}

}  // namespace benchlint
