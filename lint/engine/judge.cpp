#include "engine/judge.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/doubts.h"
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

// Sets the basis from the least sure column that the finding rests on, and the assumption where that is inferred.
// Returns whether the user declared that column.
bool set_basis(Finding& finding, const Sheet& sheet) {
  const Column* weakest = finding.field.empty() ? nullptr : sheet.find(field_id(finding.field));
  for (const Column* operand : finding.operands) {
    if (operand != nullptr && (weakest == nullptr || operand->basis < weakest->basis)) weakest = operand;
  }
  // A column that the user declared needs no other to vouch for its table.
  const bool is_declared = weakest != nullptr && weakest->basis == Basis::declared;
  finding.basis =
      is_declared ? Basis::declared : std::min(sheet.basis, weakest != nullptr ? weakest->basis : Basis::declared);
  if (finding.assumption.empty() && finding.basis == Basis::inferred) {
    const bool is_the_column = weakest != nullptr && weakest->basis == Basis::inferred;
    finding.assumption = is_the_column ? assumption_about(sheet, *weakest) : "the table holds benchmark results";
  }
  if (!finding.assumption.empty()) finding.basis = Basis::inferred;
  return is_declared;
}

}  // namespace

std::optional<Severity> configured_level(const Rule& rule, const Config& config, const DatasetConfig* options) {
  if (options != nullptr) {
    const auto nearest = options->rules.find(rule.id);
    if (nearest != options->rules.end() && nearest->second.severity) return nearest->second.severity;
  }
  const auto own = config.rules.find(rule.id);
  return own == config.rules.end() ? std::nullopt : own->second.severity;
}

Judge::Judge(const Rule& rule, const Config& config, const DatasetConfig* options, bool is_test_data)
    : rule_(rule), is_test_data_(is_test_data), configured_(configured_level(rule, config, options)) {}

Severity Judge::by_evidence(const Finding& finding) const {
  Severity severity = finding.is_strong ? rule_.strongest.value_or(rule_.severity) : rule_.severity;
  if (finding.as_written) severity = Severity::error;
  for (const Doubt doubt : finding.doubts) severity = std::min(severity, *entry_of(doubt).at_most);
  return severity;
}

void Judge::doubt_reading(Finding& finding) const {
  // A sum that the other rows confirm holds whatever its columns measure, and so does what the rule learned or was
  // told.
  if (finding.sheet == nullptr || finding.evidence.kind == Evidence::Kind::sum || finding.basis != Basis::stated)
    return;
  // So does the tie between a number and its copy, which a change has shown.
  if (finding.cause.document != nullptr) return;
  const bool is_declared = set_basis(finding, *finding.sheet);
  if (finding.basis != Basis::inferred) return;
  const Severity otherwise = level_of(finding);
  finding.doubts.add(Doubt::inferred_reading);
  finding.doubts.add(Doubt::barely_a_benchmark, !is_declared && finding.sheet->is_barely_results);
  if (finding.evidence.kind != Evidence::Kind::restatement) finding.fix.reset();
  if (otherwise == Severity::note) return;
  if (otherwise == Severity::error) {
    finding.message += ", assuming that " + finding.assumption;
  } else {
    finding.help += "; this assumes that " + finding.assumption;
  }
  finding.help += "; to declare what a column is, name it under [columns] in benchlint.toml";
}

void Judge::doubt_test_data(Finding& finding) const {
  if (!is_test_data_) return;
  finding.fix.reset();
  const Severity otherwise = level_of(finding);
  // A file that cannot be read at all is not excused, since it may hide results.
  finding.doubts.add(Doubt::test_data,
                     finding.sheet != nullptr || rule_.needs_history || finding.basis == Basis::learned);
  if (level_of(finding) != otherwise)
    finding.help += "; this is a note since the file lies among test data, unless you name it";
}

bool Judge::weigh(Finding& finding) const {
  if (std::ranges::any_of(finding.doubts, [](Doubt doubt) { return !entry_of(doubt).at_most; })) return false;
  finding.rule = &rule_;
  if (rule_.severity != Severity::note && by_evidence(finding) == Severity::note) finding.score /= 2;
  doubt_reading(finding);
  doubt_test_data(finding);
  finding.severity.level_ = level_of(finding);
  return true;
}

}  // namespace benchlint
