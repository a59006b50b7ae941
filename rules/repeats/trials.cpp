#include "rules/repeats/trials.h"

#include <algorithm>
#include <set>

#include "schema/word_list.h"
#include "text/strings.h"
#include "values/words.h"

namespace benchlint::repeats {
namespace {

// "Run", "trial no", "runs": a word for a repeat, perhaps with one for a number.
bool names_trials(std::string_view label, const Schema& schema) {
  bool has_trial = false;
  for (const std::string& word : header_words(label)) {
    const bool is_trial = is_among(word, word_list(schema, "trial"));
    if (!is_trial && field_id(word) != fields::id && !is_among(word, word_list(schema, "row_number"))) return false;
    has_trial |= is_trial;
  }
  return has_trial;
}

}  // namespace

bool are_trials(std::span<const Record> records) {
  const Sheet& sheet = *records.front().sheet;
  const Table& table = sheet.table;
  const bool is_one_table = records.back().sheet == &sheet;
  if (is_one_table && (table.aggregate || (!table.path.empty() && names_trials(table.path.back().text, *sheet.schema))))
    return true;
  return std::ranges::any_of(sheet.columns, [&](const Column& column) {
    if (column.field->role != Role::provenance || !names_trials(sheet.header(column), *sheet.schema)) return false;
    std::set<std::string> numbers;
    for (const Record record : records) numbers.insert(record.value(column.field->id));
    return numbers.size() > 1 && std::ranges::all_of(numbers, all_digits);
  });
}

}  // namespace benchlint::repeats
