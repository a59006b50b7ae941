#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "meaning/labels/label_parser.h"
#include "meaning/profile.h"
#include "meaning/resolved_table.h"

// From the labels of a number to what it measures.
namespace benchlint {

// Whether a label has a unit, or a word such as "latency".
inline bool says_what(const LabelParts& parts, const LabelParser& labels) {
  return parts.unit != nullptr || (parts.senses & labels.kinds) != 0 || parts.names_test;
}

// The labels of a number, joined: each part comes from the nearest label that has it.
struct Chain {
  LabelParts parts;                  // the words left over and the settings are the header's alone
  std::string name;                  // for a measurement that the schema does not know
  std::vector<std::string> sources;  // the labels beyond the header that gave a part, for people
  bool is_own_name = false;          // the header is written just as `name` is
  bool is_inferred = false;          // a part came from outside the table
  bool is_variant = false;           // the header says nothing of what is measured, only of what it is measured on

  bool says_what(const LabelParser& labels) const { return benchlint::says_what(parts, labels); }
  // Whether it could be the name of anything, such as a model or a test set.
  bool is_bare(const LabelParser& labels) const {
    return !says_what(labels) && (parts.senses & labels.relations) == 0 && !parts.has_measurement_word;
  }
  bool is_result(const LabelParser& labels) const {
    return parts.unit != nullptr ? labels.is_result(parts.unit) : labels.is_result(parts.senses) || parts.names_test;
  }
  // Takes the parts that it lacks from a label further away. Returns whether there were any.
  bool complete(const LabelParts& farther, const std::string& source, const LabelParser& labels);
};

// The header's parts, with the unit that the cells end in. "The unit decides first": that unit replaces the header's.
Chain chain_of(const LabelParts& header, std::string_view text, std::string_view ending, const LabelParser& labels);

struct ValueMeaning {
  ColumnMeaning meaning;
  // What tells it from its siblings, by field. Words that fit no field are under "".
  std::map<std::string, std::string> variant;
  std::vector<std::string> rest;  // those words, in lower case
  // Of two columns that could be one field, the lower rank gets it. Those of a schema's rules count from 0.
  int rank = 0;
  bool is_telling = false;   // only a benchmark has such a column, which is not so of a "time" or a "speed"
  bool is_doubtful = false;  // an identity that most rows fail takes the field away again
};

// The field that it is, or is a statistic of.
FieldId whole_of(const ValueMeaning& measure);

// The first field of the schema that fits the labels and the cells, among those ranked after `after`.
std::optional<ValueMeaning> known_measure(const Chain& chain, const Profile& profile, const LabelParser& labels,
                                          std::optional<int> after = {});

// A measurement that the schema does not know. Its name is none of the table's columns so far.
ValueMeaning own_measure(const Chain& chain, const ResolvedTable& table, const LabelParser& labels);

// The field that a time with no unit would be if it had one, or null.
const Field* field_if_timed(const Chain& chain, const Profile& profile, const LabelParser& labels);

}  // namespace benchlint
