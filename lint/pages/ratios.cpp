#include "pages/ratios.h"

#include <algorithm>
#include <array>
#include <optional>

#include "pages/stale_sentences.h"
#include "text/pattern.h"
#include "text/strings.h"

namespace benchlint::pages {
namespace {

bool is_percent_sign(std::string_view unit) {
  return unit == "%" || unit == "％";
}

bool has_ratio_unit(const WrittenNumber& number) {
  return is_percent_sign(number.unit()) || is_among(number.unit(), std::array{"x", "X", "×", "times", "倍"});
}

std::vector<Interval> readings_of(Interval low, Interval high, bool is_percentage) {
  const Interval one = Interval::exactly(1);
  const Interval hundred = Interval::exactly(100);
  if (!is_percentage) return {high / low, low / high, high / low - one};
  // More, less, a share of the other either way, points, points of a fraction, a share of both, and fewer errors.
  return {(high / low - one) * hundred,
          (one - low / high) * hundred,
          low / high * hundred,
          high / low * hundred,
          high - low,
          (high - low) * hundred,
          low / (low + high) * hundred,
          high / (low + high) * hundred,
          (high - low) / (hundred - low) * hundred};
}

// The numbers of a sentence, and the text between them.
class Gaps {
 public:
  Gaps(std::string_view shown, Span sentence, const Context& context)
      : numbers_(numbers_in(shown, sentence)), context_(context) {
    std::size_t at = sentence.begin;
    for (const WrittenNumber& number : numbers_) {
      gaps_.push_back(shown.substr(at, number.span.begin - at));
      at = number.span.end;
    }
    gaps_.push_back(shown.substr(at, sentence.end - at));
  }

  std::vector<StatedRatio> ratios() const {
    std::vector<StatedRatio> found;
    for (std::size_t at = 0; numbers_.size() >= 3 && at + 1 < numbers_.size(); ++at) {
      const std::optional<std::size_t> ratio = is_pair(at) ? ratio_of_pair(at) : std::nullopt;
      if (!ratio) continue;
      if (std::optional<StatedRatio> stated = worked_out(*ratio, at)) found.push_back(std::move(*stated));
    }
    return found;
  }

 private:
  // Unlike the settings that a result is compared between: "128 → 64 threads", "7B vs 12B", "150 → 230 W".
  bool are_results(std::size_t at) const {
    const Schema& schema = general_schema(context_);
    if (gaps_[at].ends_with('=') || is_among(numbers_[at].unit(), std::array{"B", "b", "M"})) return false;
    const Unit* unit = unit_after(numbers_[at + 1], schema);
    const auto is_its_kind = [&](const auto& kind) { return is_among(unit->quantity, kind.second); };
    return numbers_[at].step < 1 || numbers_[at + 1].step < 1 || is_percent_sign(numbers_[at + 1].unit()) ||
           (unit != nullptr && std::ranges::any_of(schema.results, is_its_kind));
  }

  // Two numbers that are compared, and are no part of a range, a longer chain or a time such as "1m 20s".
  bool is_pair(std::size_t at) const {
    static const Pattern link(R"(\s*(?:%|[\pL/]+(?: per \pL+)?)?\s*(?:→|⇒|➜|-+>|=>|vs\.?|versus|(to)|到)\s*[~≈]?\s*)");
    static const Pattern from(R"((?i)from\s*[~≈]?\s*$)");
    static const Pattern joined(R"(\s*(?:%|[\pL/]+)?\s*(?:[-–/±+→×]|->|vs\.?)?\s*)");
    if (!link.matches_all_of(gaps_[at + 1]) || !are_results(at)) return false;
    if (trim(gaps_[at + 1]).ends_with("to") && !from.found_in(gaps_[at])) return false;
    return !(at > 0 && joined.matches_all_of(gaps_[at])) &&
           !(at + 2 < numbers_.size() && joined.matches_all_of(gaps_[at + 2]));
  }

  // Whether the words beside a ratio say that it compares, as "faster" does and "accuracy" does not.
  bool compares(std::size_t at) const {
    constexpr std::size_t reach = 24;
    const std::string_view before = gaps_[at].substr(gaps_[at].size() - std::min(reach, gaps_[at].size()));
    return before.ends_with('+') || numbers_[at].value < 0 || numbers_[at].unit() == "倍" ||
           has_word_of("comparison", gaps_[at + 1].substr(0, reach), context_) ||
           has_word_of("comparison", before, context_);
  }

