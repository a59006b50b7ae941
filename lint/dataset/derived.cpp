#include "dataset/derived.h"

#include <set>
#include <unordered_map>

#include "dataset/columns.h"
#include "text/hash.h"
#include "text/strings.h"
#include "values/date.h"
#include "values/words.h"

namespace benchlint {
namespace {

std::vector<std::uint32_t> rows_that_match(const Sheet& sheet, const std::map<std::string, Pattern>& conditions) {
  std::vector<std::uint32_t> rows;
  if (std::any_of(conditions.begin(), conditions.end(),
                  [&](const auto& when) { return !sheet.find(field_id(when.first)); })) {
    return rows;
  }
  for (std::uint32_t row = 0; row < sheet.size(); ++row) rows.push_back(row);
  std::string scratch;
  for (const auto& condition : conditions) {
    const Column& column = *sheet.find(field_id(condition.first));
    std::unordered_map<std::uint64_t, bool> verdicts;
    std::erase_if(rows, [&](std::uint32_t row) {
      const std::string_view text = sheet[row].text(column, scratch);
      const auto [verdict, is_new] = verdicts.try_emplace(hash_text(text));
      if (is_new) verdict->second = condition.second.found_in(text);
      return !verdict->second;
    });
  }
  return rows;
}

// `made` holds the table's columns that routes have added. A field with a column of its own is left to that.
void move_cells(Sheet& sheet, std::size_t from, const Field& to, const std::vector<std::uint32_t>& rows,
                std::set<std::uint32_t>& made) {
  const Column& source = sheet.columns[from];
  const std::uint32_t source_index = source.index;
  const bool keeps_unit = !source.unit.name.empty() && to.accepts(source.unit);
  Column target = column_for({&to, keeps_unit ? &source.unit : nullptr, source.field->statistic}, 0);
  target.averaged = source.averaged;
  const Column* existing = sheet.find(target.field->id);
  if (existing != nullptr && !made.contains(existing->index)) return;
  const std::uint32_t index =
      existing != nullptr ? existing->index
                          : add_column(sheet, std::move(target), sheet.header(source), sheet.header_place(source).span);
  made.insert(index);
  for (const std::uint32_t row : rows) {
    Cell& cell = sheet.table.columns[source_index].cells[row];
    if (!cell.is_absent()) sheet.table.columns[index].cells[row] = std::exchange(cell, Cell{});
  }
}

Cell part_of(Table& table, Cell whole, std::string_view text, std::string_view part) {
  if (whole.kind > Cell::Kind::quoted) return implied_cell(table, part, table.span(whole));
  return part.size() == text.size() ? whole : Cell::of(table.document->span_of(part));
}

bool apply_split(Sheet& sheet, const Split& split) {
  const Column& source = *sheet.find(field_id(split.from));
  const std::uint32_t from = source.index;
  const bool is_numeric = source.is_numeric();
  const std::vector<std::string> names = split.pattern.group_names();
  bool changed = false;
  for (std::size_t row = 0; row < sheet.size(); ++row) {
    const Cell whole = sheet.table.columns[from].cells[row];
    std::string scratch;
    const std::string_view written = trim(sheet.table.text(whole, scratch));
    const std::string kept(whole.kind == Cell::Kind::stored ? written : "");  // storing a part moves the others
    const std::string_view text = whole.kind == Cell::Kind::stored ? kept : written;
    if (text.empty() || (is_numeric && all_digits(text))) continue;
    const std::vector<std::string_view> groups = split.pattern.search(text);
    if (groups.size() < 2 || std::all_of(groups.begin() + 1, groups.end(), [](auto group) { return group.empty(); }))
      continue;
    // A cell that is nothing but its parts would keep the points of a series apart.
    if (groups[0].size() == text.size() || is_among(split.from, names)) sheet.table.columns[from].cells[row] = {};
    for (std::size_t group = 1; group < groups.size(); ++group) {
      const Field* field = sheet.schema->find(names[group]);
      if (field == nullptr || groups[group].empty()) continue;
      if (sheet.find(field->id) == nullptr) {
        Column column = column_for({field}, 0);
        column.implied = true;
        add_column(sheet, std::move(column), field->name, sheet.table.columns[from].header_span);
      }
      Cell& cell = sheet.table.columns[sheet.find(field->id)->index].cells[row];
      if (is_blank(sheet.table, cell, *sheet.schema)) cell = part_of(sheet.table, whole, text, groups[group]);
    }
    changed = true;
  }
  return changed;
}

// A file's own id, title or time of export says nothing about how its records were measured.
bool describes_the_file(const Sibling& sibling, const Table& table, const Lexicon& lexicon) {
  const std::vector<std::string> words = header_words(sibling.key);
  const std::string text = table.text(sibling.cell);
  const bool is_count = table.declared && table.declared->span.begin <= table.span(sibling.cell).end &&
                        table.span(sibling.cell).begin <= table.declared->span.end;
  return is_count || sibling.key.starts_with('$') ||
         parse_date(text, DateOrder::unknown).kind == DateReading::Kind::date ||
         std::any_of(words.begin(), words.end(), [&](const std::string& word) {
           return lexicon.is(Word::provenance, word) || lexicon.is(Word::measurement, word);
         });
}

}  // namespace

void route_cells(Sheet& sheet) {
  std::set<std::uint32_t> made;
  for (const Route& route : sheet.schema->routes) {
    const FieldId from = field_id(route.from);
    if (sheet.find(from) == nullptr) continue;
    const std::vector<std::uint32_t> rows = rows_that_match(sheet, route.when);
    const std::size_t count = rows.empty() ? 0 : sheet.columns.size();
    for (std::size_t index = 0; index < count; ++index) {
      const Field& field = *sheet.columns[index].field;
      if (field.id == from || field.statistic_of == from)
        move_cells(sheet, index, *sheet.schema->find(route.to), rows, made);
    }
  }
}

bool split_cells(Sheet& sheet, Splits which) {
  bool changed = false;
  for (const Split& split : sheet.schema->splits) {
    const Column* column = sheet.find(field_id(split.from));
    if (column == nullptr || column->is_numeric() != (which == Splits::of_numbers)) continue;
    if (which == Splits::of_text || column->has_faults) changed |= apply_split(sheet, split);
  }
  return changed;
}

void inherit_siblings(Sheet& sheet) {
  const Lexicon& lexicon = *sheet.schema->lexicon;
  for (const Sibling& sibling : sheet.table.siblings) {
    std::vector<Meaning> meanings = lexicon.meanings(sibling.key);
    if (meanings.empty()) meanings = lexicon.meanings(sibling.key.substr(sibling.key.rfind('.') + 1));
    const std::string text = sheet.table.text(sibling.cell);
    if (meanings.empty()) {
      if (!describes_the_file(sibling, sheet.table, lexicon))
        sheet.context += mix(hash_text(sibling.key), hash_text(text));
      continue;
    }
    // A list beside the records sums them up, and holds for none of them.
    if (text.starts_with('[')) continue;
    const Field& field = *meanings.front().field;
    const bool is_shared = field.role == Role::configuration || field.type == Type::date ||
                           (field.type == Type::link && contains(text, "://"));
    if (is_shared && sheet.find(field.id) == nullptr) add_constant(sheet, field, sibling.cell, sibling.key_span);
  }
}

void take_links_as_sources(Sheet& sheet) {
  const Field* source = sheet.schema->find("source");
  if (sheet.table.stored.empty() || source == nullptr || sheet.find(source->id) != nullptr) return;
  PageArray<Cell> linked(sheet.size());
  std::size_t count = 0;
  for (std::size_t row = 0; row < sheet.size(); ++row) {
    for (const Column& column : sheet.columns) {
      const Cell cell = sheet[row].cell(column);
      if (!sheet.table.link(cell).starts_with("http")) continue;
      // A link on the number itself is the nearest to its source.
      if (linked[row].is_absent() || column.field->role == Role::measurement) linked[row] = cell;
    }
    if (!linked[row].is_absent()) ++count;
  }
  if (count == 0 || count * 2 < sheet.size()) return;
  add_constant(sheet, *source, {}, sheet.table.header_span);
  sheet.table.columns.back().cells = std::move(linked);
}

}  // namespace benchlint
