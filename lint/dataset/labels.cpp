#include "dataset/labels.h"

#include "dataset/keys.h"
#include "schema/lexicon.h"
#include "schema/names.h"
#include "text/hash.h"
#include "text/strings.h"
#include "values/words.h"

namespace benchlint {
namespace {

bool is_listed(std::string_view text, const std::vector<std::string>& words) {
  return std::any_of(words.begin(), words.end(),
                     [&](const std::string& word) { return equal_ignoring_case(word, text); });
}

// A name may be any spelling of a choice. A record may have several flags.
bool is_choice(const std::string& text, const Field& field, const NameFolder* names) {
  if (names != nullptr) {
    const std::string key = names->key(text);
    return std::ranges::any_of(field.choices, [&](const std::string& choice) { return names->key(choice) == key; });
  }
  const auto is_one = [&](const std::string& item) { return is_listed(item, field.choices); };
  return field.id == fields::flags ? std::ranges::all_of(list_items(text), is_one) : is_one(text);
}

// Python writes a whole number as 16.0 as soon as its column has a gap.
std::uint64_t plain_key(std::string_view text) {
  if (text.ends_with(".0") && all_digits(text.substr(0, text.size() - 2))) text.remove_suffix(2);
  return hash_text(lower(text));
}

// "September 2019, Interspeech" has a remark after its date.
std::string_view without_remark(std::string_view text) {
  const std::size_t end = text.find_first_of(",(", text.find_last_of("0123456789"));
  return trim(text.substr(0, end));
}

void read_date(Label& label, DateOrder order, bool is_strict) {
  label.date = parse_date(label.text, order);
  if (label.date.kind == DateReading::Kind::not_a_date && !is_strict)
    label.date = parse_date(without_remark(label.text), order);
  if (label.date.kind != DateReading::Kind::date) {
    label.state = label.date.kind == DateReading::Kind::ambiguous ? State::ambiguous : State::invalid;
    return;
  }
  label.state = State::valid;
  // Two runs on one day are told apart by their times.
  if (label.date.has_time) return;
  label.key = mix(static_cast<std::uint64_t>(label.date.date.first), static_cast<std::uint64_t>(label.date.date.last));
}

void read_dates(const Lexicon& words, Column& column, DateOrder order) {
  bool day_first = false;
  bool month_first = false;
  for (Label& label : column.dictionary) {
    if (label.state != State::empty && words.is(Word::no_number, label.text))
      label = {.text = label.text, .count = label.count};
    if (label.state == State::empty) continue;
    read_date(label, order, column.is_strict);
    day_first |= label.date.shows == DateOrder::day_first;
    month_first |= label.date.shows == DateOrder::month_first;
  }
  if (day_first == month_first) return;
  for (Label& label : column.dictionary) {
    if (label.state == State::ambiguous)
      read_date(label, day_first ? DateOrder::day_first : DateOrder::month_first, column.is_strict);
  }
}

MarkEvidence read_label_numbers(const Schema& schema, Column& column) {
  NumberReader reader(schema, column);
  for (Label& label : column.dictionary) {
    label.number = reader.read_quickly(label.text);
    label.state = label.number.state;
    if (label.state == State::empty) label.key = 0;
    if (label.number.is_readable()) label.key = number_key(label.number.value);
  }
  return reader.evidence();
}

}  // namespace

MarkEvidence read_labels(const Schema& schema, Column& column, DateOrder order) {
  const Field& field = *column.field;
  const NameFolder* names = field.type == Type::name ? &schema.facts->folder(field) : nullptr;
  for (Label& label : column.dictionary) {
    if (label.text.empty() || schema.lexicon->is(Word::empty, label.text)) continue;
    const bool is_allowed = field.choices.empty() || is_choice(label.text, field, names);
    label.state = is_allowed ? State::valid : State::invalid;
    label.key = names != nullptr ? hash_text(names->key(label.text)) : plain_key(label.text);
    label.is_estimate = is_listed(label.text, field.estimates);
  }
  MarkEvidence evidence;
  if (field.type == Type::date) read_dates(*schema.lexicon, column, order);
  if (column.is_numeric()) evidence = read_label_numbers(schema, column);
  column.has_faults = std::any_of(column.dictionary.begin(), column.dictionary.end(), [](const Label& label) {
    return label.state != State::valid && label.state != State::empty;
  });
  return evidence;
}

}  // namespace benchlint
