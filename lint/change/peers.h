#pragma once

#include <vector>

#include "change/change.h"

// Findings that hold a number against its peers also cite the records that they take to be right. So a changed record
// that such a finding involves is not always to blame.
namespace benchlint {

bool weighs_numbers(const Finding& finding);

// An untouched record at the median of the finding's group, if there is one.
Record usual_record(const Finding& finding, const Change& change);
// In every measurement, as repeats do. False when `usual` is null.
bool agree(Record record, Record usual);

// Whether a finding is an old one still, although these of its records have changed.
bool is_no_worse(const Finding& finding, const Finding& old, const std::vector<Record>& changed, const Config& config);

// Of the records that changed, the one that is most likely at fault.
Record most_suspect(const Finding& finding, const std::vector<Record>& changed);

}  // namespace benchlint
