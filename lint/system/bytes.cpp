#include "system/bytes.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <cerrno>
#include <system_error>

#include "system/descriptor.h"
#include "system/failure.h"
#include "system/limits.h"
#include "system/platform.h"

namespace benchlint {
namespace {

// Below this, a copy is as quick as a mapping and needs no care.
constexpr std::size_t map_files_from = std::size_t{1} << 20;
constexpr int fifo_wait_ms = 2000;

[[noreturn]] void cannot_read(const std::string& path) {
  throw Failure(fmt::format("cannot read {}: {}", path, std::generic_category().message(errno)));
}

// A pipe that has a writer is waited for, however slow. One with none would hang the run for ever.
void await_writer(int descriptor, const std::string& path, std::string& first_byte) {
  pollfd wanted{.fd = descriptor, .events = POLLIN};
  if (poll(&wanted, 1, fifo_wait_ms) == 0) {
    char byte = 0;
    const ssize_t got = read(descriptor, &byte, 1);
    if (got == 0) throw Failure(fmt::format("cannot read {}: it is a named pipe that nothing writes to", path));
    if (got == 1) first_byte += byte;
  }
}

// False when the content is over the limit. `known_size` is that of a regular file, and else 0.
bool read_rest(int descriptor, const std::string& name, std::size_t known_size, std::string& content) {
  constexpr std::size_t first_guess = std::size_t{1} << 12;
  std::size_t size = content.size();
  content.resize(size + (known_size > 0 ? known_size : first_guess) + Bytes::padding);
  while (size <= limits::file_bytes) {
    if (size == content.size()) content.resize(std::min(size * 2, limits::file_bytes + 1));
    const ssize_t got = read(descriptor, content.data() + size, content.size() - size);
    if (got < 0 && errno != EINTR) cannot_read(name);
    if (got > 0) size += static_cast<std::size_t>(got);
    if (got == 0 || (got > 0 && size == known_size)) {
      content.resize(size);
      return true;
    }
  }
  return false;
}

}  // namespace

struct Bytes::Mapping {
  Mapping(std::string file, int descriptor, const struct stat& status)
      : path(std::move(file)), seen(status), length(static_cast<std::size_t>(status.st_size) + padding) {
    // The file goes on top of a longer mapping of zeros, which supplies the padding.
    start = mmap(nullptr, length, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) cannot_read(path);
    if (mmap(start, length - padding, PROT_READ, MAP_PRIVATE | MAP_FIXED, descriptor, 0) == MAP_FAILED) {
      const int cause = errno;
      munmap(start, length);
      errno = cause;
      cannot_read(path);
    }
  }
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping() { munmap(start, length); }

  std::string path;
  struct stat seen;
  std::size_t length;
  void* start;
};

Bytes::Bytes(std::string content) {
  const std::size_t size = content.size();
  content.append(padding, '\0');
  owned_ = std::make_shared<const std::string>(std::move(content));
  view_ = std::string_view(*owned_).substr(0, size);
}

Bytes Bytes::of_descriptor(int descriptor, const std::string& name) {
  std::string content;
  const bool whole = read_rest(descriptor, name, 0, content);
  Bytes bytes(whole ? std::move(content) : std::string());
  bytes.too_large_ = !whole;
  return bytes;
}

Bytes Bytes::of_file(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status {};
  if (!file || fstat(file.get(), &status) != 0) cannot_read(path);
  if (S_ISCHR(status.st_mode) || S_ISBLK(status.st_mode)) {
    throw Failure(fmt::format("cannot read {}: it is a device, not a file", path));
  }
  const auto size = static_cast<std::size_t>(status.st_size);
  Bytes bytes;
  if (size > limits::file_bytes) {
    bytes.too_large_ = true;
  } else if (S_ISREG(status.st_mode) && size >= map_files_from) {
    bytes.mapping_ = std::make_shared<const Mapping>(path, file.get(), status);
    bytes.view_ = {static_cast<const char*>(bytes.mapping_->start), size};
  } else {
    std::string content;
    if (S_ISFIFO(status.st_mode)) {
      await_writer(file.get(), path, content);
      fcntl(file.get(), F_SETFL, 0);
    }
    bytes.too_large_ = !read_rest(file.get(), path, S_ISREG(status.st_mode) ? size : 0, content);
    if (!bytes.too_large_) bytes = Bytes(std::move(content));
  }
  return bytes;
}

Bytes Bytes::in_memory() const {
  if (!mapping_) return *this;
  std::string copy;
  copy.reserve(view_.size() + padding);
  copy = view_;
  ensure_unchanged();
  return Bytes(std::move(copy));
}

void Bytes::ensure_unchanged() const {
  if (!mapping_) return;
  struct stat now {};
  const struct stat& then = mapping_->seen;
  // A file that was deleted or replaced leaves our mapping as it was.
  if (stat(mapping_->path.c_str(), &now) != 0 || now.st_ino != then.st_ino) return;
  if (status_stamp(now) != status_stamp(then)) {
    throw Failure(fmt::format("{} changed while it was being read; run again", mapping_->path));
  }
}

}  // namespace benchlint
