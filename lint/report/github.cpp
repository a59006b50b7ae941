#include <fmt/core.h>

#include <array>

#include "report/formats.h"
#include "system/paths.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

// The runner drops what a step gives beyond these.
constexpr std::size_t annotations_per_level = 10;
constexpr std::size_t annotation_code_points = 2000;  // of 4,096 UTF-16 units

constexpr std::size_t annotated_relations = 5;
constexpr std::size_t logged_findings = 500;

std::string as_command_data(std::string_view text) {
  return replace_all(replace_all(text, "%", "%25"), "\n", "%0A");
}

std::string as_command_property(std::string_view text) {
  return replace_all(replace_all(as_command_data(printable(text)), ":", "%3A"), ",", "%2C");
}

std::string annotation_text(const Finding& finding) {
  std::string text = printable(message_in_review(finding));
  if (!finding.help.empty()) text += printable(finding.help).insert(0, "\nhelp: ");
  for (std::size_t at = 0; at < std::min(finding.related.size(), annotated_relations); ++at) {
    const Location where = locate(finding.related[at].place);
    text += '\n' + printable(fmt::format("see {}:{}: {}", path_in_repository(where.path), where.line_or_cell(),
                                         finding.related[at].message));
  }
  return shortened(text, annotation_code_points);
}

std::string annotation(std::string_view level, const Finding& finding) {
  const Location where = locate(place_in_change(finding));
  // The runner takes columns only within one line, and their end is inclusive.
  const std::string extent =
      where.end.line == where.begin.line
          ? fmt::format("col={},endColumn={}", where.begin.column, std::max(where.begin.column, where.end.column - 1))
          : fmt::format("endLine={}", where.end.line);
  return fmt::format("::{} file={},line={},{},title={}::{}\n", level,
                     as_command_property(path_in_repository(where.path)), where.begin.line, extent,
                     as_command_property(fmt::format("benchlint {}", finding.rule->id)),
                     as_command_data(annotation_text(finding)));
}

// It starts with our own word, so the runner never takes it for a command.
std::string log_line(std::string_view text) {
  return fmt::format("benchlint: {}\n", printable(text));
}

}  // namespace

std::string write_github(const Report& report, const Presentation& presentation) {
  constexpr std::array<std::string_view, 3> levels{"notice", "warning", "error"};
  std::array<std::size_t, 3> used{};
  std::string out;
  if (!report.notices.empty()) {
    std::vector<std::string> lines(report.notices.size());
    std::transform(report.notices.begin(), report.notices.end(), lines.begin(), printable);
    out += fmt::format("::warning title=benchlint::{}\n",
                       as_command_data(shortened(join(lines, "\n"), annotation_code_points)));
    ++used[static_cast<std::size_t>(Severity::warning)];
  }

  std::string log;
  std::size_t left_out = 0;
  for (const Finding* finding : worst_first(report.findings)) {
    const bool deferred = finding->verdict == Finding::Verdict::deferred;
    const auto level = static_cast<std::size_t>(deferred ? Severity::note : finding->severity);
    if (used[level]++ < annotations_per_level) {
      out += annotation(levels[level], *finding);
    } else if (left_out++ < logged_findings || presentation.all) {
      const Location where = locate(finding->place);
      log += log_line(fmt::format("{}:{}: {}[{}]: {}", path_in_repository(where.path), where.within_file(),
                                  name_of(finding->severity), finding->rule->id, finding->message));
    }
  }
  if (left_out > 0) {
    const bool is_cut = left_out > logged_findings && !presentation.all;
    out += log_line(
        fmt::format("GitHub shows {} annotations of each level, which leaves out {}{}:", annotations_per_level,
                    counted(left_out, "finding"), is_cut ? fmt::format("; the worst {} are", logged_findings) : ""));
    out += log;
  }
  for (const std::string& sentence : summary_sentences(report)) out += log_line(sentence);
  return out;
}

}  // namespace benchlint
