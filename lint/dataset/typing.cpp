#include "dataset/typing.h"

#include <algorithm>

#include "dataset/interner.h"
#include "dataset/labels.h"
#include "dataset/numbers.h"
#include "schema/schema.h"
#include "system/parallel.h"
#include "text/pattern.h"
#include "text/strings.h"

namespace benchlint {
namespace {

// Rows are typed a few at a time, so that their text is still in the cache for the next column.
constexpr std::size_t step_rows = 64;

Column::Storage storage_for(const Field& field) {
  if (field.type == Type::samples) return Column::Storage::text;
  if (field.role == Role::measurement) return Column::Storage::numbers;
  const bool is_prose = field.role == Role::provenance && (field.type == Type::text || field.type == Type::link);
  return is_prose ? Column::Storage::text : Column::Storage::labels;
}

// What one thread learns about one column from its share of the rows.
struct Share {
  Interner texts;
  std::vector<std::uint32_t> first_rows{0};
  std::vector<std::uint32_t> counts{0};
  std::vector<std::uint32_t> merged;  // the labels' numbers in the whole column
  MarkEvidence evidence;
  bool has_faults = false;
};

class ColumnTyper {
 public:
  ColumnTyper(Sheet& sheet, Conventions conventions)
      : sheet_(sheet),
        conventions_(conventions),
        share_rows_(std::max(Batch::size, sheet.size() / 32)),
        shares_((sheet.size() + share_rows_ - 1) / share_rows_, std::vector<Share>(sheet.columns.size())) {}

  void run() {
    for (Column& column : sheet_.columns) prepare(column);
    each_share([&](std::vector<Share>& share, std::size_t begin, std::size_t end) {
      for (std::size_t from = begin; from < end; from += step_rows) {
        for (std::size_t index = 0; index < share.size(); ++index) {
          scan(sheet_.columns[index], share[index], from, std::min(end, from + step_rows));
        }
      }
    });
    std::vector<MarkEvidence> evidence(sheet_.columns.size());
    const auto gather_column = [&](std::size_t index) { evidence[index] = gather(index); };
    if (shares_.size() > 1) {
      parallel_for(evidence.size(), gather_column);
      renumber();
    } else {
      for (std::size_t index = 0; index < evidence.size(); ++index) gather_column(index);
    }
    settle_marks(evidence);
  }

 private:
  template <class Task>
  void each_share(const Task& task) {
    parallel_for(shares_.size(), [&](std::size_t index) {
      task(shares_[index], index * share_rows_, std::min(sheet_.size(), (index + 1) * share_rows_));
    });
  }

  void prepare(Column& column) const {
    column.storage = storage_for(*column.field);
    column.mark = conventions_.decimal == DecimalMark::comma && !is_json() ? DecimalMark::comma : DecimalMark::point;
    if (column.storage == Column::Storage::numbers) column.numbers = PageArray<Number>(sheet_.size());
    if (column.storage == Column::Storage::labels) column.labels = PageArray<std::uint32_t>(sheet_.size());
  }

  bool is_json() const { return sheet_.table.has_keys(); }

  void scan(Column& column, Share& share, std::size_t begin, std::size_t end) const {
    const Table& table = sheet_.table;
    const Cell* cells = table.columns[column.index].cells.data();
    std::string scratch;
    if (column.storage == Column::Storage::text) return;
    // The text of the next step, and the cells of the one after, are asked for now: a table has more columns than the
    // processor can follow by itself.
    const char* bytes = table.document->text().data();
    const std::size_t last = sheet_.size() - 1;
    for (std::size_t row = begin; row < end; row += 8) __builtin_prefetch(cells + std::min(row + 2 * step_rows, last));
    if (column.storage == Column::Storage::numbers) {
      NumberReader reader(*sheet_.schema, column);
      for (std::size_t row = begin; row < end; ++row) {
        __builtin_prefetch(bytes + cells[std::min(row + step_rows, last)].begin + 8, 0, 2);
        const Number number = reader.read_quickly(table.text(cells[row], scratch));
        column.numbers[row] = number;
        share.has_faults |= number.state > State::reason;
      }
      share.evidence.add(reader.evidence());
    } else {
      for (std::size_t row = begin; row < end; ++row) {
        __builtin_prefetch(bytes + cells[std::min(row + step_rows, last)].begin + 8, 0, 2);
        const std::string_view text = table.text(cells[row], scratch);
        const bool is_padded = cells[row].kind <= Cell::Kind::quoted;
        const std::uint32_t label =
            share.texts.number(is_padded ? Interner::key_of_padded(text) : Interner::key_of(text));
        if (label == share.counts.size()) {
          share.first_rows.push_back(static_cast<std::uint32_t>(row));
          share.counts.push_back(0);
        }
        ++share.counts[label];
        column.labels[row] = label;
      }
    }
  }

