#include <fmt/core.h>

#include <array>

#include "dataset/settings.h"
#include "engine/context.h"
#include "engine/doubts.h"
#include "rules/repeats/comparison.h"
#include "schema/names.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint::rules::exceeds_bandwidth {
namespace {

// For overclocked memory, and figures that were rounded.
constexpr double margin = 1.05;

// The facts of a name column, looked up once for each distinct name.
struct Known {
  struct Entry {
    const Fact* fact = nullptr;
    double figure = 0;
    double cap = 0;  // the field's second figure, if the fact has one
  };

  const Column* column = nullptr;
  std::vector<Entry> entries;

  Entry of(Record record) const { return column == nullptr ? Entry{} : entries[column->labels[record.row]]; }
};

// Finds the facts of one field in the names of a column, which may be another field's. False when there are none.
bool look_up(const Sheet& sheet, const std::string& field, const std::string& column, Known& known) {
  const Column* names = sheet.find(field_id(column));
  if (names == nullptr || names->storage != Column::Storage::labels) return false;
  known.column = names;
  const Field& named = *sheet.schema->find(field);
  bool any = false;
  for (const Label& label : known.column->dictionary) {
    Known::Entry& entry = known.entries.emplace_back();
    entry.fact = label.state == State::valid ? sheet.schema->facts->meant(named, label.text) : nullptr;
    if (entry.fact == nullptr) continue;
    any = true;
    entry.figure = entry.fact->figures.at(named.figures.front());
    if (const auto cap = entry.fact->figures.find(named.figures.back());
        named.figures.size() > 1 && cap != entry.fact->figures.end()) {
      entry.cap = cap->second;
    }
  }
  return any;
}

struct Sum {
  const Fact* hardware;
  const Fact* model;
  const Fact* quant;
  double gb_per_s;
  double billions;
  double bits;

