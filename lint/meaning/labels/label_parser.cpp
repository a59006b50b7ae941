#include "meaning/labels/label_parser.h"

#include <algorithm>
#include <map>
#include <utility>

#include "schema/names.h"
#include "text/hash.h"
#include "text/strings.h"

namespace benchlint {
namespace {

constexpr std::size_t longest_label = 200;
constexpr std::size_t longest_prose = 600;

// A formula in brackets explains a header without changing it: "2nd token per sec (2nd lat^(-1))".
std::string_view without_formula(std::string_view header) {
  const std::size_t open = header.find('(');
  const bool formula = open != std::string_view::npos && open > 0 && contains(header.substr(open), "^");
  return formula ? header.substr(0, open) : header;
}

// Offsets stay as they are. A bar, unlike a space, keeps a number apart from the unit that comes next.
void blank_out(std::string& text, std::string_view part) {
  std::fill_n(text.begin() + (part.data() - text.data()), part.size(), '|');
}

// Patterns go first, since a name such as Q4_K_S holds words that would pass for units.
std::vector<std::string_view> take_patterns(const Schema& schema, std::string& text, LabelParts& parts) {
  std::vector<std::string_view> names;
  for (const HeaderPart& part : schema.header_parts) {
    const std::vector<std::string_view> groups = part.pattern.search(text);
    if (groups.empty()) continue;
    if (groups.size() == 1 && part.says == 0 && part.measures.empty()) {
      names.push_back(groups[0]);
      continue;
    }
    const std::vector<std::string> fields = part.pattern.group_names();
    for (std::size_t group = 1; group < groups.size(); ++group) {
      if (!fields[group].empty() && !groups[group].empty()) parts.settings.emplace(fields[group], groups[group]);
    }
    parts.senses |= part.says;
    parts.names_test |= part.says != 0 || !part.measures.empty();
    if (!part.measures.empty()) parts.measures = parts.measures == nullptr ? schema.find(part.measures) : nullptr;
    blank_out(text, groups[0]);
  }
  return names;
}

void take_forms(const Schema& schema, std::string& text, LabelParts& parts) {
  for (const Field& field : schema.fields) {
    if (!field.form || field.identifies || field.type != Type::name) continue;
    const std::vector<std::string_view> found = field.form.search(text);
    if (!found.empty() && parts.settings.emplace(field.name, trim(found[0])).second) blank_out(text, found[0]);
  }
}

// "[gpu=Kestrel]" names its field, as the labels of a pivot do.
std::map<std::string, std::string> take_named_settings(std::string& text, const Phrases& phrases,
                                                       const ListedHeaders& listed) {
  std::map<std::string, std::string> settings;
  if (!contains(text, "[")) return settings;
  static const Pattern named(R"(\[([^\[\]=]+)=([^\[\]]+)\])");
  for (auto found = named.search(text); !found.empty();
       found = named.search(text, static_cast<std::size_t>(found[0].data() - text.data()) + found[0].size())) {
    const std::vector<ListedField> fields = listed.find(phrases.recognise(found[1]));
    const auto fits = [&](const ListedField& one) {
      return one.field->role == Role::configuration && (one.field->type != Type::integer || is_digit(found[2][0])) &&
             (one.field->type != Type::name || !all_digits(found[2]));
    };
    const auto field = std::find_if(fields.begin(), fields.end(), fits);
    if (field != fields.end() && settings.emplace(field->field->name, found[2]).second) blank_out(text, found[0]);
  }
  return settings;
}

// Each run of them as it is written, with any filler inside it.
std::string left_over_text(const std::vector<LabelWord>& words, std::string_view text) {
  std::string joined;
  std::size_t end = std::string_view::npos;  // of the run so far
  for (const LabelWord& word : words) {
    if (word.use != LabelWord::Use::left_over && word.use != LabelWord::Use::filler) end = std::string_view::npos;
    if (word.use != LabelWord::Use::left_over || word.text == "per" || end == word.end) continue;
    const bool goes_on = end <= word.begin && !contains(text.substr(end, word.begin - end), "|");
    if (!goes_on && !joined.empty()) joined += ' ';
    const std::size_t from = goes_on ? end : word.begin;
    joined += text.substr(from, word.end - from);
    end = word.end;
  }
  if (std::count(joined.begin(), joined.end(), '(') > std::count(joined.begin(), joined.end(), ')')) joined += ')';
  return joined;
}

void note_lists(const Lexicon& lexicon, const std::vector<LabelWord>& words, LabelParts& parts) {
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string& word = words[at].text;
    const std::string pair = at + 1 < words.size() ? word + ' ' + words[at + 1].text : word;
    parts.has_setting_word |= lexicon.is(Word::setting, word) || lexicon.is(Word::setting, pair);
    parts.has_provenance_word |= lexicon.is(Word::provenance, word) || lexicon.is(Word::provenance, pair);
    parts.has_measurement_word |= lexicon.is(Word::measurement, word);
    parts.has_score_word |= lexicon.is(Word::score, word.substr(0, word.find_first_of("0123456789")));
  }
}

// In a sentence, words such as "DeepSpeed" and the "PP" of "PP-LCNet" are names.
void add_compound_names(std::string_view text, std::vector<std::string_view>& names) {
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    bool has_hump = false;
    for (end = begin; end < text.size() && is_letter(text[end]); ++end) {
      has_hump |= end > begin + 2 && is_upper(text[end]) && !is_upper(text[end - 1]);
    }
    const std::string_view next = text.substr(end, 3);
    const bool is_prefix = end == begin + 2 && is_upper(text[begin + 1]) && next.size() == 3 && next[0] == '-' &&
                           is_upper(next[1]) && is_letter(next[2]);
    if ((has_hump || is_prefix) && is_upper(text[begin])) names.push_back(text.substr(begin, end - begin));
  }
}

