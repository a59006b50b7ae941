#include "text/scan.h"

#include <bit>
#include <cstring>
#include <vector>

// AVX2 is as fast here as anything wider, since memory is the limit.
#define HWY_DISABLED_TARGETS (HWY_AVX3 | HWY_AVX3_DL | HWY_SSSE3)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "text/scan.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace benchlint::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Lanes = hn::CappedTag<std::uint8_t, 64>;

// A bit for each of 64 bytes that equals `wanted` in the bits of `care`.
HWY_INLINE std::uint64_t matches(const char* text, char wanted, std::uint8_t care = 0xFF) {
  const Lanes lanes;
  std::uint64_t all = 0;
#pragma GCC unroll 4
  for (std::size_t at = 0; at < 64; at += hn::Lanes(lanes)) {
    const auto bytes =
        hn::And(hn::LoadU(lanes, reinterpret_cast<const std::uint8_t*>(text + at)), hn::Set(lanes, care));
    std::uint64_t bits = 0;
    hn::StoreMaskBits(lanes, hn::Eq(bytes, hn::Set(lanes, static_cast<std::uint8_t>(wanted))),
                      reinterpret_cast<std::uint8_t*>(&bits));
    all |= bits << at;
  }
  return all;
}

HWY_INLINE std::uint64_t within(std::size_t bytes_left) {
  return bytes_left >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << bytes_left) - 1;
}

inline Tally tally(std::string_view text) {
  Tally total{.code_points = static_cast<std::uint32_t>(text.size())};
  for (std::size_t at = 0; at < text.size(); at += 64) {
    const char* block = text.data() + at;
    // This is the first pass over a file, and the processor's own prefetching stops at the end of each page.
    __builtin_prefetch(block + 4096);
    const std::uint64_t kept = within(text.size() - at);
    std::uint64_t breaks = matches(block, '\n');
    if (const std::uint64_t returns = matches(block, '\r')) breaks |= returns & ~matches(block + 1, '\n');
    total.breaks += static_cast<std::uint32_t>(hwy::PopCount(breaks & kept));
    total.code_points -= static_cast<std::uint32_t>(hwy::PopCount(matches(block, '\x80', 0xC0) & kept));
    total.zeros += static_cast<std::uint32_t>(hwy::PopCount(matches(block, '\0') & kept));
  }
  return total;
}

inline void mark(std::string_view text, char delimiter, std::uint64_t* stops, std::uint64_t* quotes) {
  for (std::size_t at = 0; at < text.size(); at += 64) {
    const char* block = text.data() + at;
    __builtin_prefetch(block + 4096);
    const std::uint64_t kept = within(text.size() - at);
    stops[at / 64] = (matches(block, delimiter) | matches(block, '\n') | matches(block, '\r')) & kept;
    quotes[at / 64] = matches(block, '"') & kept;
  }
}

}  // namespace benchlint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace benchlint {
namespace {

Tally portable_tally(std::string_view text) {
  Tally total;
  for (const char& byte : text) {
    if (byte == '\n' || (byte == '\r' && (&byte)[1] != '\n')) ++total.breaks;
    if ((byte & 0xC0) != 0x80) ++total.code_points;
    if (byte == '\0') ++total.zeros;
  }
  return total;
}

void portable_mark(std::string_view text, char delimiter, std::uint64_t* stops, std::uint64_t* quotes) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (at % 64 == 0) stops[at / 64] = quotes[at / 64] = 0;
    const std::uint64_t bit = std::uint64_t{1} << (at % 64);
    if (text[at] == delimiter || text[at] == '\n' || text[at] == '\r') stops[at / 64] |= bit;
    if (text[at] == '"') quotes[at / 64] |= bit;
  }
}

// Highway's own dispatch lives in libhwy.so; cmake/Dependencies.cmake says why that is not linked.
std::vector<Scanner> supported_scanners() {
  std::vector<Scanner> found;
#if HWY_TARGETS & HWY_AVX2
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma")) {
    found.push_back({"avx2", N_AVX2::tally, N_AVX2::mark});
  }
#endif
#if HWY_TARGETS & HWY_SSE4
  if (__builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("aes") && __builtin_cpu_supports("pclmul")) {
    found.push_back({"sse4", N_SSE4::tally, N_SSE4::mark});
  }
#endif
#if HWY_ARCH_ARM_A64
  found.push_back({"neon", HWY_STATIC_DISPATCH(tally), HWY_STATIC_DISPATCH(mark)});
#endif
  found.push_back({"portable", portable_tally, portable_mark});
  return found;
}

}  // namespace

std::span<const Scanner> scanners() {
  static const std::vector<Scanner> supported = supported_scanners();
  return supported;
}

}  // namespace benchlint
#endif
