#pragma once

#include <string>

#include "report/formats.h"

// The number of findings of each rule and severity, the largest first.
namespace benchlint {

std::string write_statistics_text(const Report& report, const Presentation& presentation);
std::string write_statistics_json(const Report& report, const Presentation& presentation);

}  // namespace benchlint
