// Every number has a chain of labels, nearest first: its own unit, its header, its row's label, the corner, and what
// stands around the table. Long, wide and turned tables differ only in which link says what. The chain is resolved once
// for each column and each distinct row label. Where two columns come out as one field, the better claim keeps it;
// where their claims are equal, the words that they do not share tell their records apart.
#include "meaning/value_columns.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <limits>
#include <map>
#include <set>
#include <utility>

#include "meaning/arithmetic.h"
#include "meaning/labels/siblings.h"
#include "system/limits.h"
#include "system/parallel.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

FieldId whole_of(const ValueMeaning& measure) {
  const Field& field = *measure.meaning.field;
  return field.statistic.empty() ? field.id : field.statistic_of;
}

bool is_bare(const Chain& chain, const LabelParser& labels) {
  return !chain.says_what(labels) && (chain.parts.senses & labels.relations) == 0 && !chain.parts.has_measurement_word;
}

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

// Beside a title, JSON has numbers of every kind. Only a plain "value" is what the title says, or a variant's key
// beside a key such as "metric".
bool takes_row_labels(const LabelParts& header, const Table& table, const RowLabels& rows) {
  return !table.has_keys() || header.rest.size() <= (rows.are_headed() ? 2U : 0U);
}

void make_compared(ColumnMeaning& meaning) {
  Field field = *meaning.field;
  field.compared = field.statistic.empty() || field.statistic == "median";
  meaning.own_field = std::make_shared<const Field>(std::move(field));
  meaning.field = meaning.own_field.get();
}

// A minimum mostly in microseconds and a median mostly in milliseconds are one measurement, so they get one unit.
void share_units(std::vector<ValueMeaning>& measures) {
  std::map<std::pair<FieldId, std::string>, Unit> units;
  for (ValueMeaning& measure : measures) {
    ColumnMeaning& meaning = measure.meaning;
    const Unit& own = meaning.field->unit;
    if (meaning.own_field == nullptr || own.name.empty()) continue;
    const Unit& shared = units.try_emplace({whole_of(measure), own.quantity}, own).first->second;
    if (shared.name == own.name) continue;
    Field field = *meaning.field;
    field.unit = shared;
    meaning.own_field = std::make_shared<const Field>(std::move(field));
    meaning.field = meaning.own_field.get();
  }
}

Problem labels_left_out(Span row, std::size_t labels) {
  return {row,
          fmt::format("this table has too many different row labels, so those after the first {} were not read, and "
                      "their numbers are checked by their headers alone",
                      grouped(labels)),
          "split the table into several", 0, Problem::Kind::harmless};
}

}  // namespace

ValueColumns::ValueColumns(ResolvedTable& table, std::vector<OpenColumn> open, const LabelParser& labels,
                           PageUnits& page)
    : table_(table), labels_(labels), page_(page) {
  take_corner(open);
  std::erase_if(open, [&](const OpenColumn& column) {
    if (could_hold_values(column)) return false;
    const Role role = role_of_unknown(column, table.table, labels);
    bind_unknown(table, column, role == Role::measurement ? Role::provenance : role);
    return true;
  });
  if (open.empty()) return;
  settle_statistics(open, labels);
  row_labels_.emplace(table, labels);
  choose(std::move(open));
  name_like_neighbours();
  weigh_arithmetic();
}

bool ValueColumns::could_hold_values(const OpenColumn& column) const {
  const Profile& profile = column.profile;
  const bool holds_headers = table_.is_recast && !table_.table.is_block && column.index == 0;
  if (table_.table.columns[column.index].is_inherited || holds_headers) return false;
  if (column.choice != nullptr) {
    const std::optional<ColumnMeaning> chosen = chosen_meaning(column, labels_);
    return chosen ? chosen->field->role == Role::measurement : column.choice->field == "measurement";
  }
  const bool is_listed = !column.parts.listed.empty() && column.parts.listed.front().field->role == Role::measurement;
  const bool looks_measured = !table_.table.has_keys() && profile.is_most(profile.fractions);
  if (column.parts.has_setting_word && !is_listed && !looks_measured) return false;
  // "Power" over "MAXN" and "15W" is a mode.
  const bool says_result = column.parts.unit != nullptr || labels_.is_result(column.parts.senses);
  if (profile.is_numeric() && (says_result || profile.is_most(profile.values.size() + profile.reasons))) return true;
  if (profile.reasons == profile.texts.size()) return true;
  // Under a header that leaves no doubt, cells that are no numbers are findings.
  const bool are_lists = profile.texts.front().starts_with('[') || profile.texts.front().starts_with('{');
  const bool is_corner = column.index == 0 && profile.values.empty() && table_.table.columns.size() > 1;
  const bool is_certain = (labels_.is_result(column.parts.unit) && column.parts.rest.empty()) ||
                          (is_listed && column.parts.listed.front().rank == 0 && !labels_.schema.is_general);
  return is_certain && !are_lists && !is_corner;
}

