#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "schema/schema.h"

namespace benchlint {

// A header, taken apart: "Median TTFT (ms)" is the words {ttft}, a unit and a statistic.
struct Phrase {
  std::vector<std::string> words;  // after synonyms; without the unit, the statistic and fillers
  const Unit* unit = nullptr;
  std::string statistic;  // "mean", "median", "min", "max", "stddev", "p99" or ""
};

// One way to understand a header.
struct Meaning {
  const Field* field = nullptr;
  const Unit* unit = nullptr;  // that the header states
  std::string statistic;
  int rank = 0;  // of two columns that could be one field, the lower rank gets it
};

// The lists of [words].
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
  total
};

// A schema's headers, units and words, indexed. It points into the schema.
class Lexicon {
 public:
  explicit Lexicon(const Schema& schema);

  Phrase phrase(std::string_view header) const;
  // Best first. Empty when the schema does not know the header.
  std::vector<Meaning> meanings(std::string_view header) const;
  std::vector<Meaning> meanings(const Phrase& phrase) const;
  // What [columns] says about a header, or null.
  const ColumnChoice* choice(std::string_view header) const;
  const Unit* unit(std::string_view spelling) const;
  // Whether text, in any letter case, is on a list.
  bool is(Word list, std::string_view text) const;

 private:
  struct Spelling {
    const Field* field;
    const Unit* unit;  // which the header must then state too, or one of its quantity
    int rank;
  };

  std::vector<std::string> words_of(std::string_view text) const;
  const Unit* take_unit(std::vector<std::string>& words) const;
  const Unit* take_own_unit(std::string_view header, std::vector<std::string>& words) const;
  const Unit* usual_unit(const Field& field) const;
  void drop_fillers(std::vector<std::string>& words) const;
  void add_spelling(const Field& field, std::string_view header, int rank);

  const Schema& schema_;
  std::unordered_map<std::string, std::vector<std::string>> synonyms_;
  std::unordered_map<std::string, const Unit*> units_;
  std::unordered_map<std::string, std::vector<Spelling>> spellings_;
  std::unordered_map<std::string, const ColumnChoice*> choices_;
  std::vector<std::pair<std::string_view, const ColumnChoice*>> wildcards_;  // "config.*" and "*.unit", longest first
  std::vector<std::unordered_set<std::string>> lists_;
};

// Whether a word is a statistic as fields' names spell it: "mean", "median", "min", "max", "stddev" or "p99".
bool is_statistic(std::string_view word);

// The words of a header, joined: equal for headers that differ only in case and punctuation.
std::string header_key(std::string_view header);

}  // namespace benchlint
