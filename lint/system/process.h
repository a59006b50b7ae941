#pragma once

#include <string>
#include <vector>

namespace benchlint {

struct Finished {
  int status = -1;  // -1: the program could not be started, or was killed
  std::string out;
  std::string err;
};

// Runs a program from PATH, with no shell and no standard input.
Finished run_program(const std::vector<std::string>& arguments);

}  // namespace benchlint
