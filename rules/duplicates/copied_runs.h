#pragma once

#include <vector>

#include "engine/context.h"

namespace benchlint::rules::duplicates {

// Neighbouring records that have the numbers of other neighbouring records, in the same order.
struct CopiedRun {
  struct Pair {
    Record record;
    Record original;
    std::vector<const Column*> columns;  // of the record
  };

  std::vector<Pair> pairs;
  int digits = 0;                  // of all its distinct numbers, beyond the first of each
  std::size_t repeating_rows = 0;  // of its table, that have the numbers of one above them
};

// The runs with at least so many digits. Each number may be far too short to tell anything alone.
std::vector<CopiedRun> copied_runs(Context& context, double digits);

// The cells of pages that repeat the one above them, in a row whose other numbers are its own.
std::vector<CopiedRun::Pair> copied_cells(const Context& context);

}  // namespace benchlint::rules::duplicates
