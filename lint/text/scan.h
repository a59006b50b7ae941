#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "text/span.h"

// The passes that look at every byte of a file. Each may read 65 bytes past the end of its text.
namespace benchlint {

struct Tally {
  std::uint32_t breaks = 0;  // LF, and CR that no LF follows
  std::uint32_t code_points = 0;
  std::uint32_t zeros = 0;

  bool operator==(const Tally&) const = default;
};

struct Scanner {
  std::string_view name;
  Tally (*tally)(std::string_view text);
  // Writes a bit for each byte of text, in words of 64: in `stops` for the delimiter, CR and LF, in `quotes` for ".
  void (*mark)(std::string_view text, char delimiter, std::uint64_t* stops, std::uint64_t* quotes);
};

// Those that this processor can run, fastest first. The last is plain C++.
std::span<const Scanner> scanners();

inline const Scanner& scanner() {
  return scanners().front();
}

// For a loop that takes a large text a line at a time, since the processor's own prefetching stops at the end of each
// page: asks for as many bytes as the line has, a page further on. Unless it is inlined, g++ drops it.
[[gnu::always_inline]] inline void prefetch_later_text(std::string_view text, Span line) {
  constexpr std::size_t page = 4096;
  const std::size_t end = std::min(text.size(), page + std::min<std::size_t>(line.end, line.begin + page));
  for (std::size_t at = line.begin + page; at < end; at += 64) __builtin_prefetch(text.data() + at);
}

}  // namespace benchlint
