#include "text/pattern.h"

#include <re2/re2.h>

#include <mutex>

namespace benchlint {

struct Pattern::State {
  const RE2& compiled() {
    std::call_once(once, [this] { expression = std::make_unique<RE2>(source, RE2::Quiet); });
    return *expression;
  }

  std::string source;
  std::once_flag once;
  std::unique_ptr<RE2> expression;
};

Pattern::Pattern(std::string source) : state_(std::make_shared<State>()) {
  state_->source = std::move(source);
}

const std::string& Pattern::source() const {
  return state_->source;
}

std::string Pattern::error() const {
  return state_->compiled().error();
}

bool Pattern::found_in(std::string_view text) const {
  return state_ && RE2::PartialMatch({text.data(), text.size()}, state_->compiled());
}

bool Pattern::matches_all_of(std::string_view text) const {
  return state_ && RE2::FullMatch({text.data(), text.size()}, state_->compiled());
}

std::vector<std::string_view> Pattern::search(std::string_view text, std::size_t from) const {
  if (!state_ || from > text.size()) return {};
  const RE2& expression = state_->compiled();
  const int count = std::max(0, expression.NumberOfCapturingGroups()) + 1;
  std::vector<re2::StringPiece> pieces(static_cast<std::size_t>(count));
  if (!expression.Match({text.data(), text.size()}, from, text.size(), RE2::UNANCHORED, pieces.data(), count))
    return {};
  std::vector<std::string_view> groups;
  groups.reserve(pieces.size());
  for (const re2::StringPiece& piece : pieces) groups.emplace_back(piece.data(), piece.size());
  return groups;
}

std::vector<std::string> Pattern::group_names() const {
  const RE2& expression = state_->compiled();
  std::vector<std::string> names(static_cast<std::size_t>(std::max(0, expression.NumberOfCapturingGroups()) + 1));
  for (const auto& [number, name] : expression.CapturingGroupNames()) names[static_cast<std::size_t>(number)] = name;
  return names;
}

}  // namespace benchlint
