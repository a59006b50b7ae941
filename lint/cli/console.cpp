#include "cli/console.h"

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <thread>

#include "system/failure.h"
#include "system/output.h"
#include "text/wording.h"

namespace benchlint {
namespace {

std::string_view environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool is_capable_terminal(int descriptor) {
  return isatty(descriptor) != 0 && environment_value("TERM") != "dumb";
}

// If even this fails, there is nowhere left to say so.
void write_to_stderr(std::string_view text) {
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
}

// Redraws one line from a thread of its own, since a single step may last for seconds.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { end(); }

  void show(std::string_view step) {
    const std::lock_guard lock(mutex_);
    step_ = shortened(printable(step), 60);
    if (painter_.joinable()) return;
    ended_ = false;
    // The thread inherits this mask, so signals go to the main thread, which holds them back while it writes a file.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    painter_ = std::thread([this] { paint(); });
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
  }

  void end() {
    std::unique_lock lock(mutex_);
    std::thread painter = std::move(painter_);
    ended_ = true;
    lock.unlock();
    wake_.notify_all();
    if (painter.joinable()) painter.join();
  }

 private:
  void paint() {
    using namespace std::chrono_literals;
    const auto start = std::chrono::steady_clock::now();
    std::unique_lock lock(mutex_);
    bool painted = false;
    while (!wake_.wait_for(lock, painted ? 100ms : 1000ms, [this] { return ended_; })) {
      const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
      write_to_stderr(fmt::format("\r\x1B[K{:.1f} s  {}", taken.count(), step_));
      painted = true;
    }
    if (painted) write_to_stderr("\r\x1B[K");
  }

  std::mutex mutex_;
  std::condition_variable wake_;
  std::string step_;
  bool ended_ = false;
  std::thread painter_;
};

ProgressLine& progress_line() {
  static ProgressLine line;
  return line;
}

}  // namespace

bool print(std::string_view text) {
  end_progress();
  try {
    write_all(STDOUT_FILENO, text, "to standard output");
    return true;
  } catch (const Failure&) {
    pollfd output{.fd = STDOUT_FILENO, .events = POLLOUT};
    if (poll(&output, 1, 0) == 1 && (output.revents & (POLLERR | POLLHUP)) != 0) return false;
    throw;
  }
}

void tell(std::string_view message) {
  end_progress();
  write_to_stderr("benchlint: " + printable(message) + '\n');
}

void tell_lines(std::string_view text) {
  end_progress();
  write_to_stderr(text);
}

Option colour_option() {
  return {"color", "WHEN", "Colour the text; default: auto", {"auto", "always", "never"}};
}

bool wants_colour(const Arguments& arguments) {
  const std::string when = arguments.value("color", "auto");
  if (when != "auto") return when == "always";
  return environment_value("NO_COLOR").empty() && is_capable_terminal(STDOUT_FILENO);
}

void show_progress(std::string_view step) {
  static const bool is_watched = is_capable_terminal(STDERR_FILENO);
  if (is_watched) progress_line().show(step);
}

void end_progress() {
  progress_line().end();
}

}  // namespace benchlint
