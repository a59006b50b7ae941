#include "read/written.h"

#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include <algorithm>

#include "read/json/records.h"
#include "read/yaml/as_json.h"
#include "text/strings.h"

namespace benchlint {
namespace {

// RapidJSON works on a copy of its own streams while it reads a token, so they cannot tell a handler where it is.
// This one is parsed "in situ" and drops what is written to it, which spares a copy of each string.
struct PlacedStream {
  using Ch = char;

  std::string_view text;
  std::size_t at = 0;

  char Peek() const { return at < text.size() ? text[at] : '\0'; }
  char Take() { return at < text.size() ? text[at++] : '\0'; }
  std::size_t Tell() const { return at; }
  static char* PutBegin() { return nullptr; }
  static void Put(char /*unused*/) {}
  static std::size_t PutEnd(char* /*unused*/) { return 1; }
};

class TreeHandler : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, TreeHandler> {
 public:
  TreeHandler(const Document& document, const PlacedStream& stream, std::vector<WrittenNode>& nodes)
      : document_(document), stream_(stream), nodes_(nodes), last_end_(stream.at) {}

  bool Null() { return add(WrittenKind::null); }
  bool Default() { return add(WrittenKind::bare); }
  bool RawNumber(const char* /*text*/, rapidjson::SizeType /*size*/, bool /*copy*/) { return add(WrittenKind::bare); }
  bool String(const char* /*text*/, rapidjson::SizeType /*size*/, bool /*copy*/) { return add(WrittenKind::quoted); }
  bool Key(const char* /*text*/, rapidjson::SizeType /*size*/, bool /*copy*/) {
    key_ = json_cell(document_, take_token());
    return true;
  }
  bool StartObject() { return open(WrittenKind::object); }
  bool StartArray() { return open(WrittenKind::list); }
  bool EndObject(rapidjson::SizeType /*size*/) { return close(); }
  bool EndArray(rapidjson::SizeType /*size*/) { return close(); }

 private:
  Span take_token() {
    std::size_t begin = std::exchange(last_end_, stream_.at);
    while (is_space(stream_.text[begin]) || stream_.text[begin] == ',' || stream_.text[begin] == ':') ++begin;
    return Span::between(begin, last_end_);
  }

  bool add(WrittenKind kind) {
    const Span span = take_token();
    nodes_.push_back({span, kind < WrittenKind::list ? json_cell(document_, span) : Cell{}, std::exchange(key_, {}),
                      static_cast<std::uint32_t>(nodes_.size() + 1), kind});
    return true;
  }

  bool open(WrittenKind kind) {
    open_.push_back(nodes_.size());
    return add(kind) && open_.size() <= limits::nesting;
  }

  bool close() {
    nodes_[open_.back()].span.end = take_token().end;
    nodes_[open_.back()].end = static_cast<std::uint32_t>(nodes_.size());
    open_.pop_back();
    return true;
  }

