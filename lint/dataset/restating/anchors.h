#pragma once

#include <span>
#include <vector>

#include "dataset/dataset.h"
#include "dataset/number_index.h"

// The first step of finding restatements: rows that are surely another record again.
namespace benchlint::restating {

// A row whose `other` is null has no anchor.
struct Anchor : AlignedRow {
  int digits = 0;        // of its agreeing numbers, beyond the first of each
  int labels = 0;        // that agree, less twice those that do not
  bool is_sure = false;  // by its digits alone
};

// For each row of a sheet, the rawer records that have some of its numbers and do not name something else.
using Candidates = std::vector<std::vector<Anchor>>;
Candidates find_candidates(const Sheet& sheet, const Dataset& dataset);

// One for each row, by its numbers in these columns.
std::vector<Anchor> choose_anchors(const Sheet& sheet, std::span<const Column* const> columns,
                                   const Candidates& candidates, const Origins& origins);

}  // namespace benchlint::restating
