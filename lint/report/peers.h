#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "engine/run.h"

namespace benchlint {

// The records that a change left alone whose set-up is most like this one's, the nearest first. Each has a number for
// one of its measurements. It looks at every record of the dataset once.
std::vector<Record> nearest_peers(Record record, const LoadedDataset& loaded, std::size_t most);

// What a peer's set-up has in place of the record's: "hardware RTX 3090", "no quant".
std::vector<std::string> differences(Record peer, Record record);

}  // namespace benchlint
