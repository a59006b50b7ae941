#pragma once

#include <string>
#include <vector>

#include "cli/parser/command.h"
#include "report/formats.h"

namespace benchlint {

// --format, --output, --all, --quiet, --statistics and --color.
std::vector<Option> output_options();

// Where a run's reports go.
struct Outputs {
  struct File {
    const ReportFormat* format;
    std::string path;
  };

  const ReportFormat* shown = nullptr;  // on standard output
  Presentation presentation;
  std::vector<File> files;
};

// Throws Failure, so ask before the work is done.
Outputs outputs_from(const Arguments& arguments);
// Each file is replaced whole or not at all. Throws Failure.
void write_reports(const Report& report, const Outputs& outputs);

}  // namespace benchlint
