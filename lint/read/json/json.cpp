#include "read/json/json.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <iterator>

#include "read/json/holders.h"
#include "read/json/matrix.h"
#include "read/json/records.h"
#include "text/strings.h"

// JSON becomes tables as a database would store it: one for the objects at each path.
//
//   {"gpu": "K", "suites": [{"model": "A", "mean_tps": 2, "runs": [{"tps": 1}, {"tps": 3}]}, ...]}
//
// gives a table of the suites and one of the runs of all suites, which inherit `model` and `gpu`. Objects that hold no
// further records go through simdjson, on all threads (records.cpp). The others are outlined one by one, parted into
// leaves and branches (layout.cpp), and hand their settings down to the branches (holders.cpp).
namespace benchlint {
namespace {

// Comments and placeholders mark a config or a template, which is not meant to be JSON yet.
bool is_deliberate(const Document& document, const Problem& problem) {
  static const Pattern mark(R"(^(?:[^"]|"(?:[^"\\]|\\.)*")*?(?://|/\*|\{\{|\{%|\$|<\w|\.\.\.))");
  return mark.found_in(document.text(rest_of_line(document.text(), problem.span.begin)));
}

// Turns the "count" beside a list into the number of records that the file declares.
void take_count(Table& table) {
  static constexpr std::array<std::string_view, 6> keys{"count",     "record_count", "num_records",
                                                        "n_records", "meta.count",   "metadata.count"};
  std::erase_if(table.siblings, [&](const Sibling& sibling) {
    const Span span = table.span(sibling.cell);
    const std::string_view digits = table.document->text(span);
    if (!all_digits(digits) || !is_among(lower(sibling.key), keys)) return false;
    std::size_t count = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), count);
    table.declared = DeclaredCount{count, span};
    return true;
  });
}

void move_problems(std::vector<Problem>& problems, Table& table) {
  std::move(problems.begin(), problems.end(), std::back_inserter(table.problems));
}

class JsonReader {
 public:
  explicit JsonReader(const Region& region) : region_(region), text_(region.text()), lookup_(region) {}

  std::vector<Table> read() {
    const KeySurvey survey = lookup_.survey(region_.span);
    has_results_ = survey.has_results;
    if (!has_results_ && !survey.passes_limit && !is_small(survey)) {
      add_keys_alone();
      mark_problems();
      return std::move(tables_);
    }
    std::size_t at = region_.span.begin;
    while (at < text_.size() && (text_[at] == '[' || text_[at] == '{')) {
      const std::size_t first = tables_.size();
      const std::size_t begin = at;
      at = text_[at] == '[' ? read_array(at) : read_objects(at);
      if (tables_.size() > first && tables_[first].columns.empty() && tables_[first].rows.empty()) {
        tables_[first].columns = first_keys(region_.document, Span::between(begin, at));
      }
      while ((at = skip_space(text_, at)) < text_.size() && !opens_json(text_, at)) take_line(text_, at);
    }
    mark_problems();
    return std::move(tables_);
  }

 private:
  // A reader cannot know all that makes a result, so what costs little is read whatever its keys are.
  bool is_small(const KeySurvey& survey) const {
    constexpr std::size_t most_bytes = std::size_t{256} << 10;
    constexpr std::size_t most_keys = 64;
    return region_.span.size() <= most_bytes && survey.outer_keys <= most_keys;
  }

  // Enough to tell someone who named the file why it gave no records.
  void add_keys_alone() {
    Table table{.document = &region_.document, .format = Format::json, .is_block = true};
    table.header_span = rest_of_line(text_, region_.span.begin);
    table.columns = first_keys(region_.document, region_.span);
    const std::string_view text = trim(region_.document.text(region_.span));
    const bool opens = text.starts_with('{') || text.starts_with('[');
    if (opens && (region_.expects_results || (!text.ends_with('}') && !text.ends_with(']')))) {
      if (Frame frame = frame_at(region_, region_.document.span_of(text).begin); frame.problem)
        table.problems.push_back(std::move(*frame.problem));
    }
    tables_.push_back(std::move(table));
  }

