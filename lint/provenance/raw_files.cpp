#include "provenance/raw_files.h"

#include <map>
#include <string>
#include <unordered_set>

namespace benchlint {

std::vector<CheckedSource> restated_files(const Dataset& dataset, std::span<const CheckedSource> cited) {
  if (dataset.restatements.all().empty()) return {};
  std::unordered_set<RecordId> citing;
  for (const CheckedSource& each : cited) {
    for (const Record record : each.source.records) citing.insert(record.id());
  }
  std::map<std::string, CheckedSource> by_path;
  for (const Restated& cell : dataset.restatements.all()) {
    const Sheet& original = *cell.original.sheet;
    if (!cell.agrees || !cell.is_measurement() || dataset.origins[original].is_page ||
        citing.contains(cell.record.id()))
      continue;
    CheckedSource& file = by_path[cell.original.in_file().place().document->path()];
    std::vector<Record>& records = file.source.records;
    if (records.empty() || records.back() != cell.record) records.push_back(cell.record);
    ++file.coverage.verified;
  }
  std::vector<CheckedSource> files;
  for (auto& [path, file] : by_path) {
    file.source.address = file.path = path;
    file.source.is_file = true;
    file.copy = CheckedSource::Copy::read;
    files.push_back(std::move(file));
  }
  return files;
}

}  // namespace benchlint
