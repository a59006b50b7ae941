#include "rules/repeats/clues.h"

#include <fmt/core.h>

#include <algorithm>

#include "schema/lexicon.h"
#include "text/strings.h"

// The scanner here and the patterns that it declares must read the same values out of a text.
namespace benchlint::repeats {
namespace {

constexpr std::size_t longest_clue_text = 4096;
constexpr std::string_view clue_value_pattern = R"((-?\w[\w.-]*))";

bool is_word_character(char c) {
  return is_alphanumeric(c) || c == '_';
}

std::size_t end_of_run(std::string_view text, std::size_t at, std::string_view also) {
  while (at < text.size() && (is_word_character(text[at]) || also.find(text[at]) != std::string_view::npos)) ++at;
  return at;
}

std::string_view clue_value_at(std::string_view text, std::size_t at) {
  const std::size_t first = at < text.size() && text[at] == '-' ? at + 1 : at;
  if (first >= text.size() || !is_word_character(text[first])) return {};
  std::string_view value = text.substr(at, end_of_run(text, first, ".-") - at);
  while (value.ends_with('.')) value.remove_suffix(1);
  return value;
}

void scan_keys(std::string_view text, std::map<Clue, std::string>& clues) {
  const auto is_one_of = [&](std::size_t at, std::string_view set) {
    return at < text.size() && set.find(text[at]) != std::string_view::npos;
  };
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = end_of_run(text, at, "-");
    const std::string_view key = text.substr(at, end - at);
    at = std::max(end, at + 1);
    const std::size_t dashes = key.find_first_not_of('-');
    if (dashes == std::string_view::npos || !is_letter(key[dashes])) continue;
    std::size_t next = end;
    if (dashes == 0 && is_one_of(next, " ")) ++next;
    if (!is_one_of(next++, dashes == 0 ? "=:" : " =")) continue;
    if (dashes == 0 && is_one_of(next, " ")) ++next;
    const std::string_view value = clue_value_at(text, next);
    if (value.empty()) continue;
    const auto [entry, fresh] =
        clues.try_emplace(Clue{dashes == 0 ? Clue::Form::pair : Clue::Form::option, std::string(key)}, value);
    if (!fresh && entry->second != value) entry->second.clear();
  }
}

void scan_words(std::string_view text, std::map<Clue, std::string>& clues) {
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = end_of_run(text, at, "");
    if (end - at >= 2 && is_letter(text[at])) {
      clues.try_emplace(Clue{Clue::Form::word, std::string(text.substr(at, end - at))}, "1");
    }
    at = std::max(end, at + 1);
  }
}

// A part that fills a field is the same for all records of a configuration, and so never parts them.
void scan_path(std::string_view path, std::map<Clue, std::string>& clues) {
  const std::size_t name = path.rfind('/') + 1;
  std::vector<std::string_view> parts = split(path.substr(0, name), '/');
  const std::string stem = replace_all(path.substr(name, path.rfind('.') - name), "_", "-");
  for (const std::string_view word : split(stem, '-')) parts.push_back(word);
  for (const std::string_view part : parts) {
    const auto is_plain = [](char c) { return is_word_character(c) || c == '-' || c == '.'; };
    if (std::ranges::any_of(part, is_letter) && std::ranges::all_of(part, is_plain))
      clues.try_emplace(Clue{Clue::Form::path, std::string(part)}, "1");
  }
}

// Who ran it, and what came out, are no part of a set-up.
bool is_no_setting(const Clue& clue, const std::string& value, Record record) {
  const Lexicon& lexicon = *record.sheet->schema->lexicon;
  if (lexicon.is(Word::provenance, clue.name) || lexicon.is(Word::filler, clue.name)) return true;
  if (clue.form >= Clue::Form::word) return false;
  std::string scratch;
  return lexicon.is(Word::row_number, clue.name) ||
         std::any_of(record.sheet->measurements.begin(), record.sheet->measurements.end(),
                     [&](const Column* column) { return record.text(*column, scratch) == value; });
}

std::string key_pattern(const Clue& clue) {
  if (clue.form == Clue::Form::option) return fmt::format(R"((?i)\B{}[ =])", clue.name);
  return fmt::format(R"((?i)\b{} ?[=:] ?)", clue.name);
}

std::string bare_key(std::string_view text) {
  std::string key;
  for (const char c : text.substr(text.find_first_not_of('-'))) key += is_word_character(c) ? c : '_';
  return key;
}

}  // namespace

std::map<Clue, std::string> clues_of(Record record) {
  std::map<Clue, std::string> clues;
  for (const FieldId field : {fields::notes, fields::quote}) {
    const std::string text = lower(std::string_view(record.value(field)).substr(0, longest_clue_text));
    std::map<Clue, std::string> here;
    scan_keys(text, here);
    scan_words(text, here);
    clues.merge(here);
  }
  scan_path(record.in_file().sheet->table.document->path(), clues);
  std::map<Clue, std::string> dropped;
  for (const auto& [clue, value] : clues) {
    if (!is_no_setting(clue, value, record)) continue;
    dropped.try_emplace(clue);
    scan_words(value, dropped);
  }
  for (const auto& [clue, value] : dropped) clues.erase(clue);
  return clues;
}

std::string declare_value(const Clue& clue) {
  return fmt::format("{} = '{}{}'\n", bare_key(clue.name), key_pattern(clue), clue_value_pattern);
}

std::string declare_switch(const Clue& clue, const std::string& value) {
  if (clue.form == Clue::Form::word) return fmt::format("{0} = '(?i)\\b{0}\\b'\n", clue.name);
  return fmt::format("{} = '{}{}\\b'\n", bare_key(clue.name + "_" + value), key_pattern(clue),
                     replace_all(value, ".", "\\."));
}

std::string declare_path(const Clue& clue) {
  return fmt::format("[[dataset]]\nfiles = [\".\"]\npath = '(?P<variant>{})'\n", replace_all(clue.name, ".", "\\."));
}

std::string spelled(const Clue& clue, const std::string& value) {
  if (clue.form == Clue::Form::path) return "\"" + clue.name + "\" in the path";
  if (clue.form == Clue::Form::word) return "\"" + clue.name + "\"";
  return clue.name + (clue.form == Clue::Form::option ? " " : "=") + value;
}

}  // namespace benchlint::repeats
