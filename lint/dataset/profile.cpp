#include "dataset/profile.h"

#include <map>
#include <set>

#include "schema/lexicon.h"
#include "text/strings.h"
#include "values/date.h"
#include "values/number.h"

namespace benchlint {
namespace {

constexpr std::size_t sample_size = 32;
constexpr std::size_t longest_sample = 300;

// Rows from all over the table, each the next one that has something in it.
std::vector<Cell> sample_of(const PageArray<Cell>& cells) {
  std::vector<Cell> sample;
  const std::size_t step = cells.size() / sample_size + 1;
  for (std::size_t row = 0; row < cells.size(); row += step) {
    while (row < cells.size() && cells[row].is_empty()) ++row;
    if (row < cells.size()) sample.push_back(cells[row]);
  }
  return sample;
}

// "41.3 img/s" is a number in a unit that nobody declared; "8B Instruct" and "2026-10-03" are not.
bool could_be_unit(std::string_view text, const Schema& schema) {
  if (text.empty() || text == "%" || text == "x" || text == "×" || schema.unit(text) != nullptr) return true;
  return is_letter(text.front()) && !has_digit(text) && contains(text, "/");
}

}  // namespace

Profile::Profile(const Table& table, std::size_t column, const Schema& schema) {
  const Lexicon& words = *schema.lexicon;
  std::map<std::string, std::size_t> endings;
  std::string scratch;
  for (const Cell cell : sample_of(table.columns[column].cells)) {
    const std::string_view text = trim(table.text(cell, scratch)).substr(0, longest_sample);
    const bool is_linked = !table.link(cell).empty();
    if (!is_linked && (text.empty() || words.is(Word::empty, text) || words.is(Word::no_number, text))) continue;
    texts.emplace_back(text);
    if (is_linked || text.starts_with("http://") || text.starts_with("https://")) ++links;
    if (all_digits(text)) ++whole;
    const std::optional<Quantity> quantity = parse_quantity(text, DecimalMark::point);
    if (quantity && could_be_unit(quantity->unit, schema)) {
      ++numbers;
      if (quantity->number.last_place < 0 && quantity->number.digits >= 3) ++precise;
      if (!quantity->unit.empty()) ++endings[std::string(quantity->unit)];
    } else if (words.is(Word::reason, text)) {
      ++numbers;
      ++reasons;
    }
  }
  distinct = std::set<std::string_view>(texts.begin(), texts.end()).size();
  std::size_t with_unit = 0;
  for (const auto& [ending, count] : endings) with_unit += count;
  if (with_unit * 2 <= numbers - reasons) return;
  unit_text = std::max_element(endings.begin(), endings.end(), [](const auto& left, const auto& right) {
                return left.second < right.second;
              })->first;
}

std::size_t Profile::dates() const {
  return static_cast<std::size_t>(std::count_if(texts.begin(), texts.end(), [](const std::string& text) {
    return has_digit(text) && parse_date(text, DateOrder::unknown).kind != DateReading::Kind::not_a_date;
  }));
}

}  // namespace benchlint