  std::optional<std::size_t> ratio_of_pair(std::size_t at) const {
    static const Pattern opens(R"([^,;:()（）]{0,48}[(（]\s*(?:from|a|an)?\s*[~≈+−-]*\s*)");
    static const Pattern closes(R"(^[^,;(（]{0,24}[)）])");
    const auto is_ratio = [&](std::size_t other) { return other < numbers_.size() && has_ratio_unit(numbers_[other]); };
    const std::size_t next = at + 2;
    if (is_ratio(at - 1) && opens.matches_all_of(gaps_[at]) && closes.found_in(gaps_[next]) && compares(at - 1))
      return at - 1;
    if (is_ratio(next) && opens.matches_all_of(gaps_[next]) && closes.found_in(gaps_[next + 1])) {
      const std::string_view after = gaps_[next + 1];
      const bool is_bare = trim(after.substr(0, std::min(after.find(')'), after.find("）")))) == numbers_[next].unit();
      if (compares(next) || (is_bare && !is_percent_sign(numbers_[next].unit()))) return next;
    }
    // With no brackets, only a colon or a comma may part the three.
    static const Pattern leads_in(R"([\pL×%-]*(?: [\pL-]+){0,2}\s*[:,—]\s*(?:from|a|an)?\s*[~≈+−-]*\s*)");
    const std::size_t third = at == 0 ? next : 0;
    const bool is_adjacent = leads_in.matches_all_of(trim(gaps_[at == 0 ? next : at]));
    return numbers_.size() == 3 && is_ratio(third) && is_adjacent && compares(third) ? std::optional(third)
                                                                                     : std::nullopt;
  }

  // What turns the first number into the unit of the second. Nothing if that is not known.
  std::optional<double> scale_of_pair(std::size_t at) const {
    const WrittenNumber& first = numbers_[at];
    const WrittenNumber& second = numbers_[at + 1];
    const bool has_unit = !is_among(first.unit(), std::array{"", "to", "vs", "versus"});
    // A letter such as the k of 1.2k is a part of its number.
    if (!has_unit)
      return second.unit().size() == 1 && contains("kKMBG", second.unit()) ? std::nullopt : std::optional(1.0);
    if (first.unit() == second.unit()) return 1;
    const Unit* own = unit_after(first, general_schema(context_));
    const Unit* other = unit_after(second, general_schema(context_));
    if (own == nullptr || other == nullptr || own->quantity != other->quantity) return {};
    return own->size / other->size;
  }

  std::optional<StatedRatio> worked_out(std::size_t ratio, std::size_t at) const {
    static const Pattern rough(
        R"((?i)(?:[~≈<>]|about|around|roughly|approx\w*\.?|nearly|almost|over|than|up to|least)\s*[+−-]?$)");
    const std::optional<double> scale = scale_of_pair(at);
    StatedRatio stated{numbers_[ratio], numbers_[at], numbers_[at + 1], is_percent_sign(numbers_[ratio].unit())};
    if (!scale || stated.first.value <= 0 || stated.second.value <= 0) return {};
    stated.is_rough = rough.found_in(gaps_[ratio]) || rough.found_in(gaps_[at]) || rough.found_in(gaps_[at + 1]);
    Interval low = stated.first.interval() * Interval::exactly(*scale);
    Interval high = stated.second.interval();
    if (low.middle() > high.middle()) std::swap(low, high);
    stated.readings = readings_of(low, high, stated.is_percentage);
    for (const Interval exact :
         readings_of(Interval::exactly(low.middle()), Interval::exactly(high.middle()), stated.is_percentage))
      stated.values.push_back(exact.middle());
    return stated;
  }

  std::vector<WrittenNumber> numbers_;
  std::vector<std::string_view> gaps_;  // before each number, and after the last
  const Context& context_;
};

}  // namespace

std::vector<StatedRatio> ratios_in(std::string_view shown, Span sentence, const Context& context) {
  const std::string_view text = shown.substr(sentence.begin, sentence.size());
  const bool may_have_pair = std::ranges::any_of(std::array{"→", "⇒", "➜", "->", "=>", " vs", "versus", "rom ", "到"},
                                                 [&](std::string_view link) { return contains(text, link); });
  return may_have_pair ? Gaps(shown, sentence, context).ratios() : std::vector<StatedRatio>();
}

}  // namespace benchlint::pages
