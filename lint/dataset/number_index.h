#pragma once

#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "dataset/sheet.h"

namespace benchlint {

// A record that has some of another's numbers.
struct AlignedRow {
  Record other;
  std::vector<std::pair<const Column*, const Column*>> cells;  // the first record's and the other's, which agree
};

// Every measurement of a dataset, by its value. It finds the same data again with no pair of rows or tables compared.
class NumberIndex {
 public:
  struct Entry {
    double value;
    Record record;
    const Column* column;
  };

  // A value that more cells than this round to tells nothing, and passing it over keeps the work linear.
  static constexpr std::size_t most_candidates = 128;
  // Nobody copies a larger table by hand, and a run over one stays quick.
  static constexpr std::size_t most_rows = 20'000;

  explicit NumberIndex(std::span<const Sheet* const> sheets);

  // By value, and equal values in the order of their records.
  std::span<const Entry> within(Interval range) const;
  // The records of the sheets that `is_wanted` accepts with a number that rounds to one of this record's, in order.
  std::vector<AlignedRow> rows_like(Record record, const std::function<bool(const Sheet&)>& is_wanted) const;
  // The records that have just the values of these cells, in the same fields. It has the record itself, and is in
  // order.
  std::vector<Record> rows_equal_to(Record record, std::span<const Column* const> columns) const;

 private:
  std::vector<Entry> entries_;
};

// A cell's number, also in a column of labels that the schema does not know, such as a size of "4.7 GiB".
Number number_of(Record record, const Column& column);

}  // namespace benchlint
