#include "read/json/records.h"

#include <fmt/core.h>
#include <simdjson.h>

#include <array>
#include <map>
#include <unordered_map>

#include "read/json/stencil.h"
#include "system/limits.h"
#include "system/parallel.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

namespace ondemand = simdjson::ondemand;

constexpr std::uint32_t no_index = ~std::uint32_t{0};

using ColumnIndex = std::unordered_map<std::string, std::uint32_t>;

// What some records gave beside the cells of the columns that the table already had.
struct Leftovers {
  struct NewColumn {
    std::string header;
    Span span;
    std::vector<std::pair<std::uint32_t, Cell>> cells;
  };

  std::vector<NewColumn> columns;
  std::vector<std::uint32_t> broken;
  std::vector<Problem> problems;
  std::vector<Span> lists;  // of objects
};

// Python and C print these, though JSON has no such words.
bool is_json_word(std::string_view token) {
  static constexpr std::array<std::string_view, 10> words{"null",      "true", "false", "NaN", "Infinity",
                                                          "-Infinity", "nan",  "-nan",  "inf", "-inf"};
  return is_among(token, words);
}

// The usual number, which is surely valid.
bool is_plain_decimal(std::string_view token) {
  std::size_t at = 0;
  while (at < token.size() && is_digit(token[at])) ++at;
  if (at == 0 || (at > 1 && token[0] == '0')) return false;
  return at == token.size() || (token[at] == '.' && all_digits(token.substr(at + 1)));
}

Problem no_value(Span place) {
  return invalid_json(place, "a number, or text in double quotes, should stand here");
}

Problem bad_escape(Span place) {
  return invalid_json(place, "a backslash in this string should be doubled");
}

// Python writes half of a surrogate pair where a text was cut inside a character.
bool has_surrogate(std::string_view token) {
  return contains(token, "\\ud");
}

class RecordParser {
 public:
  RecordParser(Table& table, const ColumnIndex& known)
      : table_(table), text_(table.document->text()), known_(known), stencil_(text_) {}

  void read(std::uint32_t row) {
    row_ = row;
    const Span span = table_.rows[row];
    prefetch_later_text(text_, span);
    if (stencil_.fill(span, row)) return;
    stencil_.begin(span);
    const std::size_t broken = leftovers_.broken.size();
    backslash_ = backslash_from(span.begin);
    previous_ = 0;
    reached_ = span.begin + 1;
    ondemand::document document;
    ondemand::object object;
    if (start(span, document) && (document.get_object().get(object) ? fail_at_next_token() : read_object(object, 0, 1)))
      finish(span, document);
    if (leftovers_.broken.size() == broken) stencil_.end();
  }

  // The one row is an object or an array, of which nothing is kept.
  void validate() {
    const Span span = table_.rows[0];
    backslash_ = backslash_from(span.begin);
    reached_ = span.begin + 1;
    ondemand::document document;
    ondemand::value value;
    const char last = text_[span.end - 1];
    if (last != (text_[span.begin] == '{' ? '}' : ']')) {
      fail(invalid_json(rest_of_line(text_, span.begin), "this bracket is never closed"));
    } else if (start(span, document) &&
               (document.get_value().get(value) ? fail_at_next_token() : read_value(value, no_index, 0))) {
      finish(span, document);
    }
  }

  Leftovers take() { return std::move(leftovers_); }

 private:
  // A key, in its place among the nested objects.
  struct Key {
    std::string_view spelling;  // with its quotes
    std::uint32_t parent = no_index;
    std::uint32_t next = 0;  // the key that came after it last time, and most likely will again
    Cell* cells = nullptr;
    std::uint32_t new_column = no_index;
    std::string path;
  };

  bool start(Span span, ondemand::document& document) {
    const std::size_t capacity = span.size() + simdjson::SIMDJSON_PADDING;
    return parser_.iterate(text_.data() + span.begin, span.size(), capacity).get(document) == simdjson::SUCCESS ||
           fail(
               invalid_json(rest_of_line(text_, span.begin), "a string is never closed, or holds a control character"));
  }

