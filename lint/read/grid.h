#pragma once

#include <span>
#include <vector>

#include "read/headers.h"
#include "read/rows.h"

namespace benchlint {

// Makes tables of the rows of a grid that was drawn for people, in which a header may have several rows or be
// repeated, and a row may be only the label of those below it.
class Grid {
 public:
  Grid(const Region& region, Format format);

  // Where the next row's cells are to be stored.
  Table& table() { return tables_.back(); }
  const Table& table() const { return tables_.back(); }
  std::size_t width() const { return names_.size(); }
  Labels labels_of(std::span<const Cell> cells) const;

  // A second call puts a row under the first. `wraps`: it is the same row, which was too long for one line.
  void add_header(Span row, std::span<const Cell> cells, bool wraps = false);
  // Whether a first row is rather the lower half of the header, in a format that cannot say so.
  bool continues_header(std::span<const Cell> cells) const;
  void add_row(Span row, std::span<const Cell> cells);
  // The rows below it are a table of their own, since it may be all that tells them from the others.
  void add_label(Passage label);
  void set_caption(Passage caption);
  std::vector<Table> take();

 private:
  // A row that was padded or cut to the width of the header, until the whole table shows whether that is safe.
  struct Uneven {
    std::uint32_t row = 0;
    std::size_t cells = 0;
    bool has_surplus = false;  // something stood in the cells that were cut
  };

  void name_columns();
  bool take_types(const Labels& row);
  bool ends_in_index_names() const;
  Cell without_quotes(Cell cell);
  // A table may have no header.
  void keep_header_as_row(std::span<const Cell> below);
  void judge_uneven_rows();

  const HeaderLookup& lookup_;
  std::vector<Table> tables_;
  std::vector<Labels> header_;
  std::vector<Cell> lone_header_;  // until the first row shows whether a header with numbers is one
  Labels names_;
  std::vector<Span> name_spans_;
  std::vector<Passage> titles_;  // the labels above the header
  std::vector<Uneven> uneven_;
  bool has_types_ = false;
};

}  // namespace benchlint