// `whole` is null for prose. For a label it gets the words with nothing taken out.
LabelParts parts_of(const Schema& schema, const Phrases& phrases, std::string_view label, Recognised* whole) {
  LabelParts parts;
  std::string text(label);
  std::vector<std::string_view> names;
  if (has_digit(text)) {
    names = take_patterns(schema, text, parts);
    take_forms(schema, text, parts);
  }
  if (whole == nullptr) add_compound_names(text, names);
  Recognised found = phrases.recognise(text, names);
  parts.unit = found.unit;
  parts.has_two_units = found.has_two_units;
  parts.declares_unit = found.declares_unit;
  parts.everyday = found.everyday & ~parts.senses;
  parts.senses |= found.senses;
  parts.statistic = found.statistic;
  parts.rest_text = left_over_text(found.words, text);
  for (const LabelWord& word : found.words) {
    if (word.use == LabelWord::Use::left_over && word.text != "per") parts.rest.push_back(word.text);
    if (word.use == LabelWord::Use::left_over || word.use == LabelWord::Use::term) parts.words.push_back(word.text);
    if (word.use == LabelWord::Use::statistic) parts.statistic_text += text.substr(word.begin, word.end - word.begin);
  }
  note_lists(*schema.lexicon, found.words, parts);
  if (whole != nullptr) *whole = text == label ? std::move(found) : phrases.recognise(label);
  return parts;
}

const Field* subject_named(const Schema& schema, const std::string& text) {
  for (const Field& field : schema.fields) {
    if (!field.identifies) continue;
    if (field.form ? field.form.found_in(text) : has_digit(text) && schema.facts->mentioned(field, text) != nullptr) {
      return &field;
    }
  }
  return nullptr;
}

}  // namespace

LabelParser::LabelParser(const Schema& own)
    : schema(own),
      kinds(own.part("kind")),
      phases(own.part("phase")),
      relations(own.part("relation")),
      screen(own),
      phrases_(own),
      listed_(own, phrases_) {
  for (const Term& term : own.terms) {
    if (!is_among(own.part(term.part), parts_)) parts_.push_back(own.part(term.part));
  }
  for (const auto& [kind, quantities] : own.results) {
    result_kinds_ |= own.sense(kind);
    result_quantities_.insert(result_quantities_.end(), quantities.begin(), quantities.end());
  }
  for (const Field& field : own.fields) {
    if (field.role == Role::measurement && !field.supporting && field.compared && !field.unit.name.empty()) {
      result_quantities_.push_back(field.unit.quantity);
    }
  }
}

std::shared_ptr<const LabelParts> LabelParser::parse(std::string_view label) const {
  label = label.substr(0, longest_label);
  return labels_.of(hash_text(label), [&] {
    Recognised whole;
    std::string text(without_formula(label));
    std::map<std::string, std::string> named = take_named_settings(text, phrases_, listed_);
    LabelParts parts = parts_of(schema, phrases_, text, &whole);
    parts.settings.merge(named);
    parts.listed = listed_.find(whole);
    drop_counted_unit(parts);
    return parts;
  });
}

LabelParts LabelParser::parse_prose(std::string_view text) const {
  text = text.substr(0, longest_prose);
  return *prose_.of(hash_text(text), [&] {
    LabelParts parts = parts_of(schema, phrases_, text, nullptr);
    drop_counted_unit(parts);
    return parts;
  });
}

