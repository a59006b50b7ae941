#include "server/diagnostics.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

#include "system/paths.h"
#include "text/wording.h"

namespace benchlint::lsp {
namespace {

// An editor slows down with more, and nobody reads them.
constexpr std::size_t most_diagnostics = 1000;
constexpr std::size_t most_related_places = 10;

enum class Level : std::uint8_t { error = 1, warning, information, hint };

Level level_of(const Finding& finding) {
  constexpr std::array levels{Level::information, Level::warning, Level::error};
  if (finding.verdict == Finding::Verdict::deferred) return Level::hint;
  return levels.at(static_cast<std::size_t>(Severity{finding.severity}));
}

void write_finding(JsonWriter& json, const Finding& finding, const Places& places) {
  places.write_range(json.begin_object(), finding.place);
  json.member("severity", static_cast<int>(level_of(finding))).member("source", "benchlint");
  json.member("code", finding.rule->id);
  json.member("message",
              printable(finding.message) + (finding.help.empty() ? "" : "\nhelp: " + printable(finding.help)));
  json.key("relatedInformation").begin_array();
  for (const Related& related :
       std::span(finding.related).first(std::min(finding.related.size(), most_related_places))) {
    json.begin_object().key("location").begin_object().member("uri", places.uri_of(related.place.document->path()));
    places.write_range(json, related.place);
    json.end_object().member("message", printable(related.message)).end_object();
  }
  json.end_array().end_object();
}

// Marks a whole line, counted from 0.
void write_remark(JsonWriter& json, std::uint32_t line, Level level, std::string_view message) {
  json.begin_object().key("range").begin_object();
  json.key("start").begin_object().member("line", line).member("character", 0).end_object();
  json.key("end").begin_object().member("line", line + 1).member("character", 0).end_object().end_object();
  json.member("severity", static_cast<int>(level)).member("source", "benchlint");
  json.member("message", printable(message)).end_object();
}

}  // namespace

FindingsByPath findings_by_path(const Report& report) {
  std::map<const Document*, std::vector<const Finding*>> by_document;
  for (const Finding* finding : worst_first(report.findings)) {
    const bool is_scattered = finding->fold == Finding::Fold::alike && !finding->folded.empty();
    for (const Finding& marked : is_scattered ? std::span(finding->folded) : std::span(finding, 1)) {
      by_document[marked.place.document].push_back(&marked);
    }
  }
  FindingsByPath by_path;
  for (const auto& [document, findings] : by_document) {
    std::vector<const Finding*>& all = by_path[absolute_path(document->path())];
    all.insert(all.end(), findings.begin(), findings.end());
  }
  return by_path;
}

std::string diagnostics_of(const std::vector<const Finding*>& findings, const Places& places) {
  JsonWriter json;
  json.begin_array();
  const std::size_t shown = std::min(findings.size(), most_diagnostics);
  for (const Finding* finding : std::span(findings).first(shown)) write_finding(json, *finding, places);
  if (shown < findings.size()) {
    write_remark(json, 0, Level::information,
                 fmt::format("only the worst {} of this file's {} are marked; `benchlint check --all` shows the rest",
                             grouped(shown), counted(findings.size(), "finding")));
  }
  return json.end_array().take();
}

std::string diagnostics_of(const Failure& failure, const std::string& path) {
  JsonWriter json;
  json.begin_array();
  if (failure.line() > 0 && absolute_path(failure.path()) == path) {
    write_remark(json, failure.line() - 1, Level::error, failure.cause());
  } else {
    write_remark(json, 0, Level::warning, fmt::format("nothing was checked: {}", failure.what()));
  }
  return json.end_array().take();
}

}  // namespace benchlint::lsp