  void mark_problems() {
    for (Table& table : tables_) {
      const auto is_meant = [&](const Problem& problem) { return is_deliberate(region_.document, problem); };
      if ((!has_results_ && !region_.expects_results) ||
          std::any_of(table.problems.begin(), table.problems.end(), is_meant))
        continue;
      for (Problem& problem : table.problems) problem.hides_results = table.rows.empty();
    }
  }

  // Of the first list in a list of lists.
  bool header_names_result(std::size_t at) {
    return std::ranges::any_of(values_of(region_, frame_at(region_, at).span),
                               [&](Span name) { return is_result(lookup_.key(json_key(region_.document, name))); });
  }

  std::size_t read_array(std::size_t at) {
    if (!opens_record_list(text_, at) && text_.substr(skip_space(text_, at + 1)).starts_with('[')) {
      Frame array = frame_at(region_, at);
      if (!array.problem) array.problem = fault_of_value(region_.document, array.span);
      if (array.problem) {
        array.problem->hides_results = header_names_result(skip_space(text_, at + 1));
        tables_.push_back({.document = &region_.document,
                           .format = Format::json,
                           .header_span = array.problem->span,
                           .problems = {*array.problem}});
      } else if (std::optional<Table> table = read_lists(region_, array.span)) {
        tables_.push_back(std::move(*table));
      }
      return array.span.end;
    }
    RecordGroup group{.list = list_elements(region_, at)};
    const std::size_t end = group.list.end;
    add_group(group, {});
    return end;
  }

  std::size_t read_objects(std::size_t at) {
    std::vector<Problem> problems;
    JsonMember root = outline_at(region_, at, problems);
    if (!text_.substr(skip_space(text_, root.span.end)).starts_with('{') && add_root(root, problems)) {
      return root.span.end;
    }
    RecordGroup group{.list = list_sequence(region_.part(at, text_.size()))};
    const std::size_t end = group.list.end;
    const bool is_alone = group.list.records.size() + group.list.problems.size() == 1;
    add_group(group, {.format = is_alone ? Format::json : Format::jsonl, .is_block = is_alone});
    return end;
  }

  // Where a group stands.
  struct Setting {
    const Holders* holders = nullptr;
    const Table* outer = nullptr;  // the table of the holders
    Format format = Format::json;
    bool is_block = false;
    bool has_neighbours = false;  // its holders have other groups too
  };

  // False when the object is just one record.
  bool add_root(JsonMember& root, std::vector<Problem>& problems) {
    if (std::optional<Table> columns = problems.empty() ? read_columns(region_, root) : std::nullopt) {
      if (fault_of_value(region_.document, root.span)) return false;
      tables_.push_back(std::move(*columns));
      return true;
    }
    JsonLayout layout = layout_of(root, region_, lookup_, !has_results_);
    if (layout.branches.empty()) return false;
    // Its last number may have lost digits.
    if (!problems.empty()) std::erase_if(layout.leaves, [](const JsonLeaf& leaf) { return leaf.is_result; });
    Holders holders(region_.document);
    holders.add(root.span, layout);
    const std::size_t first = tables_.size();
    add_holders(holders, {.list = {.problems = std::move(problems)}}, {.is_block = true});
    if (tables_.size() == first + 1 && !holders.groups().empty() &&
        tables_.back().path.size() == holders.groups()[0].keys.size()) {
      take_count(tables_.back());
    }
    return true;
  }

  void add_group(RecordGroup& group, const Setting& setting) {
    if (!has_results_ || !opens_with_holder(group.list)) {
      std::vector<Span> lists;
      Table table = read_records(region_.document, std::move(group.list), lists);
      const auto holds_results = [&](Span list) { return lookup_.survey(list).has_results; };
      if (!has_results_ || table.rows.empty() || std::none_of(lists.begin(), lists.end(), holds_results)) {
        place(table, group, setting);
        tables_.push_back(std::move(table));
        return;
      }
      group.list = {{table.rows.begin(), table.rows.end()}, std::move(table.problems), table.skipped_rows};
    }
    Holders holders(region_.document);
    for (const Span record : group.list.records) {
      const std::size_t sound = group.list.problems.size();
      JsonMember object = outline_at(region_.part(record.begin, record.end), record.begin, group.list.problems);
      if (group.list.problems.size() == sound) {
        holders.add(record, layout_of(object, region_, lookup_));
      } else {
        group.list.problems.back().rows = 1;
      }
    }
    add_holders(holders, std::move(group), setting);
  }

