#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "fix/editor.h"
#include "report/formats.h"
#include "system/paths.h"
#include "text/json_writer.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

// GitHub refuses a whole upload of over 25,000 results or 10 MB gzipped.
constexpr std::size_t sarif_most_results = 25'000;
constexpr std::size_t sarif_most_bytes = 9'000'000;
// GitHub shows a related location only where the message links to it.
constexpr std::size_t sarif_most_links = 10;

std::string sarif_uri(std::string_view path) {
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const char c : path) {
    if (is_alphanumeric(c) || contains("/-._~", {&c, 1})) {
      uri += c;
    } else {
      uri += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
  }
  return uri;
}

std::string with_braces_doubled(std::string_view text) {
  return replace_all(replace_all(text, "{", "{{"), "}", "}}");
}

std::string with_brackets_escaped(std::string_view text) {
  return replace_all(replace_all(replace_all(text, "\\", "\\\\"), "[", "\\["), "]", "\\]");
}

// Users' text forms neither a placeholder nor a link.
std::string sarif_text(std::string_view text) {
  const std::string plain = with_braces_doubled(printable(text));
  return contains(plain, "](") ? replace_all(plain, "](", "] (") : plain;
}

void write_sarif_text(JsonWriter& json, std::string_view key, std::string_view text) {
  json.key(key).begin_object().member("text", text).end_object();
}

void write_sarif_artifact(JsonWriter& json, const std::string& given) {
  // GitHub takes a relative URI from the top of the checkout, whatever its base says.
  const std::string path = path_in_repository(given);
  json.key("artifactLocation").begin_object().member("uri", sarif_uri(path));
  if (!path.starts_with('/')) json.member("uriBaseId", "%SRCROOT%");
  json.end_object();
}

void write_sarif_region(JsonWriter& json, Place place) {
  const Location at = locate(place);
  json.begin_object().member("startLine", at.begin.line).member("startColumn", at.begin.column);
  json.member("endLine", at.end.line).member("endColumn", at.end.column).end_object();
}

void write_sarif_place(JsonWriter& json, Place place) {
  write_sarif_artifact(json.key("physicalLocation").begin_object(), place.document->path());
  write_sarif_region(json.key("region"), place);
  json.end_object();
}

// The edits that --fix would make. A folded finding with more members than it can list has none.
void write_sarif_fixes(JsonWriter& json, const Finding& finding, Editor& editor) {
  const std::vector<const Finding*> fixable = fixable_members(finding);
  if (fixable.empty() || fixable.size() > most_related) return;
  const std::vector<Edit> edits = editor.repair(fixable).edits;
  if (edits.empty()) return;
  const bool safe = std::all_of(fixable.begin(), fixable.end(), [](const Finding* one) { return one->fix->safe; });
  json.key("fixes").begin_array().begin_object();
  write_sarif_text(json, "description",
                   safe ? "A safe fix, as --fix makes it." : "An unsafe fix: check the source first.");
  json.key("properties").begin_object().member("safe", safe).end_object().key("artifactChanges").begin_array();
  for (auto edit = edits.begin(); edit != edits.end();) {
    const Document* document = edit->document;
    write_sarif_artifact(json.begin_object(), document->path());
    json.key("replacements").begin_array();
    for (; edit != edits.end() && edit->document == document; ++edit) {
      write_sarif_region(json.begin_object().key("deletedRegion"), {document, edit->span});
      write_sarif_text(json, "insertedContent", edit->text);
      json.end_object();
    }
    json.end_array().end_object();
  }
  json.end_array().end_object().end_array();
}

// Where the result stands at its cause, what was left behind takes the cause's place.
std::vector<Related> related_in_review(const Finding& finding) {
  std::vector<Related> related = finding.related;
  if (finding.cause.document != nullptr) related.front() = {finding.place, finding.label};
  return related;
}

std::string sarif_message(const Finding& finding) {
  std::string text = sarif_text(message_in_review(finding)) + '.';
  if (!finding.help.empty()) text += fmt::format("\nHelp: {}.", sarif_text(finding.help));
  std::vector<std::string> links;
  const std::vector<Related> related = related_in_review(finding);
  for (std::size_t index = 0; index < std::min(related.size(), sarif_most_links); ++index) {
    const Location at = locate(related[index].place);
    const std::string name = with_braces_doubled(with_brackets_escaped(printable(at.path + ":" + at.within_file())));
    links.push_back(fmt::format("[{}]({})", name, index + 1));
  }
  if (!links.empty()) text += fmt::format("\nSee {}.", listed(links));
  return text;
}

