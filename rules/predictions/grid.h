#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/context.h"

// Tables of one layout, as measurements over the settings that vary in them. Values are natural logarithms throughout.
namespace benchlint::predictions {

// One value of a setting.
struct Level {
  std::string text;
  double magnitude = 0;      // its number, a model's size or a quantisation's bits; 0 if it has none
  std::uint64_t family = 0;  // equal for levels that differ only in magnitude
  bool is_sparse = false;    // a mixture of experts
};

// A setting that varies.
struct Dimension {
  const Field* field = nullptr;  // null for what stands above the tables
  bool is_redundant = false;     // the others tell all points apart without it
  std::vector<Level> levels;
  std::vector<std::uint32_t> level_of;  // by point
};

// One configuration.
struct GridPoint {
  std::vector<Record> records;
  std::uint64_t key = 0;  // the sum of its parts in the dimensions that are not redundant
  bool is_sparse = false;
};

struct GridCell {
  Record record;  // the middle one of its repeats; null where there is no value, or the repeats disagree
  const Column* column = nullptr;
  double value = 0;
  double slack = 0;  // rounding and ±

  explicit operator bool() const { return static_cast<bool>(record); }
};

// An index into Grid::cells.
using CellIndex = std::uint32_t;

struct Grid {
  std::vector<Dimension> dimensions;
  std::vector<GridPoint> points;
  std::vector<FieldId> measures;
  std::vector<GridCell> cells;           // by point, then by measure
  bool has_too_many_dimensions = false;  // and so it is empty

  CellIndex cell_at(std::size_t point, std::size_t measure) const {
    return static_cast<CellIndex>(point * measures.size() + measure);
  }
  std::size_t point_of(CellIndex cell) const { return cell / measures.size(); }
  // A dimension's share of a point's key.
  std::uint64_t part(std::size_t dimension, std::size_t point) const;
  // The point's levels, but for one dimension's.
  std::string label(std::size_t point, const Dimension* without) const;
};

// Larger ones are written by programs, which do not mistype a cell, and a run over them must stay quick.
inline constexpr std::size_t most_grid_records = 20'000;

// The sheets that make up each grid, raw files before the pages that restate them. Too large a grid is left out.
std::vector<std::vector<const Sheet*>> sheets_by_grid(Context& context);
Grid grid_of(std::span<const Sheet* const> sheets, const Context& context);

// The sets of points that differ only in one dimension.
std::vector<std::vector<std::uint32_t>> lines_along(const Grid& grid, std::size_t dimension);
// The indexes below `keys.size()`, in runs of two or more that have equal keys. A key of 0 joins none.
std::vector<std::vector<std::uint32_t>> lines_by(const std::vector<std::uint64_t>& keys);

}  // namespace benchlint::predictions
