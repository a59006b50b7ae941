#include "triage/view/facets.h"

#include "text/strings.h"
#include "values/link.h"

namespace benchlint {
namespace {

constexpr std::size_t most_stand_ins = 2;

template <class Wanted>
std::vector<std::string> configuration_names(const std::vector<const Sheet*>& sheets, const Wanted& wanted) {
  std::vector<std::string> names;
  for (const Sheet* sheet : sheets) {
    for (const Column* column : sheet->configuration) {
      if (wanted(*column) && !is_among(column->field->name, names)) names.push_back(column->field->name);
    }
  }
  return names;
}

std::map<std::uint64_t, const Label*> usual_spellings(const std::vector<const Sheet*>& sheets, FieldId field) {
  std::map<std::uint64_t, const Label*> usual;
  for (const Sheet* sheet : sheets) {
    const Column* column = sheet->find(field);
    if (column == nullptr) continue;
    for (const Label& label : column->dictionary) {
      const Label*& best = usual[label.key];
      if (best == nullptr || label.count > best->count) best = &label;
    }
  }
  return usual;
}

std::string source_label(Record record) {
  if (std::string name = record.value(fields::source_name); !name.empty()) return name;
  const std::string source = record.value(fields::source);
  const std::optional<Url> url = parse_url(source);
  return url ? lower(url->host) : source;
}

}  // namespace

std::vector<const Sheet*> sheets_in(const Corpus& corpus) {
  std::vector<const Sheet*> sheets;
  for (const LoadedDataset& loaded : corpus.datasets) {
    sheets.insert(sheets.end(), loaded.dataset->file_sheets.begin(), loaded.dataset->file_sheets.end());
  }
  return sheets;
}

Facets::Facets(const Corpus& corpus) {
  const std::vector<const Sheet*> sheets = sheets_in(corpus);
  names_ = configuration_names(sheets, [](const Column& column) { return column.field->identifies; });
  if (names_.empty()) {
    names_ = configuration_names(sheets, [](const Column& column) { return !column.is_numeric(); });
    names_.resize(std::min(names_.size(), most_stand_ins));
  }
  for (const std::string& name : names_) usual_.push_back(usual_spellings(sheets, field_id(name)));
  names_.emplace_back("source");
}

std::string Facets::value(Record record, std::size_t facet) const {
  if (facet == usual_.size()) return source_label(record);
  const Column* column = record.sheet->find(field_id(names_[facet]));
  if (column == nullptr) return "";
  if (column->storage != Column::Storage::labels) return record.value(column->field->id);
  const std::uint64_t key = column->label(record.row).key;
  return key == 0 ? "" : usual_[facet].at(key)->text;
}

RecordNumbers::RecordNumbers(const Corpus& corpus) {
  for (const LoadedDataset& loaded : corpus.datasets) {
    for (const Sheet* sheet : loaded.dataset->file_sheets) {
      starts_[sheet] = {loaded.dataset.get(), size_};
      size_ += sheet->size();
    }
  }
}

Record RecordNumbers::counted_as(Record record) const {
  if (record.sheet->is_mirrored(record.row)) return record.sheet->originals[record.row];
  const Restatements& restatements = starts_.at(record.sheet).dataset->restatements;
  const std::span<const Restated> cells =
      restatements.is_copy(record) ? restatements.of(record) : std::span<const Restated>();
  return cells.empty() ? record : cells.front().original.in_file();
}

std::uint32_t Numbering::operator()(const std::string& text) {
  const auto [entry, is_new] = numbers_.try_emplace(text, static_cast<std::uint32_t>(texts_.size()));
  if (is_new) texts_.push_back(text);
  return entry->second;
}

}  // namespace benchlint
