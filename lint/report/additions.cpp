#include "report/additions.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <tuple>

#include "dataset/ceilings.h"
#include "report/coverage.h"
#include "report/peers.h"

namespace benchlint {
namespace {

constexpr std::size_t peers_of_an_addition = 3;

struct AddedRecord {
  const LoadedDataset* loaded = nullptr;
  Record record;
  const AddedEntry* entry = nullptr;  // in place of a record, in a collection with no known field
  bool is_fully_checked = true;
  std::size_t turn = 0;  // among those of its file that are as fully checked
};

// Calls visit(record) for each record that the change adds or edits.
template <class Visit>
void for_each_changed_record(const LoadedDataset& loaded, const Visit& visit) {
  for (const Sheet* sheet : loaded.dataset->file_sheets) {
    for (std::size_t row = 0; row < sheet->size(); ++row) {
      const Record record = (*sheet)[row];
      if (loaded.history->is_new[static_cast<std::size_t>(record.id())] && !sheet->is_mirrored(row)) visit(record);
    }
  }
}

bool has_measured(Record record, const Column& column) {
  return column.storage == Column::Storage::numbers && column.numbers[record.row].is_readable();
}

std::vector<std::string> witnesses_of(const AddedRecord& added, const Column& column) {
  std::vector<std::string> names;
  for (std::size_t witness = 0; witness < spoken_witnesses.size(); ++witness) {
    if (added.loaded->coverage->has(added.record, column, static_cast<Witness>(witness)))
      names.emplace_back(spoken_witnesses[witness]);
  }
  if (added.record.number(column.field->id)->state == State::out_of_range) names.emplace_back("its limits");
  return names;
}

// In a wide table, a header names the set-up and not the measurement.
const std::string& measurement_title(const Sheet& sheet, const Column& column) {
  if (!sheet.is_recast && !sheet.header(column).empty()) return sheet.header(column);
  return column.field->description.empty() ? column.field->name : column.field->description;
}

std::string in_field_unit(double value, const Field& field, int digits) {
  return print_short(value, digits) + (field.unit.name.empty() ? "" : " " + field.unit.name);
}

// As written, unless the peer's column has another unit.
std::string peer_cell(Record peer, const Column& like) {
  const Column* column = peer.sheet->find(like.field->id);
  if (column == nullptr || !peer.has(*column)) return "";
  if (column->unit.name == like.unit.name || !has_measured(peer, *column)) return peer.text(*column);
  return in_field_unit(column->numbers[peer.row].value, *column->field, 4);
}

// The worst that starts within a place. With a `field`, it must be about that.
const Finding* worst_finding_in(Place place, std::string_view field, const Report& report) {
  const Finding* worst = nullptr;
  for (const Finding& shown : report.findings) {
    for (const Finding& finding : members_of(shown)) {
      const Place at = finding.place;
      const bool is_within =
          at.document == place.document && at.span.begin >= place.span.begin && at.span.begin < place.span.end;
      if (!is_within || (!field.empty() && finding.field != field)) continue;
      if (worst == nullptr || finding.severity > worst->severity) worst = &finding;
    }
  }
  return worst;
}

Addition entry_laid_out(const AddedRecord& added, const Report& report) {
  const AddedEntry& entry = *added.entry;
  // An entry's place is only its first line. Under a change, what is found before the next added one is its own.
  Place extent{entry.place.document, {entry.place.span.begin, std::numeric_limits<std::uint32_t>::max()}};
  for (const AddedEntry& other : added.loaded->as_written.added) {
    if (other.place.document == extent.document && other.place.span.begin > extent.span.begin)
      extent.span.end = std::min(extent.span.end, other.place.span.begin);
  }
  Addition addition{.place = entry.place, .has_set_up = false};
  for (const AddedEntry::Number& number : entry.numbers) {
    const std::string range = fmt::format("{} to {}", print_short(number.least), print_short(number.most));
    addition.numbers.push_back({.header = number.key,
                                .text = number.text,
                                .range = number.siblings == 0 ? "" : range,
                                .finding = worst_finding_in(extent, number.key, report)});
  }
  return addition;
}

Addition record_laid_out(const AddedRecord& added, const Report& report) {
  const Record record = added.record;
  const Sheet& sheet = *record.sheet;
  std::vector<const Column*> columns = sheet.measurements;
  std::erase_if(columns, [&](const Column* column) { return !has_measured(record, *column); });
  std::ranges::stable_sort(columns, {}, [&](const Column* column) {
    return std::tuple(!column->is_result, !column->field->statistic.empty(), !column->known,
                      record.place(*column).span.begin);
  });

  Addition addition{.place = record.place(), .title = describe(record)};
  const std::vector<Record> peers = nearest_peers(record, *added.loaded, peers_of_an_addition);
  for (const Record peer : peers) addition.peers.push_back({peer.place(), differences(peer, record)});
  const Ceilings ceilings(sheet);
  const std::optional<Ceiling> ceiling = ceilings.of(record);
  for (const Column* column : columns) {
    Addition::Number number{measurement_title(sheet, *column), record.text(*column), witnesses_of(added, *column)};
    number.finding = worst_finding_in(record.place(*column), "", report);
    for (const Record peer : peers) number.of_peers.push_back(peer_cell(peer, *column));
    if (column == ceilings.rates() && ceiling && is_one_plain_stream(record)) {
      number.ceiling = in_field_unit(ceiling->rate(), *column->field, 3);
      addition.ceiling_sum = fmt::format("{}: {}{}", ceiling->hardware->name, ceiling->formula(),
                                         ceiling->is_verified() ? "" : " (unverified)");
    }
    addition.numbers.push_back(std::move(number));
  }
  return addition;
}

void count_numbers(AddedRecord& added, Additions& additions) {
  const Sheet& sheet = *added.record.sheet;
  for (const Column* column : sheet.measurements) {
    if (!has_measured(added.record, *column)) continue;
    ++additions.numbers;
    if (!witnesses_of(added, *column).empty()) continue;
    ++additions.unchecked[measurement_title(sheet, *column)];
    added.is_fully_checked = false;
  }
}

}  // namespace

Additions additions_of(const Report& report, std::size_t most) {
  Additions additions;
  std::vector<AddedRecord> all;
  std::map<const Document*, std::array<std::size_t, 2>> turns;
  for (const LoadedDataset& loaded : report.corpus->datasets) {
    if (!loaded.history || loaded.is_test_data) continue;
    std::vector<bool> is_edited(loaded.dataset->rows);
    for (const History::Edit& edit : loaded.history->edits) is_edited[static_cast<std::size_t>(edit.after.id())] = true;
    for_each_changed_record(loaded, [&](Record record) {
      if (is_edited[static_cast<std::size_t>(record.id())]) return;
      AddedRecord& added = all.emplace_back(AddedRecord{&loaded, record});
      count_numbers(added, additions);
      added.turn = turns[record.sheet->table.document][added.is_fully_checked ? 1 : 0]++;
    });
    for (const AddedEntry& entry : loaded.as_written.added) {
      all.push_back(
          {.loaded = &loaded, .entry = &entry, .is_fully_checked = false, .turn = turns[entry.place.document][0]++});
      additions.numbers += entry.numbers.size();
      for (const AddedEntry::Number& number : entry.numbers) ++additions.unchecked[number.key];
    }
  }
  additions.records = all.size();
  additions.files = turns.size();
  // Where there are too many, those with an unchecked number come first, and the files take turns.
  if (all.size() > most) {
    std::ranges::stable_sort(all, {},
                             [](const AddedRecord& added) { return std::pair(added.is_fully_checked, added.turn); });
  }
  for (const AddedRecord& added : std::span(all).first(std::min(most, all.size())))
    additions.shown.push_back(added.record ? record_laid_out(added, report) : entry_laid_out(added, report));
  return additions;
}

std::size_t count_changed_records(const Corpus& corpus) {
  std::size_t count = 0;
  for (const LoadedDataset& loaded : corpus.datasets) {
    if (!loaded.history || loaded.is_test_data) continue;
    for_each_changed_record(loaded, [&](Record) { ++count; });
    count += loaded.as_written.added.size();
  }
  return count;
}

}  // namespace benchlint
