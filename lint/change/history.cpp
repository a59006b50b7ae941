#include "change/history.h"

#include <map>
#include <set>

#include "change/agreements.h"
#include "change/cells.h"
#include "expectations/neighbourhoods.h"
#include "system/paths.h"
#include "text/hash.h"
#include "text/strings.h"

namespace benchlint {
namespace {

// An edit to the notes alone is no reason to blame a record before its peers.
bool could_cause_findings(Record before, Record after) {
  return digest(before) != digest(after) || !same_cell(before, after, fields::id);
}

Span extent_of(const Sheet& sheet) {
  Span extent = sheet.table.header_span.size() > 0 ? sheet.table.header_span : sheet[0].place().span;
  for (const Record end : {sheet[0], sheet[sheet.size() - 1]})
    extent = {std::min(extent.begin, end.place().span.begin), std::max(extent.end, end.place().span.end)};
  return extent;
}

// Layout and punctuation aside.
std::uint64_t hash_wording(std::string_view text) {
  std::string letters;
  std::copy_if(text.begin(), text.end(), std::back_inserter(letters),
               [](char c) { return is_alphanumeric(c) || !is_ascii(c); });
  return letters.empty() ? 0 : hash_text(letters);
}

// Hashes what a file says around each table, where a tool prints its build and the date, and an author a correction.
// In a page, which may speak of much else, only what stands near counts.
void hash_surroundings(const DataFile& file, std::map<const Sheet*, std::uint64_t>& hashes) {
  constexpr std::size_t near = 600;
  const std::string_view text = file.document->text();
  std::vector<const Sheet*> sheets;
  std::vector<std::string_view> gaps;
  std::size_t at = 0;
  for (const auto& sheet : file.sheets) {
    if (sheet->size() == 0) continue;
    const Span extent = extent_of(*sheet);
    sheets.push_back(sheet.get());
    gaps.push_back(text.substr(at, std::max<std::size_t>(at, extent.begin) - at));
    at = std::max<std::size_t>(at, extent.end);
  }
  gaps.push_back(text.substr(at));
  std::uint64_t all = 0;
  for (const std::string_view gap : gaps) all += hash_wording(gap);
  for (std::size_t index = 0; index < sheets.size(); ++index) {
    const std::string_view above = gaps[index].substr(gaps[index].size() - std::min(near, gaps[index].size()));
    hashes[sheets[index]] = sheets[index]->table.is_for_the_eye()
                                ? hash_wording(above) + hash_wording(gaps[index + 1].substr(0, near))
                                : all;
  }
}

void mark_new_surroundings(std::vector<History::Edit>& edits, const Dataset& before, const Dataset& after) {
  std::set<const Document*> edited;
  for (const History::Edit& edit : edits)
    edited.insert({edit.before.sheet->table.document, edit.after.sheet->table.document});
  std::map<const Sheet*, std::uint64_t> hashes;
  for (const Dataset* side : {&before, &after}) {
    for (const DataFile& file : side->files) {
      if (edited.contains(file.document.get())) hash_surroundings(file, hashes);
    }
  }
  for (History::Edit& edit : edits) edit.has_new_surroundings = hashes[edit.before.sheet] != hashes[edit.after.sheet];
}

std::string letters_of(std::string_view text) {
  std::string letters;
  std::copy_if(text.begin(), text.end(), std::back_inserter(letters), is_letter);
  return letters;
}

// Whether the text has `"results": []` or `results: []`.
bool has_empty_list(std::string_view text, std::string_view key) {
  for (std::size_t at = text.find(key); at != text.npos && !key.empty(); at = text.find(key, at + 1)) {
    const std::size_t value = std::min(text.size(), text.find_first_not_of("\"': \t\r\n", at + key.size()));
    const bool is_key = (at == 0 || contains("\"' \n", text.substr(at - 1, 1))) && text.substr(value).starts_with('[');
    if (is_key && trim(text.substr(value + 1)).starts_with(']')) return true;
  }
  return false;
}

// Whether a data file with no records is what is left of a run that should have given a file such as `result`.
bool is_failed_run(const DataFile& file, const DataFile& result) {
  if (traits_of(result.format).is_page) return false;
  const std::string_view text = trim(file.document->text());
  const auto is_broken = [](const Table& table) {
    return table.has_keys() && table.rows.empty() && !table.problems.empty();
  };
  const auto is_emptied = [&](const auto& sheet) {
    return !sheet->table.path.empty() && has_empty_list(text, sheet->table.path.front().text);
  };
  return text.find_first_not_of("[]{} \t\r\n") == text.npos || !file.sheets.empty() || !file.problems.empty() ||
         std::ranges::any_of(file.skipped_tables, is_broken) || std::ranges::any_of(result.sheets, is_emptied);
}

// Whether a file with no records was surely meant to be another such as `result`: it is empty, has the same name but
// for its digits, or opens with the same words.
bool resembles(const DataFile& file, const DataFile& result) {
  constexpr std::size_t telling = 10;
  const auto name = [](const DataFile& any) { return letters_of(file_name_of(any.document->path())); };
  const auto opening = [](const DataFile& any) {
    return letters_of(any.document->text().substr(0, 200)).substr(0, telling);
  };
  return trim(file.document->text()).empty() || is_failed_run(file, result) || name(file) == name(result) ||
         (opening(file).size() == telling && opening(file) == opening(result) && !result.sheets[0]->table.has_keys());
}

// A neighbour with results that a file with none is like. Among logs, it is enough that nearly all others have some.
const DataFile* like(const DataFile& file, const expectations::Neighbourhoods& neighbourhoods) {
  constexpr std::size_t most_tried = 16;
  for (const expectations::Neighbourhood* around : neighbourhoods.around(file.document->path())) {
    const auto& [files, results] = *around;
    if (results.empty() || 2 * results.size() < files - 1) continue;
    for (const DataFile* result : std::span(results).first(std::min(results.size(), most_tried))) {
      if (resembles(file, *result)) return result;
    }
    const bool is_log =
        traits_of(file.format).is_page && (results.size() > 1 || file.document->path().ends_with(".log"));
    if (is_log && 5 * results.size() >= 4 * (files - 1)) return results.front();
  }
  return nullptr;
}

std::vector<History::EmptyFile> empty_files(const Pairing& pairing, const Dataset& before, const Dataset& after,
                                            const std::set<const Document*>& unchanged) {
  std::map<std::string_view, std::size_t> lost;  // by the path of each file that was there
  for (const DataFile& file : before.files) lost[file.document->path()] = 0;
  for (const Record record : pairing.removed) ++lost[record.sheet->table.document->path()];
  std::optional<expectations::Neighbourhoods> neighbourhoods;
  std::vector<History::EmptyFile> empty;
  for (const DataFile& file : after.files) {
    if (file.records() > 0 || unchanged.contains(file.document.get())) continue;
    const bool is_page = traits_of(file.format).is_for_the_eye && !trim(file.document->text()).empty();
    if (const auto was = lost.find(file.document->path()); was != lost.end()) {
      if (was->second > 0) empty.push_back({.file = &file, .lost = was->second});
    } else if (!is_page) {
      if (!neighbourhoods) {
        neighbourhoods.emplace();
        for (const DataFile& any : after.files) neighbourhoods->add(any, any.records() > 0);
      }
      if (const DataFile* result = like(file, *neighbourhoods))
        empty.push_back({.file = &file, .like = result, .is_failed_run = is_failed_run(file, *result)});
    }
  }
  return empty;
}

}  // namespace

History history_of(const Pairing& pairing, const Dataset& before, const Dataset& after,
                   const std::set<const Document*>& unchanged) {
  History history{.is_new = std::vector<bool>(after.rows), .removed = pairing.removed};
  for (const Sheet* sheet : after.file_sheets) {
    for (std::size_t row = 0; row < sheet->size(); ++row) {
      const Record record = (*sheet)[row];
      if (pairing.is_untouched(record)) continue;
      const Record earlier = pairing.before(record);
      history.is_new[static_cast<std::size_t>(record.id())] = !earlier || could_cause_findings(earlier, record);
      if (earlier && !sheet->is_mirrored(row)) history.edits.push_back({earlier, record});
    }
  }
  mark_new_surroundings(history.edits, before, after);
  history.empty_files = empty_files(pairing, before, after, unchanged);
  history.replacements = replacements_of(pairing, after);
  history.agreements = agreements_of(pairing, history.replacements, before, after);
  return history;
}

}  // namespace benchlint
