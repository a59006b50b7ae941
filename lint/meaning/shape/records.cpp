// The cells of a row that belong to one run are a bundle, and each bundle with a value in it is a record. Cells are of
// one run if their headers agree in all but what they measure: "F16 PP" and "F16 TG", but not "Q4_0 TG".
#include "meaning/shape/records.h"

#include <algorithm>
#include <set>
#include <utility>

#include "schema/lexicon.h"
#include "system/limits.h"
#include "text/hash.h"
#include "text/strings.h"

namespace benchlint {
namespace {

using Variant = std::map<std::string, std::string>;

struct Bundle {
  Variant variant;
  std::vector<std::string> rest;
  std::vector<std::size_t> members;  // in RowMeaning::measures
};

struct Bundles {
  std::vector<Bundle> runs;
  std::vector<std::size_t> loose;  // measured once for the whole row, so they go to its first record
};

// "pp512" and "tg128" alone are an ordinary row.
std::optional<Bundle> as_one_run(const std::vector<ValueMeaning>& measures) {
  Bundle all;
  std::set<FieldId> fields;
  for (const ValueMeaning& measure : measures) {
    if (!fields.insert(measure.meaning.field->id).second) return std::nullopt;
    for (const auto& [field, value] : measure.variant) {
      if (!field.empty() && all.variant.emplace(field, value).first->second != value) return std::nullopt;
    }
    all.members.push_back(all.members.size());
  }
  return all;
}

Variant settings_of(Variant variant) {
  variant.erase("");
  return variant;
}

Bundles bundle_up(const std::vector<ValueMeaning>& measures) {
  if (std::optional<Bundle> all = as_one_run(measures)) return {{std::move(*all)}};
  const auto whole_of = [](const ValueMeaning& measure) {
    const Field& field = *measure.meaning.field;
    return field.statistic.empty() ? field.id : field.statistic_of;
  };
  std::map<FieldId, std::set<Variant>> variants;
  for (const ValueMeaning& measure : measures) variants[whole_of(measure)].insert(measure.variant);
  Bundles bundles;
  std::map<std::pair<Variant, std::vector<std::string>>, std::size_t> places;
  for (std::size_t index = 0; index < measures.size(); ++index) {
    const ValueMeaning& measure = measures[index];
    const bool is_shared = variants[whole_of(measure)].size() > 1;
    if (!is_shared && settings_of(measure.variant).empty() && !(measure.meaning.known && measure.meaning.is_result)) {
      bundles.loose.push_back(index);
      continue;
    }
    std::vector<std::string> rest = measure.rest;
    std::sort(rest.begin(), rest.end());
    const auto [place, is_new] = places.try_emplace({settings_of(measure.variant), rest}, bundles.runs.size());
    if (is_new) bundles.runs.push_back({measure.variant, std::move(rest)});
    bundles.runs[place->second].members.push_back(index);
  }
  return bundles;
}

ColumnMeaning column_for_setting(const ResolvedTable& table, const std::string& field, const std::string& own_name) {
  ColumnMeaning column =
      field.empty() ? own_column(own_name, Role::configuration) : known_column(*table.schema->find(field));
  column.implied = true;
  column.reason = "from a header or a label";
  return column;
}

// The usual table, which keeps its rows and columns.
void bind_in_place(ResolvedTable& table, const ValuePlan& plan, const Bundle& all) {
  const std::vector<ValueMeaning>& measures = plan.meanings.front().measures;
  for (std::size_t at = 0; at < measures.size(); ++at) {
    table.columns.push_back(measures[at].meaning);
    table.columns.back().index = plan.value_columns[at];
    // "tok/s (warm)" is no repeat of another table's "tok/s (cold)".
    if (measures[at].meaning.is_result) {
      for (const std::string& word : measures[at].rest) table.context += hash_text(word);
    }
  }
  for (const auto& [field, value] : all.variant) {
    if (table.find(field_id(field)) != nullptr) continue;
    const auto gives_it = [&, &name = field](const ValueMeaning& measure) { return measure.variant.contains(name); };
    const auto at =
        static_cast<std::size_t>(std::find_if(measures.begin(), measures.end(), gives_it) - measures.begin());
    const Span span = table.table.columns[plan.value_columns[at]].header_span;
    table.add_constant(column_for_setting(table, field, ""), implied_cell(table.table, value, span), span);
  }
}

// Each record has a cell in every column that is not of one run, so thousands of both would fill the memory.
bool is_too_wide_to_recast(const ResolvedTable& table, const Bundles& bundles) {
  constexpr std::size_t most_of_either = 64;
  const std::size_t shared = table.columns.size() + bundles.loose.size();
  return std::min(shared, bundles.runs.size()) > most_of_either &&
         table.size() * bundles.runs.size() * shared > limits::spanned_cells / 8;
}

// Each run's column becomes a measurement of its own, with the unit and the limits of its field.
void bind_runs_as_columns(ResolvedTable& table, const ValuePlan& plan, const Bundles& bundles) {
  const std::vector<ValueMeaning>& measures = plan.meanings.front().measures;
  const std::size_t first = table.columns.size();
  for (std::size_t at = 0; at < measures.size(); ++at)
    table.columns.emplace_back(measures[at].meaning).index = plan.value_columns[at];
  for (const Bundle& run : bundles.runs) {
    for (const std::size_t at : run.members) {
      ColumnMeaning& column = table.columns[first + at];
      Field field = *column.field;
      field.name += "_" + std::to_string(column.index + 1);
      field.statistic.clear();
      column.own_field = own_column(std::move(field)).own_field;
      column.field = column.own_field.get();
      column.known = column.averaged = false;
    }
  }
  table.table.problems.push_back(
      {table.table.header_span,
       "this table has too many columns to be taken apart into runs, so each is checked only by itself",
       "give each run a row, or split the table into several", 0, Problem::Kind::harmless});
}

class RecordMaker {
 public:
  RecordMaker(ResolvedTable& table, const ValuePlan& plan, std::vector<Bundles> bundles)
      : table_(table), plan_(plan), bundles_(std::move(bundles)), own_name_(table.unused_name("column")) {}

