#include "dataset/unknown.h"

#include "dataset/columns.h"
#include "text/strings.h"
#include "values/words.h"

namespace benchlint {
namespace {

class UnknownHeader {
 public:
  UnknownHeader(const Schema& schema, std::string_view header)
      : schema_(schema), key_(header_key(header)), phrase_(schema.lexicon->phrase(header)) {}

  const Phrase& phrase() const { return phrase_; }
  std::string name() const { return replace_all(key_, " ", "_"); }
  bool is(Word list) const { return schema_.lexicon->is(list, key_); }
  bool has(Word list) const {
    const auto is_listed = [&](std::string_view word) { return schema_.lexicon->is(list, word); };
    const std::vector<std::string_view> words = split(key_, ' ');
    return is(list) || is_listed(join(phrase_.words, " ")) || std::any_of(words.begin(), words.end(), is_listed);
  }
  // Times and rates are results. Watts and gigabytes describe a machine just as often.
  bool is_unit_of_results(const Unit* unit) const {
    return unit != nullptr && std::any_of(schema_.fields.begin(), schema_.fields.end(), [&](const Field& field) {
             return field.role == Role::measurement && !field.supporting && field.compared && field.accepts(*unit);
           });
  }

 private:
  const Schema& schema_;
  std::string key_;
  Phrase phrase_;
};

Role role_of_numbers(const UnknownHeader& header, const Profile& profile, const Schema& schema) {
  if (profile.is_metric) return Role::measurement;
  if (header.has(Word::setting)) return Role::configuration;
  const std::string& statistic = header.phrase().statistic;
  const bool is_limit = (statistic == "min" || statistic == "max") && !header.phrase().words.empty();
  if (header.is_unit_of_results(header.phrase().unit) || header.is_unit_of_results(schema.unit(profile.unit_text))) {
    return Role::measurement;
  }
  if (header.has(Word::provenance)) return Role::provenance;
  if (header.has(Word::measurement) || (!statistic.empty() && !is_limit)) return Role::measurement;
  const bool varies = profile.is_most(profile.precise) && profile.is_most(profile.distinct);
  return varies ? Role::measurement : Role::configuration;
}

Role role_of(const UnknownHeader& header, const Profile& profile, const Schema& schema) {
  // A year, or a build number that could be one, is no time stamp.
  if (profile.is_most(profile.dates()) && !profile.is_numeric() && !header.has(Word::setting)) return Role::provenance;
  if (profile.is_numeric()) return role_of_numbers(header, profile, schema);
  const bool is_urls = std::all_of(profile.texts.begin(), profile.texts.end(),
                                   [](const std::string& text) { return text.starts_with("http"); });
  return header.has(Word::provenance) || (is_urls && profile.links > 0) ? Role::provenance : Role::configuration;
}

// "P99 queue time" is a statistic of "mean queue time", though the schema knows neither.
Column unknown_measurement(const Sheet& sheet, const UnknownHeader& header, std::size_t index) {
  const Phrase& phrase = header.phrase();
  if (phrase.statistic.empty()) return own_column(sheet, header.name(), Role::measurement, index);
  std::vector<std::string> words = phrase.words.empty() ? std::vector<std::string>{"value"} : phrase.words;
  if (phrase.unit != nullptr) words.push_back(join(header_words(phrase.unit->name), "_"));
  const Sheet alone{.schema = sheet.schema};
  Column whole = own_column(alone, join(words, "_"), Role::measurement, index);
  Column column = column_for({whole.field, nullptr, phrase.statistic}, index);
  if (column.own_field == nullptr) column.own_field = whole.own_field;
  column.known = false;
  return sheet.find(column.field->id) == nullptr ? std::move(column)
                                                 : own_column(sheet, header.name(), Role::measurement, index);
}

}  // namespace

void bind_unknown(Sheet& sheet, std::size_t index, const Profile& profile) {
  const Schema& schema = *sheet.schema;
  const std::string& text = sheet.table.columns[index].header;
  const UnknownHeader header(schema, text);
  const ColumnChoice* choice = schema.lexicon->choice(text);
  const std::string chosen = choice != nullptr ? choice->field : "";
  if (chosen == "ignore") return;
  if (chosen.empty() && header.is(Word::row_number) && profile.whole == profile.texts.size()) {
    Column column = own_column(sheet, header.name().empty() ? "row" : header.name(), Role::provenance, index);
    std::const_pointer_cast<Field>(column.own_field)->compared = false;
    sheet.columns.push_back(std::move(column));
    return;
  }
  Role role = schema.unknown_columns ? *schema.unknown_columns : role_of(header, profile, schema);
  if (role == Role::measurement && !profile.is_numeric()) role = Role::provenance;
  if (chosen == "configuration") role = Role::configuration;
  if (chosen == "provenance") role = Role::provenance;
  if (chosen == "measurement") role = Role::measurement;

  Column column = role == Role::measurement ? unknown_measurement(sheet, header, index)
                                            : own_column(sheet, header.name(), role, index);
  if (chosen == "measurement") {
    // The user vouches for it, so it is checked like any other.
    column.known = true;
    std::const_pointer_cast<Field>(column.own_field)->compared = column.field->statistic.empty();
  }
  if (schema.unit(profile.unit_text) == nullptr) column.unit_text = profile.unit_text;
  sheet.columns.push_back(std::move(column));
}

bool names_a_result(const Sheet& sheet, const Column& column) {
  const UnknownHeader header(*sheet.schema, sheet.header(column));
  return header.has(Word::measurement) || header.is_unit_of_results(header.phrase().unit) ||
         !column.field->statistic.empty();
}

}  // namespace benchlint
