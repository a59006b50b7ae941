// A column holds values for one of four reasons, which are tried in this order: a field or the config names it, it is
// part of a grid whose title says what is measured, it takes after the column before it, or its own words and cells
// look like results.
#include "meaning/value_choice.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "meaning/labels/siblings.h"
#include "meaning/roles.h"
#include "schema/word_list.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

// Whether numbers that could be results are settings, as the rate of requests that was offered is. `is_leading`: they
// stand to the left of all results.
bool was_set(const OpenColumn& column, const Chain& chain, bool is_leading, const LabelParser& labels) {
  const Profile& profile = column.profile;
  const Lexicon& lexicon = *labels.schema.lexicon;
  const bool is_load =
      lexicon.is(Word::load, header_key(column.header)) ||
      (chain.parts.unit != nullptr && chain.parts.senses == 0 && lexicon.is(Word::load, chain.parts.unit->name));
  if (is_load)
    return is_leading ? column.index == 0 || profile.precise == 0 : profile.values.size() > 2 && profile.fractions == 0;
  return is_leading && !chain.is_result(labels) && profile.precise == 0 &&
         (column.index == 0 || profile.fractions == 0);
}

// Points such as 3120 and 2740 have no decimals, but nobody chose them.
bool varies_like_results(const OpenColumn& column, const Table& table, const LabelParser& labels) {
  const Profile& profile = column.profile;
  const bool is_open = column.choice == nullptr && !column.parts.has_setting_word && labels.schema.is_general;
  if (!is_open || column.index == 0 || table.has_keys() || profile.distinct < 3 || !profile.is_most(profile.distinct))
    return false;
  const auto is_chosen = [](double value) {
    const bool is_year = value >= 1980 && value <= 2050;
    return value == std::floor(value) &&
           (value < 100 || is_year || std::fmod(value, 32) == 0 || std::fmod(value, 50) == 0);
  };
  return profile.is_most(static_cast<std::size_t>(std::ranges::count_if(profile.values, std::not_fn(is_chosen))));
}

class ValueChoice {
 public:
  ValueChoice(ResolvedTable& table, ValueChains& chains) : table_(table), labels_(chains.labels), chains_(chains) {}

  std::vector<ValueColumn> run(std::vector<OpenColumn> open) && {
    take_corner(open);
    bind_those_with_no_values(open);
    if (open.empty()) return {};
    settle_statistics(open, labels_);
    chains_.find_row_labels();
    const std::vector<Chain> headers = read_headers(open);
    for (std::size_t at = 0; at < open.size(); ++at) place(std::move(open[at]), headers[at], at + 1 == open.size());
    name_like_neighbours();
    return std::move(columns_);
  }

 private:
  // The header above the row labels may speak of the other columns: "tok/s", or "engine \ batch size".
  void take_corner(std::vector<OpenColumn>& open) {
    if (open.empty() || open.front().index != 0 || open.front().profile.is_numeric() || table_.table.has_keys()) return;
    const OpenColumn& corner = open.front();
    if (labels_.is_result(corner.parts.unit) || labels_.is_result(corner.parts.senses)) {
      chains_.corner = OuterLabel{corner.parts, "the corner " + in_quotes(corner.header)};
    }
    const std::string across = corner.header.substr(corner.header.find_last_of("\\/") + 1);
    const std::shared_ptr<const LabelParts> parts = labels_.parse(across);
    if (parts->listed.empty() || parts->listed.front().field->type != Type::integer) return;
    for (OpenColumn& column : open) {
      if (!all_digits(column.header)) continue;
      column.parts = {.settings = {{parts->listed.front().field->name, column.header}}};
    }
  }

  void bind_those_with_no_values(std::vector<OpenColumn>& open) {
    std::erase_if(open, [&](const OpenColumn& column) {
      if (could_hold_values(column)) return false;
      const Role role = role_of_unknown(column, table_.table, labels_);
      bind_unknown(table_, column, role == Role::measurement ? Role::provenance : role);
      return true;
    });
  }

  bool could_hold_values(const OpenColumn& column) const {
    const bool holds_headers = table_.is_recast && !table_.table.is_block && column.index == 0;
    if (table_.table.columns[column.index].is_inherited || holds_headers) return false;
    if (column.choice != nullptr) {
      const std::optional<ColumnMeaning> chosen = chosen_meaning(column, labels_);
      return chosen ? chosen->field->role == Role::measurement : column.choice->field == "measurement";
    }
    if (is_plain_setting(column) || (column.parts.unit != nullptr && holds_clock_readings(column, labels_)))
      return false;
    return has_numbers_or_reasons(column) || should_have_numbers(column);
  }

  static bool is_listed_measurement(const OpenColumn& column) {
    return !column.parts.listed.empty() && column.parts.listed.front().field->role == Role::measurement;
  }

