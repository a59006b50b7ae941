#include <fmt/core.h>

#include <array>

#include "engine/context.h"
#include "engine/doubts.h"
#include "rules/values/failures.h"
#include "schema/lexicon.h"
#include "text/strings.h"
#include "text/wording.h"
#include "values/words.h"

namespace benchlint::rules::missing_field {
namespace {

// A record must fill at least one of these columns.
struct Need {
  std::vector<const Column*> columns;
  std::string name;
  bool is_required = true;  // by the schema or the config, and not only because it says what was measured
};

bool fills_any(Record record, const std::vector<const Column*>& columns) {
  return std::any_of(columns.begin(), columns.end(), [&](const Column* column) { return record.has(*column); });
}

Finding absent_column(const Sheet& sheet, const std::string& name) {
  Finding finding = finding_at(sheet.header_place(), name);
  finding.sheet = &sheet;
  finding.field = name;
  finding.count = sheet.size();
  finding.message = fmt::format("the table has no {} column, which is required", name);
  finding.help = "add the column; if it is there under another header, map that under [columns] in benchlint.toml";
  return finding;
}

// The config may also require a column that is no field, by its header.
const Column* column_named(const Sheet& sheet, const std::string& name) {
  if (const Column* column = sheet.find(field_id(name))) return column;
  const auto found = std::find_if(sheet.columns.begin(), sheet.columns.end(), [&](const Column& column) {
    return header_key(sheet.header(column)) == header_key(name);
  });
  return sheet.schema->find(name) != nullptr || found == sheet.columns.end() ? nullptr : &*found;
}

std::vector<Need> needs_of(Context& context, const Sheet& sheet) {
  std::vector<std::string> names = sheet.schema->required;
  names.insert(names.end(), context.options.require.begin(), context.options.require.end());
  const std::vector<std::string> required = names;
  for (const Column& column : sheet.columns) {
    if (column.field->identifies && !column.implied) names.push_back(column.field->name);
  }
  std::sort(names.begin(), names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());

  std::vector<Need> needs;
  for (const std::string& name : names) {
    if (field_id(name) == fields::source) continue;
    Need need{.name = name, .is_required = sheet.is_strict || is_among(name, required)};
    for (const std::string& field : alternatives(name)) {
      if (const Column* column = column_named(sheet, field)) need.columns.push_back(column);
    }
    if (need.columns.empty()) {
      context.report(absent_column(sheet, name));
    } else {
      needs.push_back(std::move(need));
    }
  }
  return needs;
}

Finding unfilled(Record record, const Need& need) {
  const Column& column = *need.columns.front();
  const std::string text = record.text(column);
  Finding finding = finding_at(record, column, "required");
  if (need.columns.size() > 1) {
    finding.message = fmt::format("the record has no {}", need.name);
  } else if (text.empty()) {
    finding.message = fmt::format("the record has no {}", column.field->description);
  } else {
    finding.message = fmt::format("the record has no {}, only {}", column.field->description, in_quotes(text));
  }
  finding.label = "required";
  const FormatTraits& traits = record.sheet->table.traits();
  // In a page a blank may mean "as above", and a program may not know the name. In a flat file it is a gap, unless
  // it says that there is none, as "N/A" does for the accelerator of a run on a CPU.
  finding.doubts.add(Doubt::not_required, !need.is_required && (!text.empty() || traits.is_page || traits.has_keys));
  finding.help = "fill it in from the source, or remove the row";
  return finding;
}

// A dash or "N/A" says that there is no result, where an empty cell may have lost one.
bool has_placeholder(Record record) {
  const std::vector<const Column*>& columns = record.sheet->measurements;
  return !record.sheet->table.has_keys() && std::any_of(columns.begin(), columns.end(), [&](const Column* column) {
    return !record.text(*column).empty();
  });
}

Finding unmeasured(Record record) {
  Finding finding = finding_at(record, *record.sheet->measurements.front(), "unmeasured");
  finding.message = "the record has no measurement";
  finding.doubts.add(Doubt::not_required, !record.sheet->is_strict);
  finding.help = "give the result, write why there is none (such as OOM), or remove the row";
  return finding;
}

void check(Context& context) {
  for (const Sheet* sheet : context.dataset.sheets) {
    if (sheet->size() == 0) continue;
    const std::vector<Need> needs = needs_of(context, *sheet);
    context.check_records(*sheet, [&](Record record, std::vector<Finding>& found) {
      const bool measured = sheet->measurements.empty() || fills_any(record, sheet->measurements);
      if (!measured && !is_marked_as_failed(record) && (sheet->is_strict || !has_placeholder(record)))
        found.push_back(unmeasured(record));
      for (const Need& need : needs) {
        if (!measured && need.columns.front()->field->role == Role::measurement) continue;
        if (!fills_any(record, need.columns)) found.push_back(unfilled(record, need));
      }
    });
  }
}

}  // namespace

const Rule& rule() {
  static const Rule rule{
      .id = "missing-field",
      .family = "structure",
      .summary = "A required field is empty, or a record has no result",
      .manual = R"(A field is required when the schema or the dataset's `require` lists it. The fields that say what
was measured, such as the model and the hardware, are required wherever a table has their column, and every record
needs a measurement. A placeholder such as `N/A` or `TODO` counts as empty. A required column that a table lacks is
one finding, at the header.)",
      .why = R"(A result means nothing without what it was measured on.)",
      .exceptions = R"(- the record says why it has no result: `OOM`, `failed` or `timeout`, in the cell or in a
  note
- the field is the source, which `missing-source` reports)",
      .bad = {{"results.csv", "model,hardware,tok/s\nAster 8B,Kestrel,41.3\nAster 3B,,90.2\nAster 70B,Kestrel,\n"}},
      .good = {{"results.csv",
                "model,hardware,tok/s\nAster 8B,Kestrel,41.3\nAster 3B,Kestrel,90.2\nAster 70B,Kestrel,OOM\n"}},
      .check = check,
  };
  return rule;
}

}  // namespace benchlint::rules::missing_field
