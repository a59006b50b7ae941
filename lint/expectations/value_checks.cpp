#include "expectations/value_checks.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "expectations/evidence.h"
#include "expectations/misspelt_names.h"
#include "read/rows.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint::expectations {
namespace {

using Weight = Breach::Weight;
using Cause = Breach::Cause;

std::string_view form_in_words(Form form) {
  switch (form) {
    case Form::number: return "a number";
    case Form::date: return "a date";
    case Form::boolean: return "true or false";
    case Form::list: return "a list";
    case Form::object: return "an object";
    default: return "text";
  }
}

class ValueChecker {
 public:
  ValueChecker(const Collection& collection, const KeyValues& seen, const Expectation& expected, bool has_base)
      : collection_(collection),
        seen_(seen),
        expected_(expected),
        declared_(expected.declared),
        has_base_(has_base),
        names_(expected.names),
        key_(in_quotes(seen.key.name().empty() ? "the first column" : seen.key.name())) {}

  // At most one breach for a value: the first.
  std::optional<Breach> check(const Value& value, const Look& look) {
    if (!expected_.allows(look.form) && !is_text_as_asked(value, look)) return of_form(value, look);
    if (look.is_gap() && (declared_ == nullptr || look.form != Form::stand_in)) return std::nullopt;
    std::optional<Breach> breach;
    if (look.is_number() && expected_.usual == Form::number) breach = of_number(value, look);
    if (look.form == Form::date && expected_.usual == Form::date) breach = of_date(value, look);
    if (!breach) breach = of_length(value, look);
    if (!breach && value.kind < WrittenKind::list) breach = declared_ != nullptr ? of_text(value) : of_name(value);
    return breach;
  }

 private:
  bool is_on_a_page(const Value& value) const { return collection_.table_of(value).is_for_the_eye(); }

  // A table's cell has no quotes to tell a name such as 4090 from a number.
  bool is_text_as_asked(const Value& value, const Look& look) const {
    if (declared_ == nullptr || expected_.usual != Form::words || look.is_gap() || value.kind >= WrittenKind::list)
      return false;
    return (look.is_number() && look.unit != 0) || !collection_.table_of(value).has_keys();
  }

  // As a clause: "all 41 other files have a number there".
  std::string because(std::string_view wanted) const {
    if (declared_ != nullptr) return fmt::format("it must be {}", wanted);
    return fmt::format("{} have {} there", the_others(collection_, expected_.siblings, has_base_), wanted);
  }

  std::string shown(const Value& value) const {
    if (value.kind >= WrittenKind::list) return value.kind == WrittenKind::list ? "a list" : "an object";
    const std::string text = collection_.text(value);
    return value.kind == WrittenKind::bare && looks_numeric(text) ? shortened(text, 40) : in_quotes(text);
  }

  Breach breach(const Value& value, std::string_view rule, std::string_view kind, Weight weight, std::string message,
                Cause cause = Cause::other) const {
    Breach made = breach_at(collection_, seen_.key, value, rule, kind);
    made.weight = weight;
    made.cause = cause;
    made.declared = declared_;
    made.finding.message = std::move(message);
    return made;
  }

  Weight if_enough(Weight weight) const { return expected_.siblings >= enough_siblings ? weight : Weight::faint; }

  std::optional<Breach> of_gap(const Value& value, const Look& look) const {
    const bool is_lost_name = expected_.is_name && look.form == Form::blank && !seen_.key.is_item;
    // In a page, a blank may mean "as above" or "not measured". Only a base can show that it never has.
    if (declared_ == nullptr && !has_base_ && is_on_a_page(value)) return std::nullopt;
    const std::string reason = declared_ != nullptr ? "it is required" : because("a value");
    // A program writes null on purpose, and in a list it keeps the place of a run that failed.
    const bool is_minor =
        look.form == Form::null && (seen_.key.is_item || !(expected_.is_measurement() || expected_.is_name));
    const Weight weight = is_lost_name ? Weight::strong : is_minor ? Weight::faint : Weight::slight;
    Breach made = breach(value, "missing-field", "blank", if_enough(weight),
                         fmt::format("{} is empty, but {}", key_, reason), Cause::gap);
    made.finding.help = "fill it in";
    return made;
  }

