#include "expectations/breach.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "text/hash.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint::expectations {
namespace {

// The entry's first text, which tells it from others that have the same fault and outlasts edits to the rest.
std::uint64_t hash_label(const Collection& collection, std::uint32_t entry) {
  const Part& part = collection.part_of(entry);
  const std::uint32_t index = collection.entries[entry].index;
  std::vector<Cell> cells;
  if (part.tree) {
    for (const std::uint32_t child : part.tree->children(index)) cells.push_back(part.tree->nodes[child].cell);
  } else {
    for (const TableColumn& column : part.table->columns) cells.push_back(column.cells[index]);
  }
  for (const Cell cell : cells) {
    const std::string text = part.table->text(cell);
    if (std::ranges::any_of(text, is_letter)) return hash_text(text);
  }
  return 0;
}

}  // namespace

Breach breach_at(const Collection& collection, std::uint32_t entry, Place place, std::string_view rule,
                 std::string_view key, std::string_view kind) {
  Breach breach{.rule = rule, .entry = entry, .finding = finding_at(place, fmt::format("{}\n{}", key, kind))};
  breach.finding.identity = mix(breach.finding.identity, hash_label(collection, entry));
  breach.finding.field = key;
  const Span whole = collection.span_of(entry);
  breach.finding.as_written = Span{std::min(whole.begin, place.span.begin), whole.end};
  breach.finding.kind = fmt::format("{}\n{}", place.document->path(), kind);
  return breach;
}

Breach breach_at(const Collection& collection, const Key& key, const Value& value, std::string_view rule,
                 std::string_view kind) {
  Place place = collection.place(value);
  if (value.kind >= WrittenKind::list) place.span = first_line_of(*place.document, {value.key.begin, value.span.end});
  if (place.span.size() == 0 && collection.table_of(value).has_keys()) place.span = value.key;
  Breach breach = breach_at(collection, value.entry, place, rule, key.path(), kind);
  breach.finding.as_written = place.span;
  breach.finding.identity = mix(breach.finding.identity, hash_text(collection.text(value)) + value.length);
  return breach;
}

std::string the_others(const Collection& collection, std::size_t count, bool is_all) {
  return is_all ? fmt::format("all {} other {}s", grouped(count), collection.noun())
                : fmt::format("most of the {} {}s", grouped(count), collection.noun());
}

}  // namespace benchlint::expectations