  double gigabytes() const { return billions * bits / 8; }
  double ceiling() const { return gb_per_s / gigabytes(); }
};

// What the table says of a record outside its notes: its headings, and the cells that switch something on.
std::string surroundings_of(Record record) {
  std::string text;
  for (const Passage& passage : record.sheet->table.headings) (text += passage.text) += '\n';
  for (const Passage& passage : record.sheet->table.lead) (text += passage.text) += '\n';
  for (const Sibling& key : record.sheet->table.siblings) {
    const std::string value = record.sheet->table.text(key.cell);
    if (!value.empty() && setting_value(value) != "0") text += fmt::format("{}={}\n", key.key, value);
  }
  for (const Column* column : record.sheet->configuration) {
    if (!record.has(*column)) continue;
    const std::string value = record.text(*column);
    if (setting_value(value) == "0") continue;
    text += column->known ? value : fmt::format("{}={}", record.sheet->header(*column), value);
    text += '\n';
  }
  return text;
}

// Streams or devices.
bool has_several(Record record, const std::vector<FieldId>& counts) {
  return std::any_of(counts.begin(), counts.end(), [&](FieldId field) {
    const Number* number = record.number(field);
    return number != nullptr && number->state != State::empty && !(number->is_comparable() && number->value <= 1);
  });
}

bool is_one_plain_stream(Record record, const Bandwidth& terms) {
  const std::array<std::string, 3> texts{record.value(fields::notes), record.value(fields::quote),
                                         surroundings_of(record)};
  return std::none_of(texts.begin(), texts.end(), [&](const std::string& text) {
    const std::vector<StatedSetting> stated = settings_in(text, *record.sheet->schema);
    return terms.unless.found_in(text) || std::any_of(stated.begin(), stated.end(), [&](const StatedSetting& setting) {
             return is_among(setting.name, terms.single) && setting.value != "1" && setting.value != "0";
           });
  });
}

Finding finding_for(const repeats::Reading& rate, const Sum& sum, const Bandwidth& terms) {
  const Field& field = *rate.column->field;
  const double ratio = rate.value / sum.ceiling();
  const bool verified = !sum.hardware->source.empty() && !sum.model->source.empty();
  const std::string ceiling = repeats::with_unit(sum.ceiling(), field, 3);
  Finding finding = finding_at(rate.record, *rate.column);
  finding.fold = Finding::Fold::never;
  finding.message = fmt::format(
      "{} is more than one stream can reach: {} reads {} GB/s, and each step reads {} GB of {} at {} ({} billion "
      "weights × {} bits), which allows {}",
      shown(rate), sum.hardware->name, print_short(sum.gb_per_s), print_short(sum.gigabytes(), 3), sum.model->name,
      sum.quant->name, print_short(sum.billions), print_short(sum.bits), ceiling);
  finding.label = repeats::multiple(ratio) + " the ceiling";
  finding.help = terms.innocent.empty()
                     ? "check the value and the names against the source"
                     : fmt::format("it may be {}; if so, say it on the row, and else check the source", terms.innocent);
  finding.score = (0.9 - 0.5 / ratio) * (verified ? 1 : 0.8);
  finding.evidence = {.kind = Evidence::Kind::ceiling, .measure = &field, .reference = sum.ceiling()};
  finding.evidence.points.push_back({rate.record, 0, rate.value, true});
  finding.evidence.summary =
      fmt::format("{} GB/s ÷ {} GB = {}{}", print_short(sum.gb_per_s), print_short(sum.gigabytes(), 3), ceiling,
                  verified ? "" : " (a fact is unverified)");
  return finding;
}

// A label may only name an architecture, so a smaller size that the record states holds. A larger one does not, as it
// counts experts that a token leaves unread.
double billions_read(Record record, const Column* stated, double by_label) {
  const Number* number = stated != nullptr && stated->known ? record.number(stated->field->id) : nullptr;
  const bool is_given = number != nullptr && number->is_comparable() && number->value > 0;
  return is_given ? std::min(number->value, by_label) : by_label;
}

// False when the sheet lacks the columns or the facts.
bool check_sheet(const Sheet& sheet, Context& context) {
  if (!sheet.schema->bandwidth) return false;
  const Bandwidth& terms = *sheet.schema->bandwidth;
  const Column* rates = sheet.find(field_id(terms.rate));
  Known hardware;
  Known model;
  if (rates == nullptr || rates->storage != Column::Storage::numbers ||
      !look_up(sheet, terms.hardware, terms.hardware, hardware) || !look_up(sheet, terms.model, terms.model, model)) {
    return false;
  }
  Known quant;
  Known quant_in_model;
  const bool has_quant = look_up(sheet, terms.quant, terms.quant, quant);
  if (!look_up(sheet, terms.quant, terms.model, quant_in_model) && !has_quant) return false;
  const Column& column = *rates;
  const Column* parameters = sheet.find(field_id(terms.parameters));
  std::vector<FieldId> counts;
  for (const std::string& name : terms.single) {
    if (sheet.find(field_id(name)) != nullptr) counts.push_back(field_id(name));
  }
  context.check_records(sheet, [&](Record record, std::vector<Finding>& found) {
    const Known::Entry chip = hardware.of(record);
    const Known::Entry weights = model.of(record);
    // "dtype: float16" beside a model named "…-AWQ" is of the activations, so the narrower of the two holds.
    Known::Entry width = quant.of(record);
    if (const Known::Entry named = quant_in_model.of(record); named.fact != nullptr) {
      const bool is_stated = quant.column != nullptr && record.has(*quant.column);
      if (!is_stated || named.figure < width.figure) width = named;
    }
    if (chip.fact == nullptr || weights.fact == nullptr || width.fact == nullptr) return;
    const double bits = weights.cap > 0 ? std::min(weights.cap, width.figure) : width.figure;
    const Sum sum{chip.fact, weights.fact, width.fact, chip.figure, billions_read(record, parameters, weights.figure),
                  bits};
    const Number& number = column.numbers[record.row];
    if (!context.aside().is_comparable(record, column) || has_several(record, counts)) return;
    context.coverage.add(record, column, Witness::physics);
    if (number.value <= sum.ceiling() * margin) return;
    const repeats::Reading rate = repeats::reading_at(record, column);
    if (rate.range.low > sum.ceiling() * margin && is_one_plain_stream(record, terms)) {
      found.push_back(finding_for(rate, sum, terms));
      // In a header or a name, "fp16" is as often the type of the cache or the activations as that of the weights.
      constexpr double half_precision = 16;
      const bool has_own_cell = quant.column != nullptr && !quant.column->implied && record.has(*quant.column);
      found.back().doubts.add(Doubt::unstated_width, bits >= half_precision && !has_own_cell);
    }
  });
  return true;
}

void check(Context& context) {
  bool checked = false;
  for (const Sheet* sheet : context.dataset.sheets) checked = check_sheet(*sheet, context) || checked;
  if (!checked) context.idle("no table has a rate with known hardware, model and quantisation");
}

}  // namespace

const Rule& rule() {
  static const Rule definition{
      .id = "exceeds-bandwidth",
      .family = "physics",
      .severity = Severity::warning,
      .summary = "One stream decodes faster than the hardware can read the weights",
      .manual = R"(Each token of one stream reads every active weight once, so the decode rate cannot exceed memory
bandwidth ÷ (active parameters × bits per weight ÷ 8). This rule reports a rate more than 5% above that ceiling. It needs
no second record, so it finds what repeats cannot: a row under the wrong chip, or a batch's total stored as one stream.

The facts err on the generous side: a name that covers several variants takes the fastest chip and the smallest model.
Where llama-bench counts fewer parameters than the model's label suggests, its count holds.
The rule is silent when the hardware, model or quantisation is unknown, and when a cell, the notes or the heading speak
of a batch, several cards or speculative decoding. It is a note where only a header or a name speaks of 16 bits.
Add facts of your own under `[facts]` in `benchlint.toml`.)",
      .score = "0.9 − 0.5 × ceiling / rate. Then × 0.8 if the fact about the hardware or the model is unverified.",
      .bad = {{"results.csv", "model,hardware,quant,tps\nLlama 3.1 70B,RTX 4090,Q4_K_M,95.3\n"}},
      .good = {{"results.csv", "model,hardware,quant,tps\nLlama 3.1 8B,RTX 4090,Q4_K_M,95.3\n"}},
      .check = check,
  };
  return definition;
}

}  // namespace benchlint::rules::exceeds_bandwidth
