#include "rules/values/unlikely_statistics.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "engine/doubts.h"
#include "meaning/resolver.h"
#include "rules/values/cells.h"
#include "rules/values/failures.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint::rules {
namespace {

// Of a long table, so many rows show whether a column is worth a pass.
constexpr std::size_t rows_to_glance_at = 512;

std::size_t glance_step(const Sheet& sheet) {
  return sheet.size() / rows_to_glance_at + 1;
}

// The zeros of 27.00 do not count.
bool has_three_digits(const Number& number) {
  const bool is_short = number.value < 100 && number.value == std::floor(number.value);
  return std::abs(number.value) >= 199 * static_cast<double>(number.rounding) && !is_short;
}

void report_unlikely(Context& context, std::vector<Finding> findings) {
  for (Finding& finding : findings) {
    finding.doubts.add(Doubt::only_unlikely);
    finding.score = 0.8;
    blame(finding);
  }
  context.report(with_one_cause(std::move(findings)));
}

bool has_spreads(const Sheet& sheet, const Column& column) {
  for (std::size_t row = 0; row < sheet.size(); row += glance_step(sheet)) {
    if (column.number(row).has_spread) return true;
  }
  return false;
}

// What a label says apart from "peak" and "mean".
std::vector<std::string> measured_words(const LabelParts& parts, const Schema& schema) {
  const auto is_peak = [](const Term& term) { return term.name == "peak"; };
  const auto peak = std::find_if(schema.terms.begin(), schema.terms.end(), is_peak);
  std::vector<std::string> words = parts.words;
  std::erase_if(words, [&](const std::string& word) { return is_among(word, peak->phrases); });
  for (const auto& [field, value] : parts.settings) words.push_back(value);
  words.push_back(parts.unit != nullptr ? parts.unit->quantity : "");
  std::sort(words.begin(), words.end());
  return words;
}

// `is_sure`: the labels say that the one is the peak and the other the mean. Otherwise most rows must show it.
void check_peak(Context& context, const Sheet& sheet, const Column& peak, const Column& mean, bool is_sure) {
  const auto in_base_unit = [](const Column& column, std::size_t row) {
    return column.number(row).interval() * Interval::exactly(column.field->unit.size);
  };
  std::vector<Finding> found;
  std::size_t tested = 0;
  for (std::size_t row = 0; row < sheet.size(); ++row) {
    const Record record = sheet[row];
    if (!context.aside().is_comparable(record, peak) || !context.aside().is_comparable(record, mean)) continue;
    if (is_sure) {
      for (const Column* column : {&peak, &mean}) context.coverage.add(record, *column, Witness::identity);
    }
    if (peak.number(row).value <= 0 || sheet.is_mirrored(row)) continue;
    ++tested;
    if (in_base_unit(peak, row).high >= in_base_unit(mean, row).low) continue;
    Finding& finding = found.emplace_back(finding_at(record, peak, "peak"));
    finding.message = fmt::format("the peak, {}, is below the mean, {}", record.text(peak), record.text(mean));
    finding.related.push_back({record.place(mean), "mean"});
    finding.help = "check the source for swapped columns, or for two ways of measuring";
  }
  if (is_sure || 2 * found.size() < tested) report_unlikely(context, std::move(found));
}

// The highest value of a column, if it is round and several rows have it while the others all differ.
std::optional<double> ceiling_of(const Sheet& sheet, const Column& column) {
  constexpr std::size_t fewest = 4;
  std::vector<double> values;
  for (std::size_t row = 0; row < sheet.size(); row += glance_step(sheet)) {
    if (column.number(row).is_comparable())
      values.push_back(column.number(row).value * column.field->unit.size / column.unit.size);
  }
  if (values.size() < 2 * fewest) return std::nullopt;
  const double top = *std::max_element(values.begin(), values.end());
  const std::size_t tied = std::erase(values, top);
  if (tied < fewest || tied * 20 < values.size() || values.size() < fewest || top <= 0) return std::nullopt;
  const double step = power_of_ten(static_cast<int>(std::floor(std::log10(top))) - 1);
  const auto is_round = [&](double value) { return std::abs(value / step - std::round(value / step)) < 1e-6; };
  const auto round = static_cast<std::size_t>(std::count_if(values.begin(), values.end(), is_round));
  const bool vary = std::set(values.begin(), values.end()).size() * 10 >= values.size() * 9;
  if (!is_round(top) || !vary || round * 10 > values.size()) return std::nullopt;
  return top * column.unit.size / column.field->unit.size;
}

}  // namespace

