#include "server/actions.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "fix/editor.h"
#include "run/review.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint::lsp {
namespace {

constexpr std::size_t most_findings_acted_on = 20;

std::string title_of(const Finding& finding, const Repair& repair) {
  if (repair.fixed.size() > 1)
    return fmt::format("Fix {} in {}", finding.rule->id, counted(repair.fixed.size(), "row"));
  const Fix& fix = *repair.fixed.front()->fix;
  return fmt::format("Fix {}: {}", finding.rule->id,
                     fix.removes_record() ? "remove the record" : "write " + printable(in_quotes(fix.text)));
}

std::string workspace_edit(const Repair& repair, const Places& places) {
  JsonWriter json;
  json.begin_object().key("changes").begin_object();
  for (auto edit = repair.edits.begin(); edit != repair.edits.end();) {
    const Document* document = edit->document;
    json.key(places.uri_of(document->path())).begin_array();
    for (; edit != repair.edits.end() && edit->document == document; ++edit) {
      places.write_range(json.begin_object(), {document, edit->span});
      json.member("newText", edit->text).end_object();
    }
    json.end_array();
  }
  return json.end_object().end_object().take();
}

void write_command(JsonWriter& json, const std::string& title, std::string_view command, const Finding& finding) {
  json.begin_object().member("title", title).member("command", command);
  json.key("arguments").begin_array().value(fingerprint_text(finding.fingerprint)).end_array().end_object();
}

void write_fix(JsonWriter& json, const Finding& finding, Editor& editor, const Places& places, Abilities abilities) {
  const Repair repair = editor.repair(fixable_members(finding));
  if (repair.edits.empty()) return;
  if (!abilities.takes_literals) {
    if (abilities.applies_edits) write_command(json, title_of(finding, repair), fix_command, finding);
    return;
  }
  const bool is_safe = std::ranges::all_of(repair.fixed, [](const Finding* one) { return one->fix->safe; });
  json.begin_object().member("title", title_of(finding, repair)).member("kind", "quickfix");
  json.member("isPreferred", is_safe).key("edit").raw(workspace_edit(repair, places)).end_object();
}

void write_accept(JsonWriter& json, const Finding& finding, Abilities abilities) {
  const std::string id = fingerprint_text(finding.fingerprint);
  const std::string title = fmt::format("Accept {} ({}) with a reason", finding.rule->id, id.substr(0, 8));
  if (abilities.takes_literals) json.begin_object().member("title", title).member("kind", "quickfix").key("command");
  write_command(json, title, accept_command, finding);
  if (abilities.takes_literals) json.end_object();
}

}  // namespace

std::string edit_that_fixes(const Run& run, const Finding& finding, const Places& places) {
  const Repair repair = Editor(run.corpus).repair(fixable_members(finding));
  if (repair.edits.empty()) throw ProtocolError(ErrorCode::invalid_params, "that finding has no fix");
  return workspace_edit(repair, places);
}

std::string code_actions(const Run& run, const std::vector<const Finding*>& findings, Span selection,
                         const Places& places, Abilities abilities) {
  std::vector<const Finding*> under_cursor;
  std::vector<const Finding*> on_its_lines;
  for (const Finding* finding : findings) {
    const auto [document, span] = finding->place;
    if (span.begin <= selection.end && selection.begin <= span.end) {
      under_cursor.push_back(finding);
    } else if (selection.begin <= document->text().size() &&
               document->line(span.begin) == document->line(selection.begin)) {
      on_its_lines.push_back(finding);
    }
  }
  std::vector<const Finding*>& meant = under_cursor.empty() ? on_its_lines : under_cursor;
  meant.resize(std::min(meant.size(), most_findings_acted_on));
  if (meant.empty()) return "[]";

  JsonWriter json;
  json.begin_array();
  Editor editor(run.corpus);
  for (const Finding* finding : meant) write_fix(json, *finding, editor, places, abilities);
  for (const Finding* finding : meant) {
    // What is found after the verdicts are applied can have none.
    if (finding->rule->check != nullptr) write_accept(json, *finding, abilities);
  }
  return json.end_array().take();
}

std::vector<const Finding*> findings_with_id(const Report& report, std::string_view id) {
  std::vector<const Finding*> found;
  const auto look_at = [&](const Finding& finding) {
    if (fingerprint_text(finding.fingerprint).starts_with(id)) found.push_back(&finding);
  };
  for (const Finding& finding : report.findings) {
    look_at(finding);
    std::for_each(finding.folded.begin(), finding.folded.end(), look_at);
  }
  return found;
}

std::vector<std::string> likely_reasons(const Report& report, const Rule& rule) {
  constexpr std::size_t most = 4;
  const std::string stock = "checked against the original run";
  std::map<std::string, std::size_t> uses;
  std::vector<std::string> reasons;
  for (const auto& [fingerprint, verdict] : report.review->verdicts.entries) {
    if (verdict.answer != Answer::accepted || verdict.rule != rule.id || verdict.reason == stock) continue;
    if (uses[verdict.reason]++ == 0) reasons.push_back(verdict.reason);
  }
  std::stable_sort(reasons.begin(), reasons.end(),
                   [&](const std::string& one, const std::string& other) { return uses[one] > uses[other]; });
  reasons.resize(std::min(reasons.size(), most));
  reasons.push_back(stock);
  return reasons;
}

void accept(const Project& project, std::string_view id, const std::string& reason) {
  const Queue queue(recheck_for(project.run()->request)(project.tree()));
  const std::vector<std::uint64_t> named = resolve_id(id, queue.items(), {});
  const std::set<std::uint64_t> meant(named.begin(), named.end());
  const Reply reply{Answer::accepted, reason, default_author(), time_now()};
  Verdicts::Replacements given;
  for (const Item& item : queue.items()) {
    for (const Finding& member : members_of(*item.finding)) {
      if (!meant.contains(member.fingerprint)) continue;
      given.emplace_back(queue.verdict_on(member, item, reply), queue.stored_for(member));
    }
  }
  update_verdicts(queue.verdicts().path, [&](Verdicts& verdicts) { verdicts.put(std::move(given)); });
}

}  // namespace benchlint::lsp
