#include "system/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "system/descriptor.h"

namespace benchlint {
namespace {

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
    from = Descriptor(ends[0]);
    to = Descriptor(ends[1]);
  }
  Descriptor from;
  Descriptor to;
};

// Reads both at once, since the child blocks when either pipe is full.
void drain(int out, int err, Finished& finished) {
  std::array<pollfd, 2> open{{{.fd = out, .events = POLLIN}, {.fd = err, .events = POLLIN}}};
  std::array<char, 1 << 16> buffer{};
  while (open[0].fd >= 0 || open[1].fd >= 0) {
    if (poll(open.data(), open.size(), -1) < 0) continue;
    for (pollfd& pipe : open) {
      if (pipe.revents == 0) continue;
      const ssize_t got = read(pipe.fd, buffer.data(), buffer.size());
      if (got > 0) {
        (pipe.fd == out ? finished.out : finished.err).append(buffer.data(), static_cast<std::size_t>(got));
      } else if (got == 0 || errno != EINTR) {
        pipe.fd = -1;
      }
    }
  }
}

}  // namespace

Finished run_program(const std::vector<std::string>& arguments) {
  std::vector<std::string> owned = arguments;
  std::vector<char*> argv;
  argv.reserve(owned.size() + 1);
  for (std::string& argument : owned) argv.push_back(argument.data());
  argv.push_back(nullptr);

  Pipe out;
  Pipe err;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, out.to.get(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, err.to.get(), STDERR_FILENO);
  pid_t child = 0;
  const int refused = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (refused != 0) return {.err = std::generic_category().message(refused)};

  out.to.close();
  err.to.close();
  Finished finished;
  drain(out.from.get(), err.from.get(), finished);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  if (WIFEXITED(status)) finished.status = WEXITSTATUS(status);
  return finished;
}

}  // namespace benchlint
