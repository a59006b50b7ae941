#include "triage/order.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>

#include "engine/rule.h"
#include "text/hash.h"

namespace benchlint {
namespace {

// The share of such warnings and errors that lead to a corrected number. docs/triage.md gives the grounds.
double share_of_wrong_numbers(const Finding& finding) {
  // A value far from its siblings breaks no limit, and is more often a cold start or another kind of run.
  constexpr double only_unusual = 0.4;
  if (finding.evidence.kind == Evidence::Kind::range) return only_unusual;
  constexpr double about_no_number = 0.3;
  static const std::map<std::string_view, double> shares{
      {"unit-mismatch", 1},     {"derived-mismatch", 0.95},  {"quote-mismatch", 0.9},
      {"invalid-value", 0.9},   {"syntax-error", 0.9},       {"impossible-statistics", 0.85},
      {"mirror-mismatch", 0.8}, {"unknown-key", 0.8},        {"out-of-range", 0.7},
      {"misplaced-value", 0.7}, {"exceeds-bandwidth", 0.7},  {"summary-mismatch", 0.65},
      {"failed-run", 0.6},      {"copied-measurement", 0.6}, {"outlier", 0.6},
      {"source-drift", 0.6},    {"unexpected-value", 0.5},   {"trend-break", 0.5},
      {"contradiction", 0.4},
  };
  const auto found = shares.find(finding.rule->id);
  return found == shares.end() ? about_no_number : found->second;
}

std::optional<double> number_in(std::string_view text) {
  const std::optional<Printed> number = leading_number(text, DecimalMark::unknown);
  return number ? std::optional(number->value) : std::nullopt;
}

// What the blamed number is, and what it should be, in one unit.
std::optional<std::pair<double, double>> written_and_expected(const Finding& finding) {
  const Evidence& evidence = finding.evidence;
  if (evidence.kind == Evidence::Kind::range) {
    const auto odd = std::ranges::find(evidence.points, true, &Evidence::Point::odd);
    const auto usual = std::ranges::find(evidence.points, false, &Evidence::Point::odd);
    if (odd != evidence.points.end() && usual != evidence.points.end()) return std::pair(odd->y, usual->y);
  }
  const Number* own = finding.record ? finding.record.number(field_id(finding.field)) : nullptr;
  const bool has_reference = evidence.kind != Evidence::Kind::none && evidence.reference != 0;
  if (has_reference && evidence.measure != nullptr && own != nullptr) return std::pair(own->value, evidence.reference);
  if (has_reference && evidence.kind == Evidence::Kind::sum && !evidence.cells.empty()) {
    if (const auto stated = number_in(evidence.cells.front().back().text))
      return std::pair(*stated, evidence.reference);
  }
  const std::optional<Fix>& fix = finding.fix;
  if (!fix || fix->column == nullptr || !fix->column->is_numeric()) return {};
  const std::optional<double> written = number_in(fix->record.text(*fix->column));
  const std::optional<double> expected = number_in(fix->text);
  return written && expected ? std::optional(std::pair(*written, *expected)) : std::nullopt;
}

// 0.7 for a number that is 0.1% off, 0.8 for 1%, 0.9 for 10%, and 1 from a factor of e up.
double weight_of_distance(const Finding& finding) {
  constexpr double unknown = 0.9;
  const auto numbers = written_and_expected(finding);
  if (!numbers) return unknown;
  const double ratio = numbers->first / numbers->second;
  if (!std::isfinite(ratio) || ratio <= 0) return 1;
  return 1 + 0.1 * std::log10(std::clamp(std::abs(std::log(ratio)), 0.001, 1.0));
}

std::uint64_t hash_table_of(Record record) {
  const Table& table = record.sheet->table;
  return mix(hash_text(table.document->path()), table.header_span.begin);
}

}  // namespace

double priority_of(const Finding& finding) {
  constexpr std::array<double, 3> by_severity{0.1, 0.7, 1};
  double distance = 0;
  for (const Finding& member : members_of(finding)) distance = std::max(distance, weight_of_distance(member));
  const Severity severity = finding.severity;
  return share_of_wrong_numbers(finding) * by_severity.at(static_cast<std::size_t>(severity)) * finding.score *
         distance;
}

std::vector<std::uint64_t> shared_causes_of(const Finding& finding) {
  if (!finding.folded.empty() || (!finding.record && finding.field.empty())) return {};
  const Severity severity = finding.severity;
  const std::uint64_t kind =
      mix(mix(hash_text(finding.rule->id), static_cast<std::uint64_t>(severity)), hash_text(finding.field));
  // One key has the same fault in many rows of a file, or one program wrote the same slip into each of its files.
  if (!finding.record) {
    const std::uint64_t in_file = mix(hash_text(finding.place.document->path()), hash_text(finding.kind));
    return {mix(kind, in_file), mix(kind, hash_text(finding.message))};
  }
  const std::uint64_t in_table = mix(kind, hash_table_of(finding.record));
  // Whole rows that repeat those of one table were pasted or logged twice.
  if (finding.field.empty() && finding.others.size() == 1)
    return {mix(in_table, hash_table_of(finding.others.front()))};
  if (severity != Severity::note) return {};
  // Repeats that disagree all over a table differ in a setting that no column records.
  return {finding.rule->id == "contradiction" ? in_table : mix(in_table, hash_text(finding.message))};
}

}  // namespace benchlint
