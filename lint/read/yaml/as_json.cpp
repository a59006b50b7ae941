#include "read/yaml/as_json.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "read/json/frames.h"
#include "text/json_writer.h"
#include "text/pattern.h"
#include "text/strings.h"

namespace benchlint {
namespace {

std::string json_string(std::string_view text) {
  return JsonWriter().value(text).take();
}

std::string scalar_as_json(const YamlNode& node) {
  static constexpr std::array<std::string_view, 5> nulls{"", "~", "null", "Null", "NULL"};
  if (node.kind == YamlNode::Kind::plain) {
    if (is_among(node.text, nulls)) return "null";
    static constexpr std::array<std::string_view, 3> infinities{".inf", ".Inf", ".INF"};
    static constexpr std::array<std::string_view, 3> undefined{".nan", ".NaN", ".NAN"};
    const bool has_sign = node.text[0] == '-' || node.text[0] == '+';
    if (is_among(std::string_view(node.text).substr(has_sign ? 1 : 0), infinities))
      return node.text[0] == '-' ? "-Infinity" : "Infinity";
    if (is_among(node.text, undefined)) return "NaN";
    static const Pattern number(R"(^-?(?:0|[1-9]\d{0,17})(?:\.\d+)?(?:[eE][-+]?\d\d?)?$)");
    if (is_digit(node.text.back()) && number.found_in(node.text)) return node.text;
  }
  return json_string(node.text);
}

}  // namespace

YamlAsJson::YamlAsJson(const YamlStream& stream, const Region& region)
    : stream_(stream),
      document_(region.document),
      most_bytes_(limits::alias_bytes + 10 * std::size_t{region.span.size()}) {
  std::vector<std::uint32_t> documents = stream.documents;
  std::erase_if(documents, [&](std::uint32_t index) { return resolved(index).children.empty(); });
  if (documents.size() > 1) write_token("[", {region.span.begin, region.span.begin});
  for (const std::uint32_t document : documents) {
    if (document != documents.front()) json_ += ',';
    write(document, 1);
  }
  if (documents.size() > 1) write_token("]", {region.span.end, region.span.end});
  if (refusal_) json_.clear();
}

const YamlNode& YamlAsJson::resolved(std::uint32_t index) const {
  const YamlNode& node = stream_.nodes[index];
  return node.kind == YamlNode::Kind::alias ? stream_.nodes[node.children[0]] : node;
}

bool YamlAsJson::may_go_on(const YamlNode& node, std::size_t depth) {
  if (refusal_) return false;
  if (depth > limits::nesting) refusal_ = nested_too_deep(node.span.begin, "YAML");
  if (json_.size() + ++visits_ > most_bytes_) {
    refusal_ = past_limit(rest_of_line(document_.text(), node.span.begin),
                          fmt::format("with its aliases filled in, this YAML is {} MiB more than ten times its size",
                                      limits::alias_bytes >> 20),
                          "write the results out, with fewer aliases");
  }
  return !refusal_;
}

void YamlAsJson::write_token(std::string_view text, Span source) {
  tokens_.push_back({static_cast<std::uint32_t>(json_.size()), source});
  json_ += text;
}

void YamlAsJson::write(std::uint32_t index, std::size_t depth) {
  const YamlNode& node = resolved(index);
  if (!may_go_on(node, depth)) return;
  if (node.kind < YamlNode::Kind::sequence) return write_token(scalar_as_json(node), node.span);
  // A record that is an alias stands where the alias does, and its cells where the anchor's do.
  const Span place = stream_.nodes[index].span;
  const bool is_mapping = node.kind == YamlNode::Kind::mapping;
  write_token(is_mapping ? "{" : "[", {place.begin, place.begin});
  if (is_mapping) {
    std::set<std::string_view> written;
    write_members(node, depth, written);
  } else {
    for (const std::uint32_t child : node.children) {
      if (child != node.children.front()) json_ += ", ";
      write(child, depth + 1);
    }
  }
  write_token(is_mapping ? "}" : "]", {place.end, place.end});
}

// Those of a mapping, and then those that it merges with "<<" and does not have itself.
void YamlAsJson::write_members(const YamlNode& mapping, std::size_t depth, std::set<std::string_view>& written) {
  const bool is_merged = !written.empty();
  std::vector<std::uint32_t> merged;
  for (std::size_t index = 0; index + 1 < mapping.children.size() && may_go_on(mapping, depth); index += 2) {
    const YamlNode& key = resolved(mapping.children[index]);
    const std::uint32_t value = mapping.children[index + 1];
    if (key.kind == YamlNode::Kind::plain && key.text == "<<") {
      const bool is_list = resolved(value).kind == YamlNode::Kind::sequence;
      const std::vector<std::uint32_t> more = is_list ? resolved(value).children : std::vector{value};
      // The first of a list wins, but the last of several "<<".
      merged.insert(merged.end(), more.rbegin(), more.rend());
      visits_ += more.size();
    } else if (written.insert(key.text).second || !is_merged) {
      if (json_.back() != '{') json_ += ", ";
      write_token(json_string(key.text), key.span);
      json_ += ": ";
      write(value, depth + 1);
    }
  }
  std::reverse(merged.begin(), merged.end());
  for (const std::uint32_t other : merged) {
    if (resolved(other).kind == YamlNode::Kind::mapping) write_members(resolved(other), depth + 1, written);
  }
}

Span YamlAsJson::source_of(Span json) const {
  const auto token_at = [&](std::uint32_t at) {
    return std::partition_point(tokens_.begin() + 1, tokens_.end(),
                                [&](const Token& any) { return any.begin <= at; })[-1];
  };
  const Span first = token_at(json.begin).source;
  return {first.begin, std::max(first.end, token_at(std::max(json.begin + 1, json.end) - 1).source.end)};
}

Cell YamlAsJson::source_of(Cell cell, Table& table) const {
  if (cell.is_absent()) return cell;
  const Span span = source_of(table.span(cell));
  if (cell.is_empty()) return Cell::of({span.begin, span.begin});
  std::string text = table.text(cell);
  const std::string_view written = document_.text(span);
  if (written == text) return Cell::of(span);
  if (written.size() == text.size() + 2 && written.substr(1, text.size()) == text) {
    return Cell::of({span.begin + 1, span.end - 1}, Cell::Kind::quoted);
  }
  return table.store({.text = std::move(text), .span = span});
}

void YamlAsJson::point_back(Table& table) const {
  const auto first_line = [&](Span json) { return rest_of_line(document_.text(), source_of(json).begin); };
  for (TableColumn& column : table.columns) {
    column.header_span = source_of(column.header_span);
    for (Cell& cell : std::span(column.cells.data(), column.cells.size())) cell = source_of(cell, table);
  }
  for (Sibling& sibling : table.siblings) {
    sibling.key_span = source_of(sibling.key_span);
    sibling.cell = source_of(sibling.cell, table);
  }
  for (Span& row : std::span(table.rows.data(), table.rows.size())) row = source_of(row);
  for (Passage& key : table.path) key.span = source_of(key.span);
  for (Passage& heading : table.headings) heading.span = source_of(heading.span);
  for (Problem& problem : table.problems) problem.span = first_line(problem.span);
  if (table.declared) table.declared->span = source_of(table.declared->span);
  if (table.aggregate) table.aggregate = first_line(*table.aggregate);
  table.header_span = first_line(table.header_span);
  table.document = &document_;
  table.format = Format::yaml;
}

}  // namespace benchlint
