#include "schema/lexicon.h"

#include <algorithm>

#include "schema/word_list.h"
#include "text/hash.h"
#include "text/strings.h"
#include "values/number.h"

namespace benchlint {
namespace {

constexpr std::size_t longest_header = 200;
constexpr std::size_t longest_word = 32;

std::size_t initial_of(std::string_view word) {
  return word.empty() ? 0 : static_cast<unsigned char>(to_lower(word.front()));
}

bool is_wildcard(std::string_view key) {
  return key.starts_with("*.") || key.ends_with(".*");
}

bool fits_wildcard(std::string_view key, std::string_view path) {
  return key.starts_with("*.") ? path.ends_with(key.substr(1)) : path.starts_with(key.substr(0, key.size() - 1));
}

std::uint16_t sketch_of(std::string_view word) {
  return static_cast<std::uint16_t>(hash_text(word));
}

}  // namespace

bool is_statistic(std::string_view word) {
  if (is_among(word, std::array{"mean", "median", "min", "max", "stddev"})) return true;
  const std::optional<Printed> rank =
      word.starts_with('p') ? leading_number(word.substr(1), DecimalMark::point) : std::nullopt;
  return rank && rank->value > 0 && rank->value < 100 && rank->value != 50 &&
         word.substr(1) == print_short(rank->value, 6);
}

std::string header_key(std::string_view header) {
  // The files of a repository repeat their headers.
  constexpr std::size_t most_remembered = 20'000;
  thread_local std::unordered_map<std::uint64_t, std::string> keys;  // by the header's hash
  if (keys.size() == most_remembered) keys.clear();
  header = header.substr(0, longest_header);
  const auto [known, is_new] = keys.try_emplace(hash_text(header));
  if (is_new) known->second = join(header_words(header), " ");
  return known->second;
}

bool names_header(std::string_view key, std::string_view header) {
  return is_wildcard(key) ? fits_wildcard(key, header) : header_key(key) == header_key(header);
}

Lexicon::Lexicon(const Schema& schema) : schema_(schema) {
  static_assert(word_list_names.size() <= 64);
  for (std::size_t list = 0; list < word_list_names.size(); ++list) {
    for (const std::string& word : word_list(schema, word_list_names[list])) {
      lists_of_word_[hash_text(lower(word))] |= std::uint64_t{1} << list;
      lists_of_initial_[initial_of(word)] |= std::uint64_t{1} << list;
    }
  }
  for (const auto* table : {&schema.translations, &schema.synonyms}) {
    for (const auto& [meant, spellings] : *table) {
      const std::vector<std::string> words = header_words(meant);
      for (const std::string& spelling : spellings) synonyms_[lower(spelling)] = words;
    }
  }
  for (const auto& [spelling, words] : synonyms_) may_have_synonym_.set(sketch_of(spelling));
  for (const Unit& unit : schema.units) {
    units_[key_of(unit.name)] = &unit;
    for (const std::string& spelling : schema.unit_spellings.at(unit.name)) units_[key_of(spelling)] = &unit;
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
}

// Chinese and Japanese put no spaces between words, so the longest known word is taken at each step.
void Lexicon::add_unspaced(const WordSpan& run, std::vector<WordSpan>& words) const {
  constexpr std::size_t letter = 3;  // bytes, in all of these scripts
  constexpr std::size_t most_letters = 8;
  bool goes_on = false;  // the last word is of unknown letters
  for (std::size_t at = 0; at < run.text.size();) {
    std::size_t size = std::min(run.text.size() - at, most_letters * letter);
    while (size > 0 && !synonyms_.contains(run.text.substr(at, size))) size -= std::min(size, letter);
    const std::size_t begin = std::min(run.begin + at, run.end);
    const std::size_t end = std::min(begin + std::max(size, letter), run.end);
    if (size > 0) {
      for (const std::string& word : synonyms_.at(run.text.substr(at, size))) words.push_back({word, begin, end});
    } else if (goes_on) {
      words.back().text += run.text.substr(at, letter);
      words.back().end = end;
    } else {
      words.push_back({run.text.substr(at, letter), begin, end});
    }
    goes_on = size == 0;
    at += std::max(size, letter);
  }
}

std::vector<WordSpan> Lexicon::words_of(std::string_view text) const {
  std::vector<WordSpan> written = spanned_words(text);
  const auto stays = [&](const WordSpan& word) {
    return (!may_have_synonym_[sketch_of(word.text)] || !synonyms_.contains(word.text)) && !is_unspaced(word.text);
  };
  if (std::all_of(written.begin(), written.end(), stays)) return written;
  std::vector<WordSpan> words;
  words.reserve(written.size() + 2);
  for (WordSpan& word : written) {
    if (stays(word)) {
      words.push_back(std::move(word));
    } else if (const auto found = synonyms_.find(word.text); found != synonyms_.end()) {
      for (const std::string& meant : found->second) words.push_back({meant, word.begin, word.end});
    } else {
      add_unspaced(word, words);
    }
  }
  return words;
}

std::string Lexicon::key_of(std::string_view text) const {
  std::string key;
  for (const WordSpan& word : words_of(text)) {
    if (!key.empty()) key += ' ';
    key += word.text;
  }
  return key;
}

const ColumnChoice* Lexicon::choice(std::string_view header) const {
  if (schema_.columns.empty()) return nullptr;
  if (const auto found = choices_.find(header_key(header)); found != choices_.end()) return found->second;
  const auto wild = std::find_if(wildcards_.begin(), wildcards_.end(),
                                 [&](const auto& entry) { return fits_wildcard(entry.first, header); });
  return wild == wildcards_.end() ? nullptr : wild->second;
}

const Unit* Lexicon::unit(std::string_view spelling) const {
  if (spelling.empty() || spelling.size() > longest_word) return nullptr;
  const auto found = units_.find(key_of(spelling));
  return found == units_.end() ? nullptr : found->second;
}

bool Lexicon::is(Word list, std::string_view text) const {
  const std::uint64_t bit = std::uint64_t{1} << static_cast<unsigned>(list);
  if (text.size() > longest_word || (lists_of_initial_[initial_of(text)] & bit) == 0) return false;
  std::array<char, longest_word> folded{};
  std::ranges::transform(text, folded.begin(), to_lower);
  const auto found = lists_of_word_.find(hash_text({folded.data(), text.size()}));
  return found != lists_of_word_.end() && (found->second & bit) != 0;
}

}  // namespace benchlint
