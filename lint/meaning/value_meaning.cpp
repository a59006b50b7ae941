#include "meaning/value_meaning.h"

#include <algorithm>

#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

// Ranks below those of the schema's rules.
constexpr int listed_rank = -1000;

std::string name_by_senses(const LabelParts& parts, const Schema& schema) {
  std::vector<std::string> words;
  for (std::size_t index = schema.terms.size(); index-- > 0;) {
    if ((parts.senses >> index & 1U) != 0) words.push_back(schema.terms[index].name);
  }
  if (parts.unit != nullptr) words.push_back(field_name_for(parts.unit->name));
  return join(words, "_");
}

// With no unit and no word such as "speed", the cells must bear the reading out: "PP" may be a rate, a length or a
// count of pipeline stages.
bool cells_bear_out(const Field& field, const Chain& chain, const Profile& profile, const LabelParser& labels) {
  const LabelParts& parts = chain.parts;
  if (field.role != Role::measurement) return parts.rest.empty() && profile.are_sizes();
  constexpr double most_stages = 16;
  const bool are_small =
      std::all_of(profile.values.begin(), profile.values.end(), [](double value) { return value <= most_stages; });
  if (profile.values.empty() || profile.are_sizes() || (profile.precise == 0 && profile.fractions == 0 && are_small)) {
    return false;
  }
  const bool is_plain =
      (parts.senses & labels.phases & ~parts.everyday) != 0 && (parts.rest.empty() || chain.is_variant);
  const bool is_everyday = (parts.senses & ~parts.everyday) == 0;
  return is_plain ||
         (profile.is_most(profile.fractions) && !parts.has_measurement_word && (parts.rest.empty() || !is_everyday));
}

std::optional<ValueMeaning> by_rule(const MeaningRule& rule, const Chain& chain, const Profile& profile,
                                    const LabelParser& labels) {
  const LabelParts& parts = chain.parts;
  const auto is_met = [&](Senses any) { return (parts.senses & any) != 0; };
  // The unit decides first: "throughput in ms" is a time.
  const Senses objections = parts.senses & ~rule.allows & (parts.unit != nullptr ? ~labels.kinds : ~Senses{0});
  if (objections != 0 || !std::all_of(rule.needs.begin(), rule.needs.end(), is_met)) return std::nullopt;
  const bool must_be_alone = rule.is_alone || labels.schema.unknown_columns.has_value();
  if (must_be_alone && !parts.rest.empty() && !chain.is_variant) return std::nullopt;

  const Field& field = *labels.schema.find(rule.field);
  const Unit* unit = parts.unit;
  if (unit == nullptr && parts.senses != 0) unit = labels.listed_headers().usual_unit(field);
  if (unit != nullptr ? !is_among(unit->quantity, rule.quantities) : !rule.without_unit) return std::nullopt;
  if (unit == nullptr && parts.senses == 0) return std::nullopt;
  if (!chain.says_what(labels) && unit == nullptr && !cells_bear_out(field, chain, profile, labels))
    return std::nullopt;
  const bool is_setting = field.role != Role::measurement;
  if (is_setting && (!parts.statistic.empty() || profile.fractions > 0 || profile.values.empty())) return std::nullopt;

  if (rule.is_doubtful && field.supporting && !profile.looks_measured()) return std::nullopt;

  ValueMeaning measure{.meaning = known_column(field, unit, parts.statistic), .is_doubtful = rule.is_doubtful};
  const bool assumes_unit = unit == nullptr && !parts.names_test && !is_setting;
  // A lone "W" may be a width or wins, so it is only a guess, which a cell beyond the limit vetoes.
  const bool is_one_letter = chain.name.size() == 1 && profile.unit_text.empty();
  if (is_one_letter && std::ranges::any_of(profile.values, [&](double value) { return value > field.max; }))
    return std::nullopt;
  if (rule.is_doubtful || assumes_unit || is_one_letter) measure.meaning.basis = Basis::inferred;
  if (assumes_unit && !field.unit.name.empty()) measure.meaning.reason = "with no unit stated";
  return measure;
}

