#include "text/strings.h"

#include <array>

namespace benchlint {
namespace {

// No-break, thin, zero-width, narrow no-break and ideographic spaces, and a stray byte-order mark.
constexpr std::array<std::string_view, 6> wide_spaces{"\u00A0", "\u2009", "\u200B", "\u202F", "\u3000", "\uFEFF"};

std::size_t leading_space(std::string_view text) {
  if (text.empty()) return 0;
  if (is_ascii(text.front())) return is_space(text.front()) ? 1 : 0;
  for (const std::string_view space : wide_spaces) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

std::size_t trailing_space(std::string_view text) {
  if (text.empty()) return 0;
  if (is_ascii(text.back())) return is_space(text.back()) ? 1 : 0;
  for (const std::string_view space : wide_spaces) {
    if (text.ends_with(space)) return space.size();
  }
  return 0;
}

}  // namespace

std::string_view trim(std::string_view text) {
  const auto is_visible_ascii = [](char c) { return is_ascii(c) && c > ' '; };
  if (text.empty() || (is_visible_ascii(text.front()) && is_visible_ascii(text.back()))) return text;
  while (const std::size_t size = leading_space(text)) text.remove_prefix(size);
  while (const std::size_t size = trailing_space(text)) text.remove_suffix(size);
  return text;
}

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = to_lower(c);
  return result;
}

bool equal_ignoring_case(std::string_view left, std::string_view right) {
  return std::equal(left.begin(), left.end(), right.begin(), right.end(),
                    [](char a, char b) { return to_lower(a) == to_lower(b); });
}

bool starts_ignoring_case(std::string_view text, std::string_view prefix) {
  return equal_ignoring_case(text.substr(0, prefix.size()), prefix);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string result;
  for (const std::string& part : parts) {
    if (&part != parts.data()) result += separator;
    result += part;
  }
  return result;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string_view take_line(std::string_view text, std::size_t& at) {
  const std::size_t begin = std::min(at, text.size());
  // Looking for LF in stretches keeps a file that has only CR from being searched to its end for every line.
  constexpr std::size_t stretch = 1024;
  std::size_t end = begin;
  while (end < text.size()) {
    std::string_view part = text.substr(end, stretch);
    const std::size_t searched = part.size();
    part = part.substr(0, part.find('\n'));
    part = part.substr(0, part.find('\r'));
    end += part.size();
    if (part.size() < searched) break;
  }
  at = std::min(text.size(), end + (text.substr(end, 2) == "\r\n" ? 2 : 1));
  return text.substr(begin, end - begin);
}

}  // namespace benchlint