  void run() {
    choose_records();
    old_ = std::exchange(table_.table.columns, {});
    if (table_.written.empty()) table_.written = as_written(old_);
    PageArray<Span> rows;
    for (const Origin& origin : origins_) rows.push_back(table_.table.rows[origin.row]);
    table_.table.rows = std::move(rows);
    for (ColumnMeaning& column : std::exchange(table_.columns, {})) keep(std::move(column));
    for (std::uint32_t record = 0; record < origins_.size(); ++record) fill(record);
  }

 private:
  struct Origin {
    std::uint32_t row;
    std::uint32_t meaning;
    const Bundle* bundle;
    bool is_first;
  };

  bool holds_nothing(Cell cell) const {
    return table_.is_blank(cell) || table_.schema->lexicon->is(Word::no_number, table_.table.text(cell));
  }

  // An empty cell of a grid is a run that nobody made. It is no record, and no fault.
  void choose_records() {
    for (std::uint32_t row = 0; row < table_.size(); ++row) {
      const std::uint32_t meaning = plan_.meaning_of_row.empty() ? 0 : plan_.meaning_of_row[row];
      const Bundles& bundles = bundles_[meaning];
      const auto is_empty = [&](std::size_t at) {
        return holds_nothing(table_.table.columns[plan_.value_columns[at]].cells[row]);
      };
      const std::size_t before = origins_.size();
      for (const Bundle& bundle : bundles.runs) {
        if (bundles.runs.size() > 1 && std::all_of(bundle.members.begin(), bundle.members.end(), is_empty)) continue;
        origins_.push_back({row, meaning, &bundle, origins_.size() == before});
      }
      if (origins_.size() == before && !std::all_of(bundles.loose.begin(), bundles.loose.end(), is_empty)) {
        origins_.push_back({row, meaning, &no_run_, true});
      }
      if (origins_.size() == before) ++table_.table.skipped_rows;
      table_.is_recast |= bundles.runs.size() > 1;
    }
  }

  // A row's id goes to only one of its records.
  void keep(ColumnMeaning column) {
    const std::uint32_t from = column.index;
    const bool is_single = column.field->id == fields::id;
    const bool is_label = is_among(from, plan_.label_columns);
    const std::uint32_t to = table_.add_column(std::move(column), old_[from].header, old_[from].header_span);
    table_.table.columns[to].is_inherited = old_[from].is_inherited;
    for (std::uint32_t record = 0; record < origins_.size(); ++record) {
      const Origin& origin = origins_[record];
      if ((is_single && !origin.is_first) || (is_label && plan_.meanings[origin.meaning].replaces_label)) continue;
      table_.table.columns[to].cells[record] = old_[from].cells[origin.row];
    }
  }

