#include "triage/view/written_rows.h"

#include <algorithm>
#include <map>
#include <set>

#include "text/strings.h"

namespace benchlint {
namespace {

constexpr std::size_t most_written_rows = 12;

using EntryMark = Evidence::Entry::Mark;

// The most telling first.
std::vector<std::pair<Place, EntryMark>> marked_places(const Finding& finding) {
  std::vector<std::pair<Place, EntryMark>> places;
  if (finding.record || finding.evidence.cells.empty()) places.emplace_back(finding.place, EntryMark::odd);
  for (const std::vector<Evidence::Entry>& row : finding.evidence.cells) {
    for (const Evidence::Entry& entry : row) {
      if (entry.mark != EntryMark::none) places.emplace_back(entry.place, entry.mark);
    }
  }
  if (finding.fix) {
    for (const Fix& further : finding.fix->further) places.emplace_back(further.where(), EntryMark::odd);
  }
  for (const Related& related : finding.related) places.emplace_back(related.place, EntryMark::used);
  return places;
}

}  // namespace

Evidence written_rows_of(const Finding& finding, Editor& editor) {
  const Document* document = finding.place.document;
  const bool is_dealt_out =
      finding.evidence.kind == Evidence::Kind::sum && finding.record && finding.record.sheet->is_recast;
  if ((finding.record && !is_dealt_out) || !editor.has(document)) return {};
  const WrittenFile& file = editor.as_written(document);
  const Table* table = nullptr;
  std::set<std::uint32_t> rows;
  std::map<std::uint32_t, EntryMark> marks;  // by where the cell starts
  for (const auto& [place, mark] : marked_places(finding)) {
    const WrittenFile::Entry* entry = place.document == document ? file.cell_around(place.span) : nullptr;
    if (entry == nullptr || (table != nullptr && entry->table != table)) continue;
    table = entry->table;
    if (rows.size() < most_written_rows) rows.insert(entry->row);
    marks.try_emplace(entry->span.begin, mark);
  }
  // An object with its keys reads better as the lines of its file.
  if (table == nullptr || table->has_keys()) return {};

  Evidence written{.headers = {""}};
  for (const TableColumn& column : table->columns) written.headers.push_back(column.header);
  for (const std::uint32_t row : rows) {
    std::vector<Evidence::Entry>& entries = written.cells.emplace_back();
    entries.push_back({.text = "line " + std::to_string(document->shown_line(table->rows[row].begin))});
    for (const TableColumn& column : table->columns) {
      Evidence::Entry& entry = entries.emplace_back();
      if (column.cells[row].is_absent()) continue;
      entry.text = trim(table->text(column.cells[row]));
      entry.place = {document, table->span(column.cells[row])};
      if (const auto mark = marks.find(entry.place.span.begin); mark != marks.end()) entry.mark = mark->second;
    }
  }
  return written;
}

}  // namespace benchlint
