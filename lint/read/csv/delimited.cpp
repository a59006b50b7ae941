#include "read/csv/delimited.h"

#include <set>

#include "read/csv/body.h"
#include "read/page/surroundings.h"
#include "system/limits.h"
#include "text/strings.h"

namespace benchlint {
namespace {

// Rows are scanned in growing waves, so that a table that ends early costs little.
constexpr std::size_t first_wave = 2048;
constexpr std::size_t wave_growth = 50;

bool is_prose(std::string_view text) {
  const bool has_words = std::count(text.begin(), text.end(), ' ') >= 4 && !is_digit(text.back());
  return has_words || contains(text, ": ") || text.ends_with('.') || text.find_first_of("#*(") == 0 ||
         text.starts_with("†");
}

// A row that was pasted from a file with another delimiter is a broken record, not a note.
bool has_other_delimiter(std::string_view text, std::size_t width) {
  constexpr std::string_view delimiters = ",;\t|";
  return has_digit(text) && std::any_of(delimiters.begin(), delimiters.end(), [&](char delimiter) {
           return count_delimiters(text, delimiter) + 1 == width && !contains(text, std::string{delimiter, ' '});
         });
}

Problem unclosed_quote(const Table& table, const SplitRow& row) {
  if (row.span.end == table.document->text().size()) return cut_off(row.faulty);
  return {row.faulty, "this quote is never closed",
          "end the cell with a quote, and write a quote inside it twice, as \"\"", 1};
}

// Reads one table, and finds where the next begins.
class DelimitedTable {
 public:
  DelimitedTable(const Region& region, const DelimitedHead& head, Table& table)
      : region_(region), head_(head), pattern_(head), table_(table), splitter_(region.text(), head.delimiter) {}

  std::optional<DelimitedHead> read() {
    std::size_t at = head_.body;
    std::size_t settled = 0;
    while (at < region_.span.end && !next_) {
      const std::size_t wave = std::max(first_wave, (at - head_.body) * wave_growth);
      const std::size_t end = region_.span.end - at < 2 * wave ? region_.span.end : at + wave;
      at = scan_rows(region_, pattern_, Span::between(at, end), table_, odd_);
      settled = settle(settled, at);
    }
    table_.erase_rows(no_records_);
    return std::move(next_);
  }

 private:
  using Gap = std::span<const OddRow>;

  // Judges each run of odd rows, apart from one that the next wave may lengthen. Returns how many are done.
  std::size_t settle(std::size_t first, std::size_t scanned) {
    while (first < odd_.size() && !next_) {
      std::size_t last = first;
      while (last + 1 < odd_.size() && odd_[last].kind != OddRow::Kind::wordy &&
             odd_[last + 1].row.span.begin == odd_[last].row.next) {
        ++last;
      }
      if (odd_[last].row.next == scanned && scanned < region_.span.end) break;
      settle_gap(Gap(odd_).subspan(first, last + 1 - first));
      first = last + 1;
    }
    return first;
  }

  void settle_gap(Gap gap) {
    std::size_t titles = 0;  // where the titles that may belong to a next table start
    bool after_empty = false;
    for (std::size_t index = 0; index < gap.size(); ++index) {
      const OddRow& odd = gap[index];
      if (odd.kind == OddRow::Kind::empty) {
        if (!after_empty) titles = index;
        after_empty = true;
      } else if (is_header(odd, after_empty)) {
        judge(gap.first(titles), true);
        return meet_header(gap.subspan(titles, index + 1 - titles));
      } else if (!is_title(odd)) {
        titles = index + 1;
        after_empty = false;
      }
    }
    const bool at_end = gap.back().row.next == region_.span.end;
    if (!at_end && after_empty && opens_section(gap.back())) {
      judge(gap.first(gap.size() - 1), true);
      return start_section(gap.back());
    }
    judge(gap, at_end);
  }

  Labels labels_of(const OddRow& odd) { return splitter_.labels(splitter_.split(odd.row.span.begin), table_); }