  std::optional<Breach> of_garbled(const Value& value, const Look& look) const {
    // 12.0.1 is a slip only among measurements, and where a base shows that none has had that form.
    static const Pattern version(R"(\d\d?\.\d\d?\.\d\d?)");
    const bool may_be_version = !expected_.varies || (!has_base_ && version.matches_all_of(collection_.text(value)));
    if (declared_ == nullptr && (contains(expected_.strays, {&look.stray, 1}) || (look.stray == '.' && may_be_version)))
      return std::nullopt;
    Breach made = breach(value, "invalid-value", "garbled", Weight::strong,
                         fmt::format("{} is {}, a number with a stray character in it; {}", key_,
                                     in_quotes(collection_.text(value)), because("a number")));
    made.finding.help = "check the source, and write the number again";
    return made;
  }

  std::optional<Breach> of_form(const Value& value, const Look& look) const {
    if (look.form == Form::blank || look.form == Form::null || !expected_.usual) return of_gap(value, look);
    const Form usual = *expected_.usual;
    // Files that were joined repeat their header.
    if (declared_ == nullptr && collection_.text(value) == seen_.key.name()) return std::nullopt;
    if (usual == Form::number && look.form == Form::garbled) return of_garbled(value, look);
    if (usual == Form::number && look.form == Form::quoted_number && look.unit == 0) {
      Breach made = breach(value, "invalid-value", "quoted", Weight::strong,
                           fmt::format("{} is the text {}, but {}", key_, shown(value), because("a number")));
      made.finding.help = "remove the quotes";
      const std::string text = collection_.text(value);
      static const Pattern plain(R"(-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?)");
      if (plain.matches_all_of(text))
        made.finding.fix = Fix{.text = text, .place = collection_.place(value), .drops_quotes = true};
      return made;
    }
    Weight weight = Weight::slight;
    Cause cause = Cause::other;
    if (usual == Form::number && value.kind < WrittenKind::list) {
      // Readers of a page understand a range, and words may be the reason that there is no result.
      const bool is_notation = look.form == Form::notation;
      cause = Cause::text_for_number;
      weight = is_on_a_page(value)                ? (is_notation || !has_base_ ? Weight::faint : Weight::slight)
               : is_notation || !expected_.varies ? Weight::slight
                                                  : Weight::strong;
    } else if (usual == Form::words && look.is_number()) {
      cause = Cause::number_for_text;
      const bool is_typed_as_number = collection_.table_of(value).has_keys() && look.form == Form::number;
      // "8B" is as good a name as any, unless it has changed places with one.
      weight = look.unit != 0                           ? Weight::faint
               : !look.is_whole() || is_typed_as_number ? Weight::strong
                                                        : Weight::slight;
    } else if (usual == Form::words && value.kind >= WrittenKind::list) {
      weight = Weight::faint;
    }
    Breach made = breach(value, "invalid-value", "type", if_enough(weight),
                         fmt::format("{} is {}, but {}", key_, shown(value), because(form_in_words(usual))), cause);
    made.finding.help = fmt::format("write {}", form_in_words(usual));
    return made;
  }

  std::optional<Breach> of_number(const Value& value, const Look& look) const {
    if (expected_.is_whole && !look.is_whole()) {
      return breach(value, "invalid-value", "fraction", Weight::strong,
                    fmt::format("{} is {}, but {}", key_, shown(value), because("a whole number")));
    }
    if (expected_.mark != DecimalMark::unknown && look.shows != DecimalMark::unknown && look.shows != expected_.mark) {
      const bool wants_point = expected_.mark == DecimalMark::point;
      Breach made = breach(value, "invalid-value", "mark", expected_.varies ? Weight::strong : Weight::slight,
                           fmt::format("{} is {}, but {}", key_, shown(value),
                                       because(wants_point ? "a decimal point" : "a decimal comma")));
      made.finding.help = "write it with the same mark as the others";
      std::string text = collection_.text(value);
      if (!contains(text, wants_point ? "." : ",")) {
        std::ranges::replace(text, wants_point ? ',' : '.', wants_point ? '.' : ',');
        made.finding.fix = Fix{.text = text, .place = collection_.place(value)};
      }
      return made;
    }
    if (expected_.unit && look.unit != *expected_.unit && (declared_ == nullptr || !is_on_a_page(value))) {
      const std::string wanted = *expected_.unit == 0 ? "a number with no unit" : "a number in " + expected_.unit_text;
      Breach made = breach(value, "invalid-value", "unit", if_enough(Weight::slight),
                           fmt::format("{} is {}, but {}", key_, in_quotes(collection_.text(value)), because(wanted)),
                           look.unit != 0 ? Cause::text_for_number : Cause::other);
      made.finding.help = "convert it, and write it as the others are";
      return made;
    }
    return declared_ != nullptr ? of_limits(value, look) : of_size(value, look);
  }