LabelParts LabelParser::parse_path(std::string_view path) const {
  if (!contains(path, ".")) return parts_of_path(path);
  return *paths_.of(hash_text(path), [&] { return parts_of_path(path); });
}

// The "token" of "output token throughput" is no unit.
void LabelParser::drop_counted_unit(LabelParts& parts) const {
  if (parts.unit != nullptr && is_result(parts.senses) && schema.lexicon->is(Word::counted, parts.unit->quantity)) {
    parts.unit = nullptr;
  }
}

LabelParts LabelParser::parts_of_path(std::string_view path) const {
  const std::vector<std::string_view> keys = keys_of(path);
  LabelParts whole = *parse(keys.back());
  // The keys "w" and "h" are a width and a height.
  if (keys.back().size() == 1) whole.unit = nullptr;
  if (keys.size() == 1) return whole;
  whole.listed = parse(path)->listed;
  // "prefill.logprob" is no part of the prefill's timing, though "tps.short" is a rate.
  const bool is_foreign = !whole.rest.empty() && whole.unit == nullptr && whole.senses == 0;
  for (auto key = keys.rbegin() + 1; key != keys.rend(); ++key) {
    if (schema.lexicon->is(Word::container, *key)) continue;
    const std::shared_ptr<const LabelParts> outer = parse(*key);
    const bool says_what = outer->unit != nullptr || (outer->senses & kinds) != 0;
    const bool is_own_kind = (whole.senses & kinds) != 0;
    if (whole.unit == nullptr && outer->unit != nullptr && goes_with(whole.senses, *outer->unit)) {
      whole.unit = outer->unit;
    }
    if (says_what || !is_foreign || is_own_kind) {
      const Senses before = whole.senses;
      whole.senses = completed(whole.senses, outer->senses);
      whole.everyday |= outer->everyday & whole.senses & ~before;
    }
    whole.names_test |= outer->names_test && !is_foreign;
    if (whole.statistic.empty()) whole.statistic = outer->statistic;
    whole.settings.insert(outer->settings.begin(), outer->settings.end());
    whole.rest.insert(whole.rest.begin(), outer->rest.begin(), outer->rest.end());
    whole.words.insert(whole.words.begin(), outer->words.begin(), outer->words.end());
    if (!outer->rest_text.empty()) {
      whole.rest_text = whole.rest_text.empty() ? outer->rest_text : outer->rest_text + '.' + whole.rest_text;
    }
    whole.has_setting_word |= outer->has_setting_word;
    whole.has_provenance_word |= outer->has_provenance_word;
    whole.has_measurement_word |= outer->has_measurement_word;
  }
  return whole;
}

void LabelParser::take_names(LabelParts& parts) const {
  if (parts.rest.empty()) return;
  std::string text = parts.rest_text;
  take_forms(schema, text, parts);
  if (text != parts.rest_text) {
    const std::vector<LabelWord> words = phrases_.recognise(text, {text}).words;
    parts.rest_text = left_over_text(words, text);
    std::erase_if(parts.rest, [&](const std::string& gone) {
      return std::none_of(words.begin(), words.end(), [&](const LabelWord& word) { return word.text == gone; });
    });
  }
  const Field* subject = parts.rest.empty() ? nullptr : subject_named(schema, parts.rest_text);
  if (subject == nullptr) return;
  parts.settings.emplace(subject->name, std::exchange(parts.rest_text, {}));
  parts.rest.clear();
}

Senses LabelParser::completed(Senses senses, Senses farther) const {
  Senses added = 0;
  for (const Senses part : parts_) added |= (senses & part) == 0 ? farther & part : 0;
  return senses | added;
}

bool LabelParser::is_result(const Unit* unit) const {
  return unit != nullptr && is_among(unit->quantity, result_quantities_);
}

bool LabelParser::goes_with(Senses senses, const Unit& unit) const {
  if ((senses & kinds) == 0 || (senses & kinds & schema.sense(unit.quantity)) != 0) return true;
  return std::any_of(schema.results.begin(), schema.results.end(), [&](const auto& kind) {
    return (senses & schema.sense(kind.first)) != 0 && is_among(unit.quantity, kind.second);
  });
}

std::vector<std::string_view> keys_of(std::string_view path) {
  std::vector<std::string_view> keys;
  std::size_t begin = 0;
  for (std::size_t at = 1; at + 1 < path.size(); ++at) {
    if (path[at] != '.' || (is_digit(path[at - 1]) && is_digit(path[at + 1]))) continue;
    keys.push_back(path.substr(begin, at - begin));
    begin = at + 1;
  }
  keys.push_back(path.substr(begin));
  return keys;
}

}  // namespace benchlint
