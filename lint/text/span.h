#pragma once

#include <cstddef>
#include <cstdint>

namespace benchlint {

// A range of bytes in a document's text. limits::file_bytes keeps offsets within 32 bits.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  static Span between(std::size_t first, std::size_t last) {
    return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(last)};
  }
  std::uint32_t size() const { return end - begin; }
  bool operator==(const Span&) const = default;
};

// Both start at 1, and the column counts code points.
struct Position {
  std::uint32_t line = 1;
  std::uint32_t column = 1;

  bool operator==(const Position&) const = default;
};

}  // namespace benchlint
