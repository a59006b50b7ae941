#pragma once

#include <memory>
#include <vector>

#include "dataset/dataset.h"
#include "dataset/typing.h"
#include "meaning/resolver.h"

namespace benchlint {

// Reads a file's tables, and turns those that hold results into sheets. The resolver must outlive the result.
// `keeps_any_size` keeps even a large file as it is written.
DataFile read_data_file(std::unique_ptr<Document> document, const FileFacts& facts, const Resolver& resolver,
                        Conventions conventions, bool keeps_any_size = false);

// Numbers and groups the records of files that are sorted by path.
std::unique_ptr<Dataset> build_dataset(std::vector<DataFile> files);

}  // namespace benchlint
