#include "expectations/misspelt_names.h"

#include <algorithm>

#include "expectations/evidence.h"
#include "expectations/forms.h"
#include "text/hash.h"
#include "text/strings.h"

namespace benchlint::expectations {
namespace {

// What no slip changes: the first character, and all that are no letters.
std::uint64_t outline_of(std::string_view text) {
  std::uint64_t hash = static_cast<unsigned char>(text.front());
  for (const char c : text) hash = is_letter(c) ? hash : mix(hash, static_cast<unsigned char>(c));
  return hash;
}

// Whether the letters that differ are small ones, in a word of at least four letters.
bool differs_inside_a_word(std::string_view text, std::string_view name, std::size_t at) {
  constexpr std::size_t shortest = 4;
  const std::size_t last = std::min(at, name.size() - 1);
  std::size_t begin = last;
  std::size_t end = last;
  while (begin > 0 && is_letter(name[begin - 1])) --begin;
  while (end < name.size() && is_letter(name[end])) ++end;
  const bool is_swap = text.size() == name.size();
  return end - begin >= shortest && (is_swap || is_lower((text.size() > name.size() ? text : name)[at]));
}

}  // namespace

std::optional<MisspeltNames::Match> MisspeltNames::meant_by(std::string_view text, bool has_base) {
  const std::size_t fewest = has_base ? 1 : few_siblings;
  if (!std::exchange(is_indexed_, true)) {
    for (const auto& name : known_) {
      if (name.second >= fewest) by_outline_.emplace(mix(outline_of(name.first), name.first.size()), &name);
    }
  }
  if (text.empty() || by_outline_.empty()) return std::nullopt;
  const auto own = known_.find(std::string(text));
  const std::size_t times = own == known_.end() ? 0 : own->second;
  if (has_base ? times > 0 : times >= few_siblings) return std::nullopt;
  const std::uint64_t outline = outline_of(text);
  std::optional<Match> best;
  for (const std::size_t size : {text.size() - 1, text.size(), text.size() + 1}) {
    for (auto [entry, end] = by_outline_.equal_range(mix(outline, size)); entry != end; ++entry) {
      const auto& [name, entries] = *entry->second;
      if (entries < few_siblings * times || !is_slip(text, name)) continue;
      const auto at = static_cast<std::size_t>(std::ranges::mismatch(text, name).in1 - text.begin());
      if (text.size() > name.size() && text[at] != text[at - 1]) continue;
      if (!best || std::pair(entries, std::string_view(name)) > std::pair(best->entries, best->name))
        best = {name, entries, differs_inside_a_word(text, name, at)};
    }
  }
  return best;
}

}  // namespace benchlint::expectations