  std::optional<Breach> of_limits(const Value& value, const Look& look) const {
    const auto limit = [&](double at) {
      const auto day = static_cast<std::int32_t>(at);
      return look.form == Form::date ? iso({day, day}) : fmt::format("{}", at);
    };
    const bool is_date = look.form == Form::date;
    std::string wanted;
    if (expected_.most && look.number > *expected_.most)
      wanted = (is_date ? "no later than " : "at most ") + limit(*expected_.most);
    if (expected_.least &&
        (expected_.excludes_least ? look.number <= *expected_.least : look.number < *expected_.least))
      wanted = (is_date                    ? "no earlier than "
                : expected_.excludes_least ? "above "
                                           : "at least ") +
               limit(*expected_.least);
    if (wanted.empty()) return std::nullopt;
    return breach(value, "out-of-range", "limit", Weight::strong,
                  fmt::format("{} is {}, but {}", key_, shown(value), because(wanted)));
  }

  // A new value is often somewhat outside the siblings' range. It is suspect at 10 times their extreme, or at 3 times
  // if a factor of 100 or 1,000 puts it among them. It is a slip at 20 times above or 100 below, and beyond their
  // spread.
  std::optional<Breach> of_size(const Value& value, const Look& look) const {
    if (!expected_.least || look.number == 0 || collection_.part_of(value.entry).is_new_table) return std::nullopt;
    const double least = *expected_.least;
    const double most = *expected_.most;
    const double size = std::abs(look.number);
    const double beyond = size > most ? size / most : expected_.is_never_negative ? least / size : 1;
    const bool has_lost_sign = look.number < 0 && expected_.is_never_negative && look.number != -1;
    const bool is_rescaled = std::ranges::any_of(std::array{1e-3, 1e-2, 1e2, 1e3}, [&](double factor) {
      return size * factor >= least && size * factor <= most;
    });
    const double suspect = expected_.is_setting ? 100 : is_rescaled && (size > most || most < 100 * least) ? 3 : 10;
    if (beyond < suspect && !has_lost_sign) return std::nullopt;
    const bool is_slip =
        beyond >= std::max(size > most ? 20.0 : 100.0, most / least) && expected_.varies && !expected_.is_setting;
    const std::string range = fmt::format("{} to {}", print_short(least), print_short(most));
    const std::string how = has_lost_sign
                                ? "below zero"
                                : fmt::format("{} times {}", print_short(beyond, 2),
                                              size > most ? "the largest of the others" : "less than any other");
    Breach made = breach(value, "out-of-range", "size", is_slip ? Weight::strong : Weight::slight,
                         fmt::format("{} is {}, {}; {}", key_, shown(value), how, because(range)), Cause::size);
    made.finding.label = "the others are " + range;
    made.finding.help = "check its unit and its decimal point";
    made.finding.evidence = range_evidence(look.number);
    return made;
  }

  Evidence range_evidence(double odd) const {
    Evidence evidence{.kind = Evidence::Kind::range, .points = {{.y = odd, .odd = true}}};
    for (const double extreme : {*expected_.least, *expected_.most}) evidence.points.push_back({.y = extreme});
    const std::size_t step = seen_.looks.size() / (most_related - evidence.points.size()) + 1;
    for (std::size_t index = 0; index < seen_.looks.size(); index += step) {
      const Look& look = seen_.looks[index];
      if (look.is_number() && look.number > *expected_.least && look.number < *expected_.most &&
          collection_.entries[seen_.values[index].entry].age != Age::added) {
        evidence.points.push_back({.y = look.number});
      }
    }
    return evidence;
  }

  std::optional<Breach> of_date(const Value& value, const Look& look) const {
    if (declared_ != nullptr) return of_limits(value, look);
    if (!expected_.most || look.number <= *expected_.most) return std::nullopt;
    const auto day = static_cast<std::int32_t>(look.number);
    Breach made = breach(
        value, "future-date", "future", Weight::strong,
        fmt::format("{} is {}, which is in the future; {}", key_, iso({day, day}), because("a date in the past")));
    made.finding.help = "check the year, and the clock of the machine that wrote it";
    return made;
  }

  std::optional<Breach> of_length(const Value& value, const Look& look) const {
    const bool is_text = value.kind < WrittenKind::list;
    if ((!expected_.shortest && !expected_.longest) || (declared_ == nullptr && look.form != Form::list))
      return std::nullopt;
    const std::size_t length = is_text ? code_points(collection_.text(value)) : value.length;
    const bool is_short = expected_.shortest && length < *expected_.shortest;
    if (!is_short && (!expected_.longest || length <= *expected_.longest)) return std::nullopt;
    const std::string_view bound = expected_.shortest == expected_.longest ? "" : is_short ? "at least " : "at most ";
    const std::string wanted = fmt::format("{}{}", bound, grouped(is_short ? *expected_.shortest : *expected_.longest));
    return breach(value, "invalid-value", "length", if_enough(Weight::slight),
                  fmt::format("{} has {}, but {}", key_, counted(length, is_text ? "character" : "item"),
                              declared_ != nullptr ? "it must have " + wanted : because(wanted)));
  }

