#include "pages/moves.h"

#include <algorithm>
#include <cmath>

#include "dataset/number_index.h"
#include "values/slip.h"

namespace benchlint::pages {

Moves::Moves(const Context& context, const Texts& texts) {
  const auto is_page = [](const DataFile& file) { return traits_of(file.format).is_page; };
  const bool has_copies = context.history != nullptr &&
                          (!context.history->agreements.empty() || std::ranges::any_of(context.dataset.files, is_page));
  if (!has_copies || context.is_test_data) return;
  for (const History::Edit& edit : context.history->edits) add(edit, texts);
  for (const History::Edit& edit : context.history->replacements) add(edit, texts);
  std::ranges::stable_sort(moves_, {}, [](const Move& move) { return move.after.id(); });
  for (const Move& move : moves_) by_value_.push_back(&move);
  std::ranges::stable_sort(by_value_, {}, [](const Move* move) { return move->old.value; });
}

void Moves::add(const History::Edit& edit, const Texts& texts) {
  const Record before = edit.before;
  const Record after = edit.after;
  for (const Column& column : after.sheet->columns) {
    const Column* earlier = before.sheet->find(column.field->id);
    // A label that no schema knows may be a size. A known setting that changes makes the row another run.
    const bool is_result = column.field->role == Role::measurement;
    if (earlier == nullptr || column.implied || earlier->implied ||
        !(is_result || (column.field->role == Role::configuration && !column.known)))
      continue;
    if (!before.has(*earlier) || !after.has(column) || before.text(*earlier) == after.text(column)) continue;
    const Number then = number_of(before, *earlier);
    const Number now = number_of(after, column);
    if (!is_result && !(then.is_readable() && now.is_readable())) continue;
    // A failed run has no number that a page should take over.
    if (now.state == State::out_of_range) continue;
    const bool is_rewritten = then.rounding != now.rounding || earlier->unit.size != column.unit.size;
    if (is_rewritten && then.is_readable() && now.is_readable() &&
        likeness(then.interval(), now.interval()) == Likeness::same)
      continue;
    const std::vector<WrittenNumber> olds = texts.numbers_at(before.place(*earlier));
    std::vector<WrittenNumber> news = texts.numbers_at(after.place(column));
    if (olds.empty() || news.empty()) continue;
    const double to_field = then.is_readable() && olds[0].value != 0 ? std::abs(then.value / olds[0].value) : 0;
    if (olds[0].unit() != news[0].unit() || earlier->unit.size != column.unit.size) {
      if (!is_result || to_field == 0 || !now.is_readable() || news[0].value == 0) continue;
      news.resize(1);
      news[0].step *= std::abs(now.value / to_field / news[0].value);
      news[0].value = now.value / to_field;
    }
    for (std::size_t at = 0; at < (olds.size() == news.size() ? olds.size() : 1); ++at) {
      if (!may_be_copy_of(olds[at], news[at]) && !may_be_copy_of(news[at], olds[at]))
        moves_.push_back({before, after, &column, olds[at], news[at], at, to_field});
    }
  }
}

std::span<const Move> Moves::of(Record after) const {
  const auto range = std::ranges::equal_range(moves_, after.id(), {}, [](const Move& move) { return move.after.id(); });
  return {range.begin(), range.end()};
}

std::vector<const Move*> Moves::left_in(const WrittenNumber& number, double scale) const {
  const Interval range = Interval::around(number.value / scale, number.step / scale * 0.5005);
  const auto value_of = [](const Move* move) { return move->old.value; };
  const auto first = std::ranges::lower_bound(by_value_, range.low, {}, value_of);
  const auto last = std::ranges::upper_bound(first, by_value_.end(), range.high, {}, value_of);
  std::vector<const Move*> found;
  if (static_cast<std::size_t>(last - first) > NumberIndex::most_candidates) return found;
  std::copy_if(first, last, std::back_inserter(found),
               [&](const Move* move) { return !may_be_copy_of(number, move->now, scale); });
  return found;
}

}  // namespace benchlint::pages
