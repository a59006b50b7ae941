#include "engine/finding.h"

#include <fmt/core.h>

#include <array>

#include "text/hash.h"

namespace benchlint {

std::string_view name_of(Severity severity) {
  static constexpr std::array<std::string_view, 3> names{"note", "warning", "error"};
  return names[static_cast<std::size_t>(severity)];
}

std::string fingerprint_text(std::uint64_t fingerprint) {
  return fmt::format("{:016x}", fingerprint);
}

Finding finding_at(Record record, std::string_view kind) {
  return {.place = record.place(),
          .record = record,
          .sheet = record.sheet,
          .identity = digest(record),
          .fold = Finding::Fold::table,
          .kind = std::string(kind)};
}

Finding finding_at(Record record, const Column& column, std::string_view kind) {
  Finding finding = finding_at(record, kind);
  finding.place = record.place(column);
  finding.field = column.field->name;
  // Each format has its own way to write nothing.
  const std::string text = record.has(column) ? record.text(column) : "";
  finding.identity = mix(mix(finding.identity, static_cast<std::uint64_t>(column.field->id)), hash_text(text));
  return finding;
}

Finding finding_at(Place place, std::string_view judged) {
  return {.place = place, .identity = hash_text(judged)};
}

void blame(Finding& finding, Record record, const Column& column) {
  finding.blamed.push_back({record, &column});
}

void blame(Finding& finding) {
  if (const RecordCell own = own_cell(finding); own.column != nullptr) finding.blamed.push_back(own);
}

RecordCell own_cell(const Finding& finding) {
  if (!finding.record || finding.field.empty()) return {finding.record};
  return {finding.record, finding.record.sheet->find(field_id(finding.field))};
}

void relate(Finding& finding, Record record, Place place, std::string message) {
  finding.others.push_back(record);
  ++finding.count;
  if (finding.related.size() < most_related) finding.related.push_back({place, std::move(message)});
}

std::string refer_to(Record record, Record from) {
  record = record.in_file();
  from = from.in_file();
  const Document* document = record.sheet->table.document;
  const std::uint32_t offset = record.place().span.begin;
  if (!from || from.sheet->table.document != document) return document->place_name(offset);
  const std::optional<CellAddress> cell = document->cell_at(offset);
  return cell ? cell->name() : fmt::format("line {}", record.line());
}

}  // namespace benchlint
