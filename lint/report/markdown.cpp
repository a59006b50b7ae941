#include "report/markdown.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "report/formats.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

// With room for the closing lines: a GitHub comment holds 65,536 characters, and a job summary 1 MiB.
constexpr std::size_t comment_bytes = 60'000;
constexpr std::size_t job_summary_bytes = 1'000'000;

// Of each rule, unless all are asked for.
constexpr std::size_t most_rows_that_fail = 50;
constexpr std::size_t most_rows_that_pass = 5;

constexpr std::size_t tabled_code_points = 600;
constexpr std::size_t tabled_relations = 3;

// GitHub and GitLab look for mentions, references, emoji and links in text that has been unescaped already.
bool starts_a_reference(std::string_view text, std::size_t at) {
  const std::string_view rest = text.substr(at + 1);
  if (rest.empty() || rest.front() == ' ') return false;
  if (text[at] == ':') return !is_digit(rest.front()) || contains(rest.substr(0, rest.find(' ')), ":");
  if (at >= 2 && rest.front() == '.') return equal_ignoring_case(text.substr(at - 2, 3), "www");
  return contains("@#!~%$&", text.substr(at, 1)) && !contains(",;)", rest.substr(0, 1));
}

std::string table_row(const Finding& finding, bool with_help) {
  std::string text = as_markdown_text(finding.message);
  if (with_help) text += "<br>Help: " + as_markdown_text(finding.help);
  std::vector<std::string> others;
  for (const Related& related : finding.related) {
    const std::string place = as_markdown_place(related.place);
    if (place != as_markdown_place(finding.place) && !is_among(place, others)) others.push_back(place);
    if (others.size() == tabled_relations) break;
  }
  if (!others.empty()) text += "<br>See " + join(others, ", ");
  const bool deferred = finding.verdict == Finding::Verdict::deferred;
  return fmt::format("| {}{} | {} | {} |\n", name_of(finding.severity), deferred ? ", deferred" : "",
                     as_markdown_place(finding.place), text);
}

// Worst first, and the rules in the order of their worst.
std::vector<std::vector<const Finding*>> grouped_by_rule(const std::vector<Finding>& findings) {
  std::vector<std::vector<const Finding*>> groups;
  std::map<const Rule*, std::size_t> indexes;
  for (const Finding* finding : worst_first(findings)) {
    const auto [entry, is_new] = indexes.emplace(finding->rule, groups.size());
    if (is_new) groups.emplace_back();
    groups[entry->second].push_back(finding);
  }
  return groups;
}

// A rule that has only notes gets one row.
std::size_t rows_that_pass(const std::vector<const Finding*>& findings) {
  const auto alarms =
      std::ranges::count_if(findings, [](const Finding* one) { return one->severity != Severity::note; });
  return std::clamp<std::size_t>(static_cast<std::size_t>(alarms), 1, most_rows_that_pass);
}

// Appends one rule's findings while `out` has room, and returns how many. A help that they all share stands above
// them, and any other in the first row that has it.
std::size_t add_rule_section(std::string& out, std::span<const Finding* const> findings, std::size_t most,
                             std::size_t room) {
  const Finding& worst = *findings.front();
  std::string pending = fmt::format("\n### `{}`: {}\n\n{}.", worst.rule->id, counted(findings.size(), "finding"),
                                    as_markdown_text(worst.rule->summary));
  findings = findings.first(std::min(findings.size(), most));
  std::set<std::string_view> given{""};
  const auto has_same_help = [&](const Finding* finding) { return finding->help == worst.help; };
  if (std::all_of(findings.begin(), findings.end(), has_same_help) && given.insert(worst.help).second) {
    pending += " Help: " + as_markdown_text(worst.help);
  }
  pending += "\n\n| Severity | Place | Finding |\n|---|---|---|\n";
  std::size_t shown = 0;
  for (const Finding* finding : findings) {
    pending += table_row(*finding, given.insert(finding->help).second);
    if (out.size() + pending.size() > room) break;
    out += std::exchange(pending, {});
    ++shown;
  }
  return shown;
}

}  // namespace

std::string as_markdown_text(std::string_view raw) {
  constexpr std::string_view word_joiner = "&#8288;";
  const std::string text = shortened(printable(raw), tabled_code_points);
  std::string out;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const bool is_within_word = at > 0 && is_alphanumeric(text[at - 1]) && is_alphanumeric(text[at + 1]);
    if (c == '<' || c == '>' || c == '&') {
      out += c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;";
    } else {
      if (contains("\\`*[]{}|~$", {&c, 1}) || (c == '_' && !is_within_word)) out += '\\';
      out += c;
    }
    if (starts_a_reference(text, at)) out += word_joiner;
  }
  return out;
}

std::string as_markdown_place(Place place) {
  return as_markdown_text(place.document->place_name(place.span.begin));
}

std::string write_markdown(const Report& report, const Presentation& presentation) {
  std::string out = fmt::format("## benchlint {}\n\n", fails(report) ? "failed" : "passed");
  for (const std::string& sentence : summary_sentences(report)) out += as_markdown_text(sentence) + '\n';
  for (const std::string& notice : report.notices) out += "\n> **Notice:** " + as_markdown_text(notice) + '\n';

  const std::size_t room = presentation.all ? job_summary_bytes : comment_bytes;
  std::size_t left_out = report.findings.size();
  for (const std::vector<const Finding*>& findings : grouped_by_rule(report.findings)) {
    const std::size_t most = fails(report, *findings.front()) ? most_rows_that_fail : rows_that_pass(findings);
    left_out -= add_rule_section(out, findings, presentation.all ? findings.size() : most, room);
  }
  if (left_out > 0) {
    out += fmt::format("\nThis leaves out {}. `--format json` gives them all.\n", counted(left_out, "finding"));
  }
  return out + markdown_additions(report, presentation.all, room - std::min(room, out.size()));
}

}  // namespace benchlint