std::optional<ValueMeaning> by_listing(const Chain& chain, const Profile& profile, const LabelParser& labels) {
  for (const ListedField& listed : chain.parts.listed) {
    const Field& field = *listed.field;
    if (field.role != Role::measurement) continue;
    const Unit* unit = chain.parts.unit != nullptr && listed.unit == nullptr ? chain.parts.unit : listed.unit;
    // The cells may be in another unit than the header leaves open.
    if (unit != nullptr && !field.unit.name.empty() && !field.accepts(*unit)) {
      if (!profile.unit_text.empty()) continue;
      unit = nullptr;
    }
    const bool assumes_unit = unit == nullptr && !field.unit.name.empty() && listed.rank > 0;
    if ((unit == nullptr && profile.values.empty() && !profile.texts.empty() && listed.rank > 0) ||
        (assumes_unit && profile.are_sizes() && profile.values.size() > 1)) {
      continue;
    }
    ValueMeaning measure{.meaning = known_column(field, unit, listed.statistic), .rank = listed_rank + listed.rank};
    if (unit != nullptr && field.unit.name.empty() && field.also_in.empty() &&
        !labels.schema.lexicon->is(Word::counted, unit->quantity)) {
      // A field that declares no unit has none to convert to, so its limits and identities are in the column's.
      auto own = std::make_shared<Field>(*measure.meaning.field);
      own->unit = *unit;
      measure.meaning.field = own.get();
      measure.meaning.own_field = std::move(own);
    }
    if (unit == nullptr && labels.schema.is_general) measure.meaning.basis = Basis::inferred;
    return measure;
  }
  return std::nullopt;
}

// A header of the schema with more words around it, or the field of a header_part.
std::optional<ValueMeaning> by_part_of_label(const Chain& chain, const LabelParser& labels) {
  const LabelParts& parts = chain.parts;
  if ((parts.senses & labels.relations) != 0 || labels.schema.is_tool_output) return std::nullopt;
  if (parts.measures != nullptr && (parts.unit == nullptr || parts.measures->accepts(*parts.unit))) {
    return ValueMeaning{.meaning = known_column(*parts.measures, parts.unit, parts.statistic), .rest = parts.rest};
  }
  if ((parts.senses & ~labels.kinds) != 0) return std::nullopt;
  ValueMeaning measure;
  const ListedField listed = labels.listed_headers().find_within(parts.words, parts.unit, measure.rest);
  if (listed.field == nullptr) return std::nullopt;
  measure.meaning = known_column(*listed.field, listed.unit, parts.statistic);
  if (!measure.rest.empty() && !chain.is_variant) measure.meaning.basis = Basis::inferred;
  return measure;
}

// A header that is spelt just as a field is, as in benchlint's own exports, leaves no doubt.
const Field* field_of_that_name(const Chain& chain, const LabelParser& labels) {
  const Field* field = chain.is_own_name && chain.parts.statistic.empty() ? labels.schema.find(chain.name) : nullptr;
  const bool fits = field != nullptr && field->role == Role::measurement && field->statistic.empty() &&
                    chain.parts.unit != nullptr && !field->unit.name.empty() &&
                    (field->accepts(*chain.parts.unit) || field->unit.name.starts_with(chain.parts.unit->name + ' '));
  return fits ? field : nullptr;
}

bool is_score(const Field& field, const LabelParser& labels) {
  return labels.schema.lexicon->is(Word::relative, field.also_in) && !labels.schema.is_chosen;
}

// A benchmark's name also heads the speeds and the counts that were measured on it.
bool is_no_score(const ValueMeaning& measure, const Chain& chain, const Profile& profile, const LabelParser& labels) {
  const Field& field = *measure.meaning.field;
  if (!is_score(field, labels)) return false;
  const auto is_outside = [&](double value) { return value < field.min || value > field.max; };
  const auto outside =
      static_cast<std::size_t>(std::count_if(profile.values.begin(), profile.values.end(), is_outside));
  const bool are_differences =
      std::any_of(profile.values.begin(), profile.values.end(), [](double value) { return value < 0; });
  // "Precision" over 8 and 16 is a number of bits.
  const bool has_other_sense = chain.parts.listed.size() > 1 && profile.whole == profile.texts.size();
  return (chain.parts.senses & labels.kinds) != 0 || are_differences || has_other_sense ||
         outside * 2 >= profile.values.size();
}

void add_labels(ValueMeaning& measure, const Chain& chain) {
  measure.variant = chain.parts.settings;
  if (!measure.rest.empty()) {
    measure.variant[""] = measure.rest == chain.parts.rest ? chain.parts.rest_text : join(measure.rest, " ");
  }
  ColumnMeaning& meaning = measure.meaning;
  meaning.is_qualified = !measure.rest.empty() && !chain.is_variant;
  if (chain.is_inferred) meaning.basis = Basis::inferred;
  if (chain.sources.empty()) return;
  meaning.reason = "by " + listed(chain.sources) + (meaning.reason.empty() ? "" : ", " + meaning.reason);
}

}  // namespace