// The header above the row labels may speak of the other columns: "tok/s", or "engine \ batch size".
void ValueColumns::take_corner(std::vector<OpenColumn>& open) {
  if (open.empty() || open.front().index != 0 || open.front().profile.is_numeric() || table_.table.has_keys()) return;
  const OpenColumn& corner = open.front();
  if (labels_.is_result(corner.parts.unit) || labels_.is_result(corner.parts.senses)) {
    corner_ = OuterLabel{corner.parts, "the corner " + in_quotes(corner.header)};
  }
  const std::string across = corner.header.substr(corner.header.find_last_of("\\/") + 1);
  const std::shared_ptr<const LabelParts> parts = labels_.parse(across);
  if (parts->listed.empty() || parts->listed.front().field->type != Type::integer) return;
  for (OpenColumn& column : open) {
    if (!all_digits(column.header)) continue;
    column.parts = {.settings = {{parts->listed.front().field->name, column.header}}};
  }
}

const std::vector<OuterLabel>& ValueColumns::around() {
  if (!around_) {
    around_ = labels_.schema.is_tool_output ? std::vector<OuterLabel>() : labels_around(table_.table, labels_);
    if (corner_) around_->insert(around_->begin(), *corner_);
  }
  return *around_;
}

// In a grid the headers are models, machines or sizes, and something else says what the numbers are.
bool ValueColumns::is_in_grid(const OpenColumn& column, const Chain& near) {
  const LabelParts& parts = near.parts;
  const Profile& profile = column.profile;
  if (!is_bare(near, labels_) || column.index == 0 || parts.has_provenance_word || !profile.unit_text.empty())
    return false;
  if (labels_.schema.lexicon->is(Word::row_number, header_key(column.header))) return false;
  const bool is_phase = (parts.senses & labels_.phases) != 0;
  const bool looks_measured = profile.fractions > 0 || profile.precise > 0;
  if (is_phase && (parts.senses & ~parts.everyday) == 0 && !looks_measured) return false;
  const bool is_statistic = parts.words.empty() && !parts.statistic.empty();
  if (has_own_result_ && !is_phase && !is_statistic) return false;
  // The settings stand to the left of the results.
  const bool names_something = !parts.settings.empty() || has_digit(column.header) || parts.words.empty();
  if (columns_.empty() && !looks_measured && !names_something && !is_phase && !row_labels_->name_measurements()) {
    return false;
  }
  if (profile.are_sizes() && profile.values.size() > 1 && !names_something) return false;
  // Beside a record's title, JSON has numbers of every kind.
  if (table_.table.has_keys() && !parts.rest.empty() && !looks_measured) return false;
  if (row_labels_->name_measurements()) return takes_row_labels(parts, table_.table, *row_labels_);
  if (parts.has_setting_word && parts.settings.empty()) return false;
  if (table_.table.has_keys() && !is_statistic && !is_phase && !(looks_measured && names_something)) return false;
  const Chain whole = whole_chain({column}, near);
  // A heading that one of the headers repeats is about that column.
  if ((whole.parts.senses & own_kinds_) != 0 && !is_phase && !is_statistic) return false;
  // "Prefill" above a table says what its numbers are, and "Evaluation" does not.
  const bool names_phase = (whole.parts.senses & labels_.phases & ~whole.parts.everyday) != 0;
  return whole.says_what(labels_) || (whole.is_inferred && names_phase && known_measure(whole, profile, labels_));
}