  bool is_header(const OddRow& odd, bool after_empty) {
    if (odd.kind != OddRow::Kind::wordy && odd.kind != OddRow::Kind::malformed) return false;
    if (odd.row.fault != SplitRow::Fault::none || odd.row.count < 2) return false;
    const Labels labels = labels_of(odd);
    if (repeats_header(labels)) return true;
    // Right below the header, words are units.
    if (odd.row.span.begin == head_.body) return false;
    if (reads_as_header(labels, region_.lookup)) return true;
    // A spreadsheet fills every row to one width, so there only words that all differ tell a header from a failed run.
    const std::set<std::string_view> distinct(labels.begin(), labels.end());
    const bool all_differ = distinct.size() - distinct.count("") == count_filled(labels) && !any_numeric(labels);
    if (!after_empty) return false;
    const bool has_same_corner = !labels[0].empty() && labels[0] == head_.names[0];
    if (odd.kind == OddRow::Kind::wordy &&
        !(all_differ && (has_same_corner || count_known(labels, region_.lookup) > 0)))
      return false;
    if (trim(region_.text().substr(odd.row.next)).empty())
      return !any_numeric(labels) && count_filled(labels) > 2 && count_known(labels, region_.lookup) > 0;
    const SplitRow below = splitter_.split(odd.row.next);
    // A header may have a "95% CI".
    return below.count == odd.row.count && count_numeric(splitter_.labels(below, table_)) > 2 * count_numeric(labels);
  }

  bool repeats_header(const Labels& labels) const {
    return std::equal(labels.begin(), labels.end(), head_.names.begin(), head_.names.end(), equal_ignoring_case);
  }

  // Whether it holds too little to be a record, even a broken one.
  bool is_title(const OddRow& odd) {
    if (odd.kind != OddRow::Kind::malformed) return odd.kind != OddRow::Kind::wordy;
    if (odd.row.fault != SplitRow::Fault::none) return false;
    const Labels labels = labels_of(odd);
    if (labels[0].starts_with('#')) return true;
    if (has_other_delimiter(labels[0], pattern_.named)) return false;
    return count_filled(labels) == 1 || is_prose(labels[0]) ||
           (!any_numeric(labels) && contains(region_.document.text(odd.row.span), ", "));
  }

  bool opens_section(const OddRow& odd) {
    if (odd.kind != OddRow::Kind::lone && odd.kind != OddRow::Kind::malformed) return false;
    const Labels labels = labels_of(odd);
    return is_title(odd) && count_filled(labels) == 1 && !labels[0].empty() && !is_prose(labels[0]);
  }

  // The last of these rows is a header, and the others stand above it.
  void meet_header(Gap rows) {
    const bool has_title =
        std::any_of(rows.begin(), rows.end() - 1, [](const OddRow& odd) { return odd.kind != OddRow::Kind::empty; });
    if (!has_title && repeats_header(labels_of(rows.back()))) return skip(rows.back());
    resize_rows(table_, rows.front().index);
    next_ = find_head(region_.part(rows.front().row.span.begin, region_.span.end), head_.delimiter);
  }

  // The rows under a label are a table of their own, since the label may be all that tells them from the others.
  void start_section(const OddRow& label) {
    resize_rows(table_, label.index);
    next_ = head_;
    next_->titles = {title_of(labels_of(label), label.row.span)};
    next_->strays.clear();
    next_->body = label.row.next;
  }

  void judge(Gap rows, bool ends_table) {
    bool after_empty = false;
    for (const OddRow& odd : rows) {
      if (odd.kind == OddRow::Kind::empty) {
        after_empty = true;
      } else if (is_note(odd, ends_table, after_empty)) {
        skip(odd);
        if (ends_table && table_.below.size() < Surroundings::most_below)
          table_.below.push_back(title_of(labels_of(odd), odd.row.span));
      } else if (odd.kind == OddRow::Kind::malformed) {
        table_.problems.push_back(problem_of(odd.row));
      }
    }
  }

