#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/arithmetic/grid.h"

namespace benchlint::rules::arithmetic {

// A column of figures or, in a table that is read across, a row. The remarks of its cells are a line of their own.
struct Line {
  std::size_t index = 0;  // of the column or the row
  Piece piece = Piece::whole;
  std::string label;
  LabelParts parts;
  std::vector<std::string> words;  // all of the label's

  // What most of its figures are like.
  const Unit* unit = nullptr;
  Figure::Mark mark = Figure::Mark::none;
  bool has_signs = false;
  bool is_whole = false;

  // What its label and its marks say that it is. It may be several of these.
  bool is_ratio = false;
  bool is_change = false;
  bool is_share = false;
  bool is_mean = false;
  bool is_total = false;
  bool is_quotient = false;  // per watt, per device, per dollar
  bool is_rate = false;
  bool is_time = false;
  bool is_count = false;
  bool is_rank = false;

  mutable std::vector<Figure> figures;  // by position, once one has been asked for in a small grid

  bool compares() const { return is_ratio || is_change; }
  bool has_footnote() const { return label.ends_with('*') || label.ends_with("†") || label.ends_with("‡"); }
  bool sums_up() const { return is_mean || is_total; }
};

// The lines of figures of a grid, in one direction. A position is a place along them: a row, if they are columns.
class Lines {
 public:
  enum class Direction : std::uint8_t { columns, rows };

  Lines(const Grid& own, Direction way);

  const std::vector<Line>& all() const { return lines_; }
  std::size_t length() const { return are_rows() ? grid.width() : grid.height(); }
  bool are_rows() const { return direction_ == Direction::rows; }

  // With the unit and the mark of the line's label, if the cell has none.
  Figure at(const Line& line, std::size_t position) const {
    return line.figures.empty() ? first_at(line, position) : line.figures[position];
  }
  Cell cell(std::size_t index, std::size_t position) const {
    return are_rows() ? grid.cell(position, index) : grid.cell(index, position);
  }
  Place label_place(const Line& line) const;
  std::string label_at(std::size_t position) const;
  // Positions from all along a line at which it has a figure.
  std::vector<std::uint32_t> sample(const Line& line) const;
  // The lines of whole cells other than this one, nearest first. Of two as near, the one before it is first.
  std::vector<const Line*> around(const Line& line) const;
  // Whether the positions measure different things, so that more is better at one and less at another.
  bool mixes_measurements() const;

  // Whether a word or two of a label are on a list of the schema's [words].
  bool says(const std::vector<std::string>& words, const char* list) const;
  std::vector<std::string> words_of(std::string_view label) const;

  const Grid& grid;

 private:
  Figure first_at(const Line& line, std::size_t position) const;
  Figure read_at(const Line& line, std::size_t position) const;
  void add_lines(std::size_t index);
  void interpret(Line& line) const;

  Direction direction_;
  std::vector<Line> lines_;
  mutable std::optional<bool> mixes_measurements_;
};

// A quick look at whether some row may be made from the others, as "Average" and "Speedup" are.
bool may_have_derived_rows(const Grid& grid);

}  // namespace benchlint::rules::arithmetic
