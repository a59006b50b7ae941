#pragma once

#include <string>

#include "engine/run.h"

namespace benchlint {

// A commented config for the current folder. As it stands, it checks the corpus's records as a run with no config does.
// `schema` is the one that the user chose, or "".
std::string starter_config(const Corpus& corpus, const std::string& schema, const std::string& expect);

}  // namespace benchlint
