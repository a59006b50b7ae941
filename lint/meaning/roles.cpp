#include "meaning/roles.h"

#include <algorithm>

#include "text/strings.h"

namespace benchlint {
namespace {

Role role_named(const std::string& name) {
  return name == "measurement" ? Role::measurement : name == "provenance" ? Role::provenance : Role::configuration;
}

bool has_word_for_results(const OpenColumn& column, const LabelParser& labels) {
  const LabelParts& parts = column.parts;
  // "max tokens" is a limit, where a bare "max" is a statistic.
  const bool is_limit = (parts.statistic == "min" || parts.statistic == "max") && !parts.words.empty();
  return parts.has_measurement_word || labels.is_result(parts.senses) || (!parts.statistic.empty() && !is_limit) ||
         (parts.has_score_word && column.profile.fractions > 0);
}

// The first sign that applies decides.
Role role_of_numbers(const OpenColumn& column, const LabelParser& labels) {
  const LabelParts& parts = column.parts;
  const Profile& profile = column.profile;
  if (parts.has_setting_word) return Role::configuration;
  if (holds_clock_readings(column, labels)) return Role::provenance;
  if (labels.is_result(parts.unit) || labels.is_result(labels.schema.unit(profile.unit_text))) return Role::measurement;
  if (parts.has_provenance_word) return Role::provenance;
  if (has_word_for_results(column, labels)) return Role::measurement;
  return profile.is_most(profile.precise) && profile.is_most(profile.distinct) ? Role::measurement
                                                                               : Role::configuration;
}

Role role_of_texts(const OpenColumn& column, const LabelParser& labels) {
  const LabelParts& parts = column.parts;
  const Profile& profile = column.profile;
  const auto all_start = [&](std::string_view start) {
    return !profile.texts.empty() &&
           std::ranges::all_of(profile.texts, [&](const std::string& text) { return text.starts_with(start); });
  };
  const bool are_dates = profile.is_most(profile.dates()) && !parts.has_setting_word;
  const bool are_samples = all_start("[") && (labels.is_result(parts.unit) || labels.is_result(parts.senses));
  return parts.has_provenance_word || are_dates || are_samples || all_start("http") ? Role::provenance
                                                                                    : Role::configuration;
}

}  // namespace

bool holds_clock_readings(const OpenColumn& column, const LabelParser& labels) {
  constexpr double seconds_to_2001 = 1e9;
  constexpr double seconds_of_a_day = 86'400;
  const Profile& profile = column.profile;
  if (profile.values.empty()) return false;
  if (column.parts.unit == nullptr)
    return labels.is_result(column.parts.senses) && profile.values.front() > seconds_to_2001;
  // A monotonic clock counts from the machine's start, so its readings are large, and rise or are within 1% of each
  // other.
  constexpr std::size_t fewest_rising = 8;
  const auto [least, most] = std::ranges::minmax(profile.values);
  const bool rises = profile.values.size() >= fewest_rising && std::ranges::is_sorted(profile.values);
  return column.parts.unit == labels.schema.unit("s") && least > seconds_of_a_day && least < most &&
         (most < 1.01 * least || rises) && profile.is_most(profile.fractions);
}

bool describes_the_file(const OpenColumn& key, const LabelParser& labels) {
  const LabelParts& parts = key.parts;
  const bool is_provenance = !parts.listed.empty() && parts.listed.front().field->role == Role::provenance;
  const bool is_measured = parts.has_measurement_word || labels.is_result(parts.unit) || labels.is_result(parts.senses);
  return key.header.starts_with('$') || is_provenance || parts.has_provenance_word ||
         (is_measured && !parts.has_setting_word) || (key.profile.dates() > 0 && !key.profile.is_numeric());
}

Role role_of_unknown(const OpenColumn& column, const Table& table, const LabelParser& labels) {
  if (column.choice != nullptr && column.choice->is_role) return role_named(column.choice->field);
  if (table.columns[column.index].is_inherited) {
    return describes_the_file(column, labels) ? Role::provenance : Role::configuration;
  }
  if (const std::optional<Role> role = labels.schema.unknown_columns) {
    return role == Role::measurement && !column.profile.is_numeric() ? Role::provenance : *role;
  }
  return column.profile.is_numeric() ? role_of_numbers(column, labels) : role_of_texts(column, labels);
}

void bind_unknown(ResolvedTable& table, const OpenColumn& column, Role role) {
  const Profile& profile = column.profile;
  const bool is_row_number = column.choice == nullptr && profile.whole == profile.texts.size() &&
                             table.schema->lexicon->is(Word::row_number, header_key(column.header));
  std::string name = field_name_for(column.header);
  if (is_row_number && name.empty()) name = "row";
  ColumnMeaning meaning = own_column(
      {.name = table.unused_name(name), .role = is_row_number ? Role::provenance : role, .compared = !is_row_number});
  meaning.index = column.index;
  meaning.implied = table.table.columns[column.index].is_inherited;
  if (column.choice != nullptr) meaning.basis = column.choice->is_built_in ? Basis::tool : Basis::declared;
  if (table.schema->unit(profile.unit_text) == nullptr) meaning.unit_text = profile.unit_text;
  table.columns.push_back(std::move(meaning));
}

}  // namespace benchlint
