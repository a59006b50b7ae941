#include <array>

#include "report/formats.h"
#include "system/paths.h"
#include "text/hash.h"
#include "text/json_writer.h"
#include "text/wording.h"

namespace benchlint {
namespace {

struct QualityIssue {
  std::string_view check;
  std::string_view description;
  std::uint64_t fingerprint;
  std::string_view severity;
  std::string path;
  std::uint32_t first_line;
  std::uint32_t last_line;
};

void write_issue(JsonWriter& json, const QualityIssue& issue) {
  json.begin_object().member("description", printable(issue.description)).member("check_name", issue.check);
  json.member("fingerprint", fingerprint_text(issue.fingerprint)).member("severity", issue.severity);
  json.key("location").begin_object().member("path", issue.path);
  json.key("lines").begin_object().member("begin", issue.first_line).member("end", issue.last_line).end_object();
  json.end_object().end_object();
}

}  // namespace

std::string write_gitlab(const Report& report, const Presentation& /*presentation*/) {
  constexpr std::array<std::string_view, 3> severities{"info", "minor", "major"};
  JsonWriter json(1);
  json.begin_array();
  // The format has no place for a remark on the whole run.
  for (const std::string& notice : report.notices) {
    write_issue(json, {"notice", notice, hash_text(notice), "info", ".", 1, 1});
  }
  for (const Finding& finding : report.findings) {
    const Location where = locate(place_in_change(finding));
    const Severity severity = finding.verdict == Finding::Verdict::deferred ? Severity::note : finding.severity;
    write_issue(json, {finding.rule->id, message_in_review(finding), finding.fingerprint,
                       severities[static_cast<std::size_t>(severity)], path_in_repository(where.path), where.begin.line,
                       where.end.line});
  }
  json.end_array();
  return json.take() + '\n';
}

}  // namespace benchlint
