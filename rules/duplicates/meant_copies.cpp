#include "rules/duplicates/meant_copies.h"

#include <algorithm>

#include "dataset/keys.h"
#include "engine/frequency.h"
#include "rules/repeats/authors.h"
#include "text/strings.h"
#include "values/words.h"

namespace benchlint::rules::duplicates {
namespace {

std::vector<std::string> words_around(const Sheet& sheet) {
  std::string text = sheet.table.document->path();
  for (const auto& heading : sheet.table.headings) text += ' ' + heading.text;
  std::ranges::replace_if(
      text, [](char c) { return is_ascii(c) && !is_alphanumeric(c); }, ' ');
  std::vector<std::string> words;
  for (const std::string_view word : split(text, ' ')) words.push_back(lower(word));
  return words;
}

// Whether the paths and headings are alike but for a name such as "13B" or "A100".
bool stand_for_two_things(const Sheet& one, const Sheet& other) {
  constexpr std::size_t longest_name = 3;
  const auto has_own_name = [](std::vector<std::string> words, const std::vector<std::string>& others) {
    std::erase_if(words, [&](const std::string& word) { return is_among(word, others); });
    const auto is_name = [](const std::string& word) { return has_digit(word) && !all_digits(word); };
    return words.size() <= longest_name && std::ranges::any_of(words, is_name);
  };
  const std::vector<std::string> ours = words_around(one);
  const std::vector<std::string> theirs = words_around(other);
  return has_own_name(ours, theirs) && has_own_name(theirs, ours);
}

// A table of runs may be a subset of another, or the same one saved again as it grew.
bool may_be_kept_twice(const Sheet& one, const Sheet& other) {
  // A report embeds the baseline that it compares with.
  const auto [least, most] = std::minmax({one.table.document->text().size(), other.table.document->text().size()});
  if (one.table.has_keys() && least * 3 < most * 2) return true;
  if (one.size() != other.size() && !stand_for_two_things(one, other)) return true;
  const std::vector<std::string_view> here = split(one.table.document->path(), '/');
  const std::vector<std::string_view> there = split(other.table.document->path(), '/');
  const std::string_view ours = here.back().substr(0, here.back().rfind('.'));
  const std::string_view theirs = there.back().substr(0, there.back().rfind('.'));
  const bool is_made_from_it = ours != theirs && (ours.starts_with(theirs) || theirs.starts_with(ours));
  const auto is_not_there = [&](std::string_view part) { return !is_among(part, there); };
  return !one.table.has_keys() && (is_made_from_it || std::ranges::count_if(here, is_not_there) > 1);
}

bool holds_estimates(const Sheet& sheet) {
  const std::string& path = sheet.table.document->path();
  const std::vector<std::string> words = name_words(path.substr(path.rfind('/') + 1));
  return std::ranges::any_of(sheet.schema->fields, [&](const Field& field) {
    return std::ranges::find_first_of(words, field.estimates) != words.end();
  });
}

}  // namespace

bool are_unlike_logs(const Sheet& one, const Sheet& other, const Origins& origins) {
  const auto numbers_of = [](Record record) {
    std::uint64_t key = 0;
    for (const Column* column : record.sheet->measurements) key += meaning_key(record, *column);
    return key;
  };
  return &one != &other && origins[one].is_logged && origins[other].is_logged && one.size() > 2 &&
         numbers_of(one[0]) != numbers_of(other[0]) &&
         numbers_of(one[one.size() - 1]) != numbers_of(other[other.size() - 1]);
}

bool may_be_quoted(Record record, Record other, const Origins& origins) {
  const Sheet& ours = *record.sheet;
  const Sheet& theirs = *other.sheet;
  if (origins[ours].is_page && !stand_for_two_things(ours, theirs)) return true;
  if (ours.table.document != theirs.table.document) return may_be_kept_twice(ours, theirs);
  const auto is_equal = [&](std::size_t row) { return digest(ours[row]) == digest(theirs[row]); };
  return ours.size() != theirs.size() || ours.size() == 1 || !is_equal(0) || !is_equal(ours.size() - 1);
}

bool are_most_rows(std::size_t copies, Record record, Record original, const Context& context) {
  const Sheet& sheet = *record.sheet;
  if (&sheet != original.sheet || 2 * copies <= sheet.size()) return false;
  if (!context.dataset.origins[sheet].is_page && !sheet.table.has_keys()) return false;
  // A change that copies rows within an old table is not excused.
  return repeats::holds_own_runs(sheet) && (!context.is_new(record) || is_added(sheet, context));
}

bool may_be_filled_in(const Sheet& sheet, std::span<const Column* const> columns, const Origins& origins) {
  const auto is_score = [](const Column* column) { return column->known && column->field->also_in == "percentage"; };
  const auto is_timing = [](const Column* column) { return column->known && !column->field->unit.name.empty(); };
  return origins[sheet].is_archived || holds_estimates(sheet) ||
         (std::ranges::any_of(columns, is_score) && std::ranges::none_of(columns, is_timing));
}

}  // namespace benchlint::rules::duplicates
