#include "dataset/ceilings.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "dataset/settings.h"
#include "schema/names.h"
#include "text/strings.h"

namespace benchlint {
namespace {

// What the table says of a record outside its notes: its headings, and the cells that switch something on.
std::string surroundings_of(Record record) {
  std::string text;
  for (const Passage& passage : record.sheet->table.headings) (text += passage.text) += '\n';
  for (const Passage& passage : record.sheet->table.lead) (text += passage.text) += '\n';
  for (const Sibling& key : record.sheet->table.siblings) {
    const std::string value = record.sheet->table.text(key.cell);
    if (!value.empty() && !is_off(value)) text += fmt::format("{}={}\n", key.key, value);
  }
  for (const Column* column : record.sheet->configuration) {
    if (!record.has(*column)) continue;
    const std::string value = record.text(*column);
    if (is_off(value)) continue;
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

// A label may only name an architecture, so a smaller size that the record states holds. A larger one does not, as it
// counts experts that a token leaves unread.
double billions_read(Record record, const Column* stated, double by_label) {
  const Number* number = stated != nullptr && stated->known ? record.number(stated->field->id) : nullptr;
  const bool is_given = number != nullptr && number->is_comparable() && number->value > 0;
  return is_given ? std::min(number->value, by_label) : by_label;
}

}  // namespace

std::string Ceiling::formula() const {
  return fmt::format("{} GB/s ÷ {} GB", print_short(gb_per_s), print_short(gigabytes(), 3));
}

bool Ceilings::Names::look_up(const Sheet& sheet, const std::string& field, const std::string& in_column) {
  const Column* names = sheet.find(field_id(in_column));
  if (names == nullptr || names->storage != Column::Storage::labels) return false;
  column = names;
  const Field& named = *sheet.schema->find(field);
  bool any = false;
  for (const Label& label : column->dictionary) {
    Figures& entry = by_label.emplace_back();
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

Ceilings::Ceilings(const Sheet& sheet) {
  if (!sheet.schema->bandwidth) return;
  const Bandwidth& terms = *sheet.schema->bandwidth;
  const Column* rates = sheet.find(field_id(terms.rate));
  if (rates == nullptr || rates->storage != Column::Storage::numbers ||
      !hardware_.look_up(sheet, terms.hardware, terms.hardware) || !model_.look_up(sheet, terms.model, terms.model)) {
    return;
  }
  quant_.look_up(sheet, terms.quant, terms.quant);
  quant_in_model_.look_up(sheet, terms.quant, terms.model);
  rates_ = rates;
  parameters_ = sheet.find(field_id(terms.parameters));
  for (const std::string& name : terms.single) {
    if (sheet.find(field_id(name)) != nullptr) counts_.push_back(field_id(name));
  }
}

std::optional<Ceiling> Ceilings::of(Record record) const {
  const std::optional<Ceiling> ceiling = loosest_of(record);
  return ceiling && ceiling->quant != nullptr ? ceiling : std::nullopt;
}

std::optional<Ceiling> Ceilings::loosest_of(Record record) const {
  if (rates_ == nullptr) return std::nullopt;
  const Figures chip = hardware_.of(record);
  const Figures weights = model_.of(record);
  // "dtype: float16" beside a model named "…-AWQ" is of the activations, so the narrower of the two holds.
  Figures width = quant_.of(record);
  const bool is_stated = quant_.column != nullptr && record.has(*quant_.column);
  if (const Figures named = quant_in_model_.of(record); named.fact != nullptr) {
    if (!is_stated || named.figure < width.figure) width = named;
  }
  if (chip.fact == nullptr || weights.fact == nullptr || has_several(record, counts_)) return std::nullopt;
  if (width.fact == nullptr) width.figure = 1;
  return Ceiling{.hardware = chip.fact,
                 .model = weights.fact,
                 .quant = width.fact,
                 .gb_per_s = chip.figure,
                 .billions = billions_read(record, parameters_, weights.figure),
                 .bits = weights.cap > 0 ? std::min(weights.cap, width.figure) : width.figure,
                 .has_quant_cell = is_stated && !quant_.column->implied};
}

bool is_one_plain_stream(Record record) {
  const Bandwidth& terms = *record.sheet->schema->bandwidth;
  const std::array<std::string, 3> texts{record.value(fields::notes), record.value(fields::quote),
                                         surroundings_of(record)};
  return std::none_of(texts.begin(), texts.end(), [&](const std::string& text) {
    const std::vector<StatedSetting> stated = settings_in(text, *record.sheet->schema);
    return terms.unless.found_in(text) || std::any_of(stated.begin(), stated.end(), [&](const StatedSetting& setting) {
             return is_among(setting.name, terms.single) && setting.value != "1" && setting.value != "0";
           });
  });
}

}  // namespace benchlint
