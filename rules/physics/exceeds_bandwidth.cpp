#include <fmt/core.h>

#include <optional>

#include "dataset/ceilings.h"
#include "engine/context.h"
#include "engine/doubts.h"
#include "rules/repeats/comparison.h"
#include "text/wording.h"

namespace benchlint::rules::exceeds_bandwidth {
namespace {

// For overclocked memory, and figures that were rounded.
constexpr double margin = 1.05;

Finding finding_for(const repeats::Reading& rate, const Ceiling& sum, const Bandwidth& terms) {
  const Field& field = *rate.column->field;
  const double ratio = rate.value / sum.rate();
  const bool verified = sum.is_verified();
  const std::string ceiling = repeats::with_unit(sum.rate(), field, 3);
  Finding finding = finding_at(rate.record, *rate.column);
  finding.fold = Finding::Fold::never;
  finding.message = fmt::format(
      "{} is more than one stream can reach: {} reads {} GB/s, and each step reads {} GB of {} at {} ({} billion "
      "weights × {} bits), which allows {}",
      shown(rate), sum.hardware->name, print_short(sum.gb_per_s), print_short(sum.gigabytes(), 3), sum.model->name,
      sum.quant != nullptr ? sum.quant->name : "the narrowest quantisation", print_short(sum.billions),
      print_short(sum.bits), ceiling);
  finding.label = repeats::multiple(ratio) + " the ceiling";
  finding.help = terms.innocent.empty()
                     ? "check the value and the names against the source"
                     : fmt::format("it may be {}; if so, say it on the row, and else check the source", terms.innocent);
  finding.score = (0.9 - 0.5 / ratio) * (verified ? 1 : 0.8);
  finding.evidence = {.kind = Evidence::Kind::ceiling, .measure = &field, .reference = sum.rate()};
  finding.evidence.points.push_back({rate.record, 0, rate.value, true});
  finding.evidence.summary =
      fmt::format("{} = {}{}", sum.formula(), ceiling, verified ? "" : " (a fact is unverified)");
  return finding;
}

// In a header, a heading or a path, "Q8" is as often the type of the cache as that of the weights, and so is "fp16" in
// a model's name. The weights may then be of the usual 4 bits.
bool may_be_narrower(Record record, const Ceiling& sum, double rate) {
  constexpr double usual_bits = 4;
  constexpr double half_precision = 16;
  if (sum.quant == nullptr || sum.has_quant_cell) return sum.quant == nullptr;
  const Sheet& sheet = *record.sheet;
  const bool is_in_name = sheet.find(field_id(sheet.schema->bandwidth->quant)) == nullptr &&
                          !sheet.find(field_id(sheet.schema->bandwidth->model))->implied;
  return (!is_in_name || sum.bits >= half_precision) && rate <= sum.rate() * margin * sum.bits / usual_bits;
}

// False when the sheet lacks the columns or the facts.
bool check_sheet(const Sheet& sheet, Context& context) {
  const Ceilings ceilings(sheet);
  if (ceilings.rates() == nullptr) return false;
  const Column& column = *ceilings.rates();
  context.check_records(sheet, [&](Record record, std::vector<Finding>& found) {
    const std::optional<Ceiling> sum = ceilings.loosest_of(record);
    if (!sum || !context.aside().is_comparable(record, column)) return;
    if (sum->quant != nullptr) context.coverage.add(record, column, Witness::physics);
    if (column.numbers[record.row].value <= sum->rate() * margin) return;
    const repeats::Reading rate = repeats::reading_at(record, column);
    if (rate.range.low > sum->rate() * margin && is_one_plain_stream(record)) {
      found.push_back(finding_for(rate, *sum, *sheet.schema->bandwidth));
      found.back().doubts.add(Doubt::unstated_width, may_be_narrower(record, *sum, rate.value));
    }
  });
  return true;
}

void check(Context& context) {
  bool checked = false;
  for (const Sheet* sheet : context.dataset.sheets) checked = check_sheet(*sheet, context) || checked;
  if (!checked) context.idle("no table has a rate with a known hardware and model");
}

}  // namespace

const Rule& rule() {
  static const Rule definition{
      .id = "exceeds-bandwidth",
      .family = "physics",
      .severity = Severity::warning,
      .summary = "One stream decodes faster than the hardware can read the weights",
      .manual = R"(Reports a decode rate more than 5% above memory bandwidth ÷ (active parameters × bits per weight
÷ 8). The facts err on the generous side: a name that covers several variants takes the fastest chip and the
smallest model, and an unknown quantisation counts as 1 bit. Add facts of your own under `[facts]` in
`benchlint.toml`.)",
      .why = R"(Each token of one stream reads every active weight once. This needs no second record, so it finds a
row under the wrong chip, or a batch's total stored as one stream.)",
      .exceptions = R"(- the hardware or the model is unknown
- a cell, the notes or the heading speak of a batch, several cards or speculative decoding)",
      .score = "0.9 − 0.5 × ceiling / rate. Then × 0.8 if the fact about the hardware or the model is unverified.",
      .bad = {{"results.csv", "model,hardware,quant,tps\nLlama 3.1 70B,RTX 4090,Q4_K_M,95.3\n"}},
      .good = {{"results.csv", "model,hardware,quant,tps\nLlama 3.1 8B,RTX 4090,Q4_K_M,95.3\n"}},
      .check = check,
  };
  return definition;
}

}  // namespace benchlint::rules::exceeds_bandwidth
