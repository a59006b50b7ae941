#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/run.h"

namespace benchlint {

// A file's tables as its reader gives them, before they have a meaning. Unlike its records, they hold every cell: those
// of a row of totals too, and of a table that gives no record.
class WrittenFile {
 public:
  struct Entry {
    Span span;
    const Table* table = nullptr;
    std::uint32_t row = 0;
    std::uint32_t column = 0;

    Cell cell() const { return table->columns[column].cells[row]; }
    const std::string& header() const { return table->columns[column].header; }
  };

  // Reads the document again. It must outlive the result.
  WrittenFile(const Document& document, const DatasetConfig& options);
  WrittenFile(const WrittenFile&) = delete;
  WrittenFile& operator=(const WrittenFile&) = delete;
  ~WrittenFile() = default;

  // The cell that holds this stretch of text, if any.
  const Entry* cell_around(Span span) const;
  // The table that says how text at this place is spelt. Outside any, it is an empty one of the file's format.
  const Table& table_around(Span span) const;

  // Whether `after` has the same cells in the same order, but for these changes, and no new problem. Changes to other
  // files are ignored.
  bool reads_back_as(const WrittenFile& after, std::span<const Fix> changes) const;

 private:
  std::size_t problems() const;

  Reading reading_;
  Table outside_;
  std::vector<Entry> cells_;  // by offset; one that several rows or columns share is here once
};

}  // namespace benchlint
