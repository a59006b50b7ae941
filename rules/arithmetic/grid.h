#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <vector>

#include "dataset/sheet.h"
#include "engine/finding.h"
#include "meaning/labels/label_parser.h"
#include "rules/arithmetic/figure.h"

namespace benchlint::rules::arithmetic {

// A sheet's table as its author wrote it, with the rows of totals, and before a wide row became several records.
// For one thread.
class Grid {
 public:
  Grid(const Sheet& own, const LabelParser& parser);

  std::size_t width() const { return columns_.size(); }
  std::size_t height() const { return columns_.empty() ? 0 : columns_.front().cells.size(); }
  // Only a small table is read across whatever its last row is.
  bool is_small() const { return height() <= most_small_rows; }

  DecimalMark mark() const { return mark_; }
  const std::string& header(std::size_t column) const { return *columns_[column].header; }
  Place header_place(std::size_t column) const { return {sheet.table.document, columns_[column].header_span}; }
  Cell cell(std::size_t column, std::size_t row) const { return columns_[column].cells[row]; }
  Place place(Cell cell) const { return {sheet.table.document, sheet.table.span(cell)}; }
  // The result lasts until the next call.
  const CellFigures& figures(std::size_t column, std::size_t row) const;
  Figure figure(std::size_t column, std::size_t row, Piece piece) const {
    return figures(column, row)[static_cast<std::size_t>(piece)];
  }
  // The texts among the first cells of a row.
  std::vector<std::string> row_labels(std::size_t row) const;
  RecordCell locate(Cell cell) const;

  const Sheet& sheet;
  const LabelParser& labels;

 private:
  static constexpr std::size_t most_small_rows = 300;
  static constexpr std::size_t most_kept_cells = 50'000;  // whose figures are read only once

  struct Source {
    const std::string* header;
    Span header_span;
    std::span<const Cell> cells;
  };

  bool keeps_figures() const { return is_small() || width() * height() <= most_kept_cells; }
  CellFigures read(Cell cell) const;

  std::vector<Source> columns_;
  DecimalMark mark_ = DecimalMark::point;
  mutable std::vector<std::uint32_t> places_;  // by column and row: where in `read_`, from 1
  mutable std::deque<CellFigures> read_;       // a grid that keeps none has only the last
};

}  // namespace benchlint::rules::arithmetic