void write_sarif_result(JsonWriter& json, const Finding& finding, std::size_t rule_index, Editor& editor) {
  json.begin_object().member("ruleId", finding.rule->id).member("ruleIndex", rule_index);
  json.member("level", name_of(finding.severity)).member("rank", static_cast<int>(finding.score * 1000) / 10.0);
  write_sarif_text(json, "message", sarif_message(finding));
  write_sarif_place(json.key("locations").begin_array().begin_object(), place_in_change(finding));
  json.end_object().end_array();
  if (!finding.related.empty()) {
    json.key("relatedLocations").begin_array();
    std::size_t id = 0;
    for (const Related& related : related_in_review(finding)) {
      write_sarif_place(json.begin_object().member("id", ++id), related.place);
      if (!related.message.empty()) write_sarif_text(json, "message", sarif_text(related.message));
      json.end_object();
    }
    json.end_array();
  }
  write_sarif_fixes(json, finding, editor);
  json.key("partialFingerprints").begin_object().member("benchlint/v1", fingerprint_text(finding.fingerprint));
  json.end_object().member("occurrenceCount", std::max<std::size_t>(finding.count, 1)).end_object();
}

void write_sarif_rule(JsonWriter& json, const Rule& rule) {
  const std::string_view manual = trim(rule.manual);
  const std::string opening = replace_all(manual.substr(0, manual.find("\n\n")), "\n", " ");
  json.begin_object().member("id", rule.id);
  write_sarif_text(json, "shortDescription", with_braces_doubled(rule.summary));
  write_sarif_text(json, "fullDescription", with_braces_doubled(shortened(opening, 900)));
  const std::string help = with_braces_doubled(fmt::format("{}\n\nScore: {}", manual, rule.score));
  json.key("help").begin_object().member("text", help).member("markdown", help).end_object();
  json.key("defaultConfiguration").begin_object().member("level", name_of(rule.severity)).end_object();
  json.key("properties").begin_object().key("tags").begin_array().value(rule.family).end_array().end_object();
  json.end_object();
}

// At most what a result adds to the gzipped file: the text that varies, whole, and a little for what repeats.
std::size_t sarif_packed_size(const Finding& finding) {
  constexpr std::size_t for_each_place = 40;
  std::size_t size = 2 * for_each_place + finding.message.size() + finding.help.size();
  for (const Related& related : finding.related) size += for_each_place + related.message.size();
  size += for_each_place * std::min(fixable_members(finding).size(), most_related);
  return size;
}

// The worst that fit, in the report's order. GitHub would open an alert for a deferred finding, so none is kept.
std::vector<const Finding*> sarif_results(const Report& report) {
  std::vector<const Finding*> kept;
  std::size_t bytes = 0;
  for (const Finding* finding : worst_first(report.findings)) {
    bytes += sarif_packed_size(*finding);
    const bool full = kept.size() == sarif_most_results || bytes > sarif_most_bytes;
    if (full || finding->verdict == Finding::Verdict::deferred) break;
    kept.push_back(finding);
  }
  std::sort(kept.begin(), kept.end());
  return kept;
}

void write_sarif_invocation(JsonWriter& json, const Report& report, std::size_t left_out) {
  json.begin_object().member("executionSuccessful", true).key("toolExecutionNotifications").begin_array();
  const auto notify = [&](std::string_view level, std::string_view text) {
    write_sarif_text(json.begin_object().member("level", level), "message", sarif_text(text));
    json.end_object();
  };
  for (const std::string& sentence : summary_sentences(report)) notify("note", sentence);
  for (const std::string& notice : report.notices) notify("warning", notice);
  if (left_out > 0) {
    notify("warning", fmt::format("Left out {}, the least severe, to stay within GitHub's limits. "
                                  "The JSON report has them all.",
                                  counted(left_out, "finding")));
  }
  json.end_array().end_object();
}

}  // namespace

std::string write_sarif(const Report& report, const Presentation& /*presentation*/) {
  const std::vector<const Finding*> results = sarif_results(report);
  JsonWriter json(4);
  json.begin_object();
  json.member("$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json");
  json.member("version", "2.1.0").key("runs").begin_array().begin_object();
  json.key("tool").begin_object().key("driver").begin_object().member("name", "benchlint");
  json.member("version", BENCHLINT_VERSION).member("semanticVersion", BENCHLINT_VERSION).key("rules").begin_array();
  std::map<const Rule*, std::size_t> rule_indexes;
  const auto describe_rule = [&](const Rule* rule) {
    if (rule_indexes.emplace(rule, rule_indexes.size()).second) write_sarif_rule(json, *rule);
  };
  for (const Rule* rule : report.rules) describe_rule(rule);
  for (const Finding* finding : results) describe_rule(finding->rule);
  json.end_array().end_object().end_object();

  json.member("columnKind", "unicodeCodePoints").key("invocations").begin_array();
  write_sarif_invocation(json, report, report.findings.size() - report.summary.deferred - results.size());
  json.end_array().key("results").begin_array();
  Editor editor(*report.corpus);
  for (const Finding* finding : results) write_sarif_result(json, *finding, rule_indexes[finding->rule], editor);
  return json.end_array().end_object().end_array().end_object().take();
}

}  // namespace benchlint
