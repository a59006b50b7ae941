#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace benchlint::expectations {

// Finds the known name that a text is one swap, doubled letter or lost inner letter from. Other edits often give
// another true name, as "high" gives "xhigh".
class MisspeltNames {
 public:
  using Counts = std::unordered_map<std::string, std::size_t>;
  struct Match {
    std::string_view name;
    std::size_t entries = 0;
    bool is_inside_a_word = false;  // and not among capitals, where RX is no slip for RTX
  };

  // The counts must outlive it.
  explicit MisspeltNames(const Counts& known) : known_(known) {}

  // Nothing for a text that a base has, or with no base for one that is not far rarer than its match.
  std::optional<Match> meant_by(std::string_view text, bool has_base);

 private:
  const Counts& known_;
  std::unordered_multimap<std::uint64_t, const Counts::value_type*> by_outline_;
  bool is_indexed_ = false;
};

}  // namespace benchlint::expectations
