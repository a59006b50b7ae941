#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "pages/texts.h"
#include "read/written.h"

// Rows as they are written: those of any table, and the objects of JSON and YAML, whether or not they give a record.
namespace benchlint::pages {

struct Row {
  struct Number : WrittenNumber {
    std::string header;
  };

  Span span;
  std::vector<Number> numbers;
  std::string name;                                     // the label that best tells it from the other rows
  std::string labels;                                   // all of them
  std::size_t namesakes = 1;                            // the rows of its table with that name, itself among them
  const std::set<std::string>* names_beside = nullptr;  // the letters of each label in its table

  // Whether a text has the row's name, however it is spaced and punctuated.
  bool is_named_in(std::string_view text) const;
};

// Whether the rows name one thing: "DBNet, ResNet-50" and "dbnet_resnet50".
bool have_one_name(const Row& row, const Row& original);

class Rows {
 public:
  explicit Rows(const Texts& texts) : texts_(texts) {}

  // The row that holds an offset, or null. The result lasts as long as this.
  const Row* at(const DataFile& file, std::uint32_t offset);
  // The row that holds a record's cell. In a log or a large file, that is the record.
  const Row& of(Record record, Place cell);

 private:
  struct Slot {
    Span span;
    const Table* table = nullptr;  // null for a value of JSON or YAML
    std::uint32_t index = 0;       // of the row, or of the value's node
  };
  struct Labels {
    std::vector<std::map<std::string, std::size_t>> counts;  // by column
    std::set<std::string> all;
  };
  struct File {
    std::vector<Slot> slots;  // by offset
    WrittenTree tree;
    std::vector<std::uint32_t> parents;  // of the tree's nodes
    std::map<std::uint32_t, Row> rows;   // by where they start
  };

  File& indexed(const DataFile& file);
  Row row_of_table(const DataFile& file, const Table& table, std::uint32_t row);
  Row row_of_object(const File& file, std::uint32_t object) const;

  const Texts& texts_;
  std::map<const DataFile*, File> files_;
  std::map<const Table*, Labels> labels_;
  std::map<std::pair<const Sheet*, std::uint32_t>, Row> records_;
};

}  // namespace benchlint::pages
