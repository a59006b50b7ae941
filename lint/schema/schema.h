#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "schema/expression.h"
#include "schema/field.h"

// docs/schemas.md describes the TOML that each of these is read from.
namespace benchlint {

// A set of a schema's terms, with one bit for each.
using Senses = std::uint64_t;

// One sense that a label may have, and the phrases that give it: the phase "first_token", by "TTFT".
struct Term {
  std::string name;
  std::string part;  // "kind", "phase", "relation", or one of the schema's own
  std::vector<std::string> phrases;
};

// The labels that mean a field.
struct MeaningRule {
  std::string field;
  std::vector<std::string> quantities;  // of the unit
  std::vector<Senses> needs;            // one of each set
  Senses allows = 0;                    // any other sense makes it something else
  bool without_unit = false;            // it holds for a label with no unit too
  bool is_alone = false;                // only with no word left over
  bool is_doubtful = false;
};

struct Identity {
  Relation relation;
  std::optional<Relation> unless;  // where this holds, the identity does not apply
  bool holds_for_means = true;     // a mean of rates is not the reciprocal of a mean of times
  bool is_users = false;           // from the config, or a schema of the user's
};

// A setting that free text may state. Its value is the first group that takes part in the match, else "1".
// A pattern with no group at all is a switch, which is "0" for a record that it does not match.
struct Setting {
  std::string name;
  Pattern pattern;
};

// A cell that holds other fields, as the named groups of a pattern.
struct Split {
  std::string from;
  Pattern pattern;
};

// A column whose meaning depends on another cell of its row.
struct Route {
  std::string from;
  std::string to;
  std::map<std::string, Pattern> when;
};

// What a part of a header says, as in "Q4_0 pp512": fields by named groups, and perhaps the measurement.
// One with no group, no field and no sense marks a name, in which no word is to be taken for a term.
struct HeaderPart {
  Pattern pattern;
  std::string measures;
  Senses says = 0;
};

// How a measurement may move along an axis: as (axis + offset) to a power between the two slopes.
struct Trend {
  std::string of;
  std::string along;
  double least_slope = 0;
  double most_slope = 0;
  double offset = 0;
};

// Signs that a value stands in the wrong column.
struct Misplacement {
  std::string field;
  std::string belongs;
  std::vector<std::string> after;  // the notes or quote give the value after one of these words
  std::optional<Relation> when;    // or this holds
  std::optional<Relation> unless;
};

// The names of the fields in: rate <= hardware's gb_per_s / (model's active_billions * quant's bits / 8).
struct Bandwidth {
  std::string rate;
  std::string hardware;
  std::string model;
  std::string quant;
  std::vector<std::string> single;  // fields and settings that must be 1 where they are given
  Pattern unless;                   // words that put a record beyond the sum
  std::string innocent;             // the explanations to offer
  std::string parameters;           // the field, if a schema has it, that states the model's size in billions
};

// What the config or a schema says a header is.
struct ColumnChoice {
  std::string field;  // or "configuration", "measurement", "provenance", "ignore"
  std::string unit;
  std::string statistic;
  bool is_role = false;  // a bare "provenance" is the role, and { field = "provenance" } the field
  bool is_built_in = false;
};

// What shows that a table belongs to a schema's field.
struct FieldEvidence {
  Pattern sure;    // in the table's labels or its path, or often in its file
  Pattern likely;  // in its labels; enough with `beside`, or with `sure` in its file or in the files around it
  Pattern beside;  // in its headers
};

class FactBook;
class Lexicon;

struct Schema {
  std::string name;
  std::string description;

  std::vector<std::vector<std::string>> recognise;  // of a user's schema: it reads only tables with such headers
  FieldEvidence evidence;                           // the same, by its words
  std::vector<std::string> ignored_rules;           // what they look for is normal in this kind of data

  bool is_chosen = false;   // by the user, with --schema or in the config
  bool is_general = false;  // it reads tables of any layout, unlike that of a tool

  std::vector<Field> fields;
  std::vector<Unit> units;
  std::map<std::string, std::vector<std::string>> unit_spellings;  // by the unit's name
  std::map<std::string, std::vector<std::string>> synonyms;        // word -> its other spellings in headers
  std::map<std::string, std::vector<std::string>> words;           // "empty", "reason", "filler" and so on
  std::map<std::string, std::vector<std::string>> translations;    // word -> the same in other languages
  std::map<std::string, std::vector<std::string>> statistics;      // "mean" -> its spellings
  std::map<std::string, std::vector<std::string>> results;         // a kind that makes a benchmark -> its quantities
  std::vector<Term> terms;
  std::vector<MeaningRule> meanings;  // the first that fits is taken
  std::vector<Relation> unit_proofs;
  std::map<std::string, ColumnChoice> columns;
  std::vector<std::string> required;
  std::optional<Role> unknown_columns;  // the role of all columns that the schema does not know
  bool is_tool_output = false;  // a program wrote the tables, so the spelling of its names is not the user's to mend

  std::vector<Identity> identities;
  std::vector<Relation> formulas;        // these hold roughly, and only where a table's rows bear them out
  std::vector<Relation> exact_formulas;  // the same, but to the printed digits; they may be inequalities
  std::vector<Setting> settings;
  std::vector<Split> splits;
  std::vector<Route> routes;
  std::map<std::string, Pattern> skip;  // rows that are no results, by a field's text
  std::vector<HeaderPart> header_parts;
  std::vector<Trend> trends;
  std::vector<Misplacement> misplacements;
  std::optional<Bandwidth> bandwidth;
  std::map<std::string, std::vector<Fact>> own_facts;  // by field; they override those of the files
  std::map<std::string, std::string> fact_files;       // by field: a built-in file, parsed only if it is needed

  std::shared_ptr<const Lexicon> lexicon;  // headers, units and words, indexed for look-up
  std::shared_ptr<const FactBook> facts;

  const Field* find(std::string_view field) const;
  const Field* find(FieldId field) const;
  // 0 for a name that the schema lacks.
  Senses sense(std::string_view term) const;
  Senses part(std::string_view wanted) const;
  // Whether its unit, with no other word, means this field, as "tok/s" does the decode rate.
  bool is_meant_by_unit_alone(const Field& field) const;
  // By any spelling: "Tokens / second". Null if there is none.
  const Unit* unit(std::string_view spelling) const;
};

// The fields of an entry of `required`, any one of which meets it: "read_iops or write_iops".
std::vector<std::string> alternatives(std::string_view requirement);

}  // namespace benchlint