  bool is_plain_setting(const OpenColumn& column) const {
    const bool looks_measured = !table_.table.has_keys() && column.profile.is_most(column.profile.fractions);
    return column.parts.has_setting_word && !is_listed_measurement(column) && !looks_measured;
  }

  // "Power" over "MAXN" and "15W" is a mode.
  bool has_numbers_or_reasons(const OpenColumn& column) const {
    const Profile& profile = column.profile;
    const bool says_result = column.parts.unit != nullptr || labels_.is_result(column.parts.senses);
    return profile.reasons == profile.texts.size() ||
           (profile.is_numeric() && (says_result || profile.is_most(profile.values.size() + profile.reasons)));
  }

  // Under a header that leaves no doubt, cells that are no numbers are findings.
  bool should_have_numbers(const OpenColumn& column) const {
    const Profile& profile = column.profile;
    const bool are_lists = profile.texts.front().starts_with('[') || profile.texts.front().starts_with('{');
    const bool is_corner = column.index == 0 && profile.values.empty() && table_.table.columns.size() > 1;
    const bool is_tools_own =
        is_listed_measurement(column) && column.parts.listed.front().rank == 0 && !labels_.schema.is_general;
    return !are_lists && !is_corner &&
           (is_tools_own || (labels_.is_result(column.parts.unit) && column.parts.rest.empty()));
  }

  // Also notes what the headers say between them.
  std::vector<Chain> read_headers(std::vector<OpenColumn>& open) {
    std::vector<Chain> headers;
    for (OpenColumn& column : open) {
      if (column.parts.listed.empty() && !labels_.schema.is_tool_output) labels_.take_names(column.parts);
      const Chain& chain =
          headers.emplace_back(chain_of(column.parts, column.header, column.profile.unit_text, labels_));
      const bool is_result = column.choice != nullptr || chain.is_result(labels_);
      chains_.headers_name_phases |=
          (chain.parts.senses & labels_.phases & ~(is_result ? 0 : chain.parts.everyday)) != 0;
      if ((chain.parts.senses & labels_.relations) != 0) continue;
      headers_name_result_ |= is_result;
      kinds_of_headers_ |= chain.parts.senses & labels_.kinds;
    }
    return headers;
  }

  void place(OpenColumn column, const Chain& header, bool is_last) {
    const std::optional<ValueMeaning> known =
        column.choice == nullptr ? known_measure(header, column.profile, labels_) : std::nullopt;
    if (known && known->meaning.field->role != Role::measurement) return bind_size_of_test(column, known->meaning);
    if (known || column.choice != nullptr || is_in_grid(column, header)) return columns_.push_back({std::move(column)});
    std::optional<LabelParts> like = neighbour_of(column, header);
    const Role role = role_by_itself(column, header, like.has_value(), is_last);
    if (role != Role::measurement) return bind_unknown(table_, column, role);
    const bool stands_alone = !like && !header.says_what(labels_);
    columns_.push_back({.open = std::move(column), .like = std::move(like), .stands_alone = stands_alone});
  }

  // "PP" over 128 and 512.
  void bind_size_of_test(const OpenColumn& column, const ColumnMeaning& meaning) {
    if (table_.find(meaning.field->id) != nullptr) return bind_unknown(table_, column, Role::configuration);
    table_.columns.push_back(meaning);
    table_.columns.back().index = column.index;
  }

  Role role_by_itself(const OpenColumn& column, const Chain& header, bool takes_after_neighbour, bool is_last) const {
    const Role role = takes_after_neighbour ? Role::measurement : role_of_unknown(column, table_.table, labels_);
    if (role == Role::configuration && !headers_name_result_ && varies_like_results(column, table_.table, labels_))
      return Role::measurement;
    const bool is_leading = columns_.empty() && !is_last && !table_.table.has_keys();
    return role == Role::measurement && was_set(column, header, is_leading, labels_) ? Role::configuration : role;
  }

  // In a grid the headers are models, machines or sizes, and something else says what the numbers are.
  bool is_in_grid(const OpenColumn& column, const Chain& near) {
    const LabelParts& parts = near.parts;
    if (!could_head_grid(column, near) || is_setting_beside_grid(column, parts)) return false;
    if (chains_.rows().name_measurements()) return chains_.takes_row_labels(parts);
    if (parts.has_setting_word && parts.settings.empty()) return false;
    const bool is_named_run = has_decimals(column.profile) && names_a_run(column, parts);
    if (table_.table.has_keys() && !is_qualifier(parts) && !is_named_run) return false;
    return has_title_for(column, near);
  }

  static bool has_decimals(const Profile& profile) { return profile.fractions > 0 || profile.precise > 0; }
  static bool names_a_run(const OpenColumn& column, const LabelParts& parts) {
    return !parts.settings.empty() || has_digit(column.header) || parts.words.empty();
  }
  bool names_phase(const LabelParts& parts) const { return (parts.senses & labels_.phases) != 0; }
  // "Decode" or "p99", which may stand beside a header that names the result.
  bool is_qualifier(const LabelParts& parts) const {
    return names_phase(parts) || (parts.words.empty() && !parts.statistic.empty());
  }

