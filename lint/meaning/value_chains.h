#pragma once

#include <optional>
#include <vector>

#include "meaning/labels/surroundings.h"
#include "meaning/open_column.h"
#include "meaning/shape/row_labels.h"
#include "meaning/value_meaning.h"

namespace benchlint {

// A column of measured numbers.
struct ValueColumn {
  OpenColumn open;
  const Unit* proven_unit = nullptr;  // of a time that states none
  std::optional<LabelParts> like;     // the labels of the neighbour that it takes after
  bool stands_alone = false;          // it has no place in the grid, so only its own header counts
  bool is_vetoed = false;             // by an identity
};

// Joins the labels of a table's numbers, nearest first: the cell's own unit, its header, its row's label, the corner,
// and what stands around the table. Long, wide and turned tables differ only in which of these says what.
class ValueChains {
 public:
  ValueChains(const ResolvedTable& table, const LabelParser& parser, PageUnits& page)
      : labels(parser), table_(table), page_(page) {}

  // Looks for row labels among the columns that the table has by now. Call it before the rest.
  void find_row_labels() { rows_.emplace(table_, labels); }
  const RowLabels& rows() const { return *rows_; }
  // Whether a column with this header has the measurement that each row's label names.
  bool takes_row_labels(const LabelParts& header) const;

  // For the cells of a column that have this row label, which may be null, and end in this unit.
  Chain of(const ValueColumn& column, const RowLabel* label, std::string_view ending);
  // Adds the corner and what stands around the table.
  Chain with_outer_labels(const ValueColumn& column, Chain near);

  const LabelParser& labels;
  std::optional<OuterLabel> corner;
  bool headers_name_phases = false;  // then no outer label gives one

 private:
  Chain of_header(const ValueColumn& column, std::string_view ending) const;
  bool heeds(const ValueColumn& column, const Chain& chain, const RowLabel& label) const;
  Chain led_by_row(const LabelParts& header, const Chain& chain, const RowLabel& label, std::string_view ending) const;
  bool is_open_to_outer_labels(const ValueColumn& column, const Chain& near) const;
  void add_unit_from_afar(const ValueColumn& column, Chain& chain);
  const std::vector<OuterLabel>& around();

  const ResolvedTable& table_;
  PageUnits& page_;
  std::optional<RowLabels> rows_;
  std::optional<std::vector<OuterLabel>> around_;
};

}  // namespace benchlint
