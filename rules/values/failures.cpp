#include "rules/values/failures.h"

#include <algorithm>

#include "dataset/numbers.h"
#include "dataset/settings.h"
#include "schema/lexicon.h"
#include "text/strings.h"

namespace benchlint::rules {

bool is_marked_as_failed(Record record) {
  const Lexicon& lexicon = *record.sheet->schema->lexicon;
  return std::any_of(record.sheet->columns.begin(), record.sheet->columns.end(), [&](const Column& column) {
    if (column.field->identifies || !record.has(column)) return false;
    const std::string text = record.text(column);
    if (column.is_result && (!text.starts_with('0') || std::ranges::none_of(text, is_letter))) return false;
    const std::vector<std::string> words = header_words(text);
    const bool says_why = gives_reason(join(words, " "), lexicon) || lexicon.is(Word::reason, text);
    if (says_why || column.is_result) return says_why;
    const std::vector<std::string> header = header_words(record.sheet->header(column));
    const bool is_unset = words.empty() || words[0] == "0.0" || is_off(words[0]);
    if (!header.empty() && lexicon.is(Word::success, header.back())) return is_unset;
    return !is_unset && gives_reason(join(header, " "), lexicon);
  });
}

}  // namespace benchlint::rules
