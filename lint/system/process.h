#pragma once

#include <sys/types.h>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "system/descriptor.h"

namespace benchlint {

struct Finished {
  int status = -1;  // -1: the program could not be started, or was killed
  std::string out;
  std::string err;
};

// Runs a program from PATH, with no shell and no standard input.
Finished run_program(const std::vector<std::string>& arguments);

// A program that keeps running, and answers each question that it is sent. Its standard error is ours.
class Dialogue {
 public:
  explicit Dialogue(const std::vector<std::string>& arguments);
  Dialogue(const Dialogue&) = delete;
  Dialogue& operator=(const Dialogue&) = delete;
  ~Dialogue();

  // Sends a line and returns the first line of the answer, both without their ends. Nothing if the program has gone.
  std::optional<std::string> ask(std::string_view question);
  // The next `size` bytes of the answer, in a string with room for `spare` more.
  std::optional<std::string> take(std::size_t size, std::size_t spare = 0);

 private:
  Descriptor questions_;
  Descriptor answers_;
  pid_t child_ = -1;
  std::string unread_;
};

}  // namespace benchlint
