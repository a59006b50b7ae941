#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "schema/toml_tree.h"
#include "text/pattern.h"

namespace benchlint {

// A table of a TOML file, read strictly. Every fault throws Failure with the file, the line and the cause.
class Section {
 public:
  static Section parse(std::string_view text, const std::string& path);
  // A built-in file is trusted: its patterns are compiled when they are used, not to check them.
  static Section built_in(TomlTree tree, const std::string& path);

  const std::string& path() const;
  bool is_built_in() const;
  std::vector<std::string> keys() const;  // in the order of the file
  bool has(std::string_view key) const;
  bool is_section(std::string_view key) const;
  bool is_text(std::string_view key) const;
  void allow(const std::vector<std::string>& known) const;
  void require(std::initializer_list<std::string_view> needed) const;
  // The key's, or the table's where the key is absent.
  std::uint32_t line(std::string_view key) const;
  [[noreturn]] void fail(std::string_view key, const std::string& cause) const;

  std::optional<std::string> text(std::string_view key) const;
  // A string, a number or a flag, as text.
  std::string scalar(std::string_view key) const;
  // Its index among the choices.
  std::optional<std::size_t> choice(std::string_view key, const std::vector<std::string>& choices) const;
  std::optional<double> number(std::string_view key) const;
  std::optional<bool> flag(std::string_view key) const;
  std::optional<Pattern> pattern(std::string_view key) const;
  // These are empty where the key is absent. One string may stand for a list of one.
  std::vector<std::string> texts(std::string_view key) const;
  std::vector<std::string> scalars(std::string_view key) const;
  std::vector<std::vector<std::string>> lists(std::string_view key) const;
  std::vector<Section> sections(std::string_view key) const;
  Section section(std::string_view key) const;

 private:
  struct File;
  Section(std::shared_ptr<const File> file, const TomlNode& table) : file_(std::move(file)), table_(&table) {}

  const TomlNode* find(std::string_view key) const;
  // Null where the key is absent. It fails for a value of another kind.
  const TomlNode* find(std::string_view key, TomlNode::Kind kind, std::string_view expected) const;
  std::string scalar(std::string_view key, const TomlNode& node) const;
  bool is_list_of(const TomlNode& node, TomlNode::Kind kind) const;
  std::vector<std::string> strings(std::string_view key, const TomlNode& node) const;

  std::shared_ptr<const File> file_;
  const TomlNode* table_;
};

}  // namespace benchlint
