// Networks of different sizes do not reach the same scores to four digits each. The same network on two machines does,
// so the rows must differ in a measurement that is no speed, such as their parameters.
#include "rules/duplicates/shared_scores.h"

#include <fmt/core.h>

#include <bit>
#include <unordered_map>

#include "engine/doubts.h"
#include "rules/duplicates/digits.h"
#include "text/hash.h"
#include "text/wording.h"

namespace benchlint::rules::duplicates {
namespace {

// 0 unless two scores or more have this many digits between them.
std::uint64_t key_of_scores(Record record, const SetAside& aside) {
  constexpr int fewest_digits = 6;
  std::uint64_t key = 0;
  int scores = 0;
  int digits = 0;
  for (const Column* column : record.sheet->measurements) {
    if (!column->is_score || !is_telling(record, *column, aside)) continue;
    const Number& number = column->numbers[record.row];
    key += mix(column->index, std::bit_cast<std::uint64_t>(number.value));
    ++scores;
    // Scores that round to a tenth meet by chance, and so do perfect ones.
    if (const int own = printed_digits(number, *column); own > 3 && number.value != std::floor(number.value))
      digits += own;
  }
  return scores > 1 && digits > fewest_digits ? key : 0;
}

const Column* size_that_differs(Record record, Record other) {
  constexpr double apart = 1.3;
  for (const Column* column : record.sheet->measurements) {
    const Number& own = column->numbers[record.row];
    const Number& theirs = column->numbers[other.row];
    if (column->is_result || column->is_derived || column->known || !own.is_readable() || !theirs.is_readable())
      continue;
    if (own.value > apart * theirs.value || theirs.value > apart * own.value) return column;
  }
  return nullptr;
}

Finding finding_for_scores(Record record, Record other, const Column& size) {
  const Sheet& sheet = *record.sheet;
  std::vector<const Column*> scores;
  std::vector<std::string> texts;
  for (const Column* column : sheet.measurements) {
    if (!column->is_score || !column->numbers[record.row].is_readable()) continue;
    scores.push_back(column);
    texts.push_back(record.text(*column));
  }
  Finding finding = finding_at(record, *scores.front());
  finding.fold = Finding::Fold::never;
  finding.identity = digest(record) + digest(other);
  finding.message =
      fmt::format("the scores {} are those of {}, though {} is {} there and {} here", listed(texts),
                  refer_to(other, record), in_quotes(sheet.header(size)), other.text(size), record.text(size));
  finding.label = "also at " + refer_to(other, record);
  finding.help = "one row was probably copied from the other; check both against their sources";
  finding.score = 0.7;
  relate(finding, other, other.place(*scores.front()), "the same scores");
  for (const Column* column : scores) blame(finding, record, *column);
  return finding;
}

}  // namespace

void check_shared_scores(const Sheet& sheet, Context& context) {
  if (!context.dataset.origins[sheet].is_page || sheet.configuration.empty() ||
      std::ranges::count_if(sheet.measurements, &Column::is_score) < 2)
    return;
  const Column& name = *sheet.configuration.front();
  std::unordered_map<std::uint64_t, Record> firsts;
  for (std::size_t row = 0; row < sheet.size(); ++row) {
    Record record = sheet[row];
    const std::uint64_t key = context.dataset.is_repeated(record) ? 0 : key_of_scores(record, context.aside());
    if (key == 0) continue;
    Record other = firsts.try_emplace(key, record).first->second;
    const Column* size = record.text(name) == other.text(name) ? nullptr : size_that_differs(record, other);
    if (size == nullptr) continue;
    if (context.is_new(other) && !context.is_new(record)) std::swap(record, other);
    Finding finding = finding_for_scores(record, other, *size);
    // "aster-deploy" is "aster" in another form.
    finding.doubts.add(Doubt::variant, record.text(name).starts_with(other.text(name)) ||
                                           other.text(name).starts_with(record.text(name)));
    context.report(std::move(finding));
  }
}

}  // namespace benchlint::rules::duplicates