bool Chain::complete(const LabelParts& farther, const std::string& source, const LabelParser& labels) {
  const bool said_what = says_what(labels);
  const Unit* unit = parts.unit;
  if (unit == nullptr && farther.unit != nullptr && labels.goes_with(parts.senses, *farther.unit)) unit = farther.unit;
  // A label about something else, as "Latency" is over a column of rates, says nothing about this one.
  const bool is_same_thing =
      unit != nullptr ? labels.goes_with(farther.senses, *unit) &&
                            (farther.unit == nullptr || farther.unit->quantity == unit->quantity)
                      : farther.unit == nullptr && (!said_what || (farther.senses & labels.kinds & ~parts.senses) == 0);
  // But "Decoding speed" over a column of times still says which phase they are of.
  const bool gives_phase =
      labels.is_result(unit) && farther.unit == nullptr && labels.is_result(farther.senses) && farther.rest.empty();
  if (!is_same_thing && !gives_phase) return false;
  const Senses senses = labels.completed(parts.senses, farther.senses & (is_same_thing ? ~Senses{0} : labels.phases));
  // With the unit known, a word for its kind adds nothing that could be wrong.
  const bool adds = unit != parts.unit || ((senses ^ parts.senses) & (said_what ? ~labels.kinds : ~Senses{0})) != 0;
  if (!adds && !farther.names_test) return false;
  if (!said_what && (parts.senses & labels.phases) == 0) is_variant = true;
  if (labels.schema.is_general && ((senses ^ parts.senses) & labels.phases) != 0) parts.listed.clear();
  parts.unit = unit;
  parts.everyday |= farther.everyday & senses & ~parts.senses;
  parts.senses = senses;
  parts.names_test |= farther.names_test;
  if (parts.measures == nullptr) parts.measures = farther.measures;
  if (!said_what) {
    parts.listed.clear();
    name = name_by_senses(parts, labels.schema);
  }
  sources.push_back(source);
  return true;
}

Chain chain_of(const LabelParts& header, std::string_view text, std::string_view ending, const LabelParser& labels) {
  Chain chain{.parts = header, .name = field_name_for(text)};
  chain.is_own_name = chain.name == text;
  LabelParts& parts = chain.parts;
  if (!parts.statistic.empty()) {
    // "P99 queue time" is a statistic of "mean queue time", though the schema knows neither.
    std::vector<std::string> words = parts.words.empty() ? std::vector<std::string>{"value"} : parts.words;
    for (const auto& [field, value] : parts.settings) words.push_back(field_name_for(value));
    if (parts.unit != nullptr) words.push_back(field_name_for(parts.unit->name));
    chain.name = join(words, "_");
  }
  if (ending.empty()) return chain;
  const std::shared_ptr<const LabelParts> cells = labels.parse(ending);
  const Unit* unit = labels.schema.unit(ending);
  if (unit == nullptr) unit = cells->unit;
  // "41k" is in the header's unit.
  if (unit == nullptr || (labels.schema.lexicon->is(Word::counted, unit->quantity) && ending.size() == 1)) return chain;
  // "ms" under "ms/token" are the header's unit, cut short.
  const bool is_headers = parts.unit != nullptr &&
                          (parts.unit->quantity == unit->quantity || parts.unit->name.starts_with(unit->name + ' '));
  if (is_headers) return chain;
  chain.is_variant =
      !chain.says_what(labels) && parts.senses == 0 && labels.is_result(unit) && !parts.has_measurement_word;
  if (parts.unit != nullptr) parts.listed.clear();
  parts.unit = unit;
  parts.senses = labels.completed(parts.senses, cells->senses);
  chain.sources.emplace_back("the unit in its cells");
  return chain;
}

FieldId whole_of(const ValueMeaning& measure) {
  const Field& field = *measure.meaning.field;
  return field.statistic.empty() ? field.id : field.statistic_of;
}

