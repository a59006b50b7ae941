#include "engine/basis.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/rule.h"
#include "text/wording.h"

namespace benchlint {
namespace {

std::string assumption_about(const Sheet& sheet, const Column& column) {
  const std::string& header = sheet.header(column);
  const std::string reason = column.reason.empty() ? "" : " (" + column.reason + ")";
  if (!column.known) return fmt::format("{} is a measurement{}", in_quotes(header), reason);
  if (header == column.field->name) return fmt::format("this is the {}{}", column.field->description, reason);
  return fmt::format("{} is the {}{}", in_quotes(header), column.field->description, reason);
}

// A time or a score is in all sorts of tables. A benchmark also names what it measured, or has a measurement of its
// own.
bool is_barely_a_benchmark(const Sheet& sheet) {
  if (sheet.basis != Basis::inferred) return false;
  const bool has_subject = std::ranges::any_of(
      sheet.configuration, [](const Column* column) { return column->field->identifies && !column->implied; });
  return std::ranges::none_of(sheet.measurements, [&](const Column* column) {
    return column->is_result && (has_subject || (column->known && !column->field->is_vague));
  });
}

}  // namespace

void excuse_test_data(Finding& finding) {
  finding.fix.reset();
  if (finding.severity == Severity::note || (finding.sheet == nullptr && !finding.rule->needs_history)) return;
  finding.severity = Severity::note;
  finding.help += "; this is a note since the file lies among test data, unless you name it";
}

void weigh_basis(Finding& finding) {
  const Sheet* sheet = finding.sheet;
  // A sum that the other rows confirm holds whatever its columns measure.
  if (sheet == nullptr || finding.evidence.kind == Evidence::Kind::sum) return;
  const Column* weakest = finding.field.empty() ? nullptr : sheet->find(field_id(finding.field));
  for (const Column* operand : finding.operands) {
    if (operand != nullptr && (weakest == nullptr || operand->basis < weakest->basis)) weakest = operand;
  }
  // A column that the user declared needs no other to vouch for its table.
  const bool is_declared = weakest != nullptr && weakest->basis == Basis::declared;
  finding.basis =
      is_declared ? Basis::declared : std::min(sheet->basis, weakest != nullptr ? weakest->basis : Basis::declared);
  if (finding.assumption.empty() && finding.basis == Basis::inferred) {
    const bool is_the_column = weakest != nullptr && weakest->basis == Basis::inferred;
    finding.assumption = is_the_column ? assumption_about(*sheet, *weakest) : "the table holds benchmark results";
  }
  if (finding.assumption.empty()) return;
  finding.basis = Basis::inferred;
  finding.fix.reset();
  if (finding.severity == Severity::note) return;
  if (finding.severity == Severity::error) {
    finding.message += ", assuming that " + finding.assumption;
  } else {
    finding.help += "; this assumes that " + finding.assumption;
  }
  finding.severity = !is_declared && is_barely_a_benchmark(*sheet) ? Severity::note : Severity::warning;
  finding.help += "; to declare what a column is, name it under [columns] in benchlint.toml";
}

}  // namespace benchlint
