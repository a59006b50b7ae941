#include "read/table.h"

#include <simdjson.h>

namespace benchlint {
namespace {

template <class T>
void erase_at(PageArray<T>& items, const std::vector<std::uint32_t>& indexes) {
  std::size_t kept = indexes.front();
  auto next = indexes.begin();
  for (std::size_t at = kept; at < items.size(); ++at) {
    if (next != indexes.end() && *next == at) {
      ++next;
    } else {
      items[kept++] = items[at];
    }
  }
  items.resize(kept);
}

}  // namespace

std::string_view Table::decode(Cell cell, std::string& scratch) const {
  if (cell.kind == Cell::Kind::stored) return stored[cell.size].text;
  const std::string_view raw = document->text({cell.begin, cell.begin + cell.size});
  if (cell.kind == Cell::Kind::escaped) {
    thread_local simdjson::ondemand::parser parser;
    simdjson::ondemand::document string;
    std::string_view decoded;
    const std::size_t size = raw.size() + 2;
    const bool failed = parser.iterate(raw.data() - 1, size, size + simdjson::SIMDJSON_PADDING).get(string) ||
                        string.get_string().get(decoded);
    return failed ? raw : std::string_view(scratch.assign(decoded));
  }
  scratch.clear();
  for (std::size_t at = 0; at < raw.size();) {
    const std::size_t end = std::min(raw.size() - 1, raw.find('"', at)) + 1;
    scratch.append(raw.substr(at, end - at));
    at = end < raw.size() && raw[end] == '"' ? end + 1 : end;
  }
  return scratch;
}

Span Table::span(Cell cell) const {
  if (cell.kind == Cell::Kind::stored) return stored[cell.size].span;
  const std::uint32_t quote = cell.kind == Cell::Kind::plain ? 0 : 1;
  return {cell.begin - quote, cell.begin + cell.size + quote};
}

std::string_view Table::link(Cell cell) const {
  return cell.kind == Cell::Kind::stored ? std::string_view(stored[cell.size].link) : std::string_view();
}

std::string_view Table::footnote(Cell cell) const {
  return cell.kind == Cell::Kind::stored ? std::string_view(stored[cell.size].footnote) : std::string_view();
}

Cell Table::store(StoredCell cell) {
  const Cell handle{cell.span.begin, static_cast<std::uint32_t>(stored.size()) & Cell::size_mask, Cell::Kind::stored};
  stored.push_back(std::move(cell));
  return handle;
}

void Table::erase_rows(const std::vector<std::uint32_t>& indexes) {
  if (indexes.empty()) return;
  erase_at(rows, indexes);
  for (TableColumn& column : columns) erase_at(column.cells, indexes);
}

}  // namespace benchlint
