#pragma once

#include <optional>
#include <string>
#include <vector>

#include "read/json/frames.h"

namespace benchlint {

// Parses each object into a row. The keys of nested objects are joined by dots, and an array is one cell.
// `lists` is given the arrays of objects in them.
Table read_records(const Document& document, RecordList list, std::vector<Span>& lists);

// A column has a cell for every row, so records that each have keys of their own would need far more memory than
// their text does. The table must have a row.
std::size_t most_columns(const Table& table);

// For the whole of a string, number, word or array. null is an empty cell.
Cell json_cell(const Document& document, Span value);
std::string json_key(const Document& document, Span key);

// The first fault of a value that is no record, and so has not been parsed.
std::optional<Problem> fault_of_value(const Document& document, Span value);
Problem given_twice(Span value, std::string_view path);

}  // namespace benchlint