std::optional<ValueMeaning> known_measure(const Chain& chain, const Profile& profile, const LabelParser& labels,
                                          std::optional<int> after) {
  std::optional<ValueMeaning> measure = after ? std::nullopt : by_listing(chain, profile, labels);
  if (measure && is_no_score(*measure, chain, profile, labels)) return std::nullopt;
  if (measure) {
    Chain bare{.sources = chain.sources, .is_inferred = chain.is_inferred};
    add_labels(*measure, bare);
    measure->is_telling = !measure->meaning.field->is_vague;
    measure->meaning.is_score = is_score(*measure->meaning.field, labels);
    return measure;
  }
  const std::vector<MeaningRule>& rules = labels.schema.meanings;
  for (int rank = std::max(0, after.value_or(-1) + 1); !measure && rank < static_cast<int>(rules.size()); ++rank) {
    measure = by_rule(rules[static_cast<std::size_t>(rank)], chain, profile, labels);
    if (!measure) continue;
    measure->rank = rank;
    measure->rest = chain.parts.rest;
  }
  if (const Field* own = after ? nullptr : field_of_that_name(chain, labels)) {
    if (!measure || measure->meaning.field != own || measure->is_doubtful) {
      measure =
          ValueMeaning{.meaning = known_column(*own, own->accepts(*chain.parts.unit) ? chain.parts.unit : &own->unit)};
    }
  }
  if (!measure && !after) {
    measure = by_part_of_label(chain, labels);
    if (measure && is_no_score(*measure, chain, profile, labels)) return std::nullopt;
    if (measure) measure->rank = static_cast<int>(rules.size());
  }
  if (!measure) return measure;
  add_labels(*measure, chain);
  measure->meaning.is_score = is_score(*measure->meaning.field, labels);
  measure->is_telling = !measure->meaning.field->is_vague && (chain.says_what(labels) || profile.precise > 0);
  return measure;
}

ValueMeaning own_measure(const Chain& chain, const ResolvedTable& table, const LabelParser& labels) {
  const LabelParts& parts = chain.parts;
  Field field{
      .name = table.unused_name(chain.name), .role = Role::measurement, .type = Type::number, .compared = false};
  field.description = replace_all(chain.name, "_", " ");
  // A ratio or a difference is no measurement, and may be anything.
  const bool is_relative = parts.unit != nullptr && labels.schema.lexicon->is(Word::relative, parts.unit->quantity);
  const bool is_score = parts.has_score_word && (parts.senses & (labels.relations | labels.kinds)) == 0 &&
                        (parts.unit == nullptr || is_relative);
  const bool is_derived = (parts.senses & labels.relations) != 0 || (is_relative && !is_score);
  const bool is_checked = !is_derived && !is_score && (parts.unit != nullptr || labels.is_result(parts.senses));
  if (parts.unit != nullptr) field.unit = *parts.unit;
  if (is_checked) field.min = 0;
  if (const Unit* ms = labels.schema.unit("ms");
      parts.unit == nullptr && is_checked && ms != nullptr && labels.goes_with(parts.senses, *ms)) {
    field.also_in = ms->quantity;
  }

  const ColumnMeaning whole = own_column(std::move(field));
  ValueMeaning measure{.meaning = known_column(*whole.field, nullptr, parts.statistic)};
  ColumnMeaning& meaning = measure.meaning;
  if (meaning.own_field == nullptr) meaning.own_field = whole.own_field;
  meaning.known = false;
  meaning.is_checked = is_checked || is_score;
  meaning.is_score = is_score;
  meaning.is_derived = is_derived;
  meaning.is_result = is_score || (is_checked && chain.is_result(labels));
  if (parts.unit == nullptr || is_score) meaning.basis = Basis::inferred;
  if (chain.is_variant) measure.rest = parts.rest;
  add_labels(measure, chain);
  if (!chain.is_variant) measure.variant.clear();
  return measure;
}

const Field* field_if_timed(const Chain& chain, const Profile& profile, const LabelParser& labels) {
  const Unit* any = labels.schema.unit("ms");
  if (any == nullptr || chain.parts.unit != nullptr || !labels.is_result(chain.parts.senses) ||
      !labels.goes_with(chain.parts.senses, *any)) {
    return nullptr;
  }
  Chain timed = chain;
  timed.parts.unit = any;
  timed.parts.statistic.clear();
  timed.parts.listed.clear();
  const std::optional<ValueMeaning> measure = known_measure(timed, profile, labels);
  return measure ? labels.schema.find(measure->meaning.field->name) : nullptr;
}

}  // namespace benchlint
