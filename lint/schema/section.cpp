#include "schema/section.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "system/failure.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {

struct Section::File {
  std::string path;
  TomlTree tree;
  ParsedToml parsed;  // what the tree of a user's file points into
};

Section Section::parse(std::string_view text, const std::string& path) {
  const auto file = std::make_shared<File>(File{path, {}, parse_toml(text, path)});
  file->tree = {file->parsed.nodes, file->parsed.characters};
  return {file, file->tree.nodes.front()};
}

Section Section::built_in(TomlTree tree, const std::string& path) {
  return {std::make_shared<const File>(File{path, tree}), tree.nodes.front()};
}

const TomlNode* Section::find(std::string_view key) const {
  const TomlTree& tree = file_->tree;
  const std::span<const TomlNode> members = tree.members(*table_);
  const auto found = std::ranges::lower_bound(members, key, {}, [&](const TomlNode& node) { return tree.key(node); });
  return found != members.end() && tree.key(*found) == key ? &*found : nullptr;
}

const TomlNode* Section::find(std::string_view key, TomlNode::Kind kind, std::string_view expected) const {
  const TomlNode* node = find(key);
  if (node != nullptr && node->kind != kind) fail(key, fmt::format("{} must be {}", in_quotes(key), expected));
  return node;
}

bool Section::is_list_of(const TomlNode& node, TomlNode::Kind kind) const {
  return node.kind == TomlNode::Kind::list &&
         std::ranges::all_of(file_->tree.members(node), [&](const TomlNode& item) { return item.kind == kind; });
}

std::vector<std::string> Section::strings(std::string_view key, const TomlNode& node) const {
  if (node.kind == TomlNode::Kind::text) return {std::string(file_->tree.text(node))};
  if (!is_list_of(node, TomlNode::Kind::text)) fail(key, fmt::format("{} must be a list of strings", in_quotes(key)));
  std::vector<std::string> result;
  result.reserve(node.content.size);
  for (const TomlNode& item : file_->tree.members(node)) result.emplace_back(file_->tree.text(item));
  return result;
}

const std::string& Section::path() const {
  return file_->path;
}

bool Section::is_built_in() const {
  return file_->parsed.nodes.empty();
}

std::vector<std::string> Section::keys() const {
  std::vector<const TomlNode*> members;
  for (const TomlNode& member : file_->tree.members(*table_)) members.push_back(&member);
  std::ranges::sort(members, {}, [](const TomlNode* node) { return std::tuple(node->line, node->column, node); });
  std::vector<std::string> names;
  names.reserve(members.size());
  for (const TomlNode* member : members) names.emplace_back(file_->tree.key(*member));
  return names;
}

bool Section::has(std::string_view key) const {
  return find(key) != nullptr;
}

bool Section::is_section(std::string_view key) const {
  const TomlNode* node = find(key);
  return node != nullptr && node->kind == TomlNode::Kind::table;
}

bool Section::is_text(std::string_view key) const {
  const TomlNode* node = find(key);
  return node != nullptr && node->kind == TomlNode::Kind::text;
}

void Section::allow(const std::vector<std::string>& known) const {
  for (const TomlNode& member : file_->tree.members(*table_)) {
    const std::string_view key = file_->tree.key(member);
    if (!is_among(key, known)) fail(key, "unknown key " + in_quotes(key) + suggestion(key, known));
  }
}

void Section::require(std::initializer_list<std::string_view> needed) const {
  for (const std::string_view key : needed) {
    if (!has(key)) fail(key, fmt::format("the key \"{}\" is missing", key));
  }
}

std::uint32_t Section::line(std::string_view key) const {
  const TomlNode* node = find(key);
  return (node != nullptr ? node : table_)->line;
}

void Section::fail(std::string_view key, const std::string& cause) const {
  throw Failure(path(), line(key), cause);
}

std::optional<std::string> Section::text(std::string_view key) const {
  const TomlNode* node = find(key, TomlNode::Kind::text, "a string");
  return node == nullptr ? std::nullopt : std::optional<std::string>(file_->tree.text(*node));
}

std::string Section::scalar(std::string_view key, const TomlNode& node) const {
  if (node.kind == TomlNode::Kind::number) return fmt::format("{}", node.number);
  if (node.kind == TomlNode::Kind::flag) return node.number != 0 ? "true" : "false";
  if (node.kind != TomlNode::Kind::text) fail(key, in_quotes(key) + " must be a string or a number");
  return std::string(file_->tree.text(node));
}

std::string Section::scalar(std::string_view key) const {
  const TomlNode* node = find(key);
  return node == nullptr ? "" : scalar(key, *node);
}

std::vector<std::string> Section::scalars(std::string_view key) const {
  const TomlNode* node = find(key);
  if (node == nullptr) return {};
  if (node->kind != TomlNode::Kind::list) return {scalar(key, *node)};
  std::vector<std::string> all;
  for (const TomlNode& item : file_->tree.members(*node)) all.push_back(scalar(key, item));
  return all;
}

std::optional<std::size_t> Section::choice(std::string_view key, const std::vector<std::string>& choices) const {
  const std::optional<std::string> word = text(key);
  if (!word) return std::nullopt;
  const auto found = std::find(choices.begin(), choices.end(), *word);
  if (found == choices.end()) {
    fail(key, fmt::format("{} cannot be {}{}", in_quotes(key), in_quotes(*word), suggestion(*word, choices)));
  }
  return static_cast<std::size_t>(found - choices.begin());
}

std::optional<double> Section::number(std::string_view key) const {
  const TomlNode* node = find(key, TomlNode::Kind::number, "a number");
  if (node == nullptr) return std::nullopt;
  if (std::isnan(node->number)) fail(key, in_quotes(key) + " must be a number");
  return node->number;
}

std::optional<bool> Section::flag(std::string_view key) const {
  const TomlNode* node = find(key, TomlNode::Kind::flag, "true or false");
  return node == nullptr ? std::nullopt : std::optional(node->number != 0);
}

std::optional<Pattern> Section::pattern(std::string_view key) const {
  std::optional<std::string> source = text(key);
  if (!source) return std::nullopt;
  Pattern result(std::move(*source));
  if (!is_built_in() && !result.error().empty()) {
    fail(key, fmt::format("the pattern of {} is not valid RE2: {}", in_quotes(key), result.error()));
  }
  return result;
}

std::vector<std::string> Section::texts(std::string_view key) const {
  const TomlNode* node = find(key);
  return node == nullptr ? std::vector<std::string>() : strings(key, *node);
}

std::vector<std::vector<std::string>> Section::lists(std::string_view key) const {
  std::vector<std::vector<std::string>> result;
  const TomlNode* node = find(key);
  if (node == nullptr) return result;
  if (!is_list_of(*node, TomlNode::Kind::list)) fail(key, in_quotes(key) + " must be a list of lists of strings");
  for (const TomlNode& item : file_->tree.members(*node)) result.push_back(strings(key, item));
  return result;
}

std::vector<Section> Section::sections(std::string_view key) const {
  std::vector<Section> result;
  const TomlNode* node = find(key);
  if (node == nullptr) return result;
  if (!is_list_of(*node, TomlNode::Kind::table)) {
    fail(key, fmt::format("{} must be a list of tables; write [[{}]]", in_quotes(key), key));
  }
  for (const TomlNode& item : file_->tree.members(*node)) result.push_back({file_, item});
  return result;
}

Section Section::section(std::string_view key) const {
  static constexpr TomlNode nothing;
  const TomlNode* node = find(key, TomlNode::Kind::table, "a table");
  return {file_, node != nullptr ? *node : nothing};
}

}  // namespace benchlint