  bool is_note(const OddRow& odd, bool ends_table, bool after_empty) {
    if (odd.kind == OddRow::Kind::comment) return true;
    if (odd.kind == OddRow::Kind::wordy) return false;
    if (!is_title(odd)) {
      return ends_table && after_empty && odd.row.fault == SplitRow::Fault::none && odd.row.count == 2 &&
             pattern_.named > 3;
    }
    const Labels labels = labels_of(odd);
    return (ends_table && after_empty) || is_prose(labels[0]) ||
           (ends_table && labels.size() > 1 && is_prose(region_.document.text(odd.row.span)));
  }

  void skip(const OddRow& odd) {
    ++table_.skipped_rows;
    if (odd.is_in_table()) no_records_.push_back(static_cast<std::uint32_t>(odd.index));
  }

  Problem problem_of(const SplitRow& row) const {
    if (row.fault == SplitRow::Fault::unclosed_quote) return unclosed_quote(table_, row);
    if (row.fault == SplitRow::Fault::oversized_cell) return oversized_cell(row.faulty);
    // A row that ends in a delimiter, as the others do, has one cell less than it seems.
    const std::size_t trailing = row.count == pattern_.width && pattern_.usual > pattern_.width ? 1 : 0;
    return wrong_cell_count(table_, row.span, row.count - trailing, pattern_.width);
  }

  const Region& region_;
  const DelimitedHead& head_;
  RowPattern pattern_;
  Table& table_;
  Splitter splitter_;
  std::vector<OddRow> odd_;
  std::vector<std::uint32_t> no_records_;
  std::optional<DelimitedHead> next_;
};

Table table_under(const DelimitedHead& head, const Document& document) {
  Table table{.document = &document,
              .format = head.delimiter == '\t' ? Format::tsv : Format::csv,
              .delimiter = head.delimiter,
              .header_span = head.span,
              .skipped_rows = head.titles.size(),
              .lead = head.titles};
  for (std::size_t index = 0; index < std::min(head.names.size(), limits::columns); ++index) {
    table.columns.push_back({head.names[index], head.name_spans[index]});
  }
  if (!head.strays.empty()) table.problems.push_back(above_header(head.strays.front(), head.strays.size()));
  return table;
}

// A file that was sorted with its header opens with a row of data, which was taken for the header of a first table.
bool lacks_header(const DelimitedHead& head, const DelimitedHead& next, const HeaderLookup& lookup) {
  return next.titles.empty() && next.names.size() == head.names.size() && !any_numeric(next.names) &&
         !head.samples.empty() && resembles_data(head.names, head.samples[0]) &&
         count_known(head.names, lookup) < count_known(next.names, lookup);
}

void drop_unused_columns(Table& table) {
  std::erase_if(table.columns, [](const TableColumn& column) {
    return column.header.empty() &&
           std::all_of(column.cells.begin(), column.cells.end(), [](Cell cell) { return cell.is_empty(); });
  });
}

}  // namespace

std::vector<Table> read_delimited(const Region& region, DelimitedHead head) {
  std::vector<Table> tables;
  while (!head.names.empty()) {
    Table& table = tables.emplace_back(table_under(head, region.document));
    if (head.names.size() > limits::columns) {
      table.problems.push_back(too_many_columns(head.span));
      break;
    }
    if (head.open_quote) {
      table.problems.push_back({*head.open_quote, "this quote is never closed", "end the header with a quote"});
    }
    std::optional<DelimitedHead> next = DelimitedTable(region, head, table).read();
    drop_unused_columns(table);
    if (next && tables.size() == 1 && lacks_header(head, *next, region.lookup)) {
      next->strays.assign(1, head.span);
      next->strays.insert(next->strays.end(), table.rows.begin(), table.rows.end());
      next->titles = head.titles;
      tables.clear();
    }
    head = next ? std::move(*next) : DelimitedHead{};
  }
  // A program prints the header of its last table even where it has nothing to put under it.
  if (tables.size() > 1 && tables.back().rows.empty() && tables.back().problems.empty()) {
    tables.pop_back();
    ++tables.back().skipped_rows;
  }
  return tables;
}

}  // namespace benchlint
