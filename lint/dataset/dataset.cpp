#include "dataset/dataset.h"

#include "dataset/number_index.h"

namespace benchlint {

std::size_t DataFile::records() const {
  std::size_t count = 0;
  for (const auto& sheet : sheets) count += sheet->size();
  return count;
}

bool DataFile::has_result(State state) const {
  return std::ranges::any_of(sheets, [&](const auto& sheet) {
    const bool names_results = std::ranges::any_of(sheet->measurements, &Column::is_result);
    return std::ranges::any_of(sheet->measurements, [&](const Column* column) {
      return (column->is_result || !names_results) &&
             std::ranges::any_of(column->numbers.view(), [&](const Number& number) { return number.state == state; });
    });
  });
}

bool DataFile::has_number() const {
  return has_result(State::valid) || has_result(State::out_of_range) || has_result(State::ambiguous);
}

bool DataFile::is_silently_empty() const {
  return std::ranges::all_of(problems, &Problem::is_note) &&
         std::all_of(sheets.begin(), sheets.end(),
                     [](const auto& sheet) { return sheet->size() == 0 && sheet->table.problems.empty(); });
}

Place Dataset::in_file(Place place) const {
  const auto shared =
      std::ranges::find(shared_sheets, place.document, [](const SharedSheet& any) { return any.document.get(); });
  if (shared == shared_sheets.end()) return place;
  const Record row = shared->sheet->at(place.span.begin);
  const Span joined = row.place().span;
  const Place own = row.in_file().place();
  const auto moved = [&](std::uint32_t at) {
    return std::clamp(at, joined.begin, joined.end) - joined.begin + own.span.begin;
  };
  return {own.document, {moved(place.span.begin), moved(place.span.end)}};
}

const NumberIndex& Dataset::numbers() const {
  std::call_once(has_numbers_, [this] { numbers_ = std::make_shared<const NumberIndex>(sheets); });
  return *numbers_;
}

}  // namespace benchlint
