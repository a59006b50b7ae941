#include <fmt/core.h>

#include <map>
#include <set>

#include "dataset/prefetch.h"
#include "dataset/row_ranges.h"
#include "rules/duplicates/twins.h"
#include "text/hash.h"
#include "text/wording.h"

namespace benchlint::rules::duplicate_id {
namespace {

bool counts_from_the_start(const Sheet& sheet) {
  const Column* column = sheet.find(fields::id);
  std::string scratch;
  for (std::size_t row = 0; column != nullptr && row < sheet.size(); ++row) {
    const std::string_view id = sheet[row].text(*column, scratch);
    if (id.find_first_not_of("0123456789") != std::string_view::npos) return false;
    if (id == "0" || id == "1") return true;
  }
  return false;
}

// The lists under several objects make one table of JSON, and each has ids of its own. 0 for other tables.
std::uint64_t parent_key(Record record) {
  const Sheet& sheet = *record.sheet;
  if (sheet.table.path.empty() || sheet.is_strict) return 0;
  std::uint64_t key = 0;
  for (const TableColumn& column : sheet.table.columns)
    key += column.is_inherited ? mix(column.cells[record.row].begin, 0) : 0;
  return key;
}

// By RecordId. The ids of the sheets in `apart` hold only there.
PageArray<std::uint64_t> id_keys(const Dataset& dataset, const std::set<const Sheet*>& apart) {
  PageArray<std::uint64_t> keys(dataset.rows);
  for_each_row_range(dataset, [&](const RowRange& range) {
    const Sheet& sheet = *range.sheet;
    const Column* column = sheet.find(fields::id);
    const std::uint64_t scope = apart.contains(&sheet) ? mix(static_cast<std::uint64_t>(sheet.first), 0) : 0;
    std::string scratch;
    for (std::size_t row = range.begin; column != nullptr && row < range.end; ++row) {
      prefetch_later_cell(sheet, *column, row);
      const Record record = sheet[row];
      if (sheet.is_mirrored(row) || record.cell(*column).is_empty()) continue;
      keys[static_cast<std::size_t>(record.id())] =
          hash_text(record.text(*column, scratch)) + scope + parent_key(record);
    }
  });
  return keys;
}

// The sheets whose ids number rows or name test cases: they count from the start, or most of them are in other tables.
std::set<const Sheet*> sheets_with_local_ids(const Dataset& dataset, const Groups& groups) {
  struct Sharing {
    std::size_t rows = 0;
    std::size_t widest = 0;  // the most tables that one of its ids is in
  };
  std::map<const Sheet*, Sharing> sharing;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    std::map<const Sheet*, std::size_t> rows;
    for (const RecordId id : groups[group]) ++rows[dataset[id].sheet];
    if (rows.size() < 2) continue;
    for (const auto& [sheet, count] : rows)
      sharing[sheet] = {sharing[sheet].rows + count, std::max(sharing[sheet].widest, rows.size())};
  }
  std::set<const Sheet*> counting;
  std::set<const Sheet*> local;
  for (const auto& [sheet, shared] : sharing) {
    if (counts_from_the_start(*sheet)) counting.insert(sheet);
    if (2 * shared.rows > sheet->size() && (shared.rows > 1 || shared.widest > 2)) local.insert(sheet);
  }
  if (counting.size() > 1) local.merge(counting);
  return local;
}

// The sheets whose ids name kinds of rows, as the cases of each suite do: most of their own rows share one with
// another.
std::set<const Sheet*> sheets_with_recurring_ids(const Dataset& dataset, const Groups& groups) {
  struct Repeats {
    std::size_t ids = 0;
    std::size_t rows = 0;
  };
  std::map<const Sheet*, Repeats> repeats;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    std::map<const Sheet*, std::size_t> uses;
    for (const RecordId id : groups[group]) uses[dataset[id].sheet] += dataset[id].value(fields::id).empty() ? 0 : 1;
    for (const auto& [sheet, rows] : uses) {
      if (rows > 1) repeats[sheet] = {repeats[sheet].ids + 1, repeats[sheet].rows + rows};
    }
  }
  std::set<const Sheet*> recurring;
  for (const auto& [sheet, own] : repeats) {
    if (sheet->is_strict || own.ids < 2) continue;
    const PageArray<Cell>& cells = sheet->table.columns[sheet->find(fields::id)->index].cells;
    const auto filled = std::count_if(cells.begin(), cells.end(), [](Cell cell) { return !cell.is_empty(); });
    if (4 * own.rows > 3 * static_cast<std::size_t>(filled)) recurring.insert(sheet);
  }
  return recurring;
}

