#pragma once

#include <bitset>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "expectations/collection.h"
#include "expectations/forms.h"
#include "schema/declared_key.h"

namespace benchlint::expectations {

// The values of one key, each with its look.
struct KeyValues {
  const Key& key;
  std::vector<Value> values;
  std::vector<Look> looks;
};

// What the values of one key must be like, because the config says so or because its siblings are.
struct Expectation {
  const DeclaredKey* declared = nullptr;  // null if it was learned
  std::size_t siblings = 0;               // the entries that it was learned from

  std::optional<Form> usual;
  std::bitset<form_count> forms;  // that pass
  std::string strays;             // that pass inside a number
  bool is_whole = false;
  DecimalMark mark = DecimalMark::unknown;
  std::optional<std::uint32_t> unit;
  std::string unit_text;

  // Of a date, days. Those that were learned are the siblings' own extremes, which a value may well pass.
  std::optional<double> least;
  std::optional<double> most;
  bool excludes_least = false;
  bool is_never_negative = false;
  std::optional<std::size_t> shortest;
  std::optional<std::size_t> longest;

  const std::unordered_set<std::string>* references = nullptr;
  std::unordered_map<std::string, std::size_t> names;  // with the number of entries that have each

  bool is_name = false;     // a short text that says what was measured
  bool is_code = false;     // an id, a hash or a version, which may take any form
  bool is_setting = false;  // by its key
  bool varies = false;      // its numbers differ from entry to entry, as measurements do
  bool is_precise = false;  // most of them have three digits and a fraction

  bool is_measurement() const { return varies && !is_code && !is_setting; }
  bool allows(Form form) const { return forms[static_cast<std::size_t>(form)]; }
  void allow(Form form, bool passes = true) { forms[static_cast<std::size_t>(form)] = passes; }
};

}  // namespace benchlint::expectations
