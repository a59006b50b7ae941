#include "fix/cell_type.h"

#include <fmt/core.h>

#include <algorithm>

#include "dataset/labels.h"
#include "dataset/numbers.h"
#include "fix/spelling.h"
#include "schema/lexicon.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

// "41.2 (+1.3%)" gives "# (#%)".
std::string without_numbers(std::string_view text, DecimalMark mark) {
  std::string shape;
  while (!text.empty()) {
    const std::optional<Printed> number = is_space(text.front()) ? std::nullopt : leading_number(text, mark);
    shape += number ? '#' : text.front();
    text = number ? number->rest : text.substr(1);
  }
  return shape;
}

DecimalMark usual_mark_in(const std::vector<std::string>& texts) {
  int lead_of_points = 0;
  for (const std::string& text : texts) {
    const std::optional<Quantity> quantity = parse_quantity(text, DecimalMark::unknown);
    if (quantity && quantity->number.shows != DecimalMark::unknown)
      lead_of_points += quantity->number.shows == DecimalMark::point ? 1 : -1;
  }
  return lead_of_points == 0 ? DecimalMark::unknown : lead_of_points > 0 ? DecimalMark::point : DecimalMark::comma;
}

}  // namespace

CellType::CellType(Record record, const Column& column)
    : schema_(record.sheet->schema),
      column_(&column),
      old_(record.text(column)),
      is_number_(column.is_numeric()),
      has_keys_(record.sheet->table.has_keys()) {
  constexpr std::size_t enough_rows = 50;
  std::vector<std::string> others;
  for (std::size_t row = 0; row < std::min(record.sheet->size(), enough_rows); ++row)
    others.push_back((*record.sheet)[row].text(column));
  usual_mark_ = usual_mark_in(others);
  mark_ = usual_mark_ == DecimalMark::unknown ? column.mark : usual_mark_;
}

CellType::CellType(const WrittenFile& file, Place place, const Schema& schema, bool is_trusted)
    : schema_(&schema),
      old_(place.document->text(place.span)),
      has_keys_(file.table_around(place.span).has_keys()),
      is_trusted_(is_trusted) {
  std::vector<std::string> others;
  if (const WrittenFile::Entry* entry = file.cell_around(place.span); entry != nullptr && entry->span == place.span) {
    old_ = entry->text();
    others = file.neighbours_of(*entry);
  }
  if (is_trusted) others.push_back(old_);
  mark_ = usual_mark_ = usual_mark_in(others);
  const auto numbers = std::ranges::count_if(others, [&](const std::string& text) {
    const std::optional<Quantity> quantity = parse_quantity(text, mark_);
    return quantity && (quantity->unit.empty() || schema.unit(quantity->unit) != nullptr || contains(text, "("));
  });
  // A turned table, or a list of settings, has numbers among other things in one column.
  is_number_ = 2 * numbers > std::ssize(others) || (is_trusted && is_json_number(old_));
}

std::string CellType::objection_to(std::string_view text) const {
  if (text.empty()) return "the value is empty";
  if (text.find_first_of("\r\n") != std::string_view::npos) return "a line break would alter the table's shape";
  if (std::ranges::any_of(text, [](char c) { return is_ascii(c) && (c < ' ' || c == '\x7f'); }))
    return "the value has a tab or a control character, which would alter the table's shape";
  if (text == old_ && !needs_bare(text)) return "the cell says that already";
  return is_number_ ? objection_to_number(text) : objection_to_label(text);
}

std::string CellType::objection_to_number(std::string_view text) const {
  const bool is_result = column_ == nullptr || column_->field->role == Role::measurement;
  if (is_result && schema_->lexicon->is(Word::reason, text)) return "";
  const std::string shape = without_numbers(text, mark_);
  const std::string old_shape = without_numbers(old_, mark_);
  if (old_.find_first_of("(/") != std::string::npos || contains(old_, "±")) {
    if (contains(shape, "#") && std::ranges::count(shape, '#') < std::ranges::count(old_shape, '#'))
      return fmt::format("the cell holds several numbers, {}; give all of its new text", in_quotes(old_));
  }
  const std::optional<Quantity> quantity = parse_quantity(text, mark_);
  const bool is_plain = quantity && (quantity->unit.empty() || schema_->unit(quantity->unit) != nullptr ||
                                     (column_ != nullptr && quantity->unit == column_->unit_text));
  if (!is_plain && (shape != old_shape || !contains(shape, "#"))) return in_quotes(text) + " is not a number";
  const DecimalMark own_mark = usual_mark_in({std::string(text)});
  if (own_mark != usual_mark_ && own_mark != DecimalMark::unknown && usual_mark_ != DecimalMark::unknown) {
    return fmt::format("the column has a decimal {}, and {} has not",
                       usual_mark_ == DecimalMark::point ? "point" : "comma", in_quotes(text));
  }
  if (column_ == nullptr || !column_->is_checked) return "";

  const State state = NumberReader(*schema_, *column_).read(text).number.state;
  if (state == State::ambiguous) return in_quotes(text) + " could be read as two numbers; leave out its separators";
  if (state != State::invalid && (state != State::reason || shape == old_shape)) return "";
  if (!is_plain) return in_quotes(text) + " is not a number";
  if (quantity->unit.empty()) return in_quotes(text) + " is not a whole number";
  return fmt::format("{} is no unit of this column", in_quotes(quantity->unit));
}

std::string CellType::objection_to_label(std::string_view text) const {
  if (column_ == nullptr || column_->storage != Column::Storage::labels) return "";
  // The column's other dates say whether the day or the month comes first.
  Column trial{static_cast<const ColumnMeaning&>(*column_)};
  trial.dictionary = column_->dictionary;
  trial.dictionary.push_back({.text = std::string(text)});
  read_labels(*schema_, trial, DateOrder::unknown);
  const State state = trial.dictionary.back().state;
  if (state != State::invalid && state != State::ambiguous) return "";
  if (column_->field->type == Type::date) return in_quotes(text) + " is not a date that is clear; write YYYY-MM-DD";
  return in_quotes(text) + " is none of this column's choices" + suggestion(text, column_->field->choices);
}

bool CellType::needs_bare(std::string_view text) const {
  return has_keys_ && is_json_number(text) && (text == old_ || !is_trusted_ || (is_number_ && !is_json_number(old_)));
}

}  // namespace benchlint
