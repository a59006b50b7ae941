#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/field_list.h"
#include "schema/catalog.h"
#include "system/failure.h"
#include "text/text_table.h"
#include "text/wording.h"

namespace benchlint {
namespace {

std::string schema_list() {
  std::vector<std::vector<std::string>> rows{{"SCHEMA", "EXTENDS", "READS"}};
  for (const SchemaSummary& schema : built_in_schemas())
    rows.push_back({schema.name, schema.extends, schema.description});
  return aligned(rows) + "\n`benchlint schemas NAME` prints one.\n";
}

std::string_view schema_source(const std::string& name) {
  std::vector<std::string> names;
  for (const SchemaSummary& schema : built_in_schemas()) {
    if (schema.name == name) return schema.text;
    names.push_back(schema.name);
  }
  const std::string nearest = suggestion(name, names);
  throw Failure("unknown schema " + in_quotes(name) + (nearest.empty() ? "; `benchlint schemas` lists them" : nearest));
}

Exit run_schemas(const Arguments& arguments) {
  const bool lists_fields = arguments.value("format") == "markdown";
  if (arguments.operands.empty()) {
    print(lists_fields ? built_in_fields_as_markdown() : schema_list());
  } else {
    if (lists_fields) throw Failure("--format markdown lists the fields of every schema; leave out the name");
    print(schema_source(arguments.operands.front()));
  }
  return Exit::passed;
}

}  // namespace

Command schemas_command() {
  return {
      .name = "schemas",
      .summary = "List the built-in schemas, or print one",
      .details = "A schema says what a table's headers mean, and which identities hold between its columns.",
      .operands = {"[NAME]", 0, 1},
      .options =
          {{"format", "FORMAT", "A list of the schemas, or of their fields; default: text", {"text", "markdown"}}},
      .examples = {{"schemas benchmark", "Print the fields and header spellings of the general schema"}},
      .run = run_schemas,
  };
}

}  // namespace benchlint
