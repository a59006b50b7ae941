#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "schema/schema.h"
#include "values/words.h"

namespace benchlint {

// The lists of [words] that are looked up word by word. schemas/benchmark.toml explains each.
enum class Word : std::uint8_t {
  empty,
  no_number,
  reason,
  placeholder,
  filler,
  measurement,
  provenance,
  row_number,
  setting,
  total,
  everyday,
  percentile,
  bracketed,
  before_unit,
  counted,
  relative,
  container,
  naming,
  foreign,
  metric_header,
  unit_header,
  load,
  benchmark,
  section,
  success,
  score,
  outcome,
  no_outcome,
};
inline constexpr std::array word_list_names{
    "empty",      "no_number", "reason",    "placeholder", "filler",     "measurement",   "provenance",
    "row_number", "setting",   "total",     "everyday",    "percentile", "bracketed",     "before_unit",
    "counted",    "relative",  "container", "naming",      "foreign",    "metric_header", "unit_header",
    "load",       "benchmark", "section",   "success",     "score",      "outcome",       "no_outcome"};

// A schema's words and units, indexed. It points into the schema.
class Lexicon {
 public:
  explicit Lexicon(const Schema& schema);

  // The words of a text, each in the spelling that the schema's synonyms and translations lead to.
  std::vector<WordSpan> words_of(std::string_view text) const;
  // What [columns] says about a header, or null.
  const ColumnChoice* choice(std::string_view header) const;
  const Unit* unit(std::string_view spelling) const;
  // Whether text, in any letter case, is on a list.
  bool is(Word list, std::string_view text) const;

 private:
  std::string key_of(std::string_view text) const;
  void add_unspaced(const WordSpan& run, std::vector<WordSpan>& words) const;

  const Schema& schema_;
  std::unordered_map<std::string, std::vector<std::string>> synonyms_;
  std::bitset<std::size_t{1} << 16> may_have_synonym_;  // by the last bits of a word's hash
  std::unordered_map<std::string, const Unit*> units_;
  std::unordered_map<std::string, const ColumnChoice*> choices_;
  std::vector<std::pair<std::string_view, const ColumnChoice*>> wildcards_;  // "config.*" and "*.unit", longest first
  // A bit for each list: by the hash of a word in lower case, and by a first byte, which rules out most texts.
  std::unordered_map<std::uint64_t, std::uint64_t> lists_of_word_;
  std::array<std::uint64_t, 256> lists_of_initial_{};
};

// Whether a word is a statistic as fields' names spell it: "mean", "median", "min", "max", "stddev" or "p99".
bool is_statistic(std::string_view word);

// The words of a header, joined: equal for headers that differ only in case and punctuation.
std::string header_key(std::string_view header);

// Whether a key of [columns], which may be a wildcard such as "config.*", stands for a header.
bool names_header(std::string_view key, std::string_view header);

}  // namespace benchlint
