#pragma once

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstdint>
#include <string_view>

// Fingerprints, which users store, are made from these two functions. Their results must never change.
namespace benchlint {

inline std::uint64_t hash_text(std::string_view text) {
  return XXH3_64bits(text.data(), text.size());
}

// Depends on the order of its operands. Add the results up to hash a set.
constexpr std::uint64_t mix(std::uint64_t first, std::uint64_t second) {
  std::uint64_t bits = first * 0x9E3779B97F4A7C15U + second + 0x632BE59BD9B4E019U;
  bits = (bits ^ (bits >> 32)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 29)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 32);
}

}  // namespace benchlint
