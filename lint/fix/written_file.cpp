#include "fix/written_file.h"

#include <algorithm>
#include <map>

#include "text/strings.h"

namespace benchlint {
namespace {

bool holds_span(Span outer, Span inner) {
  return outer.begin <= inner.begin && inner.end <= outer.end;
}

std::string text_of_entry(const WrittenFile::Entry& entry) {
  return std::string(trim(entry.table->text(entry.cell())));
}

}  // namespace

WrittenFile::WrittenFile(const Document& document, const DatasetConfig& options)
    : reading_(read_tables(
          document, [&](std::string_view header) { return options.resolver->look_up(header); }, true)),
      outside_{.document = &document, .format = reading_.format} {
  for (const Table& table : reading_.tables) {
    for (std::uint32_t row = 0; row < table.rows.size(); ++row) {
      for (std::uint32_t column = 0; column < table.columns.size(); ++column) {
        const Cell cell = table.columns[column].cells[row];
        if (!cell.is_absent()) cells_.push_back({table.span(cell), &table, row, column});
      }
    }
  }
  std::ranges::stable_sort(cells_, {}, [](const Entry& entry) { return entry.span.begin; });
  const auto is_same = [](const Entry& one, const Entry& other) { return one.span == other.span; };
  cells_.erase(std::unique(cells_.begin(), cells_.end(), is_same), cells_.end());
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
  return outside_;
}

std::size_t WrittenFile::problems() const {
  std::size_t count = reading_.problems.size();
  for (const Table& table : reading_.tables) count += table.problems.size();
  return count;
}

bool WrittenFile::reads_back_as(const WrittenFile& after, std::span<const Fix> changes) const {
  std::map<std::uint32_t, const Fix*> by_end;
  for (const Fix& change : changes) {
    if (change.where().document == outside_.document) by_end[change.where().span.end] = &change;
  }
  if (after.problems() > problems() || after.cells_.size() > cells_.size() + by_end.size()) return false;
  auto next = after.cells_.begin();
  for (const Entry& entry : cells_) {
    const auto touching = by_end.lower_bound(entry.span.begin);
    const Fix* change = touching == by_end.end() ? nullptr : touching->second;
    const Span changed = change == nullptr ? Span() : change->where().span;
    const bool is_touched = change != nullptr && (holds_span(changed, entry.span) || holds_span(entry.span, changed));
    // What is left of a cell that was changed in part, or whose row went, is not known here.
    if (is_touched && (changed != entry.span || change->removes_record())) continue;
    const std::string wanted = is_touched ? change->text : text_of_entry(entry);
    if (wanted.empty()) continue;
    next = std::find_if(next, after.cells_.end(), [&](const Entry& one) { return text_of_entry(one) == wanted; });
    if (next == after.cells_.end()) return false;
    ++next;
  }
  return true;
}

}  // namespace benchlint