  MarkEvidence gather(std::size_t index) {
    Column& column = sheet_.columns[index];
    if (column.storage == Column::Storage::labels) {
      merge_dictionaries(column, index);
      return read_labels(*sheet_.schema, column, conventions_.date_order);
    }
    MarkEvidence evidence;
    column.has_faults = false;
    for (const std::vector<Share>& share : shares_) {
      evidence.add(share[index].evidence);
      column.has_faults |= share[index].has_faults;
    }
    return evidence;
  }

  // In the order of the rows, so the first share keeps its numbers.
  void merge_dictionaries(Column& column, std::size_t index) {
    Interner texts;
    column.dictionary.assign(1, Label());
    for (std::vector<Share>& shares : shares_) {
      Share& share = shares[index];
      for (std::size_t own = 0; own < share.counts.size(); ++own) {
        const std::uint32_t label = texts.number(share.texts.keys()[own]);
        if (label == column.dictionary.size()) {
          column.dictionary.push_back({.text = sheet_[share.first_rows[own]].text(column)});
        }
        column.dictionary[label].count += share.counts[own];
        share.merged.push_back(label);
      }
    }
  }

  void renumber() {
    each_share([&](std::vector<Share>& share, std::size_t begin, std::size_t end) {
      for (std::size_t index = 0; index < share.size(); ++index) {
        Column& column = sheet_.columns[index];
        if (column.storage != Column::Storage::labels) continue;
        for (std::size_t row = begin; row < end; ++row) column.labels[row] = share[index].merged[column.labels[row]];
      }
    });
  }

  // How the text around the table writes its decimals: "7.5B" and "0.92", or "7,5".
  DecimalMark mark_of_page() const {
    constexpr std::size_t reach = 20'000;
    const std::size_t at = sheet_.table.header_span.begin;
    const std::string_view text = sheet_.table.document->text().substr(at - std::min(at, reach), 2 * reach);
    std::size_t points = 0;
    std::size_t commas = 0;
    for (std::size_t mark = 1; mark + 1 < text.size(); ++mark) {
      if ((text[mark] != '.' && text[mark] != ',') || !is_digit(text[mark - 1]) || !is_digit(text[mark + 1])) continue;
      const std::size_t end = std::min(text.size(), text.find_first_not_of("0123456789", mark + 1));
      const bool is_list = end + 1 < text.size() && text[end] == text[mark] && is_digit(text[end + 1]);
      if (end - mark - 1 != 3 && !is_list) ++(text[mark] == '.' ? points : commas);
    }
    return points > 4 * commas ? DecimalMark::point : commas > points ? DecimalMark::comma : DecimalMark::unknown;
  }

  // Whether the text before or after the table parts thousands by commas, as in "1,024 tokens".
  bool page_groups_by_commas() const {
    static const Pattern grouped_number(R"((?:^|[^\d,.])[1-9]\d{0,2},\d{3}(?:[^\d,]|$))");
    const std::string_view text = sheet_.table.document->text();
    return grouped_number.found_in(text.substr(0, sheet_.table.header_span.begin)) ||
           grouped_number.found_in(text.substr(sheet_[sheet_.size() - 1].place().span.end));
  }