  void finish(Span span, ondemand::document& document) {
    if (document.current_location().error() != simdjson::OUT_OF_BOUNDS)
      fail(invalid_json(rest_of_line(text_, span.begin), "more follows the record on its line"));
  }

  std::uint32_t key_at(const char* quote, std::uint32_t parent) {
    const std::string_view rest = text_.substr(static_cast<std::size_t>(quote - text_.data()));
    std::uint32_t index = keys_[previous_].next;
    if (keys_[index].parent != parent || !rest.starts_with(keys_[index].spelling)) [[unlikely]] {
      const std::string_view spelling = rest.substr(0, end_of_string(rest, 0).value_or(2));
      const auto [entry, is_new] = indexes_.try_emplace({parent, spelling}, keys_.size());
      if (is_new) add_key(spelling, parent);
      index = keys_[previous_].next = entry->second;
    }
    return previous_ = index;
  }

  void add_key(std::string_view spelling, std::uint32_t parent) {
    constexpr std::size_t longest_prefix = 200;
    const std::string name = json_key(*table_.document, table_.document->span_of(spelling));
    Key key{.spelling = spelling, .parent = parent};
    key.path = parent == 0 ? name : shortened(keys_[parent].path, longest_prefix) + "." + name;
    if (const auto known = known_.find(key.path); known != known_.end()) {
      key.cells = table_.columns[known->second].cells.data();
    }
    keys_.push_back(std::move(key));
  }

  Cell& new_cell(Key& key) {
    if (key.new_column == no_index) {
      const auto [entry, is_new] = new_columns_.try_emplace(key.path, leftovers_.columns.size());
      if (is_new) leftovers_.columns.push_back({key.path, table_.document->span_of(key.spelling)});
      key.new_column = entry->second;
    }
    auto& cells = leftovers_.columns[key.new_column].cells;
    if (cells.empty() || cells.back().first != row_) cells.emplace_back(row_, Cell{});
    return cells.back().second;
  }

  bool read_object(ondemand::object& object, std::uint32_t parent, std::size_t depth) {
    for (auto result : object) {
      if (result.error()) return fail_at_next_token();
      ondemand::field& field = result.value_unsafe();
      const std::uint32_t key = parent == no_index ? no_index : key_at(field.key().raw() - 1, parent);
      if (keys_.size() > 4 * limits::columns)
        return fail(too_many_columns(rest_of_line(text_, table_.rows[row_].begin)));
      if (!read_value(field.value(), key, depth)) return false;
    }
    pass_bracket();
    return true;
  }

  // Without a key, as inside an array, it only validates.
  bool read_value(ondemand::value& value, std::uint32_t key, std::size_t depth) {
    std::string_view token = value.raw_json_token();
    while (token.size() > 1 && is_space(token.back())) token.remove_suffix(1);
    if (token.empty()) return fail_at_next_token();
    Span span = table_.document->span_of(token);
    reached_ = span.end;
    if (token[0] == '"') {
      if (backslash_ < span.begin) backslash_ = backslash_from(span.begin);
      const bool is_escaped = backslash_ < span.end;
      // A string must be taken. simdjson skips one that is not, and with it a colon after it and all that follows.
      const bool is_sound =
          (is_escaped ? value.get_string().error() : value.get_raw_json_string().error()) == simdjson::SUCCESS;
      if (!is_sound && !has_surrogate(token)) return fail(bad_escape(span));
      if (key == no_index) return true;
      span = {span.begin + 1, span.end - 1};
      return is_escaped ? put<Cell::Kind::escaped>(keys_[key], span) : put<Cell::Kind::quoted>(keys_[key], span);
    }
    if (token[0] == '{' || token[0] == '[') {
      if (depth == limits::nesting) return fail(nested_too_deep(span.begin));
      if (!read_nested(value, token[0], key, depth + 1)) return false;
      if (token[0] == '{') return true;
      span.end = static_cast<std::uint32_t>(reached_);
      if (key != no_index && opens_record_list(text_, span.begin)) leftovers_.lists.push_back(span);
    } else if (!is_plain_decimal(token)) {
      if (!is_json_word(token) && value.get_double().error()) {
        return fail(no_value(span));
      }
      if (token == "null") span.end = span.begin;
    }
    return key == no_index || put<Cell::Kind::plain>(keys_[key], span);
  }

