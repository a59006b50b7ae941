#pragma once

#include <algorithm>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "dataset/groups.h"
#include "dataset/restating/origins.h"
#include "dataset/restating/restatements.h"
#include "dataset/sheet.h"
#include "read/read.h"

namespace benchlint {

class NumberIndex;
struct WrittenTree;

// A file that was opened, whether or not it gave records.
struct DataFile {
  std::unique_ptr<Document> document;
  bool named = false;  // on the command line or in the config, not found by walking a folder
  Format format = Format::text;
  std::vector<Problem> problems;               // that belong to no sheet
  std::vector<std::unique_ptr<Sheet>> sheets;  // in the order of their lines
  std::vector<SkippedTable> skipped_tables;    // they hold no measurements
  const DataFile* mirror_of = nullptr;
  // False for a large file, where a second copy of its cells would cost too much.
  bool is_kept_as_written = false;
  std::vector<Table> written;  // its tables as they were read, but for those of keys, which are read again when needed
  std::shared_ptr<const WrittenTree> tree;  // for a JSON file that may share a sheet

  std::size_t records() const;
  // Whether a cell of some result is in this state. A table with no result counts its other measurements.
  bool has_result(State state) const;
  bool has_number() const;
  // It has no record, and no problem above a note that would explain that.
  bool is_silently_empty() const;
};

// The records of many files of one record each. See shared_sheets.h.
struct SharedSheet {
  std::unique_ptr<Document> document;  // their texts, joined
  std::unique_ptr<Sheet> sheet;
};

// The files that are compared with each other. It never changes once built.
struct Dataset {
  std::vector<DataFile> files;  // sorted by path
  std::vector<SharedSheet> shared_sheets;
  // Both have every record once, in the order of their ids. Rules work on `sheets`, where a shared sheet stands for
  // those of its files. Findings leave the engine in terms of `file_sheets`.
  std::vector<const Sheet*> sheets;
  std::vector<const Sheet*> file_sheets;
  std::vector<RecordId> first_ids;  // of each sheet
  std::size_t rows = 0;             // one more than the last RecordId
  std::size_t records = 0;          // the rows that no other file has too
  std::size_t measured_cells = 0;
  // Where a whole run has no record, and no file has to answer for that by itself: the one that came nearest.
  const DataFile* nearest_to_results = nullptr;

  Origins origins;
  Restatements restatements;

  // By RecordId: equal for records of one configuration, as far as their cells tell; 0 for a record that cannot
  // be compared.
  PageArray<std::uint64_t> keys;
  Groups groups;  // by those keys

  // Built when it is first asked for. Threads may call it at once.
  const NumberIndex& numbers() const;

  // Whether the record is counted and compared in another file.
  bool is_repeated(Record record) const {
    return record.sheet->is_mirrored(record.row) || restatements.is_copy(record);
  }

  // For a place in the joined text of a shared sheet: the same in its own file. Else this one.
  Place in_file(Place place) const;

  Record operator[](RecordId id) const {
    const auto after = std::upper_bound(first_ids.begin() + 1, first_ids.end(), id);
    const Sheet& sheet = *sheets[static_cast<std::size_t>(after - first_ids.begin()) - 1];
    return sheet[static_cast<std::size_t>(id) - static_cast<std::size_t>(sheet.first)];
  }

 private:
  mutable std::once_flag has_numbers_;
  mutable std::shared_ptr<const NumberIndex> numbers_;
};

}  // namespace benchlint
