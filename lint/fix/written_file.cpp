#include "fix/written_file.h"

#include <algorithm>
#include <map>
#include <set>

#include "text/strings.h"

namespace benchlint {
namespace {

bool holds_span(Span outer, Span inner) {
  return outer.begin <= inner.begin && inner.end <= outer.end;
}

}  // namespace

std::string WrittenFile::Entry::text() const {
  return std::string(trim(table->text(cell)));
}

WrittenFile::WrittenFile(const DataFile& file, const DatasetConfig& options)
    : tree_(traits_of(file.format).has_keys ? read_tree(*file.document, file.format)
                                            : WrittenTree{{.document = file.document.get(), .format = file.format}}) {
  if (tree_.nodes.empty()) {
    const auto look_up = [&](std::string_view header) { return options.resolver->look_up(header); };
    reading_ = read_tables(*file.document, look_up, true);
  }
  index_tree();
  index_tables();
  const auto start_of = [](const Entry& entry) { return entry.span.begin; };
  if (!std::ranges::is_sorted(cells_, {}, start_of)) std::ranges::stable_sort(cells_, {}, start_of);
  const auto is_same = [](const Entry& one, const Entry& other) { return one.span == other.span; };
  cells_.erase(std::unique(cells_.begin(), cells_.end(), is_same), cells_.end());
}

void WrittenFile::index_tree() {
  const Table& table = tree_.table;
  problems_ += table.problems.size();
  for (std::uint32_t index = 0; index < tree_.nodes.size(); ++index) {
    const WrittenNode& node = tree_.nodes[index];
    if (!node.key.is_absent()) cells_.push_back({.span = table.span(node.key), .table = &table, .cell = node.key});
    if (!node.cell.is_absent())
      cells_.push_back({.span = table.span(node.cell), .table = &table, .cell = node.cell, .key = node.key});
    if (node.kind != WrittenKind::object) continue;
    std::set<std::string> keys;
    for (const std::uint32_t child : tree_.children(index))
      problems_ += keys.insert(table.text(tree_.nodes[child].key)).second ? 0 : 1;
  }
}

void WrittenFile::index_tables() {
  problems_ += reading_.problems.size();
  for (const Table& table : reading_.tables) {
    std::set<std::string_view> headers;
    for (const TableColumn& column : table.columns) headers.insert(column.header);
    problems_ += table.problems.size() + table.columns.size() - headers.size();
    for (std::uint32_t row = 0; row < table.rows.size(); ++row) {
      for (const TableColumn& column : table.columns) {
        const Cell cell = column.cells[row];
        if (!cell.is_absent()) cells_.push_back({table.span(cell), &table, cell, &column, row});
      }
    }
  }
}

std::vector<std::string> WrittenFile::neighbours_of(const Entry& entry) const {
  constexpr std::size_t enough = 50;
  std::vector<std::string> texts;
  if (entry.column == nullptr && entry.key.is_absent()) return texts;
  const std::string header = entry.header();
  for (const Entry& other : cells_) {
    if (&other == &entry || other.column != entry.column || other.cell.is_empty()) continue;
    if (other.column != nullptr || other.header() == header) texts.push_back(other.text());
    if (texts.size() == enough) break;
  }
  return texts;
}

const WrittenFile::Entry* WrittenFile::cell_around(Span span) const {
  const auto after = std::ranges::upper_bound(cells_, span.begin, {}, [](const Entry& one) { return one.span.begin; });
  return after != cells_.begin() && holds_span(after[-1].span, span) ? &after[-1] : nullptr;
}

const Table& WrittenFile::table_around(Span span) const {
  if (const Entry* entry = cell_around(span)) return *entry->table;
  for (const Table& table : reading_.tables) {
    const auto holds_it = [&](Span row) { return holds_span(row, span); };
    if (holds_it(table.header_span) || std::any_of(table.rows.begin(), table.rows.end(), holds_it)) return table;
  }
  return tree_.table;
}

bool WrittenFile::reads_back_as(const WrittenFile& after, std::span<const Fix> changes) const {
  std::map<std::uint32_t, const Fix*> by_end;
  for (const Fix& change : changes) {
    if (change.where().document == tree_.table.document) by_end[change.where().span.end] = &change;
  }
  if (after.problems_ > problems_ || after.cells_.size() > cells_.size() + by_end.size()) return false;
  auto next = after.cells_.begin();
  for (const Entry& entry : cells_) {
    const auto touching = by_end.lower_bound(entry.span.begin);
    const Fix* change = touching == by_end.end() ? nullptr : touching->second;
    const Span changed = change == nullptr ? Span() : change->where().span;
    const bool is_touched = change != nullptr && (holds_span(changed, entry.span) || holds_span(entry.span, changed));
    // What is left of a cell that was changed in part, or whose row went, is not known here.
    if (is_touched && (changed != entry.span || change->removes_record())) continue;
    const std::string wanted = is_touched ? change->text : entry.text();
    if (wanted.empty()) continue;
    next = std::find_if(next, after.cells_.end(), [&](const Entry& one) { return one.text() == wanted; });
    if (next == after.cells_.end()) return false;
    ++next;
  }
  return true;
}

}  // namespace benchlint