  void set(std::uint32_t record, const std::string& field, const std::string& value, Span span) {
    const ColumnMeaning* column = table_.find(field_id(field.empty() ? own_name_ : field));
    if (column == nullptr) {
      table_.add_column(column_for_setting(table_, field, own_name_), field.empty() ? own_name_ : field, span);
      column = &table_.columns.back();
    }
    Cell& cell = table_.table.columns[column->index].cells[record];
    // A header may say more of a name than the row does, as "70B" above a row of "Aster".
    if (!table_.is_blank(cell)) {
      if (field.empty() || table_.table.text(cell) == value) return;
      const ColumnMeaning* own = table_.find(field_id(own_name_));
      const Cell words =
          own == nullptr ? Cell() : std::exchange(table_.table.columns[own->index].cells[record], Cell());
      set(record, "", table_.is_blank(words) ? value : value + ' ' + table_.table.text(words), span);
      return;
    }
    const auto [stored, is_new] = stored_.try_emplace({span.begin, value});
    if (is_new) stored->second = implied_cell(table_.table, value, span);
    cell = stored->second;
  }

  void move_cell(std::uint32_t record, std::size_t at) {
    const Origin& origin = origins_[record];
    const ColumnMeaning& meaning = plan_.meanings[origin.meaning].measures[at].meaning;
    const TableColumn& from = old_[plan_.value_columns[at]];
    Cell cell = from.cells[origin.row];
    auto target = std::find_if(table_.columns.begin(), table_.columns.end(),
                               [&](const ColumnMeaning& column) { return column.field->id == meaning.field->id; });
    if (target == table_.columns.end()) {
      if (plan_.meanings.size() > 1 && table_.is_blank(cell) && !meaning.is_result) return;
      table_.add_column(meaning, from.header, from.header_span);
      target = table_.columns.end() - 1;
    }
    TableColumn& to = table_.table.columns[target->index];
    if (to.header != from.header) to.header = target->field->name;
    if (meaning.basis < target->basis) {
      target->basis = meaning.basis;
      target->reason = meaning.reason;
    }
    target->is_qualified &= meaning.is_qualified;
    if (const std::string text = meaning.unit.size != target->unit.size ? table_.table.text(cell) : "";
        !text.empty() && is_digit(text.back())) {
      cell = implied_cell(table_.table, text + " " + meaning.unit.name, table_.table.span(cell));
    }
    to.cells[record] = cell;
  }

  void fill(std::uint32_t record) {
    const Origin& origin = origins_[record];
    const Bundle& bundle = *origin.bundle;
    // The words that fit no field come first, so that a name which finds its cell taken does not crowd them out.
    for (const auto& [field, value] : bundle.variant) {
      set(record, field, value, old_[plan_.value_columns[bundle.members.front()]].header_span);
    }
    for (const auto& [field, value] : plan_.meanings[origin.meaning].settings) {
      set(record, field, value, table_.table.span(old_[plan_.label_columns.front()].cells[origin.row]));
    }
    for (const std::size_t at : bundle.members) move_cell(record, at);
    if (!origin.is_first) return;
    for (const std::size_t at : bundles_[origin.meaning].loose) move_cell(record, at);
  }

  ResolvedTable& table_;
  const ValuePlan& plan_;
  const std::vector<Bundles> bundles_;  // by meaning
  const Bundle no_run_;
  const std::string own_name_;  // of the field for the words that fit no other
  std::vector<TableColumn> old_;
  std::vector<Origin> origins_;  // by record
  std::map<std::pair<std::uint32_t, std::string>, Cell> stored_;
};

}  // namespace

void make_records(ResolvedTable& table, const ValuePlan& plan) {
  std::vector<Bundles> bundles;
  bundles.reserve(plan.meanings.size());
  for (const RowMeaning& meaning : plan.meanings) bundles.push_back(bundle_up(meaning.measures));
  const RowMeaning& first = plan.meanings.front();
  if (bundles.size() == 1 && bundles.front().runs.size() == 1 && bundles.front().loose.empty() &&
      first.settings.empty() && !first.replaces_label) {
    bind_in_place(table, plan, bundles.front().runs.front());
  } else if (bundles.size() == 1 && is_too_wide_to_recast(table, bundles.front())) {
    bind_runs_as_columns(table, plan, bundles.front());
  } else {
    RecordMaker(table, plan, std::move(bundles)).run();
  }
}

}  // namespace benchlint
