#include "cli/outputs.h"

#include <fmt/core.h>
#include <sys/stat.h>

#include "cli/console.h"
#include "report/statistics.h"
#include "run/run.h"
#include "system/failure.h"
#include "system/output.h"
#include "system/paths.h"
#include "text/wording.h"

namespace benchlint {
namespace {

Outputs::File output_file(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos || equals + 1 == text.size()) {
    throw Failure("--output takes FORMAT=FILE, as in json=report.json, not " + in_quotes(text));
  }
  Outputs::File file{&report_format(text.substr(0, equals)), text.substr(equals + 1)};
  if (file.path == "-") throw Failure(fmt::format("for standard output, use --format {}", file.format->name));
  const std::string folder = folder_of(file.path) + '/';
  if (disk().kind(folder) == Tree::Entry::missing) {
    throw Failure(fmt::format("cannot write {}: there is no folder {}", file.path, folder));
  }
  return file;
}

void refuse_to_overwrite_data(const Report& report, const std::string& path) {
  struct stat target {};
  if (stat(path.c_str(), &target) != 0) return;
  for (const DataFile* file : report.files) {
    struct stat data {};
    if ((file->sheets.empty() && !file->named) || stat(file->document->path().c_str(), &data) != 0) continue;
    if (data.st_dev == target.st_dev && data.st_ino == target.st_ino) {
      throw Failure(fmt::format("--output would overwrite {}, which is being checked", file->document->path()));
    }
  }
}

const ReportFormat& shown_format(const Arguments& arguments) {
  static constexpr ReportFormat counts_as_text{"text", write_statistics_text, true};
  static constexpr ReportFormat counts_as_json{"json", write_statistics_json, true};
  const ReportFormat& format = report_format(arguments.value("format", "text"));
  if (!arguments.has("statistics")) return format;
  if (format.name == "json") return counts_as_json;
  if (format.name == "text" || format.name == "concise") return counts_as_text;
  throw Failure(fmt::format("--statistics prints text or json, not {0}; for both, add --output {0}=FILE", format.name));
}

}  // namespace

std::vector<Option> output_options() {
  return {
      {"format", "FORMAT", "The report on standard output; default: text", report_format_names()},
      {"output", "FORMAT=FILE", "Also write a report to a file; may be repeated", {}, Option::Count::repeated},
      {"all", "", "Show every finding as text, not only the worst of each rule"},
      {"quiet", "", "Print the findings and nothing else: no summary, notice or progress"},
      {"statistics", "", "Print the number of findings of each rule, in place of the findings"},
      colour_option(),
  };
}

Outputs outputs_from(const Arguments& arguments) {
  if (arguments.has("quiet") && arguments.has("verbose")) throw Failure("give --quiet or --verbose, not both");
  Outputs outputs{&shown_format(arguments),
                  {.colour = wants_colour(arguments), .all = arguments.has("all"), .quiet = arguments.has("quiet")}};
  for (const std::string& text : arguments.values("output")) {
    Outputs::File file = output_file(text);
    for (const Outputs::File& earlier : outputs.files) {
      if (earlier.path == file.path) throw Failure(fmt::format("--output names {} twice", file.path));
    }
    outputs.files.push_back(std::move(file));
  }
  return outputs;
}

void write_reports(const Report& report, const Outputs& outputs) {
  if (!outputs.presentation.quiet) show_progress("writing the report");
  // A report quotes the files, so they must be as they were until it is made.
  const auto make = [&](const ReportFormat& format, const Presentation& presentation) {
    std::string text = format.write(report, presentation);
    ensure_unchanged(*report.corpus);
    return text;
  };
  for (const Outputs::File& file : outputs.files) refuse_to_overwrite_data(report, file.path);
  for (const Outputs::File& file : outputs.files) {
    replace_file(file.path, make(*file.format, {.all = outputs.presentation.all}));
  }
  print(make(*outputs.shown, outputs.presentation));
  if (!outputs.shown->has_only_findings || outputs.presentation.quiet) return;
  for (const std::string& notice : report.notices) tell("notice: " + notice);
  for (const std::string& sentence : summary_sentences(report)) tell(sentence);
}

}  // namespace benchlint
