#include "pages/standing.h"

#include <algorithm>

#include "dataset/number_index.h"
#include "text/hash.h"
#include "text/pattern.h"
#include "text/strings.h"
#include "values/words.h"

namespace benchlint::pages {
namespace {

// Hashes a number with the letters that stand near it in its line.
std::uint64_t hash_with_wording(const Document& document, const WrittenNumber& number) {
  constexpr std::size_t near = 200;
  const std::string_view text = document.text();
  std::uint64_t hash = hash_text(number.text);
  for (const int direction : {-1, 1}) {
    std::size_t letters = 0;
    for (std::size_t at = number.span.begin, steps = 0;
         at < text.size() && text[at] != '\n' && letters < near && steps < 4 * near;
         at += static_cast<std::size_t>(direction), ++steps) {
      if (is_letter(text[at]) || !is_ascii(text[at]))
        hash = mix(hash + ++letters, static_cast<unsigned char>(text[at]));
    }
  }
  return hash;
}

}  // namespace

bool has_date(std::string_view text) {
  static const Pattern date(
      R"((?i)\b20\d\d(?:[-./]\d\d?\b|年)|\b\d\d?[./]\d\d?[./]20\d\d\b|)"
      R"(\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? (?:\d\d?\w{0,2},? )?20\d\d\b)");
  return contains(text, "20") && date.found_in(text);
}

std::vector<WrittenNumber> Standing::numbers_of(const DataFile& file) const {
  const std::string_view shown = texts_.shown(file);
  std::vector<WrittenNumber> numbers;
  const std::string_view text = file.document->text();
  for (std::size_t at = 0; at < text.size();) {
    const Span line = file.document->span_of(take_line(text, at));
    std::ranges::copy(numbers_in(shown, line), std::back_inserter(numbers));
  }
  return numbers;
}

std::vector<WrittenNumber> Standing::cells_like(const WrittenNumber& number, double scale, const DataFile& file) {
  constexpr std::ptrdiff_t most = 48;
  const auto [entry, is_new] = cells_.try_emplace(&file);
  std::vector<WrittenNumber>& cells = entry->second;
  if (is_new) {
    cells = numbers_of(file);
    if (const Prose* prose = texts_.prose_of(file)) {
      std::erase_if(cells, [&](const WrittenNumber& one) {
        const auto sentence = std::ranges::upper_bound(prose->sentences(), one.span.begin, {}, &Span::end);
        return sentence != prose->sentences().end() && sentence->begin <= one.span.begin;
      });
    }
    std::ranges::stable_sort(cells, {}, &WrittenNumber::value);
  }
  const Interval range = Interval::around(number.value * scale, number.step * scale * 0.5005);
  const auto first = std::ranges::lower_bound(cells, range.low, {}, &WrittenNumber::value);
  const auto last = std::ranges::upper_bound(first, cells.end(), range.high, {}, &WrittenNumber::value);
  return {first, first + std::min(most, last - first)};
}

bool Standing::is_written_anew(const DataFile& file, const WrittenNumber& number) {
  const History& history = *context_.history;
  if (history.reused.contains(file.document.get())) return false;
  if (earlier_files_.empty()) {
    for (const DataFile& earlier : history.before->files) earlier_files_.emplace(earlier.document->path(), &earlier);
  }
  const auto [entry, is_new] = earlier_numbers_.try_emplace(&file);
  if (const auto earlier = earlier_files_.find(file.document->path()); is_new && earlier != earlier_files_.end()) {
    for (const WrittenNumber& one : numbers_of(*earlier->second))
      entry->second.insert(hash_with_wording(*earlier->second->document, one));
  }
  return !entry->second.contains(hash_with_wording(*file.document, number));
}

bool Standing::names_old_set_up(const StaleCopy& copy) const {
  const Record before = copy.move->before;
  std::string around(texts_.shown(*copy.file).substr(copy.around.begin, copy.around.size()));
  if (const Prose* prose = texts_.prose_of(*copy.file)) {
    for (const std::string_view heading : prose->headings_above(copy.around.begin)) around.append(" ").append(heading);
  }
  return std::ranges::any_of(before.sheet->configuration, [&](const Column* column) {
    const std::string old = before.value(column->field->id);
    // A label with decimals, such as a size, follows as a number of its own.
    if (old.empty() || old == copy.move->after.value(column->field->id) ||
        (!column->known && number_of(before, *column).last_place < 0))
      return false;
    const std::vector<std::string> words = name_words(around);
    return !std::ranges::search(words, name_words(old)).empty();
  });
}

bool Standing::is_of_the_past(const DataFile& file, std::uint32_t offset) const {
  if (context_.dataset.origins.is_archived(*file.document, general_schema(context_))) return true;
  const Prose* prose = texts_.prose_of(file);
  return prose != nullptr && std::ranges::any_of(prose->headings_above(offset), [&](std::string_view heading) {
           return has_date(heading) || has_word_of("earlier", heading, context_);
         });
}

}  // namespace benchlint::pages
