#include <fmt/core.h>

#include "engine/context.h"
#include "provenance/quotes/leftovers.h"
#include "provenance/quotes/names.h"
#include "provenance/quotes/phrases.h"
#include "text/wording.h"

namespace benchlint::rules::unquoted_value {
namespace {

Finding unquoted(Record record, const Column& column, const std::string& value) {
  Finding finding = finding_at(record, column);
  finding.message = fmt::format("the quote does not give the {}, {}", column.field->description, value);
  finding.label = "not in the quote";
  finding.help = "check the source, then correct the cell, or quote the passage that gives it";
  return finding;
}

Finding unquoted_number(Record record, const Column& column, std::string_view quote, const Trace& trace) {
  Finding finding = unquoted(record, column, as_recorded(record, column));
  if (trace.mention == nullptr) return finding;
  finding.message += trace.supports() ? "; it can only be worked out from " : "; it has ";
  finding.message += as_mentioned(quote, *trace.mention);
  finding.related.push_back(related_quote(record, quote, trace.numeral->span));
  return finding;
}

// A cell that is empty, or that another rule has faulted, has nothing to quote.
bool has_value(const Context& context, Record record, const Column& column) {
  const bool is_number = column.is_numeric() && column.storage != Column::Storage::text;
  return is_number ? context.aside().is_sound(record, column) : record.has(column);
}

void check_record(const Context& context, Record record, std::vector<const Column*> columns,
                  std::span<const Measure> measures, std::vector<Finding>& found) {
  std::erase_if(columns, [&](const Column* column) { return !has_value(context, record, *column); });
  if (columns.empty()) return;
  std::string scratch;
  const std::string_view quote = quote_of(record, scratch);
  if (quote.empty()) {
    const Column* cell = record.sheet->find(fields::quote);
    const bool is_required =
        is_among("quote", context.options.require) || is_among("quote", record.sheet->schema->required);
    if (is_required && (cell == nullptr || !record.has(*cell))) return;  // missing-field says so
    Finding& finding =
        found.emplace_back(cell != nullptr ? finding_at(record, *cell, "none") : finding_at(record, "none"));
    finding.message = "this record has no quote, and its " + columns.front()->field->description + " must be quoted";
    finding.help = "copy the passage of the source that gives it into a quote column";
    return;
  }
  thread_local Matcher matcher;
  const std::span<const Trace> traces = matcher.match_quote(record, measures, quote);
  for (const Column* column : columns) {
    const auto measure = std::ranges::find(measures, column, [](const Measure& any) { return &any.column(); });
    if (measure != measures.end()) {
      const Trace& trace = traces[static_cast<std::size_t>(measure - measures.begin())];
      if (trace.kind != Trace::Kind::given) found.push_back(unquoted_number(record, *column, quote, trace));
      continue;
    }
    const std::string text = record.text(*column);
    const auto is_it = [&](const Mention& mention) { return cell_has(record, *column, quote, mention); };
    if (text_has_name(quote, text, *column->field) ||
        (column->is_numeric() && std::ranges::any_of(matcher.mentions(), is_it)))
      continue;
    found.push_back(unquoted(record, *column, in_quotes(text)));
  }
}

void check(Context& context) {
  if (context.options.quoted.empty()) return context.idle("the config lists no field under `quoted`");
  Measures all_measures;
  for (const Sheet* sheet : context.dataset.sheets) {
    std::vector<const Column*> columns;
    for (const Column& column : sheet->columns) {
      if (is_among(column.field->name, context.options.quoted)) columns.push_back(&column);
    }
    const std::span<const Measure> measures = all_measures.of(*sheet);
    auto findings = collect_in_parallel<Finding>(sheet->size(), [&](std::size_t row, std::vector<Finding>& found) {
      if (!sheet->is_mirrored(row)) check_record(context, (*sheet)[row], columns, measures, found);
    });
    for (Finding& finding : findings) blame(finding);
    context.report(std::move(findings));
  }
}

constexpr std::string_view strict = "quoted = [\"decode_tps\", \"hardware\"]\n";

}  // namespace

const Rule& rule() {
  static const Rule rule{
      .id = "unquoted-value",
      .family = "sources",
      .summary = "A field that must be quoted is not in the record's quote",
      .manual = R"(The strict form of `quote-mismatch`, for the fields that the config lists under `quoted`. A
number must stand in the quote, in any unit that fits; one that can only be worked out from it does not count. Every
word of a name must stand there too, in any letter case and with any punctuation.)",
      .why = R"(A curated dataset can then prove every cell from its source.)",
      .exceptions = R"(- the cell is empty)",
      .bad = {{"results.csv", R"(model,hardware,tok/s,source,quote
Aster 3B,Kestrel,90.2,https://example.org/runs/2,Aster 3B on an Osprey gives 90.2 tok/s
)"},
              {"benchlint.toml", strict}},
      .good = {{"results.csv", R"(model,hardware,tok/s,source,quote
Aster 3B,Kestrel,90.2,https://example.org/runs/2,Aster 3B on a Kestrel gives 90.2 tok/s
)"},
               {"benchlint.toml", strict}},
      .check = check,
  };
  return rule;
}

}  // namespace benchlint::rules::unquoted_value
