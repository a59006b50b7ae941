#pragma once

#include <stdexcept>

namespace benchlint {

// The run cannot be done: bad usage, config or environment. It ends with exit code 2 and this message.
// A fault in a data file is a finding instead.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace benchlint