  bool read_nested(ondemand::value& value, char bracket, std::uint32_t key, std::size_t depth) {
    if (bracket == '{') {
      ondemand::object object;
      return value.get_object().get(object) ? fail_at_next_token() : read_object(object, key, depth);
    }
    ondemand::array array;
    if (value.get_array().get(array)) return fail_at_next_token();
    for (auto result : array) {
      ondemand::value element;
      if (result.get(element)) return fail_at_next_token();
      if (!read_value(element, no_index, depth)) return false;
    }
    pass_bracket();
    return true;
  }

  template <Cell::Kind kind>
  bool put(Key& key, Span span) {
    if (span.size() > limits::cell_bytes) [[unlikely]] {
      return fail(oversized_cell(span));
    }
    stencil_.cut(Span::between(span.begin - (kind == Cell::Kind::plain ? 0 : 1), reached_), key.cells);
    if (key.cells != nullptr) __builtin_prefetch(key.cells + row_ + 16, 1);
    Cell& cell = key.cells != nullptr ? key.cells[row_] : new_cell(key);
    if (!cell.is_absent() && text_.substr(cell.begin, cell.size) != table_.document->text(span)) [[unlikely]] {
      return fail(given_twice(span, key.path));
    }
    cell = Cell::of(span, kind);
    return true;
  }

  std::size_t backslash_from(std::size_t at) const { return text_.substr(0, table_.rows[row_].end).find('\\', at); }

  void pass_bracket() { reached_ = skip_space(text_, reached_) + 1; }

  bool fail_at_next_token() {
    const std::string_view record = text_.substr(0, table_.rows[row_].end);
    const std::size_t at = std::min(skip_space(record, reached_), record.size() - 1);
    const std::size_t next = skip_space(record, at + 1);
    if (record[at] == ',' && record.substr(next).starts_with('}')) {
      return fail(invalid_json(Span::between(at, at + 1), "nothing follows this comma"));
    }
    if (record[at] == ',' || reached_ == table_.rows[row_].begin + 1) {
      return fail(invalid_json(rest_of_line(record, record[at] == ',' && next < record.size() ? next : at),
                               "a key in double quotes and a colon should stand here"));
    }
    return fail(invalid_json(rest_of_line(record, at), "a comma or a bracket is missing here"));
  }

  bool fail(Problem problem) {
    problem.rows = 1;
    leftovers_.broken.push_back(row_);
    leftovers_.problems.push_back(std::move(problem));
    return false;
  }

  Table& table_;
  std::string_view text_;
  const ColumnIndex& known_;
  Stencil stencil_;
  ondemand::parser parser_;
  std::vector<Key> keys_{1};  // the first stands for the record
  std::map<std::pair<std::uint32_t, std::string_view>, std::uint32_t> indexes_;
  ColumnIndex new_columns_;
  Leftovers leftovers_;
  std::uint32_t row_ = 0;
  std::uint32_t previous_ = 0;
  std::size_t backslash_ = 0;  // the next in the record, so that its strings are not searched one by one
  std::size_t reached_ = 0;    // the end of the last token that was sound
};

Leftovers parse_rows(Table& table, const ColumnIndex& known, std::size_t begin, std::size_t end) {
  RecordParser parser(table, known);
  for (std::size_t row = begin; row < end; ++row) parser.read(static_cast<std::uint32_t>(row));
  return parser.take();
}

// False when there are too many columns.
bool take_in(Leftovers leftovers, Table& table, ColumnIndex& known, std::vector<std::uint32_t>& broken) {
  for (Leftovers::NewColumn& column : leftovers.columns) {
    const auto [entry, is_new] = known.try_emplace(column.header, table.columns.size());
    if (is_new && table.columns.size() == most_columns(table)) {
      table.problems = {too_many_columns(column.span, table.columns.size())};
      return false;
    }
    if (is_new) table.columns.push_back({std::move(column.header), column.span, PageArray<Cell>(table.rows.size())});
    for (const auto& [row, cell] : column.cells) table.columns[entry->second].cells[row] = cell;
  }
  broken.insert(broken.end(), leftovers.broken.begin(), leftovers.broken.end());
  std::move(leftovers.problems.begin(), leftovers.problems.end(), std::back_inserter(table.problems));
  return true;
}

}  // namespace

