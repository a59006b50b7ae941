#include "rules/names/model_size.h"

#include <algorithm>

#include "schema/names.h"
#include "schema/word_list.h"
#include "text/strings.h"
#include "values/number.h"
#include "values/words.h"

namespace benchlint::names {
namespace {

// A longer text is a prompt or an answer.
constexpr std::size_t longest_model_name = 200;

}  // namespace

std::optional<SizedName> sized_name(std::string_view name, const Schema& schema) {
  if (name.size() > longest_model_name || (all_ascii(name) && !has_digit(name))) return std::nullopt;
  const std::vector<std::string> words = name_words(name);
  const std::span<const std::string> billions = word_list(schema, "billions");
  const std::span<const std::string> millions = word_list(schema, "millions");
  SizedName sized;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::optional<Printed> number =
        is_letter(words[at].front()) ? std::nullopt : leading_number(words[at], DecimalMark::point);
    const bool has_suffix = number && at + 1 < words.size();
    const bool in_billions = has_suffix && is_among(words[at + 1], billions);
    if (!in_billions && !(has_suffix && number->value >= 10 && is_among(words[at + 1], millions))) {
      sized.family += words[at] + ' ';
      continue;
    }
    if (sized.billions != 0) return std::nullopt;
    sized.billions = in_billions ? number->value : number->value / 1000;
    ++at;
  }
  return sized.billions > 0 ? std::optional(sized) : std::nullopt;
}

bool is_sparse(std::string_view name, const Field& field, const Schema& schema) {
  if (name.size() > longest_model_name) return false;
  std::string shape = " ";
  for (const std::string& word : name_words(name)) shape += (is_digit(word.front()) ? "#" : word) + ' ';
  const auto is_in_name = [&](const std::string& phrase) {
    return contains(shape, phrase) && contains(shape, ' ' + phrase + ' ');
  };
  if (std::ranges::any_of(word_list(schema, "sparse"), is_in_name)) return true;
  const std::optional<SizedName> sized = field.figures.empty() ? std::nullopt : sized_name(name, schema);
  const Fact* fact = sized ? schema.facts->find(field, name) : nullptr;
  return fact != nullptr && fact->figures.at(field.figures.front()) < sized->billions / 2;
}

}  // namespace benchlint::names