bool check_repeated_spreads(Context& context, const Sheet& sheet) {
  bool any = false;
  for (const Column* column : sheet.measurements) {
    if (column->is_derived || !has_spreads(sheet, *column)) continue;
    any = true;
    report_unlikely(
        context, collect_in_parallel<Finding>(sheet.size(), [&](std::size_t row, auto& found) {
          const Record record = sheet[row];
          const Number& number = column->number(row);
          if (!number.has_spread || !has_three_digits(number) || !context.aside().is_comparable(record, *column))
            return;
          if (std::abs(record.spread(*column) - number.value) > number.value * 1e-9 || sheet.is_mirrored(row)) return;
          Finding& finding = found.emplace_back(finding_at(record, *column, "spread"));
          finding.message = fmt::format("the deviation of {} is the value again", record.text(*column));
          finding.help = "check the source; the mean was probably written in place of the deviation";
        }));
  }
  return any;
}

bool check_peaks(Context& context, const Sheet& sheet) {
  if (sheet.measurements.size() < 2) return false;
  const Schema& schema = *sheet.schema;
  const LabelParser& labels = context.options.resolver->labels(schema);
  std::map<std::vector<std::string>, std::pair<const Column*, const Column*>> pairs;
  std::vector<const Column*> throughputs;
  for (const Column* column : sheet.measurements) {
    const std::shared_ptr<const LabelParts> parts = labels.parse(sheet.header(*column));
    const bool is_peak = (parts->senses & schema.sense("peak")) != 0;
    if (is_peak && parts->statistic.empty()) pairs[measured_words(*parts, schema)].first = column;
    if (!is_peak && parts->statistic == "mean") pairs[measured_words(*parts, schema)].second = column;
    if (!is_peak && parts->statistic.empty() &&
        (parts->senses & (schema.sense("total") | schema.sense("throughput"))) == schema.sense("throughput"))
      throughputs.push_back(column);
  }
  bool any = false;
  for (const auto& [words, pair] : pairs) {
    const auto [peak, mean] = pair;
    if (peak == nullptr) continue;
    // A throughput is a mean over its run, whether or not it says so.
    const bool has_throughput = throughputs.size() == 1 &&
                                throughputs.front()->field->unit.name == peak->field->unit.name &&
                                (labels.parse(sheet.header(*peak))->senses & schema.sense("throughput")) != 0;
    if (mean == nullptr && !has_throughput) continue;
    check_peak(context, sheet, *peak, mean != nullptr ? *mean : *throughputs.front(), mean != nullptr);
    any = true;
  }
  return any;
}

bool check_ceilings(Context& context, const Sheet& sheet) {
  bool any = false;
  for (const Column* column : sheet.measurements) {
    // A score may well be perfect several times.
    if (!column->is_result || column->field->unit.name.empty() || !column->field->statistic.empty()) continue;
    const std::optional<double> ceiling = ceiling_of(sheet, *column);
    if (!ceiling) continue;
    std::vector<Record> clamped;
    bool is_passed = false;
    for (std::size_t row = 0; row < sheet.size(); ++row) {
      if (!context.aside().is_comparable(sheet[row], *column) || sheet.is_mirrored(row)) continue;
      is_passed |= column->number(row).value > *ceiling * (1 + 1e-9);
      if (column->number(row).value > *ceiling * (1 - 1e-9)) clamped.push_back(sheet[row]);
    }
    std::erase_if(clamped, is_marked_as_failed);
    if (is_passed || clamped.size() < 2) continue;
    any = true;
    Finding finding = finding_at(clamped.front(), *column, "ceiling");
    for (const Record record : std::span(clamped).subspan(1)) {
      relate(finding, record, record.place(*column), "the same");
      blame(finding, record, *column);
    }
    finding.message = fmt::format("the {} is exactly {} in {}, and never more", column->field->description,
                                  clamped.front().text(*column), counted(clamped.size(), "record"));
    finding.help =
        "this looks like a time-out or a cap, not a measurement; if it is, write it as a bound, with > before it";
    report_unlikely(context, {std::move(finding)});
  }
  return any;
}

}  // namespace benchlint::rules
