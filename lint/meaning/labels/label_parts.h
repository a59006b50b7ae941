#pragma once

#include <map>
#include <string>
#include <vector>

#include "schema/schema.h"

namespace benchlint {

// A field that lists a label among its `headers`.
struct ListedField {
  const Field* field = nullptr;
  const Unit* unit = nullptr;  // that the label states, or else the field's `written_in`
  std::string statistic;
  int rank = 0;  // of two columns that could be one field, the lower rank gets it
};

// What one label says: a header, a key, a row's first cell, a heading. "Tuned TTFT p99 (ms), bs=8" has a unit, the
// senses of "TTFT", a statistic, a setting, and one word left over.
struct LabelParts {
  const Unit* unit = nullptr;
  bool has_two_units = false;  // of different quantities, so it is about more than one thing
  bool declares_unit = false;  // as "in ms" and "(s)" do, and "reaches 41 tok/s" or "under a second" do not
  bool names_test = false;     // as "pp512" does, which says what is measured with no unit
  Senses senses = 0;
  Senses everyday = 0;    // those of `senses` that only a word with other uses gave, such as "input"
  std::string statistic;  // "mean", "median", "min", "max", "stddev", "p99" or ""
  std::string statistic_text;
  const Field* measures = nullptr;              // as a header_part says
  std::map<std::string, std::string> settings;  // sizes of the test and known names, by field
  std::vector<std::string> rest;                // the words left over, in lower case
  std::string rest_text;                        // the same, as written

  std::vector<std::string> words;   // all but the statistic, the unit and fillers
  std::vector<ListedField> listed;  // best first

  // Some word of it is on that list of [words].
  bool has_setting_word = false;
  bool has_provenance_word = false;
  bool has_measurement_word = false;
  bool has_score_word = false;
};

}  // namespace benchlint