  const Document& document_;
  const PlacedStream& stream_;
  std::vector<WrittenNode>& nodes_;
  std::size_t last_end_;
  std::vector<std::size_t> open_;
  Cell key_{};
};

Problem json_problem(std::string_view text, const rapidjson::ParseResult& result) {
  if (result.Code() == rapidjson::kParseErrorTermination) return nested_too_deep(result.Offset());
  const std::size_t last = text.find_last_not_of(" \t\r\n");
  if (result.Offset() > last) {
    return invalid_json(rest_of_line(text, text.find_last_of('\n', last) + 1), "it ends before its brackets close");
  }
  std::string cause = rapidjson::GetParseError_En(result.Code());
  cause.front() = to_lower(cause.front());
  cause.pop_back();
  return invalid_json(rest_of_line(text, result.Offset()), cause);
}

// In JSON Lines a broken line costs only itself.
void read_json_nodes(const Document& document, bool is_lines, WrittenTree& tree) {
  constexpr unsigned flags = rapidjson::kParseInsituFlag | rapidjson::kParseStopWhenDoneFlag |
                             rapidjson::kParseNumbersAsStringsFlag | rapidjson::kParseNanAndInfFlag;
  const std::string_view text = document.text();
  std::vector<WrittenNode>& nodes = tree.nodes;
  nodes.reserve(static_cast<std::size_t>(std::ranges::count(text, ':')) + 2);
  nodes.push_back({.span = Span::between(0, text.size()), .kind = WrittenKind::list});
  rapidjson::Reader reader;
  std::size_t values = 0;
  for (PlacedStream stream{text}; (stream.at = skip_space(text, stream.at)) < text.size();) {
    const std::size_t begin = stream.at;
    const std::size_t sound = nodes.size();
    TreeHandler handler(document, stream, nodes);
    const rapidjson::ParseResult result = reader.Parse<flags>(stream, handler);
    if (!result.IsError()) {
      ++values;
      continue;
    }
    nodes.resize(sound);
    tree.table.problems.push_back(json_problem(text, result));
    if (!is_lines) break;
    tree.table.problems.back().span = rest_of_line(text, begin);
    stream.at = begin;
    take_line(text, stream.at);
  }
  nodes.front().end = static_cast<std::uint32_t>(nodes.size());
  if (values > 1 || (is_lines && values == 1)) return;
  nodes.erase(nodes.begin());
  for (WrittenNode& node : nodes) --node.end;
}

void read_yaml_nodes(const Document& document, WrittenTree& tree) {
  const HeaderLookup no_lookup;
  const Region whole{document, no_lookup, Span::between(0, document.text().size())};
  const YamlStream stream = parse_yaml(whole);
  YamlAsJson translation(stream, whole);
  const Document json(document.path(), Bytes(translation.take_text()));
  read_json_nodes(json, false, tree);
  if (!tree.nodes.empty()) {
    Table places{.document = &json};
    places.columns.resize(2);
    for (const WrittenNode& node : tree.nodes) append_row(places, node.span, std::array{node.cell, node.key});
    translation.point_back(places);
    for (std::size_t index = 0; index < tree.nodes.size(); ++index) {
      WrittenNode& node = tree.nodes[index];
      node = {places.rows[index], places.columns[0].cells[index], places.columns[1].cells[index], node.end, node.kind};
      const bool has_quotes = node.span.size() > 0 && contains("\"'|>", document.text(node.span).substr(0, 1));
      if (node.kind == WrittenKind::quoted && !has_quotes) node.kind = WrittenKind::bare;
    }
    tree.table.stored = std::move(places.stored);
  }
  tree.table.problems.clear();
  if (const std::optional<Problem>& problem = translation.refusal() ? translation.refusal() : stream.problem)
    tree.table.problems.push_back(*problem);
}

template <class T>
PageArray<T> copy_of(const PageArray<T>& items) {
  PageArray<T> copy(items.size());
  std::copy(items.begin(), items.end(), copy.data());
  return copy;
}

}  // namespace

std::vector<std::uint32_t> WrittenTree::children(std::uint32_t node) const {
  std::vector<std::uint32_t> found;
  found.reserve(std::min<std::size_t>(nodes[node].end - node - 1, 64));
  for (std::uint32_t child = node + 1; child < nodes[node].end; child = nodes[child].end) found.push_back(child);
  return found;
}

WrittenTree read_tree(const Document& document, Format format) {
  WrittenTree tree{.table = {.document = &document, .format = format}};
  if (format == Format::yaml) {
    read_yaml_nodes(document, tree);
  } else {
    read_json_nodes(document, format == Format::jsonl, tree);
  }
  return tree;
}

Table copy_of(const Table& table) {
  Table copy{.document = table.document,
             .format = table.format,
             .delimiter = table.delimiter,
             .is_in_json_strings = table.is_in_json_strings,
             .header_span = table.header_span,
             .rows = copy_of(table.rows),
             .stored = table.stored,
             .problems = table.problems,
             .headings = table.headings};
  for (const TableColumn& column : table.columns)
    copy.columns.push_back({column.header, column.header_span, copy_of(column.cells)});
  return copy;
}

}  // namespace benchlint
