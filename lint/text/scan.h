#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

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

}  // namespace benchlint
