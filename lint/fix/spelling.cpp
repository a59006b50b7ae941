#include "fix/spelling.h"

#include <algorithm>
#include <vector>

#include "text/json_writer.h"
#include "text/pattern.h"
#include "text/strings.h"

namespace benchlint {
namespace {

bool has_any(std::string_view text, std::string_view characters) {
  return text.find_first_of(characters) != std::string_view::npos;
}

std::string json_string(std::string_view text) {
  return JsonWriter().value(text).take();
}

// A cell that was a list of words stays one.
std::string json_list(std::string_view text) {
  std::vector<std::string> items;
  std::string words(text);
  std::replace_if(
      words.begin(), words.end(), [](char c) { return c == ';' || c == '|'; }, ',');
  for (const std::string_view word : split(words, ',')) {
    if (!trim(word).empty()) items.push_back(json_string(trim(word)));
  }
  return "[" + join(items, ", ") + "]";
}

std::string as_json(std::string_view old, std::string_view text) {
  if (old.starts_with('[')) return json_list(text);
  if (old.starts_with('"')) return json_string(text);
  if (text.empty()) return "null";
  return is_json_number(text) ? std::string(text) : json_string(text);
}

std::string as_delimited(std::string_view text, char delimiter, bool was_quoted) {
  const bool needs_quotes =
      has_any(text, "\"\r\n") || text.find(delimiter) != std::string_view::npos || trim(text) != text;
  return was_quoted || needs_quotes ? '"' + replace_all(text, "\"", "\"\"") + '"' : std::string(text);
}

std::optional<std::string> as_yaml(std::string_view old, std::string_view text) {
  // An alias, an anchor, a tag or a block also speaks for other cells or other lines.
  if (old.empty() || has_any(old.substr(0, 1), "*&!|>{") || old.starts_with("- ") || has_any(old, "\r\n")) return {};
  if (old.starts_with('\'')) return '\'' + replace_all(text, "'", "''") + '\'';
  static const Pattern plain(R"([\pL\pN](?:[\pL\pN._/+=?&%-]|[: ][\pL\pN/(]|[()])*)");
  return !has_any(old.substr(0, 1), "\"[") && plain.matches_all_of(text) ? std::string(text) : as_json(old, text);
}

std::optional<std::string> as_latex(std::string_view text) {
  if (has_any(text, "~^\\")) return {};
  std::string spelt;
  for (const char c : text) spelt.append(has_any({&c, 1}, "&%#_${}") ? "\\" : "").append(1, c);
  return spelt;
}

std::optional<std::string> as_markup(const Table& table, std::string_view text) {
  switch (table.traits().spelling) {
    case Spelling::plain: return std::string(text);
    case Spelling::markdown: return replace_all(text, "|", "\\|");
    case Spelling::html: return replace_all(replace_all(replace_all(text, "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
    case Spelling::latex: return as_latex(text);
    case Spelling::rst:
      return has_any(text, "*`|\\\"") || text.ends_with('_') ? std::nullopt : std::optional(std::string(text));
    case Spelling::delimited:
    case Spelling::json:
    case Spelling::yaml:
      if (has_any(text, "\"'\\") || text.find(table.delimiter) != std::string_view::npos) return {};
      return std::string(text);
    default: return {};
  }
}

}  // namespace

bool is_json_number(std::string_view text) {
  static const Pattern number(R"(-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?)");
  return number.matches_all_of(text);
}

std::optional<std::string> as_whole_value(const Table& table, std::string_view old, std::string_view text) {
  switch (table.traits().spelling) {
    case Spelling::json: return old.empty() ? std::nullopt : std::optional(as_json(old, text));
    case Spelling::yaml: return as_yaml(old, text);
    case Spelling::delimited: return as_delimited(text, table.delimiter, old.starts_with('"'));
    default: return {};
  }
}

std::optional<std::string> as_inner_text(const Table& table, std::string_view text) {
  if (has_any(text, "\t\r\n")) return {};
  std::optional<std::string> spelt = as_markup(table, text);
  if (!spelt || !table.is_in_json_strings) return spelt;
  return replace_all(replace_all(*spelt, "\\", "\\\\"), "\"", "\\\"");
}

}  // namespace benchlint