// "A (tok/s) | B" and "TTFT | p99" say once what both columns measure.
std::optional<LabelParts> ValueColumns::neighbour_of(const OpenColumn& column, const Chain& near) const {
  if (columns_.empty() || table_.table.has_keys() || !is_bare(near, labels_) || near.parts.senses != 0) return {};
  const Column& left = columns_.back();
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

void ValueColumns::choose(std::vector<OpenColumn> open) {
  std::vector<Chain> chains;
  for (OpenColumn& column : open) {
    if (column.parts.listed.empty() && !labels_.schema.is_tool_output) labels_.take_names(column.parts);
    const Chain& chain = chains.emplace_back(chain_of(column.parts, column.header, column.profile.unit_text, labels_));
    const bool is_result = column.choice != nullptr || chain.is_result(labels_);
    has_own_result_ |= is_result && (chain.parts.senses & labels_.relations) == 0;
    if ((chain.parts.senses & labels_.relations) == 0) own_kinds_ |= chain.parts.senses & labels_.kinds;
    has_own_phase_ |= (chain.parts.senses & labels_.phases & ~(is_result ? 0 : chain.parts.everyday)) != 0;
  }
  for (std::size_t at = 0; at < open.size(); ++at) {
    OpenColumn& column = open[at];
    const std::optional<ValueMeaning> known =
        column.choice == nullptr ? known_measure(chains[at], column.profile, labels_) : std::nullopt;
    if (known && known->meaning.field->role != Role::measurement) {
      if (table_.find(known->meaning.field->id) != nullptr) {
        bind_unknown(table_, column, Role::configuration);
      } else {
        table_.columns.push_back(known->meaning);
        table_.columns.back().index = column.index;
      }
      continue;
    }
    const bool is_chosen = known || column.choice != nullptr;
    const bool in_grid = !is_chosen && is_in_grid(column, chains[at]);
    std::optional<LabelParts> like = is_chosen || in_grid ? std::nullopt : neighbour_of(column, chains[at]);
    const bool is_leading = columns_.empty() && at + 1 < open.size() && !table_.table.has_keys();
    Role role = is_chosen || in_grid || like ? Role::measurement : role_of_unknown(column, table_.table, labels_);
    if (role == Role::measurement && !is_chosen && !in_grid && was_set(column, chains[at], is_leading, labels_)) {
      role = Role::configuration;
    }
    if (role == Role::measurement) {
      const bool stands_alone = !in_grid && !like && !is_chosen && !chains[at].says_what(labels_);
      columns_.push_back({.open = std::move(column), .like = std::move(like), .stands_alone = stands_alone});
    } else {
      bind_unknown(table_, column, role);
    }
  }
}

// Beside a column that is headed by a known machine or model, "4090" is one too.
void ValueColumns::name_like_neighbours() {
  for (const Field& field : labels_.schema.fields) {
    const auto named = std::find_if(columns_.begin(), columns_.end(), [&](const Column& column) {
      return field.identifies && column.open.parts.settings.contains(field.name);
    });
    if (named == columns_.end()) continue;
    const auto family = std::pair(named->open.parts.unit, named->open.parts.senses);
    for (Column& column : columns_) {
      LabelParts& parts = column.open.parts;
      if (parts.rest.empty() || column.stands_alone || std::pair(parts.unit, parts.senses) != family) continue;
      if (parts.settings.emplace(field.name, parts.rest_text).second) parts.rest.clear();
    }
  }
}

// The schema's arithmetic may prove the unit of a time, or show that a doubtful reading is wrong.
void ValueColumns::weigh_arithmetic() {
  std::vector<FieldColumn> known;
  std::vector<FieldColumn> timed;
  std::vector<FieldColumn> doubtful;
  for (const Column& column : columns_) {
    const Chain chain = whole_chain(column, near_chain(column, nullptr, column.open.profile.unit_text));
    const bool is_central =
        chain.parts.statistic.empty() || chain.parts.statistic == "mean" || chain.parts.statistic == "median";
    if (const Field* field =
            column.open.choice == nullptr ? field_if_timed(chain, column.open.profile, labels_) : nullptr) {
      const std::optional<ValueMeaning> now = known_measure(chain, column.open.profile, labels_);
      if (!now || now->meaning.field->unit.name.empty()) timed.push_back({field, column.open.index, 1, is_central});
      continue;
    }
    const ValueMeaning measure = measure_of(column, chain);
    const Field* field = measure.meaning.known ? labels_.schema.find(whole_of(measure)) : nullptr;
    if (field == nullptr || !is_central) continue;
    known.push_back({field, column.open.index, measure.meaning.unit.size / field->unit.size});
    if (measure.is_doubtful) doubtful.push_back(known.back());
  }
  if (timed.empty() && doubtful.empty()) return;
  for (const ColumnMeaning& column : table_.columns) {
    if (column.known && column.is_numeric()) known.push_back({column.field, column.index});
  }
  const std::map<std::uint32_t, const Unit*> units = proven_units(table_, known, timed);
  for (Column& column : columns_) {
    if (const auto found = units.find(column.open.index); found != units.end()) column.proven_unit = found->second;
    column.is_vetoed = std::any_of(doubtful.begin(), doubtful.end(), [&](const FieldColumn& one) {
      return one.index == column.open.index && fails_an_identity(table_, known, *one.field);
    });
  }
}

Chain ValueColumns::near_chain(const Column& column, const RowLabel* label, std::string_view ending) const {
  const LabelParts& header = column.open.parts;
  Chain chain = chain_of(header, column.open.header, ending, labels_);
  if (column.like) {
    chain.complete(*column.like, "the column before it", labels_);
    chain.is_inferred = true;
    if (!header.statistic.empty()) {
      chain.parts.settings = column.like->settings;
      chain.parts.rest = column.like->rest;
      chain.parts.rest_text = column.like->rest_text;
    }
  }
  const bool is_headed = header.unit != nullptr || (header.senses & labels_.kinds) != 0 || header.names_test;
  if (label == nullptr || (header.senses & labels_.relations) != 0 || column.stands_alone ||
      (!is_headed && !takes_row_labels(header, table_.table, *row_labels_)) ||
      (is_headed && !chain.is_result(labels_) && !label->is_complete)) {
    return chain;
  }
  const bool is_relation = (label->parts.senses & labels_.relations) != 0;
  const bool contradicts =
      label->parts.unit != nullptr && header.unit != nullptr && label->parts.unit->quantity != header.unit->quantity;
  if (is_headed && !(label->is_complete && (is_relation || contradicts))) {
    if (!chain.complete(label->parts, "its row's label", labels_) && label->parts.names_test) {
      chain.parts.senses = labels_.completed(chain.parts.senses, label->parts.senses);
    }
    if (chain.parts.statistic.empty()) chain.parts.statistic = label->parts.statistic;
    return chain;
  }
  // The row says what is measured, and the header only what it is measured on.
  Chain own = chain_of(label->parts, label->text, ending, labels_);
  if (is_headed) own.name += "_" + chain.name;
  if (!is_headed) own.parts.senses = labels_.completed(header.senses, own.parts.senses);
  if (!header.statistic.empty()) own.parts.statistic = header.statistic;
  if (header.senses != 0 || !header.statistic.empty()) own.parts.listed.clear();
  own.parts.settings = header.settings;
  own.parts.rest = header.rest;
  own.parts.rest_text = header.rest_text;
  own.parts.has_measurement_word = row_labels_->name_measurements() && label->parts.senses == 0;
  own.is_variant = !is_headed;
  own.sources.emplace_back("its row's label");
  return own;
}

Chain ValueColumns::whole_chain(const Column& column, Chain near) {
  const bool is_open = near.is_result(labels_) || (is_bare(near, labels_) && !column.stands_alone);
  if (!is_open || column.open.choice != nullptr || (near.parts.senses & labels_.relations) != 0) return near;
  if (near.parts.unit != nullptr && (has_own_phase_ || (near.parts.senses & labels_.phases) != 0)) return near;
  Chain chain = near;
  for (const OuterLabel& outer : around()) {
    LabelParts parts = outer.parts;
    if (has_own_phase_) parts.senses &= ~labels_.phases;
    chain.is_inferred |= chain.complete(parts, outer.source, labels_);
  }
  if (chain.parts.unit == nullptr && (chain.parts.senses & (labels_.phases | labels_.kinds)) != 0) {
    const Unit* unit = column.proven_unit != nullptr ? column.proven_unit : page_.find(chain.parts.senses, labels_);
    const std::string source = column.proven_unit != nullptr ? "the arithmetic of its row" : "the page's text";
    chain.is_inferred |= unit != nullptr && chain.complete({.unit = unit}, source, labels_);
  }
  if (!chain.is_inferred || !near.says_what(labels_)) return chain;
  // What stands further off may settle a reading. It neither spoils one, nor makes one less sure by agreeing with it.
  const std::optional<ValueMeaning> before = known_measure(near, column.open.profile, labels_);
  const std::optional<ValueMeaning> after = known_measure(chain, column.open.profile, labels_);
  const bool is_no_better = !after || (before && whole_of(*after) == whole_of(*before));
  return is_no_better && (before || near.parts.unit != nullptr) ? near : chain;
}

ValueMeaning ValueColumns::measure_of(const Column& column, const Chain& chain, std::optional<int> after) const {
  if (!after) {
    if (std::optional<ColumnMeaning> chosen = chosen_meaning(column.open, labels_)) {
      return {.meaning = std::move(*chosen), .rank = std::numeric_limits<int>::min()};
    }
  }
  std::optional<ValueMeaning> measure;
  if (column.open.choice == nullptr) measure = known_measure(chain, column.open.profile, labels_, after);
  while (measure && (measure->meaning.field->role != Role::measurement || (measure->is_doubtful && column.is_vetoed))) {
    measure = known_measure(chain, column.open.profile, labels_, measure->rank);
  }
  if (!measure) measure = own_measure(chain, table_, labels_);
  ColumnMeaning& meaning = measure->meaning;
  const std::string& ending = column.open.profile.unit_text;
  if (labels_.schema.unit(ending) == nullptr &&
      (meaning.field->unit.name.empty() || labels_.parse(ending)->unit != nullptr)) {
    meaning.unit_text = ending;
  }
  if (column.open.choice != nullptr && column.open.choice->is_role) {
    // The user vouches for it, so it is checked like any other.
    meaning.known = meaning.is_checked = meaning.is_result = true;
    meaning.basis = Basis::declared;
    make_compared(meaning);
  }
  return std::move(*measure);
}

void ValueColumns::settle_rivals(std::vector<ValueMeaning>& measures, const std::vector<Chain>& chains) {
  // A tool's records are its rows, so there the plainest header keeps the field.
  const auto claim = [&](const ValueMeaning& measure) {
    const bool has_variants = !labels_.schema.is_tool_output && !labels_.schema.unknown_columns;
    return std::pair(measure.rank, has_variants ? 0 : measure.rest.size() + measure.variant.size());
  };
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    std::map<FieldId, std::pair<int, std::size_t>> best;
    for (const ValueMeaning& measure : measures) {
      const auto place = best.try_emplace(measure.meaning.field->id, claim(measure)).first;
      place->second = std::min(place->second, claim(measure));
    }
    for (std::size_t at = 0; at < measures.size(); ++at) {
      if (!measures[at].meaning.known || claim(measures[at]) == best[measures[at].meaning.field->id]) continue;
      if (columns_[at].open.choice != nullptr) continue;
      measures[at] = measure_of(columns_[at], chains[at], measures[at].rank);
      has_changed = true;
    }
  }
  std::map<std::pair<FieldId, std::map<std::string, std::string>>, std::size_t> seen;
  for (std::size_t at = 0; at < measures.size(); ++at) {
    const auto [first, is_new] = seen.try_emplace({measures[at].meaning.field->id, measures[at].variant}, at);
    if (is_new) continue;
    if (measures[at].meaning.known) {
      report_if_repeated(table_.table, columns_[first->second].open.index, columns_[at].open.index,
                         Problem::Kind::malformed);
    }
    Chain chain = chains[at];
    chain.name = field_name_for(columns_[at].open.header) + "_" + std::to_string(columns_[at].open.index + 1);
    chain.parts.statistic.clear();
    measures[at] = own_measure(chain, table_, labels_);
    measures[at].meaning.is_checked = measures[at].meaning.is_result = false;
  }
}

