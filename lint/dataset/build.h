#pragma once

#include <memory>
#include <vector>

#include "dataset/dataset.h"
#include "dataset/typing.h"
#include "meaning/resolver.h"

namespace benchlint {

struct ReadOptions {
  const Resolver& resolver;  // must outlive the sheets
  Conventions conventions;
  bool keeps_any_size = false;  // even a large file is kept as it is written
};

// Reads the tables of a file that has only its document, and turns those that hold results into sheets.
void read_data_file(DataFile& file, const FileFacts& facts, const ReadOptions& options);

// Numbers and groups the records of files that are sorted by path.
std::unique_ptr<Dataset> build_dataset(std::vector<DataFile> files, std::vector<SharedSheet> shared_sheets = {});

}  // namespace benchlint
