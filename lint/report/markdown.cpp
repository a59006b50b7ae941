#include <fmt/core.h>

#include "report/formats.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

// With room for the closing lines: a GitHub comment holds 65,536 characters, and a job summary 1 MiB.
constexpr std::size_t comment_bytes = 60'000;
constexpr std::size_t job_summary_bytes = 1'000'000;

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

std::string tabled_place(Place place) {
  const Location where = locate(place);
  return as_markdown_text(fmt::format("{}:{}", where.path, where.begin.line));
}

std::string table_row(const Finding& finding) {
  std::string text = as_markdown_text(finding.message);
  if (!finding.help.empty()) text += "<br>Help: " + as_markdown_text(finding.help);
  std::vector<std::string> others;
  for (const Related& related : finding.related) {
    const std::string place = tabled_place(related.place);
    if (place != tabled_place(finding.place) && !is_among(place, others)) others.push_back(place);
    if (others.size() == tabled_relations) break;
  }
  if (!others.empty()) text += "<br>See " + join(others, ", ");
  const bool deferred = finding.verdict == Finding::Verdict::deferred;
  return fmt::format("| {}{} | {} | `{}` | {} |\n", name_of(finding.severity), deferred ? ", deferred" : "",
                     tabled_place(finding.place), finding.rule->id, text);
}

}  // namespace

std::string write_markdown(const Report& report, const Presentation& presentation) {
  std::string out = fmt::format("## benchlint {}\n\n", fails(report) ? "failed" : "passed");
  for (const std::string& sentence : summary_sentences(report)) out += as_markdown_text(sentence) + '\n';
  for (const std::string& notice : report.notices) out += "\n> **Notice:** " + as_markdown_text(notice) + '\n';
  if (report.findings.empty()) return out;

  out += "\n| Severity | Place | Rule | Finding |\n|---|---|---|---|\n";
  const std::size_t room = presentation.all ? job_summary_bytes : comment_bytes;
  std::size_t left_out = report.findings.size();
  for (const Finding* finding : worst_first(report.findings)) {
    const std::string row = table_row(*finding);
    if (out.size() + row.size() > room) break;
    out += row;
    --left_out;
  }
  if (left_out > 0) {
    out += fmt::format("\nThis leaves out {}, for lack of room. `--format json` gives them all.\n",
                       counted(left_out, "finding"));
  }
  return out;
}

}  // namespace benchlint
