#include "engine/in_files.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "engine/doubts.h"

namespace benchlint {
namespace {

bool is_shared(const Sheet* sheet) {
  return sheet != nullptr && !sheet->sheets_of_rows.empty();
}

// The column is null for a key that a change has brought, since the other files keep their sheets.
RecordCell cell_in_file(RecordCell cell) {
  if (!is_shared(cell.record.sheet)) return cell;
  const Record record = cell.record.in_file();
  return {record, cell.column == nullptr ? nullptr : record.sheet->find(cell.column->field->id)};
}

// False if it cannot be made there: no fix removes a file, or adds a key.
bool move_fix(Fix& fix, const Dataset& dataset) {
  fix.place = dataset.in_file(fix.place);
  if (is_shared(fix.record.sheet)) {
    const RecordCell cell = cell_in_file({fix.record, fix.column});
    if (cell.column == nullptr || cell.record.cell(*cell.column).is_absent()) return false;
    fix.record = cell.record;
    fix.column = cell.column;
  }
  return std::ranges::all_of(fix.further, [&](Fix& further) { return move_fix(further, dataset); });
}

void move_evidence(Evidence& evidence, const Dataset& dataset) {
  for (Evidence::Point& point : evidence.points) point.record = point.record.in_file();
  for (std::vector<Evidence::Entry>& row : evidence.cells) {
    for (Evidence::Entry& entry : row) {
      entry.place = dataset.in_file(entry.place);
      entry.record = entry.record.in_file();
    }
  }
}

void move_finding(Finding& finding, const Dataset& dataset) {
  if (is_shared(finding.sheet)) {
    const bool is_of_record = finding.record.sheet == finding.sheet;
    finding.sheet = (is_of_record ? finding.record : finding.sheet->at(finding.place.span.begin)).in_file().sheet;
    for (const Column*& column : finding.operands) column = finding.sheet->find(column->field->id);
    std::erase(finding.operands, nullptr);
  }
  finding.place = dataset.in_file(finding.place);
  finding.record = finding.record.in_file();
  for (Record& other : finding.others) other = other.in_file();
  for (Related& related : finding.related) related.place = dataset.in_file(related.place);
  for (RecordCell& cell : finding.blamed) cell = cell_in_file(cell);
  std::erase_if(finding.blamed, [](const RecordCell& cell) { return cell.column == nullptr; });
  if (finding.fix && !move_fix(*finding.fix, dataset)) finding.fix.reset();
  move_evidence(finding.evidence, dataset);
}

// Where a table lacks a required column, each of its files does, and a change answers for those that it adds.
void repeat_for_each_file(std::vector<Finding>& findings) {
  for (std::size_t index = findings.size(); index-- > 0;) {
    const Sheet* shared = findings[index].sheet;
    if (!is_shared(shared) || findings[index].record || findings[index].count != shared->size()) continue;
    Finding pattern = std::move(findings[index]);
    findings.erase(findings.begin() + static_cast<std::ptrdiff_t>(index));
    pattern.count = 1;
    pattern.fold = Finding::Fold::alike;
    pattern.operands.clear();
    for (const Sheet* own : shared->sheets_of_rows) {
      findings.push_back(pattern);
      findings.back().sheet = own;
      findings.back().place = own->header_place();
    }
  }
}

// A fault of a whole table is shown once, at its header. A shared sheet has none, so the first file serves.
void fold_across_files(std::vector<Finding>& findings) {
  std::map<std::tuple<const Sheet*, std::string_view, std::string_view>, std::vector<Finding*>> groups;
  for (Finding& finding : findings) {
    if (finding.fold == Finding::Fold::table && is_shared(finding.record.sheet))
      groups[{finding.record.sheet, finding.field, finding.kind}].push_back(&finding);
  }
  for (const auto& [key, members] : groups) {
    const bool has_all = members.size() >= std::max(members.front()->record.sheet->size(), fewest_folded);
    for (Finding* finding : members) {
      if (has_all || finding->doubts.has(Doubt::common)) finding->fold = Finding::Fold::alike;
    }
  }
}

}  // namespace

void move_into_files(std::vector<Finding>& findings, const Dataset& dataset) {
  if (dataset.shared_sheets.empty()) return;
  repeat_for_each_file(findings);
  fold_across_files(findings);
  for (Finding& finding : findings) move_finding(finding, dataset);
}

}  // namespace benchlint
