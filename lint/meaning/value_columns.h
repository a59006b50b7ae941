#pragma once

#include <vector>

#include "meaning/labels/surroundings.h"
#include "meaning/set_up.h"
#include "meaning/shape/records.h"
#include "meaning/shape/row_labels.h"
#include "meaning/value_meaning.h"

namespace benchlint {

// The columns of a table that hold measured numbers, and what those numbers are in each row.
class ValueColumns {
 public:
  // Chooses them among the open columns, and binds the others as configuration or provenance.
  ValueColumns(ResolvedTable& table, std::vector<OpenColumn> open, const LabelParser& labels, PageUnits& page);

  std::vector<const OpenColumn*> columns() const;
  // Call it only if there are some, once the rows that are no records are gone.
  ValuePlan plan();

 private:
  struct Column {
    OpenColumn open;
    const Unit* proven_unit = nullptr;  // of a time that states none
    std::optional<LabelParts> like;     // the labels of the neighbour that it takes after
    bool stands_alone = false;          // it has no place in the grid, so only its own header counts
    bool is_vetoed = false;             // by an identity
  };

  bool could_hold_values(const OpenColumn& column) const;
  void take_corner(std::vector<OpenColumn>& open);
  void choose(std::vector<OpenColumn> open);
  bool is_in_grid(const OpenColumn& column, const Chain& near);
  std::optional<LabelParts> neighbour_of(const OpenColumn& column, const Chain& near) const;
  void name_like_neighbours();
  void weigh_arithmetic();

  const std::vector<OuterLabel>& around();
  Chain near_chain(const Column& column, const RowLabel* label, std::string_view ending) const;
  Chain whole_chain(const Column& column, Chain near);
  ValueMeaning measure_of(const Column& column, const Chain& chain, std::optional<int> after = {}) const;
  RowMeaning meaning_of(const RowLabel* label, const std::vector<std::string>& endings);
  bool has_telling_endings() const;
  void settle_rivals(std::vector<ValueMeaning>& measures, const std::vector<Chain>& chains);

  ResolvedTable& table_;
  const LabelParser& labels_;
  PageUnits& page_;
  std::optional<std::vector<OuterLabel>> around_;
  std::optional<OuterLabel> corner_;
  std::optional<RowLabels> row_labels_;
  std::vector<Column> columns_;
  bool has_own_result_ = false;  // some header or its cells name one
  Senses own_kinds_ = 0;         // that the headers name
  bool has_own_phase_ = false;
};

}  // namespace benchlint
