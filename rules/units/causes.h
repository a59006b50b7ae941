#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "dataset/identities.h"
#include "engine/set_aside.h"
#include "provenance/quotes/quote_place.h"

namespace benchlint::rules::units {

// The cell that is most likely wrong in a record that breaks identities, and how it came to be so.
struct Cause {
  const Column* column = nullptr;
  std::string clause;           // "the digits look swapped"; "" when no known slip explains it
  std::optional<double> value;  // what the slip spoilt, in the field's unit
  int shift = 0;                // by how many places the point moves to give that
};

// For the records of one sheet.
class CauseFinder {
 public:
  CauseFinder(const Sheet& sheet, const SetAside& aside);

  // `broken` are indexes into the schema's identities.
  Cause find(Record record, const std::vector<std::size_t>& broken);
  // With the record's values as they are written.
  BoundRelation& loaded(Record record, std::size_t identity);

 private:
  // What a column's sound cells are like.
  struct Habit {
    Interval range = {Interval::everything().high, Interval::everything().low};
    std::optional<int> last_place;  // where nearly all have the same
  };

  std::vector<const Column*> suspects(Record record, const std::vector<std::size_t>& broken);
  bool mends(Record record, const Column& column, Interval value);
  bool is_quoted(Record record, const Column& column);
  std::optional<double> solved_for(Record record, const Column& column, std::size_t identity);
  int oddness(Record record, const Column& column);
  std::optional<Cause> wrong_column(Record record, const Column& column);
  std::optional<Cause> wrong_unit(Record record, const Column& column);
  std::optional<Cause> mistyped(Record record, const Column& column, bool by_point);
  std::optional<Cause> slipped_point(Record record, const Column& column) { return mistyped(record, column, true); }
  std::optional<Cause> swapped_digits(Record record, const Column& column) { return mistyped(record, column, false); }

  const Sheet& sheet_;
  const SetAside& aside_;
  QuoteFinder quotes_;
  std::vector<BoundIdentity> identities_;
  std::vector<std::size_t> applying_;  // to the record in hand, whether they hold or not
  std::map<const Column*, Habit> habits_;
};

}  // namespace benchlint::rules::units
