#include "report/peers.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "dataset/keys.h"

namespace benchlint {
namespace {

// 1 for one value. Otherwise below a half: by the ratio of two numbers, or the share of two texts that starts alike.
double likeness_of_labels(const Label& own, const Label& other) {
  if (own.key == other.key) return 1;
  if (own.number.value > 0 && other.number.value > 0)
    return std::min(own.number.value, other.number.value) / std::max(own.number.value, other.number.value) / 2;
  const auto alike = std::ranges::mismatch(own.text, other.text).in1 - own.text.begin();
  return static_cast<double>(alike) / static_cast<double>(own.text.size() + other.text.size() + 1);
}

// What was measured counts for more than a known setting, and that for more than an unknown column.
double weight_of_column(const Column& column) {
  return column.field->identifies ? 8 : column.known ? 2 : 1;
}

// By row.
std::vector<double> likeness_of_rows(Record record, const Sheet& sheet) {
  std::vector<double> likeness(sheet.size());
  for (const Column* own : record.sheet->configuration) {
    const Column* other = sheet.find(own->field->id);
    if (other == nullptr || other->storage != Column::Storage::labels) continue;
    std::vector<double> by_label;
    for (const Label& label : other->dictionary)
      by_label.push_back(weight_of_column(*own) * likeness_of_labels(own->label(record.row), label));
    for (std::size_t row = 0; row < sheet.size(); ++row) likeness[row] += by_label[other->labels[row]];
  }
  return likeness;
}

std::vector<const Column*> columns_in_common(Record record, const Sheet& sheet) {
  std::vector<const Column*> columns;
  for (const Column* own : record.sheet->measurements) {
    const Column* other = sheet.find(own->field->id);
    if (record.has(*own) && other != nullptr && other->storage == Column::Storage::numbers) columns.push_back(other);
  }
  return columns;
}

std::string setting_text(Record record, const Column& column) {
  const std::string& header = record.sheet->header(column);
  const std::string& name = column.implied || header.empty() ? column.field->name : header;
  return record.has(column) ? fmt::format("{} {}", name, record.text(column)) : "no " + name;
}

}  // namespace

std::vector<Record> nearest_peers(Record record, const LoadedDataset& loaded, std::size_t most) {
  // Of equals, the nearest is under the same headings, then in the same table, and then the last.
  using Nearness = std::tuple<double, bool, bool, RecordId>;
  std::vector<Nearness> best;
  for (const Sheet* sheet : loaded.dataset->sheets) {
    const std::vector<const Column*> common = columns_in_common(record, *sheet);
    if (common.empty()) continue;
    const std::vector<double> likeness = likeness_of_rows(record, *sheet);
    for (std::size_t row = 0; row < sheet->size(); ++row) {
      const Record peer = (*sheet)[row];
      const Nearness nearness{likeness[row], sheet->context == record.sheet->context, sheet == record.sheet, peer.id()};
      if (best.size() == most && nearness < best.back()) continue;
      if (loaded.history->is_new[static_cast<std::size_t>(peer.id())] || loaded.dataset->is_repeated(peer)) continue;
      if (std::ranges::none_of(common, [&](const Column* column) { return column->numbers[row].is_readable(); }))
        continue;
      best.insert(std::ranges::upper_bound(best, nearness, std::greater()), nearness);
      if (best.size() > most) best.pop_back();
    }
  }
  std::vector<Record> peers;
  for (const Nearness& nearness : best) peers.push_back((*loaded.dataset)[std::get<RecordId>(nearness)].in_file());
  return peers;
}

std::vector<std::string> differences(Record peer, Record record) {
  const auto key_in = [](Record any, FieldId field) {
    const Column* column = any.sheet->find(field);
    return column == nullptr ? 0 : meaning_key(any, *column);
  };
  std::vector<std::string> found;
  for (const Column* column : peer.sheet->configuration) {
    if (meaning_key(peer, *column) != key_in(record, column->field->id)) found.push_back(setting_text(peer, *column));
  }
  for (const Column* column : record.sheet->configuration) {
    if (record.has(*column) && peer.sheet->find(column->field->id) == nullptr)
      found.push_back("no " + column->field->name);
  }
  const bool is_apart = peer.sheet->context != record.sheet->context || peer.sheet->scope != record.sheet->scope;
  if (found.empty() && is_apart)
    found.emplace_back(peer.place().document == record.place().document ? "another table" : "another file");
  return found;
}

}  // namespace benchlint
