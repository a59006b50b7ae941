#pragma once

#include <string>
#include <vector>

#include "engine/run.h"

namespace benchlint {

// The files of a run, before any is opened.
struct Selection {
  struct File {
    std::string path;  // "-" is standard input
    bool named = false;
  };

  std::vector<std::vector<File>> datasets;  // as Corpus::datasets, each sorted by path
  std::vector<std::string> unopened;
};

// Throws Failure for a path or a pattern that leads to nothing.
Selection select_files(const Inputs& inputs, const Config& config, const Tree& tree);

}  // namespace benchlint
