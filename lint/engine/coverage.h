#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string_view>

#include "dataset/dataset.h"

namespace benchlint {

// What can contradict a number.
enum class Witness : std::uint8_t { identity, repeat, neighbour, quote, physics };
inline constexpr std::array<std::string_view, 5> witness_names{"identity", "repeat", "neighbour", "quote", "physics"};

// The sheets that are too large for a rule, or for a part of it.
struct LeftOut {
  Place first;
  std::size_t tables = 0;
};

struct CoverageCounts {
  std::size_t numbers = 0;        // in the measurement columns
  std::size_t cross_checked = 0;  // those with a witness of any kind
  std::array<std::size_t, witness_names.size()> by_witness{};
  std::map<std::string_view, LeftOut> left_out;  // by the rule's id

  CoverageCounts& operator+=(const CoverageCounts& more);
};

// The numbers of a dataset that the rules of a run held against something, whatever came of it.
class Coverage {
 public:
  explicit Coverage(const Dataset& dataset) : dataset_(dataset), marks_(dataset.measured_cells) {}

  // Threads may call it at once, for different records.
  void add(Record record, const Column& column, Witness witness) {
    if (column.storage != Column::Storage::numbers) return;
    marks_[column.first_measured_cell + record.row] |= 1U << static_cast<unsigned>(witness);
  }
  bool has(Record record, const Column& column, Witness witness) const {
    return column.storage == Column::Storage::numbers &&
           (marks_[column.first_measured_cell + record.row] & (1U << static_cast<unsigned>(witness))) != 0;
  }
  void leave_out(std::string_view rule, const Sheet& sheet) {
    ++left_out_.try_emplace(rule, LeftOut{sheet.header_place()}).first->second.tables;
  }
  CoverageCounts count() const;

 private:
  const Dataset& dataset_;
  PageArray<std::uint8_t> marks_;  // a bit for each witness
  std::map<std::string_view, LeftOut> left_out_;
};

}  // namespace benchlint
