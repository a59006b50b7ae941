#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "dataset/spellings.h"
#include "engine/context.h"
#include "rules/names/respelling.h"
#include "schema/names.h"
#include "schema/schema.h"
#include "text/hash.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint::rules::name_variant {
namespace {

struct NameColumn {
  const Sheet* sheet;
  const Column* column;
  std::vector<Spellings*> names;  // by label
};

// A tool spells a name as it does, and will again the next time that it runs.
bool is_typed_by_people(const Sheet& sheet, const Column& column) {
  return column.field->type == Type::name && column.storage == Column::Storage::labels && !column.implied &&
         !sheet.schema->is_tool_output;
}

// Spellings split a group only where rows are put together: in a table, in data files with the same columns, or in a
// dataset that the config names.
std::uint64_t pool_of(const Sheet& sheet, const Context& context) {
  if (!context.options.files.empty()) return 0;
  const Origin& origin = context.dataset.origins[sheet];
  return origin.is_page ? static_cast<std::uint64_t>(sheet.first)
                        : mix(origin.layout, mix(origin.marks_hash, origin.depth));
}

// A file's name or a tag identifies something as it is spelt. Quotation marks belong to a piece of code around a name.
bool is_literal(std::string_view name) {
  const std::string_view ending = name.substr(name.rfind('.') + 1);
  const bool has_extension = ending.size() < name.size() && ending.size() > 2 && std::ranges::all_of(ending, is_lower);
  return name.starts_with('"') || (!contains(name, " ") && (contains(name, ":") || (has_extension && has_digit(name))));
}

// Only the columns that hold a name with several spellings.
std::vector<NameColumn> columns_with_variants(const Context& context,
                                              std::unordered_map<std::uint64_t, Spellings>& names) {
  std::vector<NameColumn> columns;
  for (const Sheet* sheet : context.dataset.sheets) {
    for (const Column* column : sheet->configuration) {
      if (!is_typed_by_people(*sheet, *column) ||
          (context.dataset.origins[*sheet].is_archived && context.options.files.empty()))
        continue;
      columns.push_back({sheet, column, {}});
      for (const Label& label : column->dictionary) {
        Spellings* name = nullptr;
        if (label.state == State::valid && label.key != 0 && !is_literal(label.text)) {
          const std::uint64_t key =
              mix(static_cast<std::uint64_t>(column->field->id), label.key) + pool_of(*sheet, context);
          name = &names.try_emplace(key, Spellings{column->field, sheet->schema}).first->second;
          name->spellings.try_emplace(label.text);
        }
        columns.back().names.push_back(name);
      }
    }
  }
  for (NameColumn& column : columns) {
    for (Spellings*& name : column.names) name = name != nullptr && name->spellings.size() > 1 ? name : nullptr;
  }
  std::erase_if(columns, [](const NameColumn& column) {
    return std::all_of(column.names.begin(), column.names.end(), [](const Spellings* name) { return name == nullptr; });
  });
  return columns;
}

void count_uses(const NameColumn& each, const Context& context) {
  for (std::size_t row = 0; row < each.sheet->size(); ++row) {
    Spellings* name = each.names[each.column->labels[row]];
    if (name == nullptr || each.sheet->is_mirrored(row)) continue;
    const Record record = (*each.sheet)[row];
    Spellings::Use& use = name->spellings.at(each.column->label(row).text);
    if (use.rows++ == 0) use.first = record;
    if (!context.is_new(record)) ++use.old_rows;
  }
}

Finding finding_for(Record record, const Column& column, const Spellings& name) {
  const std::string& text = column.label(record.row).text;
  const auto found = name.spellings.find(name.preferred);
  const Spellings::Use usual = found == name.spellings.end() ? Spellings::Use{} : found->second;
  Finding finding = finding_at(record, column, column.field->name + "=" + text);
  finding.fold = Finding::Fold::alike;
  finding.message = fmt::format(
      "{} is another spelling of {}, which {}", in_quotes(text), in_quotes(name.preferred),
      name.is_declared ? "your aliases prefer"
                       : fmt::format("{} {}", counted(usual.rows, "row"), usual.rows == 1 ? "uses" : "use"));
  finding.label = "elsewhere " + in_quotes(name.preferred);
  const bool is_safe = only_respells(text, name.preferred, name.is_declared);
  finding.help = fmt::format("benchlint compares them as one name, but other programs will not; {}",
                             is_safe ? "--fix respells it" : "if they are one, write them alike");
  const double share = static_cast<double>(usual.rows) / static_cast<double>(usual.rows + name.spellings.at(text).rows);
  finding.score = 0.2 + 0.3 * (name.is_declared ? 1 : share);
  finding.fix = Fix{record, &column, name.preferred, is_safe};
  if (usual.first) {
    finding.related.push_back({usual.first.place(*usual.first.sheet->find(column.field->id)), "the usual spelling"});
  }
  return finding;
}

void check(Context& context) {
  std::unordered_map<std::uint64_t, Spellings> names;
  const std::vector<NameColumn> columns = columns_with_variants(context, names);
  for (const NameColumn& each : columns) count_uses(each, context);
  for (auto& [key, name] : names) {
    if (name.spellings.size() > 1) name.choose();
  }
  for (const NameColumn& each : columns) {
    context.check_records(*each.sheet, [&](Record record, std::vector<Finding>& found) {
      const Spellings* name = each.names[each.column->labels[record.row]];
      if (name == nullptr || each.column->label(record.row).text == name->preferred ||
          context.dataset.restatements.is_copy(record))
        return;
      found.push_back(finding_for(record, *each.column, *name));
    });
  }
}

}  // namespace

const Rule& rule() {
  static const Rule definition{
      .id = "name-variant",
      .family = "names",
      .severity = Severity::warning,
      .summary = "One name has several spellings",
      .manual = R"(`RTX 4090` and `NVIDIA GeForce RTX 4090` are one card. Names fold together when they differ only
in case, punctuation or a vendor's name, or by an alias. The preferred spelling is the one that your `[aliases]`
lead to, or else the most frequent; under a change, the most frequent before it. A name that the schema's own
aliases lead to counts double.)",
      .why = R"(A site that groups by text gives each spelling its own page.)",
      .exceptions = R"(- the names differ in a size, a suffix or a count of cards, or are two makers' `A16`
- the rows are not put together: in one table of a page, in data files with the same columns, or in one
  `[[dataset]]`
- the name is in a tool's own output or a heading, or is a file's name or a tag)",
      .fix = R"(Writes the preferred spelling. It is safe where only case, spaces, hyphens or underscores differ,
where a vendor comes or goes before a name such as `RTX 4090`, and where your aliases ask for it. It is never safe
for a path, or where a mark would be lost.)",
      .score = "0.2 + 0.3 × the preferred spelling's share of the rows that use either; 0.5 where an alias prefers it.",
      .bad = {{"results.csv",
               "model,hardware,tps\nAster 1B,RTX 4090,410.6\nAster 3B,RTX 4090,205.3\n"
               "Aster 8B,NVIDIA GeForce RTX 4090,131.2\n"}},
      .good = {{"results.csv",
                "model,hardware,tps\nAster 1B,RTX 4090,410.6\nAster 3B,RTX 4090,205.3\nAster 8B,RTX 4090,131.2\n"}},
      .check = check,
  };
  return definition;
}

}  // namespace benchlint::rules::name_variant
