#include "schema/lexicon.h"

#include <array>
#include <map>

#include "text/strings.h"
#include "values/number.h"
#include "values/words.h"

namespace benchlint {
namespace {

constexpr std::size_t longest_header = 200;
constexpr std::size_t longest_word = 32;
constexpr std::size_t most_unit_words = 5;

// Word order does not matter in a header: "tok/s (prompt)" is "prompt tok/s".
std::string bag_of(std::vector<std::string> words) {
  std::sort(words.begin(), words.end());
  return join(words, " ");
}

// A formula in brackets explains a header without changing it: "2nd token per sec (2nd lat^(-1))".
std::string_view without_formula(std::string_view header) {
  const std::size_t open = header.find('(');
  const bool formula = open != std::string_view::npos && open > 0 && contains(header.substr(open), "^");
  return formula ? header.substr(0, open) : header;
}

std::string percentile_name(std::string_view number) {
  const std::optional<Printed> rank = leading_number(number, DecimalMark::point);
  if (!rank || rank->value <= 0 || rank->value >= 100) return "";
  if (!is_among(rank->rest, std::array{"", "th", "st", "nd", "rd"})) return "";
  return rank->value == 50 ? "median" : "p" + print_short(rank->value, 6);
}

std::string take_statistic(std::vector<std::string>& words) {
  static const std::map<std::string_view, std::string_view> plain{
      {"mean", "mean"},  {"avg", "mean"},     {"average", "mean"},  {"median", "median"},
      {"min", "min"},    {"minimum", "min"},  {"max", "max"},       {"maximum", "max"},
      {"std", "stddev"}, {"stdev", "stddev"}, {"stddev", "stddev"}, {"sd", "stddev"}};
  for (auto word = words.begin(); word != words.end(); ++word) {
    const std::string_view next = word + 1 == words.end() ? std::string_view() : word[1];
    std::string statistic;
    bool two_words = false;
    if ((*word == "std" || *word == "standard") && (next == "dev" || next == "deviation")) {
      statistic = "stddev";
      two_words = true;
    } else if (const auto found = plain.find(*word); found != plain.end()) {
      statistic = found->second;
    } else if (next == "percentile") {
      statistic = percentile_name(*word);
      two_words = true;
    } else if (word->starts_with('p')) {
      statistic = percentile_name(std::string_view(*word).substr(1));
    }
    if (statistic.empty()) continue;
    words.erase(word, word + (two_words ? 2 : 1));
    return statistic;
  }
  return "";
}

bool is_wildcard(std::string_view key) {
  return key.starts_with("*.") || key.ends_with(".*");
}

bool fits_wildcard(std::string_view key, std::string_view path) {
  return key.starts_with("*.") ? path.ends_with(key.substr(1)) : path.starts_with(key.substr(0, key.size() - 1));
}

}  // namespace

bool is_statistic(std::string_view word) {
  std::vector<std::string> words{std::string(word)};
  return !word.empty() && take_statistic(words) == word;
}

std::string header_key(std::string_view header) {
  return join(header_words(header.substr(0, longest_header)), " ");
}

Lexicon::Lexicon(const Schema& schema) : schema_(schema) {
  for (const char* name : {"empty", "no_number", "reason", "placeholder", "filler", "measurement", "provenance",
                           "row_number", "setting", "total"}) {
    std::unordered_set<std::string>& list = lists_.emplace_back();
    const auto found = schema.words.find(name);
    if (found == schema.words.end()) continue;
    for (const std::string& word : found->second) list.insert(lower(word));
  }
  for (const auto& [meant, spellings] : schema.synonyms) {
    for (const std::string& spelling : spellings) synonyms_[lower(spelling)] = header_words(meant);
  }
  for (const Unit& unit : schema.units) {
    units_[join(words_of(unit.name), " ")] = &unit;
    for (const std::string& spelling : schema.unit_spellings.at(unit.name))
      units_[join(words_of(spelling), " ")] = &unit;
  }
  units_.erase("");
  for (const auto& [header, choice] : schema.columns) {
    if (is_wildcard(header)) {
      wildcards_.emplace_back(header, &choice);
    } else {
      choices_[header_key(header)] = &choice;
    }
  }
  std::stable_sort(wildcards_.begin(), wildcards_.end(),
                   [](const auto& a, const auto& b) { return a.first.size() > b.first.size(); });
  for (const Field& field : schema.fields) {
    int rank = 0;
    for (const std::string& header : field.headers) add_spelling(field, header, ++rank);
    // A field's own name is its best spelling, unless the list places it.
    if (!is_among(field.name, field.headers)) add_spelling(field, field.name, 0);
  }
}

void Lexicon::add_spelling(const Field& field, std::string_view header, int rank) {
  std::vector<std::string> words = words_of(header);
  std::vector<std::string> rest = words;
  const Unit* unit = take_unit(rest);
  if (unit != nullptr && field.accepts(*unit)) {
    words = rest;
  } else {
    unit = nullptr;
  }
  drop_fillers(words);
  spellings_[bag_of(std::move(words))].push_back({&field, unit, rank});
}

std::vector<std::string> Lexicon::words_of(std::string_view text) const {
  std::vector<std::string> words;
  for (std::string& word : header_words(text)) {
    if (const auto found = synonyms_.find(word); found != synonyms_.end()) {
      words.insert(words.end(), found->second.begin(), found->second.end());
    } else {
      words.push_back(std::move(word));
    }
  }
  return words;
}

// The longest run of words that spells a unit, and of those the last.
const Unit* Lexicon::take_unit(std::vector<std::string>& words) const {
  const Unit* unit = nullptr;
  std::size_t from = 0;
  std::size_t length = 0;
  for (std::size_t begin = 0; begin < words.size(); ++begin) {
    std::string run;
    for (std::size_t end = begin; end < std::min(words.size(), begin + most_unit_words); ++end) {
      run.append(end == begin ? "" : " ").append(words[end]);
      const auto found = units_.find(run);
      if (found == units_.end() || end + 1 - begin < length) continue;
      unit = found->second;
      from = begin;
      length = end + 1 - begin;
    }
  }
  const auto first = words.begin() + static_cast<std::ptrdiff_t>(from);
  words.erase(first, first + static_cast<std::ptrdiff_t>(length));
  return unit;
}

// A unit's spelling may reach into the words before it: "time to first token (s)" is not in "token s".
const Unit* Lexicon::take_own_unit(std::string_view header, std::vector<std::string>& words) const {
  const std::vector<std::string> all = words;
  const Unit* longest = take_unit(words);
  if (longest == nullptr || all.size() - words.size() != 2) return longest;
  const auto last = units_.find(all.back());
  if (last == units_.end() || !std::equal(words.begin(), words.end(), all.begin())) return longest;
  std::vector<std::string> before(all.begin(), all.end() - 1);
  const std::size_t open = header.rfind('(');
  const bool is_bracketed = open != std::string_view::npos && words_of(header.substr(open)).size() == 1;
  std::vector<std::string> bare = before;
  drop_fillers(bare);
  const bool is_known = !meanings(Phrase{bare, last->second}).empty();
  if (!is_bracketed && !is_known) return longest;
  words = std::move(before);
  return last->second;
}

void Lexicon::drop_fillers(std::vector<std::string>& words) const {
  std::erase_if(words, [&](const std::string& word) { return is(Word::filler, word); });
}

Phrase Lexicon::phrase(std::string_view header) const {
  Phrase result{.words = words_of(without_formula(header.substr(0, longest_header)))};
  result.statistic = take_statistic(result.words);
  result.unit = take_own_unit(header, result.words);
  // "speed_tps (tok/s)" gives its unit twice.
  if (std::vector<std::string> rest = result.words; result.unit != nullptr && take_unit(rest) == result.unit) {
    result.words = rest;
  }
  drop_fillers(result.words);
  return result;
}

std::vector<Meaning> Lexicon::meanings(const Phrase& phrase) const {
  std::vector<Meaning> found;
  const auto spelt = spellings_.find(bag_of(phrase.words));
  if (spelt == spellings_.end() || (phrase.words.empty() && phrase.unit == nullptr)) return found;
  for (const Spelling& spelling : spelt->second) {
    const Unit* stated = phrase.unit;
    if (stated == nullptr && !phrase.words.empty()) stated = usual_unit(*spelling.field);
    if (stated == nullptr ? spelling.unit != nullptr : !spelling.field->accepts(*stated)) continue;
    // Where only the unit says "per token", as in "latency (ms/token)", a plain "ms" will not do.
    const bool is_said_by_unit =
        spelling.unit != nullptr && (phrase.words.empty() || spelling.unit->quantity != spelling.field->also_in);
    if (is_said_by_unit && spelling.unit->quantity != stated->quantity) continue;
    if (!phrase.statistic.empty() && spelling.field->role != Role::measurement) continue;
    found.push_back({spelling.field, stated, phrase.statistic, spelling.rank});
  }
  return found;
}

std::vector<Meaning> Lexicon::meanings(std::string_view header) const {
  if (header.size() > longest_header) return {};
  if (const ColumnChoice* chosen = choice(header)) {
    const Field* field = schema_.find(chosen->field);
    if (field == nullptr || chosen->is_role) return {};
    const Phrase parts = phrase(header);
    const Unit* stated = chosen->unit.empty() ? parts.unit : unit(chosen->unit);
    return {{field, stated != nullptr && field->accepts(*stated) ? stated : usual_unit(*field), chosen->statistic, -1}};
  }
  // A spelling may hold a word that is elsewhere a statistic or a unit, as "max rss memory" does.
  Phrase whole{.words = words_of(header)};
  drop_fillers(whole.words);
  std::vector<Meaning> found = meanings(whole);
  if (!found.empty()) return found;
  whole.unit = take_unit(whole.words);
  if (whole.unit != nullptr) found = meanings(whole);
  if (found.empty()) found = meanings(phrase(header));
  if (!found.empty()) return found;
  // The "token" of "mean time to first token" is no unit.
  Phrase unitless{.words = words_of(header)};
  unitless.statistic = take_statistic(unitless.words);
  drop_fillers(unitless.words);
  return meanings(unitless);
}

const Unit* Lexicon::usual_unit(const Field& field) const {
  const auto found = std::find_if(schema_.units.begin(), schema_.units.end(),
                                  [&](const Unit& unit) { return unit.name == field.written_in; });
  return found == schema_.units.end() ? nullptr : &*found;
}

const ColumnChoice* Lexicon::choice(std::string_view header) const {
  if (schema_.columns.empty()) return nullptr;
  if (const auto found = choices_.find(header_key(header)); found != choices_.end()) return found->second;
  const auto wild = std::find_if(wildcards_.begin(), wildcards_.end(),
                                 [&](const auto& entry) { return fits_wildcard(entry.first, header); });
  return wild == wildcards_.end() ? nullptr : wild->second;
}

const Unit* Lexicon::unit(std::string_view spelling) const {
  if (spelling.size() > longest_word) return nullptr;
  const auto found = units_.find(join(words_of(spelling), " "));
  return found == units_.end() ? nullptr : found->second;
}

bool Lexicon::is(Word list, std::string_view text) const {
  return text.size() <= longest_word && lists_[static_cast<std::size_t>(list)].contains(lower(text));
}

}  // namespace benchlint
