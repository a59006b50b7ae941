#include "report/evidence_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "text/strings.h"
#include "text/text_table.h"
#include "text/wording.h"
#include "triage/view/units.h"

namespace benchlint {
namespace {

constexpr std::size_t most_table_rows = 7;
constexpr std::size_t widest_table_cell = 32;

struct ShownColumn {
  std::vector<std::string> cells;  // the header first
  bool is_numeric = false;

  std::size_t width() const {
    std::size_t widest = 0;
    for (const std::string& cell : cells) widest = std::max(widest, display_width(cell));
    return widest;
  }
  bool varies() const { return std::adjacent_find(cells.begin() + 1, cells.end(), std::not_equal_to()) != cells.end(); }
};

// The blamed record and the rows around it, in the order given.
std::vector<Evidence::Point> points_to_show(const Finding& finding) {
  std::vector<Evidence::Point> points = finding.evidence.points;
  std::erase_if(points, [](const Evidence::Point& point) { return !point.record; });
  if (points.size() <= most_table_rows) return points;
  const auto blamed = std::find_if(points.begin(), points.end(),
                                   [&](const Evidence::Point& point) { return point.record == finding.record; });
  const std::size_t centre = blamed == points.end() ? 0 : static_cast<std::size_t>(blamed - points.begin());
  const std::size_t first = std::min(centre - std::min(centre, most_table_rows / 2), points.size() - most_table_rows);
  const auto shown = std::span(points).subspan(first, most_table_rows);
  return {shown.begin(), shown.end()};
}

// Long cells, such as links, often differ only near their ends.
void drop_shared_start(std::span<std::string> cells) {
  const std::string first = cells.front();
  std::size_t shared = first.size();
  std::size_t longest = 0;
  for (const std::string& cell : cells) {
    const auto differs = std::mismatch(first.begin(), first.end(), cell.begin(), cell.end()).first;
    shared = std::min(shared, static_cast<std::size_t>(differs - first.begin()));
    longest = std::max(longest, cell.size());
  }
  const std::size_t cut = first.substr(0, shared).find_last_of("/ ");
  if (longest <= widest_table_cell || cut == std::string::npos) return;
  for (std::string& cell : cells) cell = "…" + cell.substr(cut);
}

ShownColumn table_column(std::string_view header, std::vector<std::string> cells, bool is_numeric) {
  drop_shared_start(cells);
  cells.insert(cells.begin(), std::string(header));
  for (std::string& cell : cells) cell = printable(shortened(cell, widest_table_cell));
  return {std::move(cells), is_numeric};
}

ShownColumn field_column(const Field& field, const std::vector<Evidence::Point>& points) {
  const Sheet& first = *points.front().record.sheet;
  const bool one_sheet = std::all_of(points.begin(), points.end(),
                                     [&](const Evidence::Point& point) { return point.record.sheet == &first; });
  const Column* own = one_sheet ? first.find(field.id) : nullptr;
  const bool as_headed = own != nullptr && !own->implied;
  std::vector<std::string> cells;
  for (const Evidence::Point& point : points) {
    const Column* column = point.record.sheet->find(field.id);
    cells.push_back(column == nullptr ? "" : point.record.text(*column));
    const bool in_other_unit = column != nullptr && !as_headed && column->unit.size != field.unit.size;
    if (in_other_unit && !cells.back().empty() && is_digit(cells.back().back()))
      cells.back() += ' ' + column->unit.name;
  }
  const bool is_numeric = field.type == Type::number || field.type == Type::integer;
  return table_column(as_headed ? first.header(*own) : field.name, std::move(cells), is_numeric);
}

// The columns in which the rows differ, most telling first.
std::vector<ShownColumn> differing_columns(const Finding& finding, const std::vector<Evidence::Point>& points) {
  std::vector<std::string> paths;
  paths.reserve(points.size());
  for (const Evidence::Point& point : points) paths.push_back(point.record.sheet->table.document->path());
  std::vector<ShownColumn> columns{table_column("file", std::move(paths), false)};

  const Sheet& sheet = *(finding.record ? finding.record : points.front().record).sheet;
  for (const Column* column : sheet.configuration) {
    const Field* axis = finding.evidence.axis;
    if (axis == nullptr || column->field->id != axis->id) columns.push_back(field_column(*column->field, points));
  }
  for (const FieldId id : {fields::date, fields::source, fields::notes}) {
    if (const Column* column = sheet.find(id)) columns.push_back(field_column(*column->field, points));
  }
  std::erase_if(columns, [](const ShownColumn& column) { return !column.varies(); });
  return columns;
}

// A table that the rule laid out itself. The first column has the rows' labels, and the others have figures.
EvidenceTable table_of_entries(const Finding& finding, std::size_t width) {
  const Evidence& evidence = finding.evidence;
  TextRows rows{evidence.headers};
  EvidenceTable table;
  for (const std::vector<Evidence::Entry>& entries : evidence.cells) {
    std::vector<std::string>& texts = rows.emplace_back();
    EvidenceTable::Row& row = table.rows.emplace_back();
    for (const Evidence::Entry& entry : entries) {
      texts.push_back(entry_text(finding, entry));
      const bool is_first_odd = entry.mark == Evidence::Entry::Mark::odd && !row.odd;
      if (is_first_odd || !row.record) row.record = entry.record;
      row.odd |= is_first_odd;
    }
    if (!row.record) row.record = finding.record;
  }
  for (std::vector<std::string>& texts : rows) {
    for (std::string& text : texts)
      text = printable(shortened(text, &text == texts.data() ? width / 2 : widest_table_cell));
  }
  std::vector<bool> flush_right(evidence.headers.size(), true);
  flush_right.front() = false;
  const std::vector<std::string> lines = aligned_lines(rows, flush_right);
  table.header = lines.front();
  for (std::size_t row = 0; row < table.rows.size(); ++row) table.rows[row].text = lines[row + 1];
  return table;
}

}  // namespace

EvidenceTable evidence_table(const Finding& finding, std::size_t width) {
  const Evidence& evidence = finding.evidence;
  if (!evidence.cells.empty() && evidence.kind != Evidence::Kind::sum && finding.record)
    return table_of_entries(finding, width);
  const std::vector<Evidence::Point> points = points_to_show(finding);
  if (evidence.measure == nullptr || evidence.kind == Evidence::Kind::ceiling || points.size() < 2) return {};

  std::vector<ShownColumn> columns;
  if (evidence.axis != nullptr) columns.push_back(field_column(*evidence.axis, points));
  columns.push_back(field_column(*evidence.measure, points));
  std::size_t used = 0;
  for (const ShownColumn& column : columns) used += column.width() + 2;
  for (ShownColumn& column : differing_columns(finding, points)) {
    if (used + column.width() > width) continue;
    used += column.width() + 2;
    columns.push_back(std::move(column));
  }

  TextRows rows(points.size() + 1);
  std::vector<bool> flush_right;
  for (const ShownColumn& column : columns) {
    flush_right.push_back(column.is_numeric);
    for (std::size_t row = 0; row < rows.size(); ++row) rows[row].push_back(column.cells[row]);
  }
  const std::vector<std::string> lines = aligned_lines(rows, flush_right);

  const std::size_t all = std::max(evidence.points.size(), evidence.kind == Evidence::Kind::group ? finding.count : 0);
  EvidenceTable table{.header = lines.front(), .left_out = all - points.size()};
  for (std::size_t row = 0; row < points.size(); ++row) {
    table.rows.push_back({points[row].record, lines[row + 1], points[row].odd});
  }
  return table;
}

}  // namespace benchlint
