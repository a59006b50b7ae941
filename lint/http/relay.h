#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

// benchlint starts this program, and the two take turns on its standard input and output:
//
//   benchlint:       PORT
//   benchlint-http:  the page's address, or why there is none
//   benchlint:       ready
//   benchlint-http:  METHOD SIZE /ROUTE, a line end, and SIZE bytes
//   benchlint:       STATUS TYPE SIZE, a line end, SIZE bytes, and a line end
//
// The last two repeat until the input ends.
namespace benchlint::http {

struct Answer {
  int status = 0;
  std::string type;
  std::string body;
};

// Passes requests to benchlint, one at a time.
class Relay {
 public:
  // From any thread. The route holds no white space.
  Answer ask(std::string_view method, std::string_view route, std::string_view body);
  // Hands each answer to its asker, and returns when benchlint has gone.
  void listen();

 private:
  std::mutex turn_;
  std::mutex mutex_;
  std::condition_variable answered_;
  std::optional<Answer> answer_;
};

}  // namespace benchlint::http