  std::optional<Breach> of_text(const Value& value) const {
    const std::string text = collection_.text(value);
    const auto not_among = [&](std::string_view rule, const std::string& where, std::vector<std::string> valid) {
      std::ranges::sort(valid);
      Breach made =
          breach(value, rule, "choice", Weight::strong,
                 fmt::format("{} is {}, which is {}{}", key_, in_quotes(text), where, did_you_mean(text, valid)));
      std::erase_if(valid, [&](const std::string& one) { return typo_between(text, one) == Typo::none; });
      if (valid.size() == 1) made.finding.fix = Fix{.text = valid.front(), .place = collection_.place(value)};
      return made;
    };
    if (!declared_->choices.empty() && !is_a_choice(text)) {
      constexpr std::size_t most_listed = 8;
      std::vector<std::string> quoted;
      for (const std::string& choice : declared_->choices) quoted.push_back(in_quotes(choice));
      return not_among("invalid-value",
                       quoted.size() <= most_listed ? "not " + listed(quoted, "or")
                                                    : fmt::format("none of its {} choices", quoted.size()),
                       declared_->choices);
    }
    if (expected_.references != nullptr && !expected_.references->contains(text)) {
      std::vector<std::string> near;
      std::ranges::copy_if(*expected_.references, std::back_inserter(near),
                           [&](const std::string& one) { return typo_between(text, one) != Typo::none; });
      return not_among("unknown-reference", "not in " + declared_->in->file, std::move(near));
    }
    if (!declared_->pattern || declared_->pattern.found_in(text)) return std::nullopt;
    return breach(value, "invalid-value", "pattern", Weight::strong,
                  fmt::format("{} is {}, which does not match {}", key_, in_quotes(text), declared_->pattern.source()));
  }

  // 5.0 is the choice 5.
  bool is_a_choice(const std::string& text) const {
    if (is_among(text, declared_->choices)) return true;
    const std::optional<Printed> number = leading_number(text, DecimalMark::point);
    return number && number->rest.empty() && expected_.usual != Form::words &&
           is_among(fmt::format("{}", number->value), declared_->choices);
  }

  std::optional<Breach> of_name(const Value& value) {
    if (expected_.names.empty()) return std::nullopt;
    std::string scratch;
    const std::string_view text = trim(collection_.text(value, scratch));
    const std::optional<MisspeltNames::Match> match = names_.meant_by(text, has_base_);
    if (!match) return std::nullopt;
    const bool is_sure = match->entries >= few_siblings && match->is_inside_a_word;
    Breach made =
        breach(value, "label-mismatch", "spelling", is_sure ? Weight::strong : Weight::slight,
               fmt::format("{} is one slip from {}, which {} {} as {}", in_quotes(text), in_quotes(match->name),
                           counted(match->entries, fmt::format("other {}", collection_.noun())),
                           match->entries == 1 ? "has" : "have", key_));
    made.finding.label = "did you mean " + in_quotes(match->name) + "?";
    made.finding.help = "correct the spelling";
    made.finding.fix = Fix{.text = std::string(match->name), .place = collection_.place(value)};
    return made;
  }

  const Collection& collection_;
  const KeyValues& seen_;
  const Expectation& expected_;
  const DeclaredKey* declared_;
  bool has_base_;
  MisspeltNames names_;
  std::string key_;
};

}  // namespace

std::vector<Breach> check_values(const Collection& collection, const KeyValues& seen, const Expectation& expected,
                                 bool has_base) {
  std::vector<Breach> breaches;
  if (expected.declared == nullptr && !expected.usual) return breaches;
  ValueChecker checker(collection, seen, expected, has_base);
  for (std::size_t index = 0; index < seen.values.size(); ++index) {
    const Age age = collection.entries[seen.values[index].entry].age;
    if (age == Age::removed || (age == Age::kept && has_base && expected.declared == nullptr)) continue;
    if (std::optional<Breach> breach = checker.check(seen.values[index], seen.looks[index]))
      breaches.push_back(std::move(*breach));
  }
  return breaches;
}

}  // namespace benchlint::expectations