Cell json_cell(const Document& document, Span value) {
  const std::string_view token = document.text(value);
  if (token == "null") return Cell::of({value.begin, value.begin});
  if (token.size() < 2 || token[0] != '"') return Cell::of(value);
  return Cell::of({value.begin + 1, value.end - 1}, contains(token, "\\") ? Cell::Kind::escaped : Cell::Kind::quoted);
}

std::string json_key(const Document& document, Span key) {
  const Cell cell = json_cell(document, key);
  if (cell.kind != Cell::Kind::escaped) return std::string(document.text({cell.begin, cell.begin + cell.size}));
  return Table{.document = &document}.text(cell);
}

std::optional<Problem> fault_of_value(const Document& document, Span value) {
  const std::string_view token = document.text(value);
  const bool is_string = token.starts_with('"');
  if (is_string ? !contains(token, "\\") || has_surrogate(token) : is_plain_decimal(token) || is_json_word(token))
    return std::nullopt;
  if (token.starts_with('[') || token.starts_with('{')) {
    Table table{.document = &document};
    table.rows.push_back(value);
    const ColumnIndex none;
    RecordParser parser(table, none);
    parser.validate();
    std::vector<Problem> problems = parser.take().problems;
    return problems.empty() ? std::nullopt : std::optional(std::move(problems.front()));
  }
  thread_local ondemand::parser parser;
  ondemand::document scalar;
  const bool is_sound =
      parser.iterate(token.data(), token.size(), token.size() + simdjson::SIMDJSON_PADDING).get(scalar) ==
          simdjson::SUCCESS &&
      (is_string ? scalar.get_string().error() : scalar.get_double().error()) == simdjson::SUCCESS;
  return is_sound ? std::nullopt : std::optional(is_string ? bad_escape(value) : no_value(value));
}

Problem given_twice(Span value, std::string_view path) {
  return {value, fmt::format("this record gives {} twice, with different values", in_quotes(path)),
          "keep one; most programs silently take the last", 1};
}

std::size_t most_columns(const Table& table) {
  const std::size_t bytes = table.rows[table.rows.size() - 1].end - table.rows[0].begin;
  return std::min(limits::columns, (limits::spanned_cells + bytes) / table.rows.size());
}

Table read_records(const Document& document, RecordList list, std::vector<Span>& lists) {
  Table table{.document = &document,
              .format = Format::json,
              .rows = PageArray<Span>(list.records.size()),
              .problems = std::move(list.problems),
              .skipped_rows = list.skipped};
  std::copy(list.records.begin(), list.records.end(), table.rows.data());
  list.records = std::vector<Span>();

  // In growing waves, so that most keys have a column by the time that threads meet them.
  constexpr std::size_t growth = 64;
  ColumnIndex known;
  std::vector<std::uint32_t> broken;
  for (std::size_t begin = 0; begin < table.rows.size();) {
    const std::size_t end = std::min(table.rows.size(), begin * growth + 2);
    std::vector<Leftovers> batches(Batch::count(end - begin));
    for_each_batch(end - begin, [&](Batch batch) {
      batches[batch.index] = parse_rows(table, known, begin + batch.begin, begin + batch.end);
    });
    for (Leftovers& batch : batches) {
      lists.insert(lists.end(), batch.lists.begin(), batch.lists.end());
      if (take_in(std::move(batch), table, known, broken)) continue;
      table.problems.front().rows = static_cast<std::uint32_t>(table.rows.size());
      for (TableColumn& column : table.columns) column.cells = {};
      table.rows = {};
      return table;
    }
    begin = end;
  }
  table.erase_rows(broken);
  return table;
}

}  // namespace benchlint
