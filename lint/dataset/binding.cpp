#include "dataset/binding.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "dataset/columns.h"
#include "dataset/headings.h"
#include "dataset/unknown.h"
#include "text/strings.h"
#include "text/wording.h"
#include "values/link.h"

namespace benchlint {
namespace {

// JSON often files its keys under a word that says nothing about them: "config.model".
std::string_view without_containers(std::string_view header) {
  constexpr std::array containers{"config", "configuration", "settings", "setup",       "params",  "parameters", "args",
                                  "meta",   "metadata",      "env",      "environment", "info",    "data",       "run",
                                  "result", "results",       "metrics",  "stats",       "summary", "benchmark"};
  for (std::size_t dot = header.find('.'); dot != std::string_view::npos; dot = header.find('.')) {
    if (!is_among(lower(header.substr(0, dot)), containers)) break;
    header.remove_prefix(dot + 1);
  }
  return header;
}

// "hardware.gpu" and "model.quantization" describe the set-up as "gpu" and "quantization" would.
std::vector<Meaning> meanings_within_subject(const Lexicon& lexicon, std::string_view header) {
  const std::size_t dot = header.find('.');
  if (dot == std::string_view::npos) return {};
  const std::vector<Meaning> outer = lexicon.meanings(header.substr(0, dot));
  if (outer.empty() || !outer.front().field->identifies) return {};
  std::vector<Meaning> inner = lexicon.meanings(header.substr(dot + 1));
  // "cpu.model" is no model of the kind that is measured.
  std::erase_if(inner, [&](const Meaning& meaning) {
    return meaning.field->type != Type::name || (meaning.field->identifies && meaning.field != outer.front().field);
  });
  constexpr int after_all_others = 100;
  for (Meaning& meaning : inner) meaning.rank += after_all_others;
  return inner;
}

std::vector<Meaning> meanings_of(const Sheet& sheet, std::size_t index, const Profile& profile) {
  const Lexicon& lexicon = *sheet.schema->lexicon;
  std::string_view header = sheet.table.columns[index].header;
  std::vector<Meaning> found = lexicon.meanings(header);
  if (lexicon.choice(header) != nullptr) return found;
  if (found.empty() && without_containers(header) != header) {
    header = without_containers(header);
    found = lexicon.meanings(header);
  }
  if (found.empty()) found = meanings_within_subject(lexicon, header);
  if (!profile.is_numeric() || (!found.empty() && !found.front().field->unit.name.empty())) return found;

  Phrase phrase = lexicon.phrase(header);
  if (phrase.words.empty() && !phrase.statistic.empty() && found.empty()) {
    // "Median", under a heading that says of what.
    const Meaning above = measurement_above(sheet.table, *sheet.schema);
    if (above.field == nullptr || (phrase.unit != nullptr && !above.field->accepts(*phrase.unit))) return {};
    return {{above.field, phrase.unit != nullptr ? phrase.unit : above.unit, phrase.statistic}};
  }
  // "TTFT" says too little, until its cells say "120 ms".
  if (phrase.unit != nullptr) return found;
  phrase.unit = lexicon.unit(profile.unit_text);
  if (phrase.unit == nullptr) return found;
  std::vector<Meaning> with_unit = phrase.words.empty() ? std::vector<Meaning>() : lexicon.meanings(phrase);
  return with_unit.empty() ? found : with_unit;
}

bool could_be_source(std::string_view text, const Lexicon& lexicon) {
  const bool is_one_word = !contains(text, " ");
  return contains(text, "://") || (is_one_word && text.find_first_of("/.\\") != std::string_view::npos) ||
         is_document_id(text) || lexicon.is(Word::placeholder, text);
}

bool is_split(const Field& field, std::string_view text, const Schema& schema) {
  return std::any_of(schema.splits.begin(), schema.splits.end(),
                     [&](const Split& split) { return split.from == field.name && split.pattern.found_in(text); });
}

// No measurement comes out as 128, 512 and 2048. Under a header with no unit, those are the sizes of a test.
bool are_sizes(const Profile& profile) {
  constexpr double step = 32;
  return profile.texts.size() > 1 && profile.whole == profile.texts.size() &&
         std::all_of(profile.texts.begin(), profile.texts.end(), [](const std::string& text) {
           const double value = leading_number(text, DecimalMark::point).value_or(Printed()).value;
           return value > 0 && std::fmod(value, step) == 0;
         });
}

// A header's meaning is taken unless the cells as a whole speak against it. A few odd cells are findings.
bool cells_fit(const Meaning& meaning, const Profile& profile, const Schema& schema) {
  const Field& field = *meaning.field;
  const auto any = [&](const auto& test) { return std::any_of(profile.texts.begin(), profile.texts.end(), test); };
  if (meaning.rank < 0 || profile.texts.empty() || is_among(field.name, schema.required)) return true;
  const bool is_own_name = meaning.rank == 0;
  switch (field.type) {
    case Type::number:
    case Type::integer:
      // A list of samples or of devices.
      if (profile.numbers == 0 && any([](const std::string& text) { return text.starts_with('['); })) return false;
      if (field.role == Role::measurement) {
        const bool assumes_unit = meaning.unit == nullptr && !field.unit.name.empty() && !is_own_name;
        return meaning.unit != nullptr || (profile.numbers > 0 && !(assumes_unit && are_sizes(profile)));
      }
      return profile.numbers > 0 || any([&](const std::string& text) { return is_split(field, text, schema); });
    case Type::date: return is_own_name || profile.dates() > 0;
    case Type::link:
      return profile.links > 0 ||
             any([&](const std::string& text) { return could_be_source(text, *schema.lexicon); }) || meaning.rank <= 2;
    case Type::name:
      // "GPU" over 1, 2 and 4 is a count, and over 3090 and 4090 a name.
      return is_own_name || profile.whole < profile.texts.size() ||
             any([](const std::string& text) { return text.size() > 2; });
    default: return true;
  }
}

struct Claim {
  Meaning meaning;
  std::size_t index;
};

std::vector<Claim> claims_of(const Sheet& sheet, const std::vector<Profile>& profiles) {
  std::vector<Claim> claims;
  for (std::size_t index = 0; index < profiles.size(); ++index) {
    for (Meaning& meaning : meanings_of(sheet, index, profiles[index])) {
      // A header with two meanings has the first that fits.
      if (!cells_fit(meaning, profiles[index], *sheet.schema)) continue;
      claims.push_back({std::move(meaning), index});
      break;
    }
  }
  for (Claim& claim : claims) {
    // A median that stands alone is the result.
    const auto is_of_its_field = [&](const Claim& other) { return other.meaning.field == claim.meaning.field; };
    if (claim.meaning.statistic == "median" && std::count_if(claims.begin(), claims.end(), is_of_its_field) == 1) {
      claim.meaning.statistic = "mean";
    }
  }
  const auto order = [&](const Claim& claim) {
    return std::tie(claim.meaning.rank, sheet.table.columns[claim.index].header);
  };
  std::stable_sort(claims.begin(), claims.end(), [&](const Claim& a, const Claim& b) { return order(a) < order(b); });
  return claims;
}

// Programs that load the file keep one of the two columns, and they differ on which.
void report_if_repeated(Table& table, std::size_t first, std::size_t second) {
  const TableColumn& column = table.columns[second];
  const bool is_delimited = table.format == Format::csv || table.format == Format::tsv;
  if (!is_delimited || column.header != table.columns[first].header) return;
  table.problems.push_back(
      {column.header_span,
       "two columns have the header " + in_quotes(column.header) + ", and only the first is checked",
       "give each a header that says what it holds"});
}

}  // namespace

void bind_columns(Sheet& sheet, const std::vector<Profile>& profiles) {
  std::vector<bool> is_bound(profiles.size());
  for (const Claim& claim : claims_of(sheet, profiles)) {
    Column column = column_for(claim.meaning, claim.index);
    if (const Column* first = sheet.find(column.field->id)) {
      report_if_repeated(sheet.table, first->index, claim.index);
      continue;
    }
    const std::string& ending = profiles[claim.index].unit_text;
    if (const Unit* unit = sheet.schema->unit(ending); unit == nullptr && column.field->unit.name.empty()) {
      column.unit_text = ending;
    } else if (unit != nullptr && claim.meaning.unit == nullptr && column.field->role == Role::measurement &&
               (column.field->unit.name.empty() || column.field->accepts(*unit))) {
      column.unit = *unit;
    }
    sheet.columns.push_back(std::move(column));
    is_bound[claim.index] = true;
  }
  for (std::size_t index = 0; index < profiles.size(); ++index) {
    if (!is_bound[index]) bind_unknown(sheet, index, profiles[index]);
  }
  std::sort(sheet.columns.begin(), sheet.columns.end(),
            [](const Column& a, const Column& b) { return a.index < b.index; });
}

bool holds_results(const Sheet& sheet, const std::vector<Profile>& profiles) {
  const auto has = [&](const auto& test) { return std::any_of(sheet.columns.begin(), sheet.columns.end(), test); };
  const bool has_set_up =
      has([](const Column& column) { return column.known && column.field->role == Role::configuration; });
  const bool has_subject = has([](const Column& column) { return column.field->identifies; });
  const bool has_all_subjects = names_all_subjects(sheet);
  return has([&](const Column& column) {
    if (column.field->role != Role::measurement) return false;
    // One block of keys and values is as likely to be a program's settings.
    const Profile& profile = profiles[column.index];
    if (sheet.table.is_block && profile.texts.empty()) return false;
    // A page may show the layout of a table, with words where the numbers go.
    const bool is_sketch = !profile.texts.empty() && profile.numbers == 0 &&
                           std::none_of(profile.texts.begin(), profile.texts.end(), has_digit);
    if (is_sketch && !sheet.table.headings.empty()) return false;
    if (sheet.schema->lexicon->choice(sheet.header(column)) != nullptr && !column.field->supporting) return true;
    if (!column.known) return has_subject && names_a_result(sheet, column);
    if (column.field->supporting) return has_all_subjects;
    return !column.field->unit.name.empty() || has_set_up;
  });
}

}  // namespace benchlint
