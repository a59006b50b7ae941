#include "meaning/value_chains.h"

#include <algorithm>

namespace benchlint {
namespace {

// A row of speed-ups, or of times under a header of rates, is not what its header says.
bool overrules(const RowLabel& label, const LabelParts& header, const LabelParser& labels) {
  const Unit* own = label.parts.unit;
  const bool has_other_unit = own != nullptr && header.unit != nullptr && own->quantity != header.unit->quantity;
  return label.is_complete && ((label.parts.senses & labels.relations) != 0 || has_other_unit);
}

bool names_score(const LabelParts& parts, const LabelParser& labels) {
  return std::ranges::any_of(parts.listed, [&](const ListedField& listed) {
    return labels.schema.lexicon->is(Word::relative, listed.field->also_in);
  });
}

// What stands further off may settle a reading. It neither spoils one, nor makes one less sure by agreeing with it.
bool is_better(const Chain& whole, const Chain& near, const Profile& profile, const LabelParser& labels) {
  const std::optional<ValueMeaning> before = known_measure(near, profile, labels);
  const std::optional<ValueMeaning> after = known_measure(whole, profile, labels);
  if (!before) return after || near.parts.unit == nullptr;
  return after && whole_of(*after) != whole_of(*before);
}

}  // namespace

// Beside a title, JSON has numbers of every kind. Only a plain "value" is what the title says, or a variant's key
// beside a key such as "metric".
bool ValueChains::takes_row_labels(const LabelParts& header) const {
  return !table_.table.has_keys() || header.rest.size() <= (rows_->are_headed() ? 2U : 0U);
}

Chain ValueChains::of(const ValueColumn& column, const RowLabel* label, std::string_view ending) {
  const LabelParts& header = column.open.parts;
  Chain chain = of_header(column, ending);
  if (label == nullptr || !heeds(column, chain, *label)) return with_outer_labels(column, std::move(chain));
  if (!says_what(header, labels) || overrules(*label, header, labels)) {
    return with_outer_labels(column, led_by_row(header, chain, *label, ending));
  }
  if (!chain.complete(label->parts, "its row's label", labels) && label->parts.names_test) {
    chain.parts.senses = labels.completed(chain.parts.senses, label->parts.senses);
  }
  if (chain.parts.statistic.empty()) chain.parts.statistic = label->parts.statistic;
  return with_outer_labels(column, std::move(chain));
}

Chain ValueChains::of_header(const ValueColumn& column, std::string_view ending) const {
  Chain chain = chain_of(column.open.parts, column.open.header, ending, labels);
  if (!column.like) return chain;
  chain.complete(*column.like, "the column before it", labels);
  chain.is_inferred = true;
  if (!column.open.parts.statistic.empty()) {
    chain.parts.settings = column.like->settings;
    chain.parts.rest = column.like->rest;
    chain.parts.rest_text = column.like->rest_text;
  }
  return chain;
}

// Whether the row's label has any say in this column.
bool ValueChains::heeds(const ValueColumn& column, const Chain& chain, const RowLabel& label) const {
  const LabelParts& header = column.open.parts;
  if ((header.senses & labels.relations) != 0 || column.stands_alone) return false;
  return says_what(header, labels) ? chain.is_result(labels) || label.is_complete : takes_row_labels(header);
}

// The row says what is measured, and the header only what it is measured on.
Chain ValueChains::led_by_row(const LabelParts& header, const Chain& chain, const RowLabel& label,
                              std::string_view ending) const {
  Chain own = chain_of(label.parts, label.text, ending, labels);
  own.is_variant = !says_what(header, labels);
  if (own.is_variant) {
    own.parts.senses = labels.completed(header.senses, own.parts.senses);
  } else {
    own.name += "_" + chain.name;
  }
  if (!header.statistic.empty()) own.parts.statistic = header.statistic;
  if (header.senses != 0 || !header.statistic.empty()) own.parts.listed.clear();
  own.parts.settings = header.settings;
  own.parts.rest = header.rest;
  own.parts.rest_text = header.rest_text;
  own.parts.has_measurement_word = rows_->name_measurements() && label.parts.senses == 0;
  own.sources.emplace_back("its row's label");
  return own;
}

Chain ValueChains::with_outer_labels(const ValueColumn& column, Chain near) {
  if (!is_open_to_outer_labels(column, near)) return near;
  Chain chain = near;
  for (const OuterLabel& outer : around()) {
    LabelParts parts = outer.parts;
    if (headers_name_phases) parts.senses &= ~labels.phases;
    chain.is_inferred |= chain.complete(parts, outer.source, labels);
  }
  add_unit_from_afar(column, chain);
  const bool could_be_worse = chain.is_inferred && near.says_what(labels);
  return !could_be_worse || is_better(chain, near, column.open.profile, labels) ? chain : near;
}

bool ValueChains::is_open_to_outer_labels(const ValueColumn& column, const Chain& near) const {
  if (column.open.choice != nullptr || (near.parts.senses & labels.relations) != 0) return false;
  // The name of a score says all there is to say.
  if (!near.says_what(labels) && (near.parts.has_score_word || names_score(near.parts, labels))) return false;
  const bool is_complete =
      near.parts.unit != nullptr && (headers_name_phases || (near.parts.senses & labels.phases) != 0);
  return !is_complete && (near.is_result(labels) || (near.is_bare(labels) && !column.stands_alone));
}

void ValueChains::add_unit_from_afar(const ValueColumn& column, Chain& chain) {
  if (chain.parts.unit != nullptr || (chain.parts.senses & (labels.phases | labels.kinds)) == 0) return;
  const Unit* unit = column.proven_unit != nullptr ? column.proven_unit : page_.find(chain.parts.senses, labels);
  const std::string source = column.proven_unit != nullptr ? "the arithmetic of its row" : "the page's text";
  chain.is_inferred |= unit != nullptr && chain.complete({.unit = unit}, source, labels);
}

const std::vector<OuterLabel>& ValueChains::around() {
  if (!around_) {
    around_ = labels.schema.is_tool_output ? std::vector<OuterLabel>() : labels_around(table_.table, labels);
    if (corner) around_->insert(around_->begin(), *corner);
  }
  return *around_;
}

}  // namespace benchlint
