#pragma once

#include <span>
#include <string>
#include <string_view>

#include "report/report.h"

namespace benchlint {

// Choices that only the formats for people heed.
struct Presentation {
  bool colour = false;
  bool all = false;     // every finding, however many there are
  bool doubts = false;  // with each finding
  bool quiet = false;   // no notices and no summary
};

struct ReportFormat {
  std::string_view name;
  std::string (*write)(const Report& report, const Presentation& presentation);
  bool has_only_findings = false;  // whoever shows it must give the summary and the notices some other way
};

// A new format is one file that defines its function, and one line in formats.cpp.
std::span<const ReportFormat> report_formats();
std::vector<std::string> report_format_names();
// Throws Failure with the nearest name.
const ReportFormat& report_format(std::string_view name);

std::string write_text(const Report& report, const Presentation& presentation);
std::string write_concise(const Report& report, const Presentation& presentation);
std::string write_json(const Report& report, const Presentation& presentation);
std::string write_sarif(const Report& report, const Presentation& presentation);
std::string write_github(const Report& report, const Presentation& presentation);
std::string write_gitlab(const Report& report, const Presentation& presentation);
std::string write_markdown(const Report& report, const Presentation& presentation);
std::string write_html(const Report& report, const Presentation& presentation);

}  // namespace benchlint
