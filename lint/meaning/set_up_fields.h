#pragma once

#include <optional>

#include "meaning/open_column.h"

namespace benchlint {

// From this rank on, only a part of the header is the field's, and the reading is inferred. The spellings that a field
// lists count from 0.
inline constexpr int loose_rank = 100;

// The field of the set-up or of provenance that a header names and that its cells do not veto. `is_path`: the header is
// a path of JSON keys.
std::optional<ListedField> set_up_field_of(const OpenColumn& column, bool is_path, const LabelParser& labels);

}  // namespace benchlint
