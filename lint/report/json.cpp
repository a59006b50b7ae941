#include "report/json.h"

#include <cmath>

#include "engine/doubts.h"
#include "report/formats.h"
#include "schema/schema.h"
#include "system/parallel.h"

namespace benchlint {
namespace {

constexpr int json_report_version = 1;
constexpr int one_line_for_each_finding = 2;

void write_json_place(JsonWriter& json, Place place) {
  const Location at = locate(place);
  json.member("path", at.path).member("line", at.begin.line).member("column", at.begin.column);
  json.member("end_line", at.end.line).member("end_column", at.end.column);
  if (!at.cell.empty()) json.member("cell", at.cell).member("hidden", at.is_hidden);
}

void write_json_file(JsonWriter& json, const DataFile& file) {
  json.begin_object().member("path", file.document->path()).member("format", name_of(file.format)).key("schema");
  if (file.sheets.empty()) {
    json.raw("null");
  } else {
    json.value(file.sheets.front()->schema->name);
  }
  json.member("records", file.records());
  if (const Encoding& encoding = file.document->encoding(); !encoding.is_utf8()) json.member("encoding", encoding.name);
  if (file.mirror_of != nullptr) json.member("mirror_of", file.mirror_of->document->path());
  json.end_object();
}

void write_json_findings(JsonWriter& json, const std::vector<Finding>& findings) {
  std::vector<std::string> parts(Batch::count(findings.size()));
  for_each_batch(findings.size(), [&](Batch batch) {
    // Opened to the depth of the report's own array, so that the lines are indented alike.
    JsonWriter part(one_line_for_each_finding);
    part.begin_array().begin_array();
    for (std::size_t index = batch.begin; index < batch.end; ++index) {
      write_finding_members(part.begin_object(), findings[index]);
      part.end_object();
    }
    parts[batch.index] = part.take();
  });
  for (std::string& part : parts) {
    json.raw(std::string_view(part).substr(part.find('{')));
    std::string().swap(part);
  }
}

void write_json_coverage(JsonWriter& json, const Summary& summary) {
  const CoverageCounts& counts = summary.coverage;
  json.begin_object().member("numbers", counts.numbers).member("cross_checked", counts.cross_checked);
  for (std::size_t at = 0; at < witness_names.size(); ++at) json.member(witness_names[at], counts.by_witness[at]);
  json.key("not_understood").begin_array();
  for (const Unclear& unclear : summary.unclear) {
    write_json_place(json.begin_object(), unclear.place);
    if (!unclear.header.empty()) json.member("header", unclear.header);
    json.member("tables", unclear.count).end_object();
  }
  json.end_array().key("left_out").begin_array();
  for (const auto& [rule, sheets] : counts.left_out) {
    write_json_place(json.begin_object().member("rule", rule), sheets.first);
    json.member("tables", sheets.tables).end_object();
  }
  json.end_array().end_object();
}

void write_json_summary(JsonWriter& json, const Summary& summary) {
  json.begin_object().member("records", summary.records).member("files", summary.files);
  json.member("errors", summary.errors).member("warnings", summary.warnings).member("notes", summary.notes);
  json.member("deferred", summary.deferred).member("suppressed", summary.suppressed);
  const Skipped& skipped = summary.skipped;
  json.key("skipped").begin_object().member("files", skipped.files).member("tables", skipped.tables);
  json.member("rows", skipped.rows).member("captions", skipped.captions).member("mirrored", skipped.mirrored);
  write_json_coverage(json.end_object().key("coverage"), summary);
  json.end_object();
}

}  // namespace

void write_finding_members(JsonWriter& json, const Finding& finding) {
  json.member("rule", finding.rule->id).member("severity", name_of(finding.severity));
  json.member("message", finding.message);
  write_json_place(json, finding.place);
  if (finding.field.empty()) {
    json.key("field").raw("null");
  } else {
    json.member("field", finding.field);
  }
  json.member("score", std::round(finding.score * 1e6) / 1e6).member("count", finding.count);
  json.member("fingerprint", fingerprint_text(finding.fingerprint)).member("basis", name_of(finding.basis));
  json.key("doubts").begin_array();
  for (const Doubt doubt : finding.doubts) json.value(entry_of(doubt).id);
  json.end_array();
  if (!finding.label.empty()) json.member("label", finding.label);
  if (!finding.help.empty()) json.member("help", finding.help);
  if (!finding.snippet.empty()) json.member("snippet", finding.snippet);
  json.key("related").begin_array();
  for (const Related& related : finding.related) {
    write_json_place(json.begin_object(), related.place);
    json.member("message", related.message).end_object();
  }
  json.end_array();
  if (const auto& fix = finding.fix) {
    json.key("fix").begin_object().member("text", fix->text).member("safe", fix->safe);
    if (fix->removes_record()) json.member("removes_record", true);
    json.end_object();
  }
  if (finding.verdict != Finding::Verdict::none) {
    json.member("verdict", finding.verdict == Finding::Verdict::confirmed ? "confirmed" : "deferred");
  }
}

std::string write_json(const Report& report, const Presentation& /*presentation*/) {
  JsonWriter json(one_line_for_each_finding);
  json.begin_object().member("version", json_report_version).key("files").begin_array();
  for (const DataFile* file : report.files) write_json_file(json, *file);
  json.end_array().key("findings").begin_array();
  write_json_findings(json, report.findings);
  json.end_array().key("notices").begin_array();
  for (const std::string& notice : report.notices) json.value(notice);
  json.end_array();
  if (const auto& change = report.change) {
    json.key("change").begin_object().member("base", change->base).member("added", change->added);
    json.member("fixed", change->fixed).member("unchanged", change->unchanged).end_object();
  }
  write_json_summary(json.key("summary"), report.summary);
  return json.end_object().take();
}

}  // namespace benchlint
