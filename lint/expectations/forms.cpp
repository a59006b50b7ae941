#include "expectations/forms.h"

#include <algorithm>
#include <optional>
#include <string>

#include "schema/lexicon.h"
#include "schema/word_list.h"
#include "text/hash.h"
#include "text/strings.h"
#include "values/words.h"

namespace benchlint::expectations {
namespace {

bool is_unit(std::string_view text) {
  constexpr std::size_t longest = 12;
  return text.size() <= longest && !has_digit(text) && !contains(text, " ");
}

// People put these between two numbers on purpose: 40-45, 3/5, 2x4, 1:30, 1h30.
bool joins_numbers(std::string_view mark) {
  return contains("-/xX:+~*^_=<>@&|;,' hmkKM", mark) || contains("–—×±→≈·\u00A0\u202F\u2009～、", mark);
}

// Tries each character that follows a digit and has one after it. The text opens with a digit.
std::optional<Look> as_garbled(std::string_view text) {
  constexpr std::size_t longest = 32;
  constexpr std::size_t shortest_hash = 7;
  const std::string_view word = text.substr(0, text.find(' '));
  const bool is_hash = word.size() >= shortest_hash && word.find_first_not_of("0123456789abcdef") == word.npos;
  if (text.size() > longest || is_hash) return std::nullopt;
  for (std::size_t at = 1; at + 1 < text.size(); ++at) {
    if (is_digit(text[at])) continue;
    std::size_t end = at + 1;
    while (end < text.size() && is_continuation(text[end])) ++end;
    const std::string_view stray = text.substr(at, end - at);
    if (stray != "," && joins_numbers(stray)) return std::nullopt;
    const std::string mended = std::string(text.substr(0, at)).append(text.substr(end));
    const std::optional<Quantity> quantity = stray == "," ? std::nullopt : parse_quantity(mended, DecimalMark::unknown);
    if (quantity && is_unit(quantity->unit) && quantity->number.text.size() > at)
      return Look{.form = Form::garbled, .stray = stray.front()};
    if (stray != "." && stray != ",") break;
  }
  return std::nullopt;
}

// Spares parse_date() the texts that have no year, which are nearly all.
bool may_be_date(std::string_view text) {
  constexpr std::size_t shortest = 7;
  constexpr std::size_t longest = 40;
  if (text.size() < shortest || text.size() > longest) return false;
  for (std::size_t at = text.find("20"); at != text.npos && at + 4 <= text.size(); at = text.find("20", at + 1)) {
    if (all_digits(text.substr(at, 4))) return true;
  }
  return false;
}

std::optional<Look> as_date(std::string_view text, DateOrder order) {
  const DateReading reading = parse_date(text, order);
  const bool is_ambiguous = reading.kind == DateReading::Kind::ambiguous;
  if (reading.kind != DateReading::Kind::date && !is_ambiguous) return std::nullopt;
  const std::int32_t day = is_ambiguous ? std::min(reading.date.first, reading.other.first) : reading.date.first;
  return Look{.form = Form::date, .number = static_cast<double>(day)};
}

Look as_number(const Quantity& quantity, WrittenKind kind) {
  const Printed& number = quantity.number;
  const std::string_view digits = number.text.substr(0, number.text.find_first_of("eE"));
  int telling = number.digits;
  for (auto c = digits.rbegin(); c != digits.rend() && (*c == '0' || !is_digit(*c)); ++c) telling -= *c == '0' ? 1 : 0;
  return {.form = kind == WrittenKind::quoted ? Form::quoted_number : Form::number,
          .shows = number.shows,
          .digits = static_cast<std::uint8_t>(std::clamp(telling, 0, 17)),
          .unit = quantity.unit.empty() ? 0 : static_cast<std::uint32_t>(hash_text(lower(quantity.unit))) | 1U,
          .number = number.value};
}

std::string letters_and_digits(std::string_view text) {
  std::string kept = lower(text);
  std::erase_if(kept, [](char c) { return contains(" _-", {&c, 1}); });
  return kept;
}

Typo edit_between(std::string_view written, std::string_view known) {
  constexpr std::size_t shortest = 3;
  if (written == known || known.size() < shortest) return Typo::none;
  const auto start = static_cast<std::size_t>(std::ranges::mismatch(written, known).in1 - written.begin());
  std::string_view ours = written.substr(start);
  std::string_view theirs = known.substr(start);
  for (; !ours.empty() && !theirs.empty() && ours.back() == theirs.back(); theirs.remove_suffix(1))
    ours.remove_suffix(1);
  if (!std::ranges::all_of(ours, is_letter) || !std::ranges::all_of(theirs, is_letter)) return Typo::none;
  if (ours.size() == 2 && theirs.size() == 2 && ours[0] == theirs[1] && ours[1] == theirs[0]) return Typo::slip;
  if (ours.size() > 1 || theirs.size() > 1) return Typo::none;
  if (ours.size() == theirs.size()) return Typo::letter;
  const std::string_view longer = ours.empty() ? known : written;
  const bool is_doubled = start > 0 && longer[start - 1] == longer[start];
  const bool is_inside =
      start > 0 && start + 1 < longer.size() && is_letter(longer[start - 1]) && is_letter(longer[start + 1]);
  return is_doubled || is_inside ? Typo::slip : Typo::letter;
}

}  // namespace

Look look_of(std::string_view text, WrittenKind kind, const LookOptions& options) {
  if (kind == WrittenKind::list) return {Form::list};
  if (kind == WrittenKind::object) return {Form::object};
  if (kind == WrittenKind::null) return {Form::null};
  text = trim(text);
  if (text.empty()) return {Form::blank};
  std::optional<Quantity> quantity = parse_quantity(text, DecimalMark::unknown);
  if (quantity && quantity->number.ambiguous) {
    quantity = parse_quantity(text, options.mark);
    if (quantity) quantity->number.shows = DecimalMark::unknown;
  }
  const bool is_number = quantity && is_unit(quantity->unit);
  if (is_number ? options.has_unix_times && quantity->number.digits >= 8 : may_be_date(text)) {
    if (const std::optional<Look> date = as_date(text, options.order)) return *date;
  }
  if (is_number) return as_number(*quantity, kind);
  if (is_digit(text.front())) {
    // 10min_16mb is a name.
    const bool is_name = std::ranges::count_if(text.substr(0, text.find(' ')), is_letter) > 3;
    return as_garbled(text).value_or(Look{is_name ? Form::words : Form::notation});
  }
  if (equal_ignoring_case(text, "true") || equal_ignoring_case(text, "false")) return {Form::boolean};
  const Lexicon& lexicon = *options.schema.lexicon;
  constexpr std::size_t longest_stand_in = 16;
  if (text.size() <= longest_stand_in &&
      (lexicon.is(Word::empty, text) || lexicon.is(Word::no_number, text) || lexicon.is(Word::reason, text))) {
    return {Form::stand_in};
  }
  return {quantity ? Form::notation : Form::words};
}

bool is_any_listed(const std::vector<std::string>& words, const Schema& schema, const char* list) {
  return std::ranges::find_first_of(words, word_list(schema, list)) != words.end();
}

bool has_listed_word(std::string_view label, const Schema& schema, const char* list) {
  return is_any_listed(header_words(label), schema, list);
}

Typo typo_between(std::string_view written, std::string_view known) {
  const bool is_restyled = written != known && letters_and_digits(written) == letters_and_digits(known);
  return is_restyled ? Typo::style : edit_between(written, known);
}

bool is_slip(std::string_view written, std::string_view known) {
  return edit_between(written, known) == Typo::slip && !equal_ignoring_case(written, known);
}

}  // namespace benchlint::expectations
