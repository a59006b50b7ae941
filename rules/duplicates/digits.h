#pragma once

#include <vector>

#include "dataset/sheet.h"

// How unlikely it is that two runs gave the same numbers.
namespace benchlint::rules::duplicates {

// Runs of like set-ups agree in about this many digits anyway.
inline constexpr int free_digits = 2;

inline bool is_telling(const Column& column, std::uint32_t row) {
  return column.storage == Column::Storage::numbers && column.numbers[row].is_comparable() &&
         column.numbers[row].value != 0;
}

struct Shared {
  std::vector<const Column*> columns;  // of the first record
  int evidence = 0;                    // their digits, beyond the free ones and those derived from others
};

Shared shared_by(Record record, Record other);

}  // namespace benchlint::rules::duplicates