  bool could_head_grid(const OpenColumn& column, const Chain& near) const {
    if (!near.is_bare(labels_) || column.index == 0 || near.parts.has_provenance_word ||
        !column.profile.unit_text.empty())
      return false;
    const std::string key = header_key(column.header);
    const bool counts_runs =
        labels_.schema.lexicon->is(Word::row_number, key) || is_among(key, word_list(labels_.schema, "trial"));
    return !counts_runs && (!headers_name_result_ || is_qualifier(near.parts));
  }

  bool is_setting_beside_grid(const OpenColumn& column, const LabelParts& parts) const {
    const Profile& profile = column.profile;
    if (profile.are_sizes() && profile.values.size() > 1 && !names_a_run(column, parts)) return true;
    if (has_decimals(profile)) return false;
    const bool is_everyday_word = names_phase(parts) && (parts.senses & ~parts.everyday) == 0;
    const bool stands_left_of_results =
        columns_.empty() && !names_a_run(column, parts) && !names_phase(parts) && !chains_.rows().name_measurements();
    // Beside results with decimals, whole numbers that mostly repeat count something.
    const bool is_count = !columns_.empty() && has_decimals(columns_.front().open.profile) &&
                          !names_a_run(column, parts) && profile.values.size() > 3 &&
                          !profile.is_most(profile.distinct);
    // Beside a record's title, JSON has whole numbers of every kind.
    return is_everyday_word || stands_left_of_results || is_count || (table_.table.has_keys() && !parts.rest.empty());
  }

  // Whether the corner, the caption or a heading says what the column's numbers are.
  bool has_title_for(const OpenColumn& column, const Chain& near) {
    const Chain whole = chains_.with_outer_labels({column}, near);
    // A heading that one of the headers repeats is about that column.
    if ((whole.parts.senses & kinds_of_headers_) != 0 && !is_qualifier(near.parts)) return false;
    // "Prefill" above a table says what its numbers are, and "Evaluation" does not.
    const bool has_plain_phase = (whole.parts.senses & labels_.phases & ~whole.parts.everyday) != 0;
    return whole.says_what(labels_) ||
           (whole.is_inferred && has_plain_phase && known_measure(whole, column.profile, labels_));
  }

  // "A (tok/s) | B" and "TTFT | p99" say once what both columns measure.
  std::optional<LabelParts> neighbour_of(const OpenColumn& column, const Chain& near) const {
    if (columns_.empty() || table_.table.has_keys() || !near.is_bare(labels_) || near.parts.senses != 0) return {};
    const ValueColumn& left = columns_.back();
    const LabelParts& theirs = left.like ? *left.like : left.open.parts;
    const LabelParts& own = near.parts;
    const bool is_result = labels_.is_result(theirs.unit) || labels_.is_result(theirs.senses) || theirs.names_test;
    if (left.open.index + 1 != column.index || !is_result || !column.profile.unit_text.empty()) return {};
    const bool is_statistic = own.words.empty() && own.settings.empty() && !own.statistic.empty();
    const std::vector<std::string> their_words = header_words(left.open.header);
    const auto is_shared = [&](const std::string& word) { return word.size() > 1 && is_among(word, their_words); };
    const auto is_same_field = [&](const auto& setting) { return theirs.settings.contains(setting.first); };
    const bool is_alike = std::any_of(own.rest.begin(), own.rest.end(), is_shared) ||
                          std::any_of(own.settings.begin(), own.settings.end(), is_same_field);
    if (!is_statistic && !(is_alike && column.profile.fractions > 0)) return {};
    return theirs;
  }

  // Beside a column that is headed by a known machine or model, "4090" is one too.
  void name_like_neighbours() {
    for (const Field& field : labels_.schema.fields) {
      const auto named = std::find_if(columns_.begin(), columns_.end(), [&](const ValueColumn& column) {
        return field.identifies && column.open.parts.settings.contains(field.name);
      });
      if (named == columns_.end()) continue;
      const auto family = std::pair(named->open.parts.unit, named->open.parts.senses);
      for (ValueColumn& column : columns_) {
        LabelParts& parts = column.open.parts;
        if (parts.rest.empty() || column.stands_alone || std::pair(parts.unit, parts.senses) != family) continue;
        if (parts.settings.emplace(field.name, parts.rest_text).second) parts.rest.clear();
      }
    }
  }

  ResolvedTable& table_;
  const LabelParser& labels_;
  ValueChains& chains_;
  std::vector<ValueColumn> columns_;
  bool headers_name_result_ = false;  // some header or its cells do
  Senses kinds_of_headers_ = 0;
};

}  // namespace

std::vector<ValueColumn> choose_value_columns(ResolvedTable& table, std::vector<OpenColumn> open, ValueChains& chains) {
  return ValueChoice(table, chains).run(std::move(open));
}

}  // namespace benchlint