// duplicate-record has reported it, and removing it frees the id too.
bool is_reported_copy(Record record, Record first, const SetAside& aside) {
  const std::vector<const Column*>& measured = record.sheet->measurements;
  const auto is_blamed = [&](const Column* column) { return aside.has(record, *column); };
  const auto is_sound = [&](const Column* column) { return aside.is_sound(record, *column); };
  return std::any_of(measured.begin(), measured.end(), is_blamed) &&
         std::none_of(measured.begin(), measured.end(), is_sound) && digest(record) == digest(first);
}

// A tool may write one run in several formats, unless the config makes the files one dataset.
bool may_be_one_run(Record record, Record first, const Context& context) {
  const Origins& origins = context.dataset.origins;
  const Kinship kinship = origins.kinship(*record.sheet, *first.sheet);
  return (kinship == Kinship::restating || (kinship == Kinship::unsure && context.options.files.empty())) &&
         !origins.name_different_things(record, first);
}

void report_group(const std::vector<Record>& records, const Context& context, std::vector<Finding>& found) {
  const Record first = records.front();
  const Column& first_column = *first.sheet->find(fields::id);
  if (!first.has(first_column)) return;
  const Place first_place = first.place(first_column);
  for (const Record record : std::span(records).subspan(1)) {
    const Column& column = *record.sheet->find(fields::id);
    const bool is_one_cell = record.sheet == first.sheet && record.place(column).span == first_place.span;
    if (is_one_cell || may_be_one_run(record, first, context) || is_reported_copy(record, first, context.blamed()))
      continue;
    Finding& finding = found.emplace_back(finding_at(record, column));
    finding.fold = Finding::Fold::never;
    finding.identity = hash_text(record.text(column));
    finding.message =
        fmt::format("the id {} is already used at {}", in_quotes(record.text(column)), refer_to(first, record));
    finding.label = "used again";
    finding.help = "give this record an id of its own, or remove it if it replaces the other";
    relate(finding, first, first_place, "first used here");
  }
}

void check(Context& context) {
  const std::vector<const Sheet*>& sheets = context.dataset.sheets;
  if (std::none_of(sheets.begin(), sheets.end(),
                   [](const Sheet* sheet) { return sheet->find(fields::id) != nullptr; })) {
    context.idle("no table has an id column");
    return;
  }
  Groups groups(id_keys(context.dataset, {}).view(), 2);
  const std::set<const Sheet*> local = sheets_with_local_ids(context.dataset, groups);
  if (!local.empty()) groups = Groups(id_keys(context.dataset, local).view(), 2);
  const std::set<const Sheet*> recurring = sheets_with_recurring_ids(context.dataset, groups);
  context.report(collect_in_parallel<Finding>(groups.size(), [&](std::size_t group, std::vector<Finding>& found) {
    std::vector<Record> records = duplicates::oldest_first(context, groups[group]);
    std::erase_if(records,
                  [&](Record each) { return context.dataset.is_repeated(each) || recurring.contains(each.sheet); });
    if (records.size() > 1) report_group(records, context, found);
  }));
}

}  // namespace

const Rule& rule() {
  static const Rule rule{
      .id = "duplicate-id",
      .family = "duplicates",
      .summary = "An id is used twice",
      .manual = R"(An id must be unique across the files of a dataset. The later record is reported.)",
      .why = R"(Links, corrections and joins find a record by its id.)",
      .exceptions = R"(- the ids are in different tables that each count from 0 or 1, or that share most of their
  ids, as the names of test cases do
- no schema is declared, and the ids are in different nested lists, or nearly all rows repeat one
- the table restates another
- the record is a whole copy, which `duplicate-record` reports)",
      .bad = {{"results.csv", "id,model,hardware,tok/s\nr1,Aster 8B,Kestrel,41.3\nr1,Aster 3B,Kestrel,90.2\n"}},
      .good = {{"results.csv", "id,model,hardware,tok/s\nr1,Aster 8B,Kestrel,41.3\nr2,Aster 3B,Kestrel,90.2\n"}},
      .check = check,
  };
  return rule;
}

}  // namespace benchlint::rules::duplicate_id
