#pragma once

#include <algorithm>
#include <vector>

#include "dataset/dataset.h"
#include "system/parallel.h"

namespace benchlint {

// Some rows of one sheet: the unit of work over a whole dataset, be it one large file or many small ones.
struct Stretch {
  const Sheet* sheet;
  std::size_t begin;
  std::size_t end;
};

inline std::vector<Stretch> stretches_of(const Dataset& dataset) {
  std::vector<Stretch> all;
  for (const Sheet* sheet : dataset.sheets) {
    for (std::size_t begin = 0; begin < sheet->size(); begin += Batch::size) {
      all.push_back({sheet, begin, std::min(sheet->size(), begin + Batch::size)});
    }
  }
  return all;
}

template <class Task>
void for_each_stretch(const Dataset& dataset, const Task& task) {
  const std::vector<Stretch> all = stretches_of(dataset);
  if (dataset.rows <= Batch::size) {
    for (const Stretch& stretch : all) task(stretch);
  } else {
    parallel_for(all.size(), [&](std::size_t index) { task(all[index]); });
  }
}

}  // namespace benchlint
