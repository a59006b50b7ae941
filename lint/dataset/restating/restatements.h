#pragma once

#include <span>
#include <vector>

#include "dataset/sheet.h"

namespace benchlint {

struct Dataset;

// A cell that gives another record's measurement again.
struct Restated {
  Record record;
  const Column* own = nullptr;
  Record original;
  const Column* column = nullptr;  // of the original
  bool agrees = true;              // but for rounding

  // Otherwise it is a label with a number, such as a size.
  bool is_measurement() const { return own->storage == Column::Storage::numbers; }
};

// The cells of pages, translations, summaries and a site's files that restate other records of a dataset.
class Restatements {
 public:
  Restatements() = default;
  explicit Restatements(const Dataset& dataset);

  std::span<const Restated> all() const { return cells_; }  // in the order of their records
  std::span<const Restated> of(Record record) const;
  // Null when the cell restates nothing.
  const Restated* original_of(Record record, const Column& column) const;
  // Whether another file has every measurement of the record, which is then counted and compared only there.
  bool is_copy(Record record) const { return !is_copy_.empty() && is_copy_[static_cast<std::size_t>(record.id())]; }
  std::size_t copies() const { return copies_; }
  // The sheets that could restate others or be restated, and are too large to search.
  const std::vector<const Sheet*>& left_out() const { return left_out_; }

 private:
  std::vector<Restated> cells_;
  std::vector<bool> is_copy_;  // by RecordId; empty where there is none
  std::size_t copies_ = 0;
  std::vector<const Sheet*> left_out_;
};

}  // namespace benchlint
