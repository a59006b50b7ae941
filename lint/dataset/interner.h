#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "text/hash.h"

namespace benchlint {

// Numbers distinct texts from 1, in the order that they are first seen. The empty text is 0.
class Interner {
 public:
  // Short texts are their own key, so that the usual cell costs two loads and one probe. Longer ones are hashed.
  struct Key {
    std::uint64_t low = 0;
    std::uint64_t high = 0;

    bool operator==(const Key&) const = default;
  };

  // Sixteen bytes must be readable at the start of the text, as they are in a document.
  static Key key_of_padded(std::string_view text) {
    if (text.size() >= sizeof(Key)) return {hash_text(text), ~std::uint64_t{0}};
    const Key bytes = load(text.data());
    const Key mask = load(ones_then_zeros.data() + sizeof(Key) - text.size());
    const Key size = load(sizes[text.size()].data());
    return {bytes.low & mask.low, (bytes.high & mask.high) | size.high};
  }
  static Key key_of(std::string_view text) {
    if (text.size() >= sizeof(Key)) return key_of_padded(text);
    std::array<char, sizeof(Key)> padded{};
    text.copy(padded.data(), text.size());
    return key_of_padded({padded.data(), text.size()});
  }

  std::uint32_t number(Key key) {
    if (key == Key{}) return 0;
    for (std::size_t at = slot_of(key);; at = (at + 1) & (slots_.size() - 1)) {
      const std::uint32_t found = slots_[at];
      if (keys_[found] == key) return found;
      if (found == 0) return add(key, at);
    }
  }
  // By their numbers.
  const std::vector<Key>& keys() const { return keys_; }

 private:
  using Bytes16 = std::array<char, sizeof(Key)>;
  static constexpr std::array<char, 2 * sizeof(Key)> ones_then_zeros = [] {
    std::array<char, 2 * sizeof(Key)> bytes{};
    for (std::size_t at = 0; at < sizeof(Key); ++at) bytes[at] = '\xFF';
    return bytes;
  }();
  // The last byte, which no short text reaches, holds the size.
  static constexpr std::array<Bytes16, sizeof(Key)> sizes = [] {
    std::array<Bytes16, sizeof(Key)> all{};
    for (std::size_t size = 0; size < sizeof(Key); ++size) all[size].back() = static_cast<char>(size);
    return all;
  }();

  static Key load(const char* bytes) {
    Key key;
    std::memcpy(&key.low, bytes, sizeof key.low);
    std::memcpy(&key.high, bytes + sizeof key.low, sizeof key.high);
    return key;
  }
  std::size_t slot_of(Key key) const {
    return ((key.low ^ (key.high * 0xBF58476D1CE4E5B9U)) * 0x9E3779B97F4A7C15U) >> shift_;
  }
  std::uint32_t add(Key key, std::size_t at) {
    const auto added = static_cast<std::uint32_t>(keys_.size());
    slots_[at] = added;
    keys_.push_back(key);
    if (keys_.size() * 4 > slots_.size()) grow();
    return added;
  }
  void grow() {
    shift_ -= 2;
    slots_.assign(slots_.size() * 4, 0);
    for (std::uint32_t index = 1; index < keys_.size(); ++index) {
      std::size_t at = slot_of(keys_[index]);
      while (slots_[at] != 0) at = (at + 1) & (slots_.size() - 1);
      slots_[at] = index;
    }
  }

  int shift_ = 64 - 7;
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(128);
  std::vector<Key> keys_ = std::vector<Key>(1);
};

}  // namespace benchlint
