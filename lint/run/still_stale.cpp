#include "run/still_stale.h"

#include <optional>

#include "text/strings.h"

namespace benchlint {
namespace {

bool is_about_a_copy(const Finding& finding) {
  return finding.rule->follows_edits && finding.rule->family == "duplicates" && finding.severity != Severity::note;
}

// A table is often padded anew.
std::string without_spaces(std::string_view line) {
  std::string kept(line);
  std::erase_if(kept, is_space);
  return kept;
}

std::string line_at(Place place) {
  return without_spaces(place.document->text(place.document->line_around(place.span.begin)));
}

// The number of the line with this text that is nearest to where it was.
std::optional<std::uint32_t> find_line(const Document* document, const std::string& wanted, std::uint32_t near) {
  std::optional<std::uint32_t> found;
  const auto distance = [&](std::uint32_t line) { return std::max(line, near) - std::min(line, near); };
  std::uint32_t line = 1;
  for (std::size_t at = 0; document != nullptr && at < document->text().size(); ++line) {
    const std::string_view text = take_line(document->text(), at);
    const bool is_nearer = !found || distance(line) < distance(*found);
    if (is_nearer && text.size() >= wanted.size() && without_spaces(text) == wanted) found = line;
  }
  return found;
}

std::string letters_of(std::string_view line) {
  std::string kept(line);
  std::erase_if(kept, [](char c) { return is_ascii(c) && !is_letter(c); });
  return kept;
}

// Whether the line that a change altered has its old number again.
bool was_taken_back(const Finding& finding, const Document& source) {
  const std::string changed = line_at(finding.cause);
  if (find_line(&source, changed, 0)) return false;
  const std::string wording = letters_of(changed);
  const std::string& old = finding.evidence.cells.front().back().earlier;
  for (std::size_t at = 0; at < source.text().size();) {
    const std::string_view line = take_line(source.text(), at);
    if (contains(line, old) && letters_of(line) == wording) return true;
  }
  return false;
}

}  // namespace

const Document* StillStale::today(const std::string& path) {
  const auto [entry, is_new] = files_.try_emplace(path);
  if (is_new && disk().kind(path) == Tree::Entry::file) entry->second = open_document(path, disk().read(path));
  return entry->second.get();
}

void StillStale::add_if_unmended(const Finding& finding, const std::string& commit) {
  const std::string& path = finding.place.document->path();
  const std::optional<std::uint32_t> line =
      find_line(today(path), line_at(finding.place), finding.place.document->line(finding.place.span.begin));
  const Document* source = today(finding.cause.document->path());
  if (!line || (source != nullptr && was_taken_back(finding, *source))) return;
  found_.try_emplace({path, *line}, StaleNumber{finding.rule->id, path, *line, finding.message, commit});
}

void StillStale::add_commit(const Report& report, const std::string& commit) {
  for (const Finding& whole : report.findings) {
    for (const Finding& finding : members_of(whole)) {
      if (is_about_a_copy(finding) && finding.cause.document != nullptr) add_if_unmended(finding, commit);
    }
  }
}

std::vector<StaleNumber> StillStale::with_plain_check(Request request) && {
  request.inputs.may_be_empty = true;
  const std::unique_ptr<Run> run = lint(request, disk());
  for (const Finding& whole : run->report.findings) {
    for (const Finding& finding : members_of(whole)) {
      if (!is_about_a_copy(finding)) continue;
      const Location at = locate(finding.place);
      found_.try_emplace({at.path, at.begin.line},
                         StaleNumber{finding.rule->id, at.path, at.begin.line, finding.message});
    }
  }
  std::vector<StaleNumber> stale;
  stale.reserve(found_.size());
  for (auto& [place, number] : found_) stale.push_back(std::move(number));
  return stale;
}

}  // namespace benchlint
