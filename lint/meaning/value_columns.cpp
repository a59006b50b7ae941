// A number's chain of labels is resolved once for each column and each distinct row label. Where two columns come out
// as one field, the better claim keeps it. Where their claims are equal, the words that they do not share tell their
// records apart.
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
#include "meaning/value_choice.h"
#include "system/limits.h"
#include "system/parallel.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

// A median that has no other statistic beside it is the result.
void promote_lone_medians(std::vector<ValueMeaning>& measures, const Schema& schema) {
  std::set<FieldId> with_others;
  for (const ValueMeaning& measure : measures) {
    if (measure.meaning.field->statistic != "median") with_others.insert(whole_of(measure));
  }
  for (ValueMeaning& measure : measures) {
    ColumnMeaning& median = measure.meaning;
    if (!median.known || with_others.contains(whole_of(measure))) continue;
    median.field = schema.find(whole_of(measure));
    median.own_field = nullptr;
    median.averaged = median.is_median = true;
  }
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
    : table_(table),
      labels_(labels),
      chains_(table, labels, page),
      columns_(choose_value_columns(table, std::move(open), chains_)) {
  weigh_arithmetic();
}

// The schema's arithmetic may prove the unit of a time, or show that a doubtful reading is wrong.
void ValueColumns::weigh_arithmetic() {
  std::vector<FieldColumn> known;
  std::vector<FieldColumn> timed;
  std::vector<FieldColumn> doubtful;
  for (const ValueColumn& column : columns_) {
    const Chain chain = chains_.of(column, nullptr, column.open.profile.unit_text);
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
  for (ValueColumn& column : columns_) {
    if (const auto found = units.find(column.open.index); found != units.end()) column.proven_unit = found->second;
    column.is_vetoed = std::any_of(doubtful.begin(), doubtful.end(), [&](const FieldColumn& one) {
      return one.index == column.open.index && fails_an_identity(table_, known, *one.field);
    });
  }
}

ValueMeaning ValueColumns::measure_of(const ValueColumn& column, const Chain& chain, std::optional<int> after) const {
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

// Beside known results, the time to load or to queue may differ between honest repeats, so it is not compared.
void ValueColumns::settle_unknown_results(std::vector<ValueMeaning>& measures, const std::vector<Chain>& chains) const {
  const bool has_known_result = std::ranges::any_of(
      measures, [](const ValueMeaning& measure) { return measure.meaning.known && measure.meaning.is_result; });
  for (std::size_t at = 0; at < measures.size(); ++at) {
    ColumnMeaning& meaning = measures[at].meaning;
    if (meaning.known || !meaning.is_result || meaning.is_score) continue;
    const Field* timed = field_if_timed(chains[at], columns_[at].open.profile, labels_);
    if (!has_known_result || (timed != nullptr && timed->compared)) make_compared(meaning);
    measures[at].is_telling = timed != nullptr && !timed->is_vague;
  }
}

RowMeaning ValueColumns::meaning_of(const RowLabel* label, const std::vector<std::string>& endings) {
  RowMeaning meaning;
  std::vector<Chain> chains;
  for (std::size_t at = 0; at < columns_.size(); ++at) {
    const ValueColumn& column = columns_[at];
    const bool has_ending = at < endings.size() && (!endings[at].empty() || label != nullptr);
    chains.push_back(chains_.of(column, label, has_ending ? endings[at] : column.open.profile.unit_text));
    meaning.measures.push_back(measure_of(column, chains.back()));
  }
  settle_rivals(meaning.measures, chains);
  std::vector<ValueMeaning>& measures = meaning.measures;
  share_units(measures);
  promote_lone_medians(measures, labels_.schema);
  settle_unknown_results(measures, chains);
  if (label == nullptr) return meaning;
  meaning.settings = label->parts.settings;
  const ColumnMeaning& holder =
      *std::find_if(table_.columns.begin(), table_.columns.end(),
                    [&](const ColumnMeaning& column) { return column.index == chains_.rows().columns().front(); });
  // A label that is nothing but its sizes would keep the points of a series apart.
  meaning.replaces_label =
      holder.is_numeric() || (label->parts.names_test && label->parts.rest.empty() && label->parts.unit == nullptr &&
                              chains_.rows().columns().size() == 1);
  return meaning;
}

// Whether some cell has a unit that makes it another measurement than the rest of its column.
bool ValueColumns::has_telling_endings() const {
  std::atomic<bool> has_some = false;
  const char* bytes = table_.table.document->text().data();
  for_each_batch(table_.size(), [&](Batch batch) {
    std::string scratch;
    for (std::size_t row = batch.begin; row < batch.end && !has_some; ++row) {
      for (const ValueColumn& column : columns_) {
        constexpr std::size_t ahead = 32;
        const PageArray<Cell>& cells = table_.table.columns[column.open.index].cells;
        __builtin_prefetch(bytes + cells[std::min(row + ahead, batch.end - 1)].begin);
        const std::string_view text = table_.table.text(cells[row], scratch);
        if (text.empty() || is_digit(text.back())) continue;
        if (telling_ending(text, column.open, false, labels_) != column.open.profile.unit_text) has_some = true;
      }
    }
  });
  return has_some;
}

ValuePlan ValueColumns::plan() {
  ValuePlan plan{.label_columns = chains_.rows().columns()};
  for (const ValueColumn& column : columns_) plan.value_columns.push_back(column.open.index);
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
    const auto text_at = [&](const ValueColumn& column) {
      return table_.table.text(table_.table.columns[column.open.index].cells[row]);
    };
    std::string text = chains_.rows().text(row);
    if ((labels.size() >= most_labels || fields.size() >= most_fields) && !text.empty() && !labels.contains(text)) {
      if (!std::exchange(has_left_out, true))
        table_.table.problems.push_back(labels_left_out(table_.table.rows[row], labels.size()));
      text.clear();
    }
    const auto [entry, is_new] = labels.try_emplace(std::move(text));
    if (is_new) entry->second = chains_.rows().read(entry->first, text_at(columns_.front()));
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
  for (const ValueColumn& column : columns_) all.push_back(&column.open);
  return all;
}

}  // namespace benchlint
