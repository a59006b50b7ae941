#include "meaning/cell_value.h"

#include <algorithm>
#include <array>

#include "schema/lexicon.h"
#include "text/pattern.h"
#include "text/strings.h"

namespace benchlint {
namespace {

using Form = CellValue::Form;

// The longest start of the text that is a unit, and ends where a word does.
std::string_view leading_unit(std::string_view text, const Schema& schema) {
  constexpr std::size_t longest_unit = 24;
  for (std::size_t end = std::min(text.size(), longest_unit); end > 0; --end) {
    const bool is_edge = end == text.size() || contains(" ,;/(@+|~", text.substr(end, 1)) ||
                         (end == 1 && (text[end] == '-' || text.substr(end).starts_with("–")));
    const std::string_view start = text.substr(0, end);
    const bool is_word = is_alphanumeric(start.back()) || start.back() == '%' || !is_ascii(start.back());
    if (is_edge && is_word && !has_digit(start) && schema.unit(start) != nullptr) return start;
  }
  return {};
}

// The number after "avg", where others stand before it.
std::optional<Quantity> stated_mean(std::string_view text, DecimalMark mark, const Schema& schema) {
  if (all_ascii(text) && std::none_of(text.begin(), text.end(), is_letter)) return std::nullopt;
  const std::vector<WordSpan> words = schema.lexicon->words_of(text);
  const auto is_number = [](const WordSpan& word) { return is_digit(word.text.front()); };
  for (auto word = words.begin(); word != words.end() && word + 1 != words.end(); ++word) {
    if (!is_number(word[1]) || std::count_if(words.begin(), word, is_number) < 2) continue;
    const auto is_named = [&](const char* statistic) {
      const auto spellings = schema.statistics.find(statistic);
      return spellings != schema.statistics.end() && is_among(word->text, spellings->second);
    };
    if (!is_named("mean") && !is_named("median")) continue;
    if (const std::optional<Printed> mean = leading_number(text.substr(word[1].begin), mark)) return Quantity{*mean};
  }
  return std::nullopt;
}

std::optional<CellValue> as_range(const Quantity& first, std::string_view rest, DecimalMark mark) {
  for (const std::string_view dash : {"-", "–", "—", "−", "~", "～", "to ", ".."}) {
    if (!rest.starts_with(dash)) continue;
    const std::optional<Quantity> last = parse_quantity(rest.substr(dash.size()), mark);
    if (!last || last->number.value < first.number.value || first.number.value < 0) return std::nullopt;
    CellValue range{Form::range, *last, (last->number.value - first.number.value) / 2};
    range.quantity.number.value -= range.reach;
    range.quantity.approximate = first.approximate;
    return range;
  }
  return std::nullopt;
}

// Of what follows a number with no space: "9O.2", "33ю11", "73.4%s" and "28.67c" are slips, where "41.3†" has a mark.
bool starts_with_slip(std::string_view after) {
  if (after[0] == '%') return after.size() > 1 && is_letter(after[1]);
  if (is_ascii(after[0])) return is_alphanumeric(after[0]) || after[0] == '.';
  const std::vector<WordSpan> words = spanned_words(after);
  return !words.empty() && words.front().begin == 0 && !is_ascii(words.front().text[0]) &&
         !is_unspaced(words.front().text) && words.front().text != "±";
}

// The "41s" of "2m 41s".
bool goes_on_as_duration(std::string_view rest, const Schema& schema) {
  const std::size_t end = rest.find_last_of("0123456789");
  if (rest.empty() || !is_digit(rest.front()) || rest.find_first_of("/,(") != std::string_view::npos) return false;
  const Unit* last = schema.unit(trim(rest.substr(end + 1)));
  return last != nullptr && (last->quantity == "time" || equal_ignoring_case(last->name, "m"));
}

bool leads_to_number(std::string_view rest) {
  constexpr std::array joints{"/", ",", ";", "|", "+", "→", "->", "=>", "-", "–", "vs", "·", "&", ""};
  return std::any_of(joints.begin(), joints.end(), [&](std::string_view joint) {
    return rest.starts_with(joint) && parse_quantity(rest.substr(joint.size()), DecimalMark::unknown).has_value();
  });
}

// "1:02:03" and "02:03.5", in seconds. "2:03" alone may be hours or minutes.
std::optional<Quantity> as_clock(std::string_view text) {
  if (text.substr(0, 4).find(':') == std::string_view::npos) return std::nullopt;
  static const Pattern clock(R"(^(?:(\d+):)?(\d+):([0-5]\d(\.\d+)?)$)");
  const std::vector<std::string_view> found = clock.search(text);
  if (found.empty() || (found[1].empty() && found[4].empty())) return std::nullopt;
  const auto number_in = [](std::string_view digits) {
    return leading_number(digits, DecimalMark::point).value_or(Printed());
  };
  Quantity seconds{number_in(found[3])};
  seconds.number.value += 60 * (number_in(found[2]).value + 60 * number_in(found[1]).value);
  seconds.number.text = text;
  seconds.unit = "s";
  return seconds;
}

}  // namespace

std::optional<CellValue> read_cell_value(std::string_view text, DecimalMark mark, const Schema& schema) {
  if (const std::optional<Quantity> clock = as_clock(text)) return CellValue{Form::plain, *clock};
  // A column of errors may have the sign that joins them to their means.
  if (text.starts_with("±")) text = trim(text.substr(std::string_view("±").size()));
  std::optional<Quantity> quantity = parse_quantity(text, mark);
  if (!quantity) return std::nullopt;
  const std::string_view after = quantity->unit;
  if (after.empty() || (!has_digit(after) && schema.unit(after) != nullptr)) return CellValue{Form::plain, *quantity};

  const std::string_view unit = leading_unit(after, schema);
  const std::string_view rest = trim(after.substr(unit.size()));
  const bool is_glued = after.data() == quantity->number.rest.data() && starts_with_slip(after);
  if (std::optional<CellValue> range = as_range(*quantity, rest, mark)) {
    if (range->quantity.unit.empty()) range->quantity.unit = unit;
    range->quantity.unit = leading_unit(range->quantity.unit, schema);
    return range;
  }
  if ((unit.empty() && is_glued) || (!unit.empty() && goes_on_as_duration(rest, schema)))
    return CellValue{Form::plain, *quantity};
  if (std::optional<Quantity> mean = stated_mean(text, mark, schema)) {
    mean->unit = unit;
    return CellValue{Form::runs, *mean};
  }
  quantity->unit = unit;
  return CellValue{leads_to_number(rest) ? Form::several : Form::remark, *quantity};
}

}  // namespace benchlint