  // The column's own numbers decide, then the table's, then the delimiter or the page, then what is usual.
  DecimalMark mark_for(const Column& column, const MarkEvidence& own, const MarkEvidence& table) const {
    for (const MarkEvidence& evidence : {own, table}) {
      if (evidence.point != evidence.comma) return evidence.point ? DecimalMark::point : DecimalMark::comma;
    }
    if (own.open_point && own.open_comma) {
      const bool is_settled = sheet_.table.is_for_the_eye() && !sheet_.is_strict &&
                              mark_of_page() == DecimalMark::point && page_groups_by_commas();
      return is_settled ? DecimalMark::point : DecimalMark::unknown;
    }
    const bool is_count = column.field->type == Type::integer;
    if (own.open_comma) {
      if (is_count || own.three_digits) return DecimalMark::point;
      if (sheet_.is_strict || sheet_.table.delimiter == ';') return DecimalMark::unknown;
      // A program that parts cells by commas, or writes JSON, has a decimal point.
      return sheet_.table.delimiter == ',' || is_json() ? DecimalMark::point : mark_of_page();
    }
    // Semicolons are what a spreadsheet writes where the comma is the decimal mark.
    if (sheet_.table.delimiter != ';' && !own.comma) return DecimalMark::point;
    return is_count ? DecimalMark::comma : DecimalMark::unknown;
  }

  void settle_marks(const std::vector<MarkEvidence>& evidence) {
    if (conventions_.decimal != DecimalMark::unknown) return;
    MarkEvidence table;
    for (std::size_t index = 0; index < evidence.size(); ++index) {
      if (sheet_.columns[index].is_numeric()) table.add(evidence[index]);
    }
    for (std::size_t index = 0; index < evidence.size(); ++index) {
      const MarkEvidence& own = evidence[index];
      Column& column = sheet_.columns[index];
      if (!own.open_comma && (!own.open_point || is_json())) continue;
      column.mark = mark_for(column, own, table);
      if (column.mark == DecimalMark::point) continue;
      if (column.storage == Column::Storage::labels) {
        read_labels(*sheet_.schema, column, conventions_.date_order);
        continue;
      }
      each_share([&](std::vector<Share>& share, std::size_t begin, std::size_t end) {
        share[index].has_faults = false;
        scan(column, share[index], begin, end);
      });
      gather(index);
    }
  }

  Sheet& sheet_;
  Conventions conventions_;
  std::size_t share_rows_;
  std::vector<std::vector<Share>> shares_;
};

// Known fields first, as the schema orders them, so that no message depends on the order of a file's columns.
std::vector<const Column*> columns_in_role(const Sheet& sheet, Role role) {
  std::vector<const Column*> chosen;
  for (const Column& column : sheet.columns) {
    if (column.field->role == role && column.storage != Column::Storage::text) chosen.push_back(&column);
  }
  std::sort(chosen.begin(), chosen.end(), [](const Column* left, const Column* right) {
    const bool left_own = left->own_field != nullptr;
    if (left_own != (right->own_field != nullptr)) return !left_own;
    return left_own ? left->field->name < right->field->name : left->field < right->field;
  });
  return chosen;
}

// A standard deviation in a column of its own states a spread as much as ± does.
void note_spreads(Sheet& sheet) {
  for (Column& column : sheet.columns) {
    const Column* deviations = column.averaged ? sheet.find(field_id(column.field->name + "_stddev")) : nullptr;
    if (deviations == nullptr || deviations->storage != Column::Storage::numbers) continue;
    for (std::size_t row = 0; row < column.numbers.size(); ++row) {
      if (deviations->numbers[row].state == State::valid) column.numbers[row].has_spread = true;
    }
  }
}

}  // namespace

void type_columns(Sheet& sheet, Conventions conventions) {
  ColumnTyper(sheet, conventions).run();
  note_spreads(sheet);
  sheet.configuration = columns_in_role(sheet, Role::configuration);
  sheet.measurements = columns_in_role(sheet, Role::measurement);
}

}  // namespace benchlint