  bool opens_with_holder(const RecordList& list) {
    constexpr std::size_t most_tried = 8;
    const auto is_holder = [&](Span record) {
      if (!contains(region_.document.text(record).substr(1), "{")) return false;
      std::vector<Problem> problems;
      JsonMember object = outline_at(region_.part(record.begin, record.end), record.begin, problems);
      return !layout_of(object, region_, lookup_).branches.empty();
    };
    const std::span records(list.records.data(), std::min(most_tried, list.records.size()));
    return std::any_of(records.begin(), records.end(), is_holder);
  }

  void add_holders(Holders& holders, RecordGroup group, const Setting& setting) {
    Table& table = holders.finish();
    move_problems(group.list.problems, table);
    table.skipped_rows = group.list.skipped;
    place(table, group, setting);

    const std::size_t first = tables_.size();
    for (RecordGroup& inner : holders.groups()) {
      add_group(inner, {.holders = &holders, .outer = &table, .has_neighbours = holders.groups().size() > 1});
    }
    if (holders.has_results() || tables_.size() == first) {
      tables_.insert(tables_.begin() + static_cast<std::ptrdiff_t>(first), holders.take());
    } else {
      move_problems(table.problems, tables_[first]);
      tables_[first].skipped_rows += table.skipped_rows + holders.count_barren();
    }
  }

  // Gives a group's table what stands around it.
  void place(Table& table, const RecordGroup& group, const Setting& setting) {
    table.format = setting.format;
    table.is_block = setting.is_block;
    if (!table.rows.empty()) table.header_span = rest_of_line(text_.substr(0, table.rows[0].end), table.rows[0].begin);
    if (table.rows.empty() && !table.problems.empty()) table.header_span = table.problems[0].span;
    if (setting.holders == nullptr) return;

    const Table& outer = *setting.outer;
    table.path = outer.path;
    table.path.insert(table.path.end(), group.keys.begin(), group.keys.end());
    table.headings = outer.headings;
    if (setting.has_neighbours && !group.keys.empty()) table.headings.push_back({group.path(), group.keys.back().span});
    table.aggregate = setting.holders->has_results() ? outer.header_span : outer.aggregate;
    setting.holders->hand_down(group, add_entry_keys(table, group), table);
  }

  // The keys of a map become its first column, since they may be all that tells the records apart.
  std::vector<std::string> add_entry_keys(Table& table, const RecordGroup& group) {
    std::vector<std::string> texts;
    if (group.entry_keys.empty()) return texts;
    TableColumn column{"key", group.entry_keys[0]};
    const auto is_free = [&](const std::string& header) {
      const auto has_it = [&](const TableColumn& any) { return any.header == header; };
      return !is_result(lookup_.key(header)) && std::none_of(table.columns.begin(), table.columns.end(), has_it);
    };
    if (!group.keys.empty() && is_free(group.keys.back().text))
      column = {group.keys.back().text, group.keys.back().span};
    while (!is_free(column.header) && column.header.size() < 64) column.header += "_";
    auto key = group.entry_keys.begin();
    for (const Span row : table.rows) {
      while (key + 1 != group.entry_keys.end() && key[1].begin < row.begin) ++key;
      column.cells.push_back(json_cell(region_.document, *key));
      texts.push_back(json_key(region_.document, *key));
    }
    table.columns.insert(table.columns.begin(), std::move(column));
    return texts;
  }

  const Region& region_;
  std::string_view text_;
  KeyLookup lookup_;
  bool has_results_ = false;
  std::vector<Table> tables_;
};

}  // namespace

std::vector<Table> read_json(const Region& region) {
  return JsonReader(region).read();
}

}  // namespace benchlint
