#include "expectations/references.h"

#include <fmt/core.h>

#include "dataset/build.h"
#include "expectations/families.h"
#include "expectations/key_paths.h"
#include "system/failure.h"
#include "system/paths.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint::expectations {
namespace {

std::unordered_set<std::string> keys_items_or_lines(const WrittenFile& written) {
  std::unordered_set<std::string> values;
  if (written.tree && !written.tree->nodes.empty()) {
    for (const std::uint32_t child : written.tree->children(0)) {
      const WrittenNode& node = written.tree->nodes[child];
      values.insert(written.tree->table.text(node.key.is_absent() ? node.cell : node.key));
    }
    return values;
  }
  const std::string_view text = written.file->document->text();
  for (std::size_t at = 0; at < text.size();) values.emplace(trim(take_line(text, at)));
  return values;
}

}  // namespace

std::unordered_set<std::string> referenced_values(const DeclaredKey& declared, const Context& context) {
  const DeclaredKey::Reference& in = *declared.in;
  const std::string path = path_from(context.config.folder, in.file);
  DataFile file{open_document(path, context.tree.read(path), context.options.encoding), true};
  read_data_file(file, {.is_named = true}, {.resolver = *context.options.resolver, .keeps_any_size = true});
  const WrittenFile written = as_written(file);
  const auto failure = [&](const std::string& cause) { return Failure(context.config.path, declared.line, cause); };
  for (const Part& part : written.parts) {
    for (const Problem& problem : part.table->problems) {
      if (!problem.is_note() && (part.tree || !in.column.empty()))
        throw failure(fmt::format("{}: {}", file.document->place_name(problem.span.begin), problem.message));
    }
  }
  if (in.column.empty()) return keys_items_or_lines(written);
  std::unordered_set<std::string> values;
  std::vector<std::string> columns;
  bool is_found = false;
  for (const Part& part : written.parts) {
    const Collection collection({part});
    for (const Key& key : std::span(collection.keys).subspan(1)) {
      columns.push_back(key.path());
      if (!is_path_of(in.column, key) && !is_path_of(in.column, {.steps = {"*", key.path()}})) continue;
      is_found = true;
      for (const Value& value : collection.values_of(key)) values.insert(collection.text(value));
    }
  }
  if (!is_found && !written.tree) {
    // A table of one column has no delimiter to tell it by.
    std::size_t at = 0;
    if (trim(take_line(file.document->text(), at)) == in.column) {
      values = keys_items_or_lines(written);
      values.erase(in.column);
      return values;
    }
  }
  if (!is_found)
    throw failure(fmt::format("{} has no column {}{}", in.file, in_quotes(in.column), suggestion(in.column, columns)));
  return values;
}

}  // namespace benchlint::expectations
