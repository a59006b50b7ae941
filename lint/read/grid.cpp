#include "read/grid.h"

#include <fmt/core.h>

#include <map>
#include <utility>

#include "read/data_frames.h"
#include "read/page/surroundings.h"
#include "text/strings.h"
#include "text/wording.h"
#include "values/number.h"

namespace benchlint {
namespace {

// What the rows of the right width have in a column.
struct ColumnContent {
  bool number = false;
  bool text = false;
  bool blank = false;
  bool link = false;
};

// Nothing, or a mark such as "N/A" or "OOM", which a column of any kind may have.
bool is_stand_in(std::string_view text) {
  return text.size() <= 3 && !has_digit(text);
}

// A bar in a closing remark makes more cells of it, and moves no number.
bool ends_in_remark(const Labels& row, const std::vector<ColumnContent>& columns) {
  const auto fits = [](const std::string& text, const ColumnContent& usual) {
    return !usual.number || usual.text || looks_numeric(text) || is_stand_in(text);
  };
  return !columns.empty() && columns.back().text && !row.back().empty() &&
         (contains(row.back(), " ") || !looks_numeric(row.back())) &&
         std::equal(row.begin(), row.end(), columns.begin(), fits);
}

// A cell that is missing or surplus in the middle of a row would have pushed the rest under the wrong headers. One row
// may have lost a number, but several that end at the same place are the author's way of leaving the rest empty.
bool differs_only_at_end(const Labels& row, std::size_t cells, const std::vector<ColumnContent>& columns,
                         bool is_habit) {
  const std::size_t given = std::min(cells, row.size());
  for (std::size_t index = 0; index < given; ++index) {
    const ColumnContent& usual = columns[index];
    const bool is_last = index + 1 == given;
    // Words in place of the numbers, such as "out of memory", say why the row ends there.
    if (is_last && index > 0 && usual.number && !row[index].empty() && !has_digit(row[index])) return true;
    if (is_habit && row[index].empty()) continue;
    if (looks_numeric(row[index]) ? !usual.number && usual.text
                                  : usual.number && !usual.text && !usual.blank && (is_last || has_digit(row[index]))) {
      return false;
    }
  }
  return is_habit || std::all_of(columns.begin() + static_cast<std::ptrdiff_t>(given), columns.end(),
                                 [](const ColumnContent& usual) { return usual.blank || !usual.number; });
}

// A link under a header of plain numbers has slid there.
bool has_link_out_of_place(const Table& table, std::size_t row, const std::vector<ColumnContent>& columns) {
  for (std::size_t index = 0; index < columns.size(); ++index) {
    const Cell cell = table.columns[index].cells[row];
    if (columns[index].number && !columns[index].link && !table.link(cell).empty() && !looks_numeric(table.text(cell)))
      return true;
  }
  return false;
}

// Whether what stands in the place of a header has results, in the units of the row below it.
bool is_row_of_results(const Labels& first, const Labels& second) {
  bool has_result = false;
  for (std::size_t column = 0; column < first.size() && first.size() == second.size(); ++column) {
    const std::optional<Quantity> own = parse_quantity(first[column], DecimalMark::unknown);
    const std::optional<Quantity> below = parse_quantity(second[column], DecimalMark::unknown);
    if (own.has_value() != below.has_value() || (own && below && own->unit != below->unit)) return false;
    has_result |= own && own->number.last_place < 0 && own->unit.size() > 1;
  }
  return has_result;
}

}  // namespace

Grid::Grid(const Region& region, Format format) : lookup_(region.lookup) {
  tables_.push_back({.document = &region.document, .format = format});
}

Labels Grid::labels_of(std::span<const Cell> cells) const {
  Labels labels;
  for (const Cell cell : cells) labels.push_back(tables_.back().text(cell));
  return labels;
}

void Grid::name_columns() {
  table().columns.clear();
  for (std::size_t index = 0; index < std::min(width(), limits::columns); ++index) {
    table().columns.push_back({names_[index], name_spans_[index]});
  }
}

bool Grid::take_types(const Labels& row) {
  if (has_types_ || !is_row_of_types(row, names_)) return false;
  has_types_ = true;
  return true;
}

// A cell that spans the rows of the header, or that wraps, is no name of an index.
bool Grid::ends_in_index_names() const {
  if (header_.size() < 2 || index_width(header_.back()) == 0) return false;
  const Labels& names = header_.back();
  const Labels& above = header_[header_.size() - 2];
  if (names[0] == above[0] || above.back().empty()) return false;
  return header_.size() > 2 || names_known_index(names, lookup_);
}

// Polars shows a text in quotes in HTML.
Cell Grid::without_quotes(Cell cell) {
  const std::string text = table().text(cell);
  if (text.size() < 2 || !text.starts_with('"') || !text.ends_with('"')) return cell;
  return table().store({text.substr(1, text.size() - 2), table().span(cell)});
}

void Grid::add_header(Span row, std::span<const Cell> cells, bool wraps) {
  const bool is_first = names_.empty();
  Labels lower = labels_of(cells);
  if (take_types(lower)) return;
  lone_header_ = is_first && any_numeric(lower) ? std::vector(cells.begin(), cells.end()) : std::vector<Cell>();
  const std::size_t size = std::max(width(), lower.size());
  lower.resize(size);
  name_spans_.resize(size, row);
  for (std::size_t index = 0; index < cells.size(); ++index) {
    if (is_first || !lower[index].empty()) name_spans_[index] = table().span(cells[index]);
  }
  if (is_first || !wraps) header_.emplace_back();
  for (Labels& labels : header_) labels.resize(size);
  for (std::size_t index = 0; index < size; ++index) {
    header_.back()[index] = std::string(trim(header_.back()[index] + " " + lower[index]));
  }
  std::vector<Labels> header = header_;
  // Polars puts "---" between a name and its type.
  for (std::string& label : header.back()) label.erase(std::min(label.size(), label.find(" ---")));
  if (ends_in_index_names()) {
    lift_index_names(header, table().traits().has_spans, lookup_);
  } else if (!table().traits().has_spans) {
    spread_rightwards(header);
  }
  names_ = stacked(header, lookup_);
  table().header_span = {is_first ? row.begin : table().header_span.begin, row.end};
  name_columns();
  if (size > limits::columns) table().problems = {too_many_columns(table().header_span)};
}

bool Grid::continues_header(std::span<const Cell> cells) const {
  if (cells.size() != width()) return false;
  const Labels lower = labels_of(cells);
  if (header_.size() >= most_header_rows || count_filled(lower) < 2) return false;
  if (count_filled(names_) == 0) return !any_numeric(lower);
  if (!completes_header(names_, lower)) return false;
  // A row of data has a label of its own, and its cells are no headers.
  const bool is_under_spans = table().traits().has_spans && count_filled(names_) == width() && !any_numeric(lower);
  return is_under_spans || count_known(lower, lookup_) > 0 ||
         (!names_[0].empty() && (lower[0].empty() || lower[0] == names_[0]));
}

void Grid::keep_header_as_row(std::span<const Cell> below) {
  const std::vector<Cell> cells = std::exchange(lone_header_, {});
  if (cells.empty() || tables_.size() > 1 || !is_row_of_results(names_, labels_of(below))) return;
  names_.assign(width(), "");
  name_columns();
  append_row(table(), table().header_span, cells);
}

void Grid::add_row(Span row, std::span<const Cell> cells) {
  constexpr std::size_t most_missing = 32;
  Table& current = table();
  const auto is_blank = [&](Cell cell) {
    return cell.is_empty() ||
           (cell.kind == Cell::Kind::stored && current.stored[cell.size].text.empty() && current.link(cell).empty());
  };
  const auto is_oversized = [&](Cell cell) { return current.span(cell).size() > limits::cell_bytes; };
  std::string scratch;
  const auto is_name = [&](Cell cell, const std::string& name) { return current.text(cell, scratch) == name; };
  if (width() > limits::columns || std::all_of(cells.begin(), cells.end(), is_blank)) return;
  if (current.rows.empty() && take_types(labels_of(cells))) return;
  keep_header_as_row(cells);
  std::vector<Cell> unquoted;
  if (has_types_ && current.format == Format::html) {
    for (const Cell cell : cells) unquoted.push_back(without_quotes(cell));
    cells = unquoted;
  }
  const std::span<const Cell> surplus = cells.subspan(std::min(cells.size(), width()));
  // Filling in a wide table for many short rows would cost far more than their text.
  const bool may_be_evened = current.is_for_the_eye() && cells.size() > 1 && width() <= cells.size() + most_missing &&
                             (cells.size() >= width() || !may_be_cut_off(current, row));
  if (cells.size() != width() && !may_be_evened) {
    current.problems.push_back(wrong_cell_count(current, row, cells.size(), width()));
  } else if (const auto large = std::find_if(cells.begin(), cells.end(), is_oversized); large != cells.end()) {
    current.problems.push_back(oversized_cell(current.span(*large)));
  } else if (cells.size() != width()) {
    uneven_.push_back({static_cast<std::uint32_t>(current.rows.size()), cells.size(),
                       !std::all_of(surplus.begin(), surplus.end(), is_blank)});
    std::vector<Cell> evened(cells.begin(), cells.end());
    evened.resize(width());
    append_row(current, row, evened);
  } else if (std::equal(cells.begin(), cells.end(), names_.begin(), is_name)) {
    ++current.skipped_rows;
  } else {
    append_row(current, row, cells);
  }
}

void Grid::judge_uneven_rows() {
  if (uneven_.empty()) return;
  Table& current = table();
  std::vector<ColumnContent> columns(current.columns.size());
  auto next = uneven_.begin();
  for (std::size_t row = 0; row < current.rows.size(); ++row) {
    if (next != uneven_.end() && next->row == row) {
      ++next;
      continue;
    }
    const Labels labels = labels_in(current, row);
    for (std::size_t index = 0; index < labels.size(); ++index) {
      ColumnContent& usual = columns[index];
      usual.link |= !current.link(current.columns[index].cells[row]).empty();
      if (!labels[index].empty() && is_stand_in(labels[index])) continue;
      (labels[index].empty() ? usual.blank : looks_numeric(labels[index]) ? usual.number : usual.text) = true;
    }
  }
  // With no whole row to go by, the header must say where numbers belong.
  for (std::size_t index = 0; uneven_.size() == current.rows.size() && index < columns.size(); ++index) {
    columns[index].number = names_measurement(names_[index], lookup_);
  }
  std::map<std::size_t, std::size_t> rows_of_width;
  for (const auto& uneven : uneven_) ++rows_of_width[uneven.cells];
  std::vector<std::uint32_t> broken;
  for (const auto [row, cells, has_surplus] : std::exchange(uneven_, {})) {
    if (row >= current.rows.size()) continue;
    const Labels labels = labels_in(current, row);
    if (has_surplus && ends_in_remark(labels, columns)) {
      Problem& problem = current.problems.emplace_back(wrong_cell_count(current, current.rows[row], cells, width()));
      problem.message += "; the rest of its last remark was left out";
      problem.rows = 0;
      problem.kind = Problem::Kind::harmless;
    } else if (!has_surplus && !has_link_out_of_place(current, row, columns) &&
               differs_only_at_end(labels, cells, columns, rows_of_width[cells] > 1)) {
      current.problems.push_back(
          {current.rows[row],
           fmt::format("this row has {}, but the header has {}; it was read as if only empty cells at its end differ",
                       counted(cells, "cell"), grouped(width())),
           cells < width() ? "add the empty cells" : "remove the empty cells", 0, Problem::Kind::harmless});
    } else {
      current.problems.push_back(wrong_cell_count(current, current.rows[row], cells, width()));
      broken.push_back(row);
    }
  }
  current.erase_rows(broken);
}

void Grid::set_caption(Passage caption) {
  table().caption = caption;
  add_label(std::move(caption));
}

void Grid::add_label(Passage label) {
  judge_uneven_rows();
  if (!table().rows.empty()) {
    tables_.push_back({.document = table().document,
                       .format = table().format,
                       .header_span = table().header_span,
                       .lead = titles_,
                       .caption = table().caption});
    name_columns();
  }
  if (names_.empty() && titles_.size() < Surroundings::most_lines) titles_.push_back(label);
  ++table().skipped_rows;
  table().lead.push_back(std::move(label));
}

std::vector<Table> Grid::take() {
  judge_uneven_rows();
  // A label with nothing under it is a note.
  if (tables_.size() > 1 && table().rows.empty() && table().problems.empty()) {
    const std::vector<Passage> labels = std::move(table().lead);
    tables_.pop_back();
    table().below.assign(labels.begin() + std::ssize(titles_), labels.end());
    ++table().skipped_rows;
  }
  if (names_.empty()) tables_.clear();
  return std::move(tables_);
}

}  // namespace benchlint
