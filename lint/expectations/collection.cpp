#include "expectations/collection.h"

#include <algorithm>

#include "read/json/frames.h"
#include "text/hash.h"
#include "text/strings.h"

namespace benchlint::expectations {
namespace {

std::uint64_t hash_node(const WrittenTree& tree, std::uint32_t index, std::string& scratch) {
  const WrittenNode& node = tree.nodes[index];
  if (node.kind < WrittenKind::list) {
    // In YAML, quotes around a word change nothing.
    const std::string_view text = tree.table.text(node.cell, scratch);
    return mix(hash_text(text), node.kind == WrittenKind::quoted && looks_numeric(text) ? 1 : 0);
  }
  auto hash = static_cast<std::uint64_t>(node.kind);
  for (std::uint32_t child = index + 1; child < node.end; child = tree.nodes[child].end) {
    const std::uint64_t inner = hash_node(tree, child, scratch);
    hash = node.kind == WrittenKind::list
               ? mix(hash, inner)
               : hash + mix(hash_text(tree.table.text(tree.nodes[child].key, scratch)), inner);
  }
  return hash;
}

// Marks as kept each added entry that has a removed one with its hash, and that one too.
template <class Hash>
void pair_by(std::vector<Part>& parts, const Hash& hash_of) {
  std::vector<std::pair<std::uint64_t, Entry*>> added;
  std::vector<std::pair<std::uint64_t, Entry*>> removed;
  for (Part& part : parts) {
    for (Entry& entry : part.entries) {
      if (entry.age != Age::kept) (part.is_base ? removed : added).emplace_back(hash_of(part, entry), &entry);
    }
  }
  const auto keep = [](const auto& one, const auto& other) { one.second->age = other.second->age = Age::kept; };
  // Most changes leave the first rows and the last in place, which spares sorting them.
  std::size_t same = 0;
  for (; same < std::min(added.size(), removed.size()) && added[same].first == removed[same].first; ++same)
    keep(added[same], removed[same]);
  for (; same < std::min(added.size(), removed.size()) && added.back().first == removed.back().first;
       added.pop_back(), removed.pop_back()) {
    keep(added.back(), removed.back());
  }
  const auto by_hash = [](const auto& one, const auto& other) { return one.first < other.first; };
  auto now = added.begin() + static_cast<std::ptrdiff_t>(same);
  auto then = removed.begin() + static_cast<std::ptrdiff_t>(same);
  std::stable_sort(now, added.end(), by_hash);
  std::stable_sort(then, removed.end(), by_hash);
  while (now != added.end() && then != removed.end()) {
    if (now->first == then->first) {
      keep(*now++, *then++);
    } else {
      ++(now->first < then->first ? now : then);
    }
  }
}

WrittenKind kind_in(const Table& table, Cell cell) {
  if (!table.has_keys()) return WrittenKind::bare;
  if (cell.kind == Cell::Kind::quoted || cell.kind == Cell::Kind::escaped) return WrittenKind::quoted;
  return cell.is_empty() ? WrittenKind::null : WrittenKind::bare;
}

}  // namespace

std::uint64_t Part::hash_of(const Entry& entry) const {
  std::string scratch;
  if (tree) return hash_node(*tree, entry.index, scratch);
  std::uint64_t hash = 0;
  for (const TableColumn& column : table->columns) {
    const std::string_view text = table->text(column.cells[entry.index], scratch);
    if (!text.empty()) hash += mix(hash_text(column.header), hash_text(text));
  }
  return hash;
}

std::string Key::path() const {
  return join(steps, ".");
}

const std::string& Key::name() const {
  static const std::string nothing;
  const auto last = std::find_if(steps.rbegin(), steps.rend(), [](const std::string& step) { return step != "*"; });
  return last == steps.rend() ? nothing : *last;
}

Collection::Collection(std::vector<Part> siblings) : parts(std::move(siblings)) {
  const bool are_files = std::ranges::all_of(parts, [](const Part& part) { return part.entries.size() <= 1; });
  noun_ = !parts.front().table->has_keys() ? "row" : are_files ? "file" : "record";
  pair_entries();
  keys.push_back({.steps = parts.front().prefix});
  for (std::uint32_t index = 0; index < parts.size(); ++index) {
    const Part& part = parts[index];
    texts_.push_back(part.table->document->text().data());
    first_entries_.push_back(static_cast<std::uint32_t>(entries.size()));
    for (const Entry& entry : part.entries) {
      if (part.is_base && entry.age == Age::kept) continue;
      if (part.tree) add_node(*part.tree, entry.index, 0, {.entry = static_cast<std::uint32_t>(entries.size())});
      entries.push_back({entry.index, index, entry.age});
    }
    if (part.tree) continue;
    std::unordered_map<std::string_view, std::size_t> times;
    for (const TableColumn& column : part.table->columns) {
      const std::size_t time = ++times[column.header];
      const std::string header = time == 1 ? column.header : column.header + " (" + std::to_string(time) + ")";
      const std::uint32_t key = key_under(0, header, false);
      keys[key].columns.push_back({index, &column});
    }
  }
  first_entries_.push_back(static_cast<std::uint32_t>(entries.size()));
}

void Collection::pair_entries() {
  for (Part& part : parts) {
    for (Entry& entry : part.entries)
      entry.age = part.is_base ? Age::removed : part.is_changed ? Age::added : Age::kept;
  }
  pair_by(parts, [](const Part& part, const Entry& entry) {
    const Document& document = *part.table->document;
    return hash_text(document.text(part.span_of(entry)));
  });
  pair_by(parts, [](const Part& part, const Entry& entry) { return part.hash_of(entry); });
  const bool has_more_tables =
      std::ranges::count(parts, true, &Part::is_changed) > std::ranges::count(parts, true, &Part::is_base);
  for (Part& part : parts) {
    part.is_new_table = has_more_tables && part.is_changed && traits_of(part.file->format).is_for_the_eye &&
                        std::ranges::count(part.entries, Age::kept, &Entry::age) == 0;
  }
}

std::uint32_t Collection::key_under(std::uint32_t parent, std::string_view step, bool is_item) {
  const auto [known, is_new] =
      key_ids_.try_emplace(mix(parent, is_item ? 0 : hash_text(step)), static_cast<std::uint32_t>(keys.size()));
  if (is_new) {
    Key key{.steps = keys[parent].steps, .parent = parent, .is_item = is_item};
    key.steps.emplace_back(step);
    keys[parent].children.push_back(known->second);
    keys.push_back(std::move(key));
  }
  return known->second;
}

void Collection::add_node(const WrittenTree& tree, std::uint32_t node, std::uint32_t key, Value value) {
  const WrittenNode& written = tree.nodes[node];
  value.cell = written.cell;
  value.span = written.span;
  value.key = written.key.is_absent() ? written.span : tree.table.span(written.key);
  value.kind = written.kind;
  const auto own = static_cast<std::uint32_t>(keys[key].nodes.size());
  keys[key].nodes.push_back(value);
  const bool is_list = written.kind == WrittenKind::list;
  std::string scratch;
  for (std::uint32_t child = node + 1; child < written.end; child = tree.nodes[child].end) {
    const std::string_view step = is_list ? "*" : tree.table.text(tree.nodes[child].key, scratch);
    add_node(tree, child, key_under(key, step, is_list), {.entry = value.entry, .holder = own});
    ++keys[key].nodes[own].length;
  }
}

Collection Collection::only(const std::vector<std::uint32_t>& rows) const {
  Collection some;
  some.parts = parts;
  some.keys = keys;
  some.noun_ = noun_;
  some.texts_ = texts_;
  for (const std::uint32_t row : rows) some.entries.push_back(entries[row]);
  for (const std::uint32_t first : first_entries_)
    some.first_entries_.push_back(static_cast<std::uint32_t>(std::ranges::lower_bound(rows, first) - rows.begin()));
  return some;
}

std::vector<Value> Collection::values_of(const Key& key) const {
  if (parts.front().tree) return key.nodes;
  std::vector<Value> values;
  values.reserve(entries.size());
  for (std::uint32_t entry = 0; key.columns.empty() && entry < entries.size(); ++entry) {
    values.push_back({.span = span_of(entry), .entry = entry, .kind = WrittenKind::object});
  }
  for (const auto& [part, column] : key.columns) {
    const Table& table = *parts[part].table;
    const bool has_keys = table.has_keys();
    for (std::uint32_t entry = first_entries_[part]; entry < first_entries_[part + 1]; ++entry) {
      const Cell cell = column->cells[entries[entry].index];
      if (cell.is_absent() && has_keys) continue;
      const Span span = cell.is_absent() ? span_of(entry) : table.span(cell);
      values.push_back({cell, span, has_keys ? span : column->header_span, entry, entry, 0, kind_in(table, cell)});
    }
  }
  return values;
}

std::string_view Collection::text(const Value& value, std::string& scratch) const {
  if (value.cell.kind > Cell::Kind::quoted) return table_of(value).text(value.cell, scratch);
  return {texts_[entries[value.entry].part] + value.cell.begin, value.cell.size};
}

std::string Collection::text(const Value& value) const {
  return table_of(value).text(value.cell);
}

Place Collection::place_of(std::uint32_t entry) const {
  const Document& document = *part_of(entry).table->document;
  return {&document, first_line_of(document, span_of(entry))};
}

Span first_line_of(const Document& document, Span span) {
  const std::string_view text = document.text().substr(0, span.end);
  const Span line = rest_of_line(text, span.begin);
  const std::size_t next = skip_space(text, line.end);
  return trim(document.text(line)).size() <= 1 && next < text.size() ? rest_of_line(text, next) : line;
}

}  // namespace benchlint::expectations
