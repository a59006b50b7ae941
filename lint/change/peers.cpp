#include "change/peers.h"

#include <cmath>

namespace benchlint {
namespace {

// Repeats of one run differ by about this share.
constexpr double usual_noise = 0.03;

bool is_near(double left, double right, double share = usual_noise) {
  return std::abs(left - right) <= share * std::max(std::abs(left), std::abs(right));
}

}  // namespace

bool weighs_numbers(const Finding& finding) {
  return finding.evidence.kind != Evidence::Kind::none;
}

bool agree(Record record, Record usual) {
  return usual &&
         std::all_of(record.sheet->measurements.begin(), record.sheet->measurements.end(), [&](const Column* column) {
           if (!column->is_numeric() || !column->field->compared || !column->number(record.row).is_readable())
             return true;
           const Number* other = usual.number(column->field->id);
           return other != nullptr && other->is_readable() && is_near(column->number(record.row).value, other->value);
         });
}

Record most_suspect(const Finding& finding, const std::vector<Record>& changed) {
  Record suspect = changed.front();
  std::pair<bool, double> worst{false, -1};
  for (const Evidence::Point& point : finding.evidence.points) {
    const std::pair<bool, double> suspicion{point.odd, std::abs(point.y - finding.evidence.reference)};
    if (suspicion <= worst || std::find(changed.begin(), changed.end(), point.record) == changed.end()) continue;
    worst = suspicion;
    suspect = point.record;
  }
  return suspect;
}

Record usual_record(const Finding& finding, const Change& change) {
  if (finding.evidence.kind != Evidence::Kind::group) return {};
  for (const Evidence::Point& point : finding.evidence.points) {
    if (!point.odd && is_near(point.y, finding.evidence.reference) && change.is_untouched(point.record)) {
      return point.record;
    }
  }
  return {};
}

bool is_no_worse(const Finding& finding, const Finding& old, const std::vector<Record>& changed, const Config& config) {
  if (!weighs_numbers(finding) || old.identity != finding.identity) return false;
  // A group keeps its identity until a record that is far from its median joins it. A newcomer also moves that median,
  // though, so it is held against the old one. A tolerance of 1 or more is a factor, and judges a single record.
  const double share = tolerance_of(*finding.rule, config);
  if (old.evidence.kind != Evidence::Kind::group || share <= 0 || share >= 1) return true;
  return std::all_of(changed.begin(), changed.end(), [&](Record record) {
    const Number* number = record.number(old.evidence.measure->id);
    return number == nullptr || !number->is_comparable() || is_near(number->value, old.evidence.reference, share);
  });
}

}  // namespace benchlint
