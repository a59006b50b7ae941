#pragma once

#include <bit>
#include <cstdint>

#include "dataset/dataset.h"
#include "dataset/row_ranges.h"

namespace benchlint {

// By RecordId: equal for records of one configuration, leaving out a field or two, as the points of a series are. It
// is 0 for a record that cannot be compared: it is mirrored, or a cell of its configuration has an error.
PageArray<std::uint64_t> configuration_keys(const Dataset& dataset, FieldId without = {}, FieldId nor = {});

// Adds a hash of each record's labels and their footnotes to `keys`, by row, leaving out a field or two.
void add_label_keys(const RowRange& range, std::uint64_t* keys, FieldId without = {}, FieldId nor = {});

// Without the last bits, in which 0.66 s and 660 ms may differ.
inline std::uint64_t number_key(double value) {
  return (std::bit_cast<std::uint64_t>(value + 0.0) + 128) | 255U;
}

// Hashes the mark of a cell's footnote, or is 0. Rows that differ by one are two runs.
std::uint64_t footnote_key(Record record, const Column& column);

// Hashes what a record's cell means, with its field, or is 0 for an empty one. Spellings of one value hash alike.
std::uint64_t meaning_key(Record record, const Column& column);

}  // namespace benchlint
