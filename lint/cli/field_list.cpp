#include "cli/field_list.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "report/understanding.h"
#include "schema/catalog.h"
#include "text/strings.h"
#include "text/wording.h"
#include "values/number.h"

namespace benchlint {
namespace {

std::string_view kind_of_values(Type type) {
  switch (type) {
    case Type::text: return "text";
    case Type::name: return "name";
    case Type::choice: return "choice";
    case Type::number: return "number";
    case Type::integer: return "whole number";
    case Type::date: return "date";
    case Type::link: return "link";
    case Type::samples: return "list of numbers";
  }
  return "";
}

// "number in ms, above 0".
std::string values_of(const Field& field) {
  constexpr int all_digits = 12;
  std::string text(kind_of_values(field.type));
  if (!field.unit.name.empty()) text += " in " + field.unit.name;
  if (std::isfinite(field.min))
    text += fmt::format(", {} {}", field.min_excluded ? "above" : "at least", print_short(field.min, all_digits));
  if (std::isfinite(field.max)) text += ", at most " + print_short(field.max, all_digits);
  return field.choices.empty() ? text : text + ": " + listed(field.choices, "or");
}

std::string field_row(const Field& field) {
  const auto cell = [](std::string_view text) { return replace_all(text, "|", "\\|"); };
  return fmt::format("| `{}` | {} | {} | {} |\n", field.name, cell(field.description), name_of(field.role),
                     cell(values_of(field)));
}

// "" for a schema that adds no field.
std::string fields_section(const SchemaSummary& summary) {
  const Catalog own({summary.name});
  const auto parent = summary.extends.empty() ? nullptr : std::make_unique<Catalog>(Catalog::Options{summary.extends});
  std::string rows;
  for (const Field& field : own.general().fields) {
    const Field* inherited = parent ? parent->general().find(field.name) : nullptr;
    if (inherited == nullptr || field_row(*inherited) != field_row(field)) rows += field_row(field);
  }
  if (rows.empty()) return "";
  const std::string extends = parent ? fmt::format(" Extends `{}`.", summary.extends) : "";
  return fmt::format("\n## {}\n\n{}.{}\n\n| Field | In a message | Role | Values |\n|---|---|---|---|\n{}",
                     summary.name, summary.description, extends, rows);
}

}  // namespace

std::string built_in_fields_as_markdown() {
  std::string text = R"(# Built-in fields

<!-- Made from the files in schemas/ by `benchlint schemas --format markdown > docs/fields.md`. -->

These are the names that `[columns]`, `require`, `set` and identities take in [the config](configuration.md), and that
`benchlint records` prints. Each schema has the fields of the one that it extends, and is listed with those that it adds or
alters. A measurement also has its statistics, such as `ttft_ms_p99`. `benchlint check --verbose` shows which field each of
your columns was read as, and `benchlint schemas NAME` the headers that lead to one.
)";
  std::vector<SchemaSummary> schemas = built_in_schemas();
  std::ranges::stable_sort(schemas, {}, ancestors_of);
  for (const SchemaSummary& summary : schemas) text += fields_section(summary);
  return text;
}

}  // namespace benchlint