RowMeaning ValueColumns::meaning_of(const RowLabel* label, const std::vector<std::string>& endings) {
  RowMeaning meaning;
  std::vector<Chain> chains;
  for (std::size_t at = 0; at < columns_.size(); ++at) {
    const Column& column = columns_[at];
    const bool has_ending = at < endings.size() && (!endings[at].empty() || label != nullptr);
    chains.push_back(
        whole_chain(column, near_chain(column, label, has_ending ? endings[at] : column.open.profile.unit_text)));
    meaning.measures.push_back(measure_of(column, chains.back()));
  }
  settle_rivals(meaning.measures, chains);
  std::vector<ValueMeaning>& measures = meaning.measures;
  share_units(measures);
  const bool has_known_result = std::any_of(measures.begin(), measures.end(), [](const ValueMeaning& measure) {
    return measure.meaning.known && measure.meaning.is_result;
  });
  for (std::size_t at = 0; at < measures.size(); ++at) {
    const auto is_other_statistic = [&](const ValueMeaning& other) {
      return whole_of(other) == whole_of(measures[at]) && other.meaning.field->statistic != "median";
    };
    // A median that stands alone is the result.
    if (measures[at].meaning.known && measures[at].meaning.field->statistic == "median" &&
        std::none_of(measures.begin(), measures.end(), is_other_statistic)) {
      ColumnMeaning& median = measures[at].meaning;
      median.field = labels_.schema.find(whole_of(measures[at]));
      median.own_field = nullptr;
      median.averaged = true;
    }
    // Beside known results, the time to load or to queue may differ between honest repeats.
    if (!measures[at].meaning.known && measures[at].meaning.is_result) {
      const Field* timed = field_if_timed(chains[at], columns_[at].open.profile, labels_);
      if (!has_known_result || (timed != nullptr && timed->compared)) make_compared(measures[at].meaning);
      measures[at].is_telling = timed != nullptr && !timed->is_vague;
    }
  }
  if (label == nullptr) return meaning;
  meaning.settings = label->parts.settings;
  const ColumnMeaning& holder =
      *std::find_if(table_.columns.begin(), table_.columns.end(),
                    [&](const ColumnMeaning& column) { return column.index == row_labels_->columns().front(); });
  // A label that is nothing but its sizes would keep the points of a series apart.
  meaning.replaces_label = holder.is_numeric() || (label->parts.names_test && label->parts.rest.empty() &&
                                                   label->parts.unit == nullptr && row_labels_->columns().size() == 1);
  return meaning;
}

