#include "meaning/resolver.h"

#include <algorithm>

#include "meaning/neighbours.h"
#include "meaning/results.h"
#include "meaning/schema_choice.h"
#include "meaning/set_up.h"
#include "meaning/shape/cells.h"
#include "meaning/shape/compound.h"
#include "meaning/shape/rows.h"
#include "meaning/shape/turned.h"
#include "meaning/subjects.h"
#include "meaning/value_columns.h"
#include "text/hash.h"
#include "text/strings.h"

namespace benchlint {
namespace {

void sort_columns(ResolvedTable& table) {
  std::sort(table.columns.begin(), table.columns.end(),
            [](const ColumnMeaning& a, const ColumnMeaning& b) { return a.index < b.index; });
}

// With no configuration at all, the first column is what tells the rows apart, even if it is headed "Source". In a page
// that names no subject, so is an id such as "A-03": it is the name of a case.
void keep_rows_apart(ResolvedTable& table) {
  if (table.size() == 0 || table.columns.empty() || table.table.has_keys() || table.is_strict) return;
  const auto has = [&](const auto& test) { return std::ranges::any_of(table.columns, test, &ColumnMeaning::field); };
  const bool has_set_up = has([](const Field* field) { return field->role == Role::configuration; });
  const bool has_subject = has([](const Field* field) { return field->identifies; });
  for (ColumnMeaning& column : table.columns) {
    const bool labels_rows = column.field->id == fields::id
                                 ? !has_subject && table.table.traits().is_page &&
                                       std::ranges::any_of(table.table.text(table.cell(column, 0)), is_letter)
                                 : !has_set_up && column.index == 0 && column.field->type == Type::text;
    if (!labels_rows || column.is_row_number() || column.basis != Basis::stated) continue;
    const std::uint32_t index = column.index;
    column = own_column(table.unused_name(field_name_for(table.header(column))), Role::configuration);
    column.index = index;
  }
}

void settle_bases(ResolvedTable& table, bool is_named) {
  const Schema& schema = *table.schema;
  const Basis by_schema = schema.is_chosen ? Basis::declared : schema.is_general ? Basis::stated : Basis::tool;
  const bool has_subject = std::any_of(table.columns.begin(), table.columns.end(),
                                       [](const ColumnMeaning& column) { return column.field->identifies; });
  table.basis = schema.is_general && !schema.is_chosen && !is_named ? Basis::inferred : by_schema;
  for (ColumnMeaning& column : table.columns) {
    if (column.basis == Basis::stated || (column.basis == Basis::tool && schema.is_chosen)) column.basis = by_schema;
    const bool vouches = column.field->role == Role::measurement && (column.known || (column.is_result && has_subject));
    if (vouches) table.basis = std::max(table.basis, column.basis);
  }
  // Naming a page vouches for its results, and not for every grid of numbers in it.
  if (table.is_barely_results && table.basis == Basis::stated &&
      std::ranges::none_of(table.columns, &ColumnMeaning::is_result))
    table.basis = Basis::inferred;
  table.is_barely_results &= table.basis == Basis::inferred;
}

// A table whose columns have their meanings, before it is known to hold results.
struct Draft {
  ResolvedTable resolved;
  ValuePlan plan;
  Contents contents = Contents::other;
  std::uint64_t layout = 0;  // hashes its headers, in any order
};

// Puts the measurements in the headers, one in each, and chooses the schema.
void shape_up(ResolvedTable& resolved, const Resolver& resolver, SchemaChoice& choice) {
  Table& table = resolved.table;
  const Schema* recognised = choice.of_layout(table);
  const Schema& of_field = recognised != nullptr ? resolver.catalog().general() : choice.of_field(table);
  merge_units_row(table, resolver.labels(of_field));
  const bool is_tools = recognised != nullptr && recognised->is_tool_output && !recognised->is_chosen;
  resolved.is_recast = !is_tools && turn_upright(table, resolver.labels(of_field));
  if (const Schema* now = choice.of_layout(table)) {
    resolved.schema = now;
  } else {
    resolved.schema = recognised != nullptr ? &choice.of_field(table) : &of_field;
  }
  resolved.is_strict = resolved.schema->is_chosen || !resolved.schema->required.empty();
  const LabelParser& labels = resolver.labels(*resolved.schema);
  if (resolved.schema->is_general) split_compound_columns(table, labels);
  if (!resolved.schema->is_chosen || resolved.schema->is_general) join_unit_columns(table, labels);
}

void understand_columns(Draft& draft, const LabelParser& labels, PageUnits& page, const FileFacts& facts) {
  ResolvedTable& resolved = draft.resolved;
  Table& table = resolved.table;
  std::vector<OpenColumn> open = open_columns(table, labels);
  bind_set_up(resolved, open, labels);
  ValueColumns values(resolved, std::move(open), labels, page);
  if (values.columns().empty()) return;
  sort_columns(resolved);
  constexpr std::size_t most_rows_with_totals = 5000;
  if (!table.has_keys() && resolved.size() <= most_rows_with_totals) resolved.written = as_written(table.columns);
  skip_other_rows(resolved);
  fill_from_above(resolved);
  draft.plan = values.plan();
  draft.contents =
      contents_of(resolved, draft.plan, values.columns(), labels, facts.is_declared || labels.schema.is_chosen);
  for (const TableColumn& column : table.columns) draft.layout += hash_text(header_key(column.header));
}

std::vector<Draft> draft_tables(std::vector<Table> tables, bool is_page, const Resolver& resolver,
                                const FileFacts& facts) {
  std::vector<Draft> drafts(tables.size());
  PageUnits page(is_page && !tables.empty() ? tables.front().document : nullptr);
  SchemaChoice choice(resolver.catalog(), facts);
  for (std::size_t at = 0; at < tables.size(); ++at) {
    ResolvedTable& resolved = drafts[at].resolved;
    resolved.table = std::move(tables[at]);
    if (resolved.table.columns.empty()) continue;
    shape_up(resolved, resolver, choice);
    understand_columns(drafts[at], resolver.labels(*resolved.schema), page, facts);
  }
  return drafts;
}

Neighbours::Layouts layouts_of(const std::vector<Draft>& drafts, Contents least) {
  Neighbours::Layouts layouts;
  for (const Draft& draft : drafts) {
    if (draft.contents >= least) layouts.insert(draft.layout);
  }
  return layouts;
}

// A table in doubt is what those with the same headers are, in its page or else in the files beside it.
void settle_doubts(std::vector<Draft>& drafts, const Resolver& resolver, const FileFacts& facts) {
  const auto layouts_in = [&](const Document& document) {
    Reading reading = read_tables(document, [&](std::string_view header) { return resolver.look_up(header); });
    return layouts_of(draft_tables(std::move(reading.tables), traits_of(reading.format).is_page, resolver, {}),
                      Contents::barely);
  };
  const Neighbours::Layouts sure = layouts_of(drafts, Contents::results);
  const Neighbours::Layouts read = layouts_of(drafts, Contents::barely);
  for (Draft& draft : drafts) {
    if (draft.contents == Contents::other) continue;
    if (sure.contains(draft.layout)) draft.contents = Contents::results;
    if (draft.contents >= Contents::barely) continue;
    const Table& table = draft.resolved.table;
    const bool asks_siblings = facts.neighbours != nullptr && !table.is_for_the_eye();
    if (read.contains(draft.layout) ||
        (asks_siblings &&
         facts.neighbours->layouts_beside(table.document->path(), layouts_in).contains(draft.layout))) {
      draft.contents = Contents::barely;
    }
  }
}

// A measurement that no field converts stays in its table's unit, so "time" in s is no repeat of "time" in ms.
void keep_units_apart(ResolvedTable& table) {
  const auto is_known_result = [](const ColumnMeaning& column) { return column.known && column.is_result; };
  if (std::ranges::any_of(table.columns, is_known_result)) return;
  for (const ColumnMeaning& column : table.columns) {
    const Field& field = *column.field;
    if (!column.known && field.role == Role::measurement && field.compared && !field.unit.name.empty()) {
      table.context += mix(hash_text(field.name), hash_text(field.unit.name));
    }
  }
}

ResolvedTable with_records(Draft draft, const FileFacts& facts) {
  ResolvedTable& resolved = draft.resolved;
  resolved.is_barely_results = draft.contents == Contents::barely;
  keep_rows_apart(resolved);
  make_records(resolved, draft.plan);
  sort_columns(resolved);
  keep_units_apart(resolved);
  route_cells(resolved);
  split_text_cells(resolved);
  take_links_as_sources(resolved);
  take_links_as_names(resolved);
  add_declared_fields(resolved, facts.fields);
  return std::move(resolved);
}

SkippedTable without_records(Draft draft) {
  // The keys above it were made columns on the way.
  std::vector<TableColumn>& columns = draft.resolved.table.columns;
  const auto added = std::ranges::count_if(draft.resolved.columns, [&](const ColumnMeaning& column) {
    return column.implied && !columns[column.index].is_inherited;
  });
  columns.erase(columns.end() - added, columns.end());
  return {std::move(draft.resolved.table), draft.contents == Contents::unclear};
}

KnownHeader header_of(const Field& field, const Schema& schema) {
  using Kind = KnownHeader::Kind;
  switch (field.type) {
    case Type::number: return {.kind = Kind::number, .is_result = field.role == Role::measurement && !field.supporting};
    case Type::integer: {
      const auto split = std::find_if(schema.splits.begin(), schema.splits.end(),
                                      [&](const Split& any) { return any.from == field.name; });
      return {Kind::integer, split == schema.splits.end() ? Pattern() : split->pattern};
    }
    case Type::date: return {Kind::date};
    case Type::link: return {Kind::link};
    default: return {Kind::text, field.form};
  }
}

}  // namespace

const LabelParser& Resolver::labels(const Schema& schema) const {
  const std::lock_guard lock(mutex_);
  return parsers_.try_emplace(&schema, schema).first->second;
}

ResolvedFile Resolver::resolve(std::vector<Table> tables, Format format, const FileFacts& facts) const {
  ResolvedFile file;
  const bool is_page = traits_of(format).is_page;
  std::vector<Draft> drafts = draft_tables(std::move(tables), is_page, *this, facts);
  settle_doubts(drafts, *this, facts);
  for (Draft& draft : drafts) {
    if (draft.contents >= Contents::barely) {
      file.tables.push_back(with_records(std::move(draft), facts));
    } else {
      file.skipped.push_back(without_records(std::move(draft)));
    }
  }
  std::vector<TableWithLabels> all;
  for (ResolvedTable& table : file.tables) all.push_back({&table, &labels(*table.schema)});
  name_subjects(all, is_page);
  for (ResolvedTable& table : file.tables) settle_bases(table, facts.is_named);
  return file;
}

std::optional<KnownHeader> Resolver::understand(std::string_view header) const {
  constexpr std::size_t most_left_over = 4;
  const Schema& schema = catalog_->for_word(header);
  const LabelParser& parser = labels(schema);
  if (const ColumnChoice* choice = schema.lexicon->choice(header)) {
    if (const Field* field = choice->is_role ? nullptr : schema.find(choice->field)) return header_of(*field, schema);
    if (choice->field == "measurement") return KnownHeader{.kind = KnownHeader::Kind::number, .is_result = true};
    return std::nullopt;
  }
  if (!parser.screen.could_be_header(header)) return std::nullopt;
  const LabelParts parts =
      contains(header, ".") && !contains(header, " ") ? parser.parse_path(header) : *parser.parse(header);
  if (!parts.listed.empty()) return header_of(*parts.listed.front().field, schema);
  const Chain chain = chain_of(parts, header, "", parser);
  const bool is_plain = parts.rest.empty() && parts.settings.empty() && !chain.says_what(parser);
  if (is_plain && (parts.senses != 0 || !parts.statistic.empty())) {
    const bool is_phase = (parts.senses & parser.phases & ~parts.everyday) != 0;
    return KnownHeader{.kind = is_phase ? KnownHeader::Kind::number : KnownHeader::Kind::text, .is_qualifier = true};
  }
  // "41.3 tok/s" is a value, and a sentence is no header.
  const auto is_decimal = [](const std::string& word) { return is_digit(word.front()) && contains(word, "."); };
  const bool is_value = parts.unit != nullptr && !parts.declares_unit &&
                        (is_digit(header.front()) || std::any_of(parts.rest.begin(), parts.rest.end(), is_decimal));
  if (is_value || parts.rest.size() > most_left_over || parts.has_setting_word || !chain.says_what(parser)) return {};
  const Profile numbers = Profile::of_any_number();
  const std::optional<ValueMeaning> measure = known_measure(chain, numbers, parser);
  if (measure) {
    KnownHeader known = header_of(*measure->meaning.field, schema);
    known.has_other_words = !parts.rest.empty();
    return known;
  }
  if (!chain.is_result(parser) || (parts.senses & parser.relations) != 0) return std::nullopt;
  const bool has_phase = (parts.senses & parser.phases) != 0;
  if (parts.unit == nullptr && !has_phase && parts.statistic.empty() && !parts.rest.empty()) return std::nullopt;
  // A time of something unknown is no result by itself: settings and logs are full of them.
  const bool is_rate =
      parts.unit != nullptr && (contains(parts.unit->name, "/") || contains(parts.unit->name, " per "));
  return KnownHeader{.kind = KnownHeader::Kind::number,
                     .is_result = is_rate || field_if_timed(chain, numbers, parser) != nullptr,
                     .has_other_words = !parts.rest.empty()};
}

std::optional<KnownHeader> Resolver::look_up(std::string_view header) const {
  constexpr std::size_t longest_header = 200;
  constexpr std::size_t most_looked_up = 50'000;
  if (header.empty() || header.size() > longest_header) return std::nullopt;
  const std::uint64_t hash = hash_text(header);
  {
    const std::lock_guard lock(mutex_);
    if (const auto found = looked_up_.find(hash); found != looked_up_.end()) return found->second;
  }
  std::optional<KnownHeader> known = understand(header);
  if (catalog_->is_telltale(header) && (!known || !known->is_qualifier)) {
    const bool is_tools_own = !known || contains(header, ".");
    if (!known) known.emplace();
    known->is_telltale = is_tools_own;
  }
  const std::lock_guard lock(mutex_);
  if (looked_up_.size() < most_looked_up) looked_up_.emplace(hash, known);
  return known;
}

}  // namespace benchlint
