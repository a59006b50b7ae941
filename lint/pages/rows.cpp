#include "pages/rows.h"

#include <algorithm>

#include "text/strings.h"
#include "values/words.h"

namespace benchlint::pages {
namespace {

// An object with more values than this is a list of samples or of settings.
constexpr std::size_t most_row_values = 200;

// Lower-case letters and digits, and all that is not ASCII.
std::string letters_and_digits(std::string_view text) {
  std::string kept = lower(text);
  std::erase_if(kept, [](char c) { return is_ascii(c) && !is_alphanumeric(c); });
  return kept;
}

// Unlike "4.7 GiB" and "~63", it starts with a word, or has a long one.
bool is_label(std::string_view text) {
  const auto is_of_a_word = [](char c) { return is_letter(c) || !is_ascii(c); };
  const std::string kept = letters_and_digits(text);
  return !kept.empty() && (is_of_a_word(kept.front()) || std::ranges::count_if(kept, is_letter) > 6);
}

void add_numbers(Row& row, std::string_view text, Span cell, const std::string& header) {
  for (const WrittenNumber& number : numbers_in(text, cell)) row.numbers.push_back({number, header});
}

void add_label(Row& row, std::string_view label) {
  row.labels.append(label).append(" ");
}

}  // namespace

bool Row::is_named_in(std::string_view text) const {
  const std::string own = letters_and_digits(name);
  if (own.size() < 3) return !own.empty() && is_among(own, name_words(text));
  const std::string all = letters_and_digits(text);
  const std::vector<std::string> words = name_words(text);
  const auto is_there = [&](const std::string& word) { return is_among(word, words); };
  const std::vector<std::string> own_words = name_words(name);
  // Its numbers must stand whole, since "ResNet-10" is within "ResNet-101".
  const auto is_whole = [&](const std::string& word) { return !is_digit(word.front()) || is_there(word); };
  return (contains(all, own) && std::ranges::all_of(own_words, is_whole)) ||
         (!own_words.empty() && std::ranges::all_of(own_words, is_there));
}

bool have_one_name(const Row& row, const Row& original) {
  // A table that has the very name in another row means another thing by this one.
  const std::string name = letters_and_digits(original.name);
  if (row.names_beside != nullptr && row.names_beside->contains(name) && !original.is_named_in(row.labels))
    return false;
  return original.is_named_in(row.labels) || row.is_named_in(original.labels);
}

Rows::File& Rows::indexed(const DataFile& file) {
  const auto [entry, is_new] = files_.try_emplace(&file);
  File& own = entry->second;
  if (!is_new) return own;
  for (const Table& table : file.written) {
    for (std::uint32_t row = 0; row < table.rows.size(); ++row) own.slots.push_back({table.rows[row], &table, row});
  }
  if (traits_of(file.format).has_keys && file.is_kept_as_written) {
    own.tree = read_tree(*file.document, file.format);
    const std::vector<WrittenNode>& nodes = own.tree.nodes;
    own.parents.resize(nodes.size());
    for (std::uint32_t node = 0; node < nodes.size(); ++node) {
      for (const std::uint32_t child : own.tree.children(node)) own.parents[child] = node;
      if (!nodes[node].key.is_absent() && !nodes[node].cell.is_absent())
        own.slots.push_back({nodes[node].span, nullptr, node});
    }
  }
  std::ranges::stable_sort(own.slots, {}, [](const Slot& slot) { return slot.span.begin; });
  return own;
}

const Row* Rows::at(const DataFile& file, std::uint32_t offset) {
  File& own = indexed(file);
  const auto after = std::ranges::upper_bound(own.slots, offset, {}, [](const Slot& slot) { return slot.span.begin; });
  if (after == own.slots.begin() || after[-1].span.end <= offset) return nullptr;
  const Slot& slot = after[-1];
  const std::uint32_t start = slot.table != nullptr ? slot.span.begin : own.parents[slot.index];
  const auto [entry, is_new] = own.rows.try_emplace(start);
  if (is_new)
    entry->second = slot.table != nullptr ? row_of_table(file, *slot.table, slot.index) : row_of_object(own, start);
  return &entry->second;
}

const Row& Rows::of(Record record, Place cell) {
  const DataFile& file = texts_.file_of(*cell.document);
  if (const Row* row = record.sheet->table.has_keys() ? nullptr : at(file, cell.span.begin)) return *row;
  const auto [entry, is_new] = records_.try_emplace({record.sheet, record.row});
  Row& row = entry->second;
  if (!is_new) return row;
  row.span = record.place().span;
  for (const Column* column : record.sheet->measurements) {
    if (record.has(*column))
      add_numbers(row, texts_.shown(file), record.place(*column).span, record.sheet->header(*column));
  }
  for (const Column* column : record.sheet->configuration) {
    const std::string text = record.text(*column);
    if (!is_label(text)) continue;
    add_label(row, text);
    if (row.name.empty()) row.name = text;
  }
  return row;
}

Row Rows::row_of_table(const DataFile& file, const Table& table, std::uint32_t row) {
  const auto [entry, is_new] = labels_.try_emplace(&table);
  Labels& labels = entry->second;
  for (std::size_t column = 0; is_new && column < table.columns.size(); ++column) {
    std::map<std::string, std::size_t>& counts = labels.counts.emplace_back();
    for (const Cell cell : table.columns[column].cells) {
      const std::string text = table.text(cell);
      if (is_label(text) && ++counts[text] == 1) labels.all.insert(letters_and_digits(text));
    }
  }
  Row found{.span = table.rows[row], .names_beside = &labels.all};
  std::size_t fewest_alike = SIZE_MAX;
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    const Cell cell = table.columns[column].cells[row];
    if (cell.is_absent()) continue;
    const std::string text = table.text(cell);
    if (!is_label(text)) {
      add_numbers(found, texts_.shown(file), table.span(cell), table.columns[column].header);
      continue;
    }
    add_label(found, text);
    // Names stand before the results, and remarks after them.
    const bool is_late =
        !found.name.empty() && std::ranges::any_of(found.numbers, [](const auto& one) { return one.step < 1; });
    if (const std::size_t alike = labels.counts[column][text]; alike < fewest_alike && !is_late) {
      fewest_alike = found.namesakes = alike;
      found.name = text;
    }
  }
  return found;
}

// Its labels are the keys and the texts of the objects around it too.
Row Rows::row_of_object(const File& file, std::uint32_t object) const {
  const Table& table = file.tree.table;
  Row row{.span = file.tree.nodes[object].span};
  for (std::uint32_t holder = object;; holder = file.parents[holder]) {
    const WrittenNode& node = file.tree.nodes[holder];
    if (!node.key.is_absent()) add_label(row, table.text(node.key));
    std::size_t seen = 0;
    for (std::uint32_t child = holder + 1;
         node.kind == WrittenKind::object && child < node.end && ++seen <= most_row_values;
         child = file.tree.nodes[child].end) {
      const WrittenNode& value = file.tree.nodes[child];
      if (value.cell.is_absent()) continue;
      if (const std::string text = table.text(value.cell); is_label(text)) {
        add_label(row, text);
      } else if (holder == object) {
        add_numbers(row, table.document->text(), table.span(value.cell), table.text(value.key));
      }
    }
    if (holder == 0) return row;
  }
}

}  // namespace benchlint::pages
