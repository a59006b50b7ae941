#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/run.h"
#include "read/written.h"

namespace benchlint {

// A file's cells as they are written, before they have a meaning. Unlike its records, it has them all: those of a row
// of totals, of a table that gives no record, and every key and value of JSON or YAML.
class WrittenFile {
 public:
  struct Entry {
    Span span;
    const Table* table = nullptr;
    Cell cell{};
    const TableColumn* column = nullptr;  // null in JSON and YAML
    std::uint32_t row = 0;                // in that column
    Cell key{};                           // of a value in JSON or YAML; absent for a key itself

    std::string text() const;
    std::string header() const { return column != nullptr ? column->header : table->text(key); }
  };

  // Reads the file again. It must outlive the result.
  WrittenFile(const DataFile& file, const DatasetConfig& options);
  WrittenFile(const WrittenFile&) = delete;
  WrittenFile& operator=(const WrittenFile&) = delete;
  ~WrittenFile() = default;

  // The cell that holds this stretch of text, if any.
  const Entry* cell_around(Span span) const;
  // The texts of some other cells under the same header or key.
  std::vector<std::string> neighbours_of(const Entry& entry) const;
  // The table that says how text at this place is spelt. Outside any, it is an empty one of the file's format.
  const Table& table_around(Span span) const;

  // Whether `after` has the same cells in the same order, but for these changes, and no new problem. Changes to other
  // files are ignored.
  bool reads_back_as(const WrittenFile& after, std::span<const Fix> changes) const;

 private:
  void index_tree();
  void index_tables();

  WrittenTree tree_;  // for any other format it has no nodes, and its table stands for the text outside all tables
  Reading reading_;
  std::size_t problems_ = 0;  // with the keys and headers that stand twice
  std::vector<Entry> cells_;  // by offset; one that several rows or columns share is here once
};

}  // namespace benchlint
