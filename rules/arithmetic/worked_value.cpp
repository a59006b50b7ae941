#include "rules/arithmetic/worked_value.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "text/strings.h"

namespace benchlint::rules::arithmetic {
namespace {

// The digits of a figure within its cell, without its sign. "2.0 (2.0x)" has them twice.
std::optional<Printed> digits_of_figure(std::string_view text, const Figure& figure, Piece piece, DecimalMark mark) {
  std::optional<Printed> found;
  for (std::size_t at = 0; (at = text.find_first_of("0123456789")) != std::string_view::npos;) {
    const std::optional<Printed> number = leading_number(text.substr(at), mark);
    if (!number) break;
    const bool is_it = number->value == std::abs(figure.value) && number->last_place == figure.last_place;
    if (is_it && (!found || piece == Piece::second || piece == Piece::remark)) found = number;
    text = number->rest;
  }
  return found;
}

// A magnitude with the decimals, the decimal mark and the separator of thousands that `model` has.
std::string printed_like(const Printed& model, double magnitude) {
  const auto decimals = static_cast<std::size_t>(std::max(0, -model.last_place));
  const std::string_view old_whole = model.text.substr(0, model.text.size() - (decimals == 0 ? 0 : decimals + 1));
  const std::string plain = fmt::format("{:.{}f}", magnitude, decimals);
  std::string whole = plain.substr(0, plain.find('.'));
  const std::size_t gap = old_whole.find_first_not_of("0123456789");
  if (gap != std::string_view::npos) {
    const std::string_view separator = old_whole.substr(gap, old_whole.find_first_of("0123456789", gap) - gap);
    for (std::size_t at = whole.size(); at > 3;) whole.insert(at -= 3, separator);
  }
  return decimals == 0 ? whole : whole + model.text[old_whole.size()] + plain.substr(plain.size() - decimals);
}

}  // namespace

std::string worked_text(const Grid& grid, Cell cell, Piece piece, const Working& working) {
  const Figure& stated = working.stated;
  const std::string text(trim(grid.sheet.table.text(cell)));
  const std::optional<Printed> old = digits_of_figure(text, stated, piece, grid.mark());
  const bool is_estimate = stated.slack > 0 && !all_digits(text);
  if (!old || is_estimate || !std::isfinite(working.result) || old->text.find_first_of("eE") != std::string::npos)
    return "";
  std::string before = text.substr(0, static_cast<std::size_t>(old->text.data() - text.data()));
  if ((working.result < 0) != (stated.value < 0)) {
    // With no sign of its own, the figure may be a magnitude, as a saving of "14%" is.
    if (stated.has_direction || !stated.is_signed) return "";
    for (const std::string_view sign : {"+", "-", "−", "–"}) {
      if (before.ends_with(sign)) before.resize(before.size() - sign.size());
    }
    before += working.result < 0 ? '-' : '+';
  }
  std::string worked = before + printed_like(*old, std::abs(working.result)) + std::string(old->rest);
  return worked == text ? "" : worked;
}

std::optional<Fix> worked_fix(const Grid& grid, Cell cell, Piece piece, const Working& working) {
  std::string text = worked_text(grid, cell, piece, working);
  if (text.empty()) return {};
  const auto [record, column] = grid.locate(cell);
  if (record && !column->implied) return Fix{.record = record, .column = column, .text = std::move(text)};
  return Fix{.text = std::move(text), .place = grid.place(cell)};
}

}  // namespace benchlint::rules::arithmetic