// Whether some cell has a unit that makes it another measurement than the rest of its column.
bool ValueColumns::has_telling_endings() const {
  std::atomic<bool> has_some = false;
  for_each_batch(table_.size(), [&](Batch batch) {
    std::string scratch;
    for (std::size_t row = batch.begin; row < batch.end && !has_some; ++row) {
      for (const Column& column : columns_) {
        const std::string_view text = table_.table.text(table_.table.columns[column.open.index].cells[row], scratch);
        if (text.empty() || is_digit(text.back())) continue;
        if (telling_ending(text, column.open, false, labels_) != column.open.profile.unit_text) has_some = true;
      }
    }
  });
  return has_some;
}

ValuePlan ValueColumns::plan() {
  ValuePlan plan{.label_columns = row_labels_->columns()};
  for (const Column& column : columns_) plan.value_columns.push_back(column.open.index);
  const bool is_by_cell = !table_.table.has_keys() && !table_.is_strict && !labels_.schema.is_tool_output;
  if (table_.size() == 0 || (plan.label_columns.empty() && !(is_by_cell && has_telling_endings()))) {
    plan.meanings.push_back(meaning_of(nullptr, {}));
    return plan;
  }
  std::map<std::string, std::optional<RowLabel>> labels;
  std::map<std::pair<const RowLabel*, std::vector<std::string>>, std::uint32_t> places;
  // Each label takes memory, and each field that it brings is a column with a cell for every row.
  constexpr std::size_t most_labels = 50'000;
  constexpr std::size_t fields_of_any_table = 400;
  const std::size_t most_fields = std::max(fields_of_any_table, limits::spanned_cells / table_.size());
  std::set<FieldId> fields;
  bool has_left_out = false;
  for (std::size_t row = 0; row < table_.size(); ++row) {
    const auto text_at = [&](const Column& column) {
      return table_.table.text(table_.table.columns[column.open.index].cells[row]);
    };
    std::string text = row_labels_->text(row);
    if ((labels.size() >= most_labels || fields.size() >= most_fields) && !text.empty() && !labels.contains(text)) {
      if (!std::exchange(has_left_out, true))
        table_.table.problems.push_back(labels_left_out(table_.table.rows[row], labels.size()));
      text.clear();
    }
    const auto [entry, is_new] = labels.try_emplace(std::move(text));
    if (is_new) entry->second = row_labels_->read(entry->first, text_at(columns_.front()));
    const RowLabel* label = entry->second ? &*entry->second : nullptr;
    std::vector<std::string> endings;
    for (std::size_t at = 0; is_by_cell && at < columns_.size(); ++at) {
      endings.push_back(telling_ending(text_at(columns_[at]), columns_[at].open, label != nullptr, labels_));
    }
    const auto [place, is_first] = places.try_emplace({label, endings}, plan.meanings.size());
    if (is_first) {
      plan.meanings.push_back(meaning_of(label, endings));
      for (const ValueMeaning& measure : plan.meanings.back().measures) fields.insert(measure.meaning.field->id);
    }
    plan.meaning_of_row.push_back(place->second);
  }
  return plan;
}

std::vector<const OpenColumn*> ValueColumns::columns() const {
  std::vector<const OpenColumn*> all;
  all.reserve(columns_.size());
  for (const Column& column : columns_) all.push_back(&column.open);
  return all;
}

}  // namespace benchlint
