#pragma once

#include <string>
#include <string_view>

#include "fix/written_file.h"

namespace benchlint {

// What a cell may hold, as far as its column says or, where it has none with a type, the cells above and below it.
class CellType {
 public:
  CellType(Record record, const Column& column);
  // `is_trusted`: the cell's own text is of the right type, which counts where it has no neighbours.
  CellType(const WrittenFile& file, Place place, const Schema& schema, bool is_trusted);

  // Why the cell cannot be given this text, as a clause; "" if it can.
  std::string objection_to(std::string_view text) const;
  // Whether quotes around the old text are part of its fault, so that this text must be written without them.
  bool needs_bare(std::string_view text) const;

 private:
  std::string objection_to_number(std::string_view text) const;
  std::string objection_to_label(std::string_view text) const;

  const Schema* schema_;
  const Column* column_ = nullptr;
  std::string old_;
  DecimalMark usual_mark_ = DecimalMark::unknown;  // as the column's numbers show it
  DecimalMark mark_ = DecimalMark::unknown;        // to read by
  bool is_number_ = false;
  bool has_keys_ = false;
  bool is_trusted_ = true;
};

}  // namespace benchlint
