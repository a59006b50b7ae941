#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/run.h"

namespace benchlint {

// Every sheet of every dataset, in order.
std::vector<const Sheet*> sheets_in(const Corpus& corpus);

// What findings are filtered by, and records are grouped by: the fields that say what was measured, and the source.
class Facets {
 public:
  explicit Facets(const Corpus& corpus);

  // The last is "source".
  const std::vector<std::string>& names() const { return names_; }
  // All spellings of a name give its most used one, and all pages of a source give its name or its host.
  std::string value(Record record, std::size_t facet) const;

 private:
  std::vector<std::string> names_;
  std::vector<std::map<std::uint64_t, const Label*>> usual_;  // by facet and key
};

// Numbers the records of all datasets, mirrored ones included, so that the views can refer to each other's.
class RecordNumbers {
 public:
  explicit RecordNumbers(const Corpus& corpus);

  std::size_t operator()(Record record) const { return starts_.at(record.sheet).first + record.row; }
  // A record that another file mirrors or restates is counted only there, as `check` counts it.
  bool is_counted(Record record) const { return !starts_.at(record.sheet).dataset->is_repeated(record); }
  // The record itself, or the one that is counted in its place.
  Record counted_as(Record record) const;
  std::size_t size() const { return size_; }

 private:
  struct Start {
    const Dataset* dataset;
    std::size_t first;
  };

  std::map<const Sheet*, Start> starts_;
  std::size_t size_ = 0;
};

// Gives each distinct text a number. The empty text is 0.
class Numbering {
 public:
  std::uint32_t operator()(const std::string& text);
  const std::vector<std::string>& texts() const { return texts_; }

 private:
  std::unordered_map<std::string, std::uint32_t> numbers_{{"", 0}};
  std::vector<std::string> texts_{""};
};

}  // namespace benchlint
