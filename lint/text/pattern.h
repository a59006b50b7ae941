#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace benchlint {

// An RE2 pattern, compiled when it is first used, since most runs use few of a schema's. Safe to share by threads.
class Pattern {
 public:
  Pattern() = default;
  explicit Pattern(std::string source);

  explicit operator bool() const { return state_ != nullptr; }
  const std::string& source() const;
  // Why the pattern does not compile, or "".
  std::string error() const;

  bool found_in(std::string_view text) const;
  bool matches_all_of(std::string_view text) const;
  // The first match at or after `from`, then each group; a group that took no part has a null data(). Empty: no match.
  std::vector<std::string_view> search(std::string_view text, std::size_t from = 0) const;
  // By the number of the group; "" for one with no name.
  std::vector<std::string> group_names() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace benchlint
