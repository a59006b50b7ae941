#include "system/output.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <filesystem>
#include <system_error>

#include "system/descriptor.h"
#include "system/failure.h"

namespace benchlint {
namespace {

[[noreturn]] void cannot_write(std::string_view destination) {
  throw Failure(fmt::format("cannot write {}: {}", destination, std::generic_category().message(errno)));
}

// Holds back Ctrl-C and its kin while a temporary file exists, so that none is left behind.
class HeldSignals {
 public:
  HeldSignals() {
    sigset_t held;
    sigemptyset(&held);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&held, signal);
    pthread_sigmask(SIG_BLOCK, &held, &before_);
  }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

Descriptor create_beside(const std::filesystem::path& target, std::string& name) {
  for (int attempt = 0;; ++attempt) {
    name = target.parent_path() / fmt::format(".benchlint-{}-{}.tmp", getpid(), attempt);
    Descriptor file(open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (file || errno != EEXIST) return file;
  }
}

void on_bus_error(int /*signal*/) {
  constexpr std::string_view message = "benchlint: a file shrank while it was being read; run again\n";
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message.data(), message.size());
  _exit(2);
}

}  // namespace

void write_all(int descriptor, std::string_view content, std::string_view destination) {
  while (!content.empty()) {
    const ssize_t written = write(descriptor, content.data(), content.size());
    if (written >= 0) {
      content.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EAGAIN) {
      pollfd ready{.fd = descriptor, .events = POLLOUT};
      poll(&ready, 1, -1);
    } else if (errno != EINTR) {
      cannot_write(destination);
    }
  }
}

void replace_file(const std::string& path, std::string_view content) {
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    const Descriptor stream(open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NONBLOCK));
    if (!stream) cannot_write(path);
    write_all(stream.get(), content, path);
    return;
  }
  if (exists && access(path.c_str(), W_OK) != 0) cannot_write(path);
  std::error_code unresolved;
  std::filesystem::path target = std::filesystem::canonical(path, unresolved);
  if (unresolved) target = path;

  const HeldSignals held;
  std::string temporary;
  Descriptor file = create_beside(target, temporary);
  if (!file) cannot_write(path);
  try {
    write_all(file.get(), content, path);
    // Only root may give a file away, and others only to a group of their own.
    if (exists && fchown(file.get(), old.st_uid, old.st_gid) != 0) {
      [[maybe_unused]] const int status = fchown(file.get(), static_cast<uid_t>(-1), old.st_gid);
    }
    if (exists && fchmod(file.get(), old.st_mode & 07777) != 0) cannot_write(path);
    // Without the flush, a power cut could leave an empty file where the old one was.
    if (exists && fsync(file.get()) != 0) cannot_write(path);
    if (!file.close() || rename(temporary.c_str(), target.c_str()) != 0) cannot_write(path);
  } catch (const Failure&) {
    unlink(temporary.c_str());
    throw;
  }
}

void install_signal_handlers() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGBUS, on_bus_error);
}

}  // namespace benchlint
