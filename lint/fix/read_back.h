#pragma once

#include <optional>
#include <span>
#include <vector>

#include "dataset/dataset.h"
#include "fix/editor.h"

namespace benchlint {

// Holds `after`, the fixed file as read again, against the records of `before` with these changes and no others.
// Gives nothing if it is as it should be. Otherwise it gives the changed records that do not read as intended, or
// none if it cannot tell which change is at fault. `after` may be null. Changes to other files are ignored.
std::optional<std::vector<RecordId>> misread_records(const DataFile& before, std::span<const Fix> changes,
                                                     const DataFile* after);

// The same test on the cells as written, for a repair of text that is in no record or that changes how the file is
// understood. No record may be lost but those that the repair removes.
bool reads_back_as_written(std::string_view path, const Repair& repair, Editor& before, Editor& after);

}  // namespace benchlint
