#include "rules/arithmetic/grid.h"

#include <algorithm>

#include "schema/lexicon.h"
#include "text/strings.h"

namespace benchlint::rules::arithmetic {

Grid::Grid(const Sheet& own, const LabelParser& parser) : sheet(own), labels(parser) {
  for (const WrittenColumn& column : own.written)
    columns_.push_back({&column.header, column.header_span, column.cells});
  if (own.written.empty()) {
    for (const TableColumn& column : own.table.columns) {
      columns_.push_back({&column.header, column.header_span, column.cells.view()});
    }
  }
  for (const Column* column : own.measurements) {
    if (column->mark == DecimalMark::comma) mark_ = DecimalMark::comma;
  }
  places_.resize(keeps_figures() ? width() * height() : 0);
  read_.resize(keeps_figures() ? 0 : 1);
}

CellFigures Grid::read(Cell cell) const {
  std::string scratch;
  CellFigures figures = read_figures(sheet.table.text(cell, scratch), mark_, *sheet.schema);
  if (!sheet.table.footnote(cell).empty()) {
    for (Figure& figure : figures) figure.is_annotated = true;
  }
  return figures;
}

const CellFigures& Grid::figures(std::size_t column, std::size_t row) const {
  if (places_.empty()) return read_.front() = read(cell(column, row));
  std::uint32_t& place = places_[column * height() + row];
  if (place == 0) {
    read_.push_back(read(cell(column, row)));
    place = static_cast<std::uint32_t>(read_.size());
  }
  return read_[place - 1];
}

std::vector<std::string> Grid::row_labels(std::size_t row) const {
  constexpr std::size_t most_label_columns = 4;
  std::vector<std::string> texts;
  for (std::size_t column = 0; column < std::min(width(), most_label_columns); ++column) {
    std::string text(trim(sheet.table.text(cell(column, row))));
    if (text.empty() || sheet.schema->lexicon->is(Word::empty, text) || is_among(text, texts)) continue;
    if (column == 0 || !figure(column, row, Piece::whole).is_number) texts.push_back(std::move(text));
  }
  return texts;
}

RecordCell Grid::locate(Cell cell) const {
  const Span span = sheet.table.span(cell);
  const auto in_row = [&](std::size_t row) -> RecordCell {
    for (const Column& column : sheet.columns) {
      const Cell own = sheet[row].cell(column);
      if (!own.is_absent() && sheet.table.span(own) == span) return {sheet[row], &column};
    }
    return {};
  };
  // The records of a wide row follow each other, and share its span. Those of a turned table hold none of their cells.
  const PageArray<Span>& rows = sheet.table.rows;
  const Span* after = std::partition_point(rows.begin(), rows.end(), [&](Span row) { return row.begin <= span.begin; });
  for (const Span* row = after; row != rows.begin() && (is_small() || row[-1].begin == after[-1].begin); --row) {
    const RecordCell found = in_row(static_cast<std::size_t>(row - rows.begin()) - 1);
    if (found.record) return found;
  }
  return {};
}

}  // namespace benchlint::rules::arithmetic
