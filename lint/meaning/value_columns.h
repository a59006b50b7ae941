#pragma once

#include <vector>

#include "meaning/shape/records.h"
#include "meaning/value_chains.h"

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
  void weigh_arithmetic();
  ValueMeaning measure_of(const ValueColumn& column, const Chain& chain, std::optional<int> after = {}) const;
  RowMeaning meaning_of(const RowLabel* label, const std::vector<std::string>& endings);
  bool has_telling_endings() const;
  void settle_rivals(std::vector<ValueMeaning>& measures, const std::vector<Chain>& chains);
  void settle_unknown_results(std::vector<ValueMeaning>& measures, const std::vector<Chain>& chains) const;

  ResolvedTable& table_;
  const LabelParser& labels_;
  ValueChains chains_;
  std::vector<ValueColumn> columns_;
};

}  // namespace benchlint
