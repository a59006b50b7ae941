#include <fmt/core.h>

#include <unordered_map>

#include "dataset/keys.h"
#include "engine/context.h"
#include "provenance/quotes/phrases.h"
#include "text/hash.h"
#include "text/wording.h"
#include "values/link.h"

namespace benchlint::rules::relabelled_estimate {
namespace {

// Estimates of one subject with one value differ only in settings. This bounds the work where there are very many.
constexpr std::size_t most_compared = 256;

bool has_estimates(const Sheet* sheet) {
  const Column* column = sheet->find(fields::provenance);
  return column != nullptr &&
         std::any_of(column->dictionary.begin(), column->dictionary.end(), std::mem_fn(&Label::is_estimate));
}

bool is_result(Record record, const Column& column, const SetAside& aside) {
  return column.storage == Column::Storage::numbers && !column.field->supporting && aside.is_sound(record, column);
}

// Hashes what was measured. A record that does not say is compared only within its table.
std::uint64_t subject_of(Record record) {
  std::uint64_t subject = 0;
  for (const Column* column : record.sheet->configuration) {
    if (column->field->identifies) subject += meaning_key(record, *column);
  }
  return subject != 0 ? subject : mix(1, static_cast<std::uint64_t>(record.sheet->first));
}

std::uint64_t key_of(std::uint64_t subject, Record record, const Column& column) {
  return mix(mix(subject, static_cast<std::uint64_t>(column.field->id)), number_key(column.number(record.row).value));
}

// Either may leave a cell empty, since a copy often gains or loses details.
bool repeats(Record measured, Record estimate, const SetAside& aside) {
  const auto agrees = [&](const Column* column) {
    const Column* theirs = estimate.sheet->find(column->field->id);
    if (theirs == nullptr || !measured.has(*column) || !estimate.has(*theirs)) return true;
    if (column->field->role != Role::measurement)
      return meaning_key(measured, *column) == meaning_key(estimate, *theirs);
    return !is_result(measured, *column, aside) || !is_result(estimate, *theirs, aside) ||
           key_of(0, measured, *column) == key_of(0, estimate, *theirs);
  };
  const Sheet& sheet = *measured.sheet;
  return std::all_of(sheet.configuration.begin(), sheet.configuration.end(), agrees) &&
         std::all_of(sheet.measurements.begin(), sheet.measurements.end(), agrees);
}

std::string site_of(Record record) {
  const std::string link = normal_link(record.value(fields::source));
  const std::optional<Url> url = parse_url(link);
  return url ? std::string(url->host) : "";
}

Finding explain(Record measured, const Column& column, Record estimate) {
  Finding finding = finding_at(measured, column);
  finding.fold = Finding::Fold::never;
  const bool same_site = !site_of(measured).empty() && site_of(measured) == site_of(estimate);
  const std::string own_class = measured.value(fields::provenance);
  finding.message = fmt::format("{} is given as {}, but it repeats the estimate at {}{}", as_recorded(measured, column),
                                own_class.empty() ? "a measurement" : in_quotes(own_class),
                                refer_to(estimate, measured), same_site ? ", from the same site" : "");
  finding.help = "check whether the source measured it; if not, mark the record as an estimate, or remove it";
  finding.score = same_site ? 0.9 : 0.6;
  relate(finding, estimate, estimate.place(*estimate.sheet->find(column.field->id)), "the estimate");
  return finding;
}

using Estimates = std::unordered_map<std::uint64_t, std::vector<Record>>;

Estimates index_estimates(const Dataset& dataset, const SetAside& aside) {
  Estimates estimates;
  for (const Sheet* sheet : dataset.sheets) {
    for (std::size_t row = 0, rows = has_estimates(sheet) ? sheet->size() : 0; row < rows; ++row) {
      const Record record = (*sheet)[row];
      if (!record.is_estimate() || sheet->is_mirrored(row)) continue;
      for (const Column* column : sheet->measurements) {
        if (!is_result(record, *column, aside)) continue;
        std::vector<Record>& alike = estimates[key_of(subject_of(record), record, *column)];
        if (alike.size() < most_compared) alike.push_back(record);
      }
    }
  }
  return estimates;
}

void check(Context& context) {
  const Estimates estimates = index_estimates(context.dataset, context.aside());
  if (estimates.empty()) return context.idle("no record is marked as an estimate");
  for (const Sheet* sheet : context.dataset.sheets) {
    context.check_records(*sheet, [&](Record record, std::vector<Finding>& found) {
      if (record.is_estimate()) return;
      const std::uint64_t subject = subject_of(record);
      for (const Column* column : sheet->measurements) {
        const auto alike = is_result(record, *column, context.aside())
                               ? estimates.find(key_of(subject, record, *column))
                               : estimates.end();
        if (alike == estimates.end()) continue;
        for (const Record estimate : alike->second) {
          if (repeats(record, estimate, context.aside())) return found.push_back(explain(record, *column, estimate));
        }
      }
    });
  }
}

}  // namespace

const Rule& rule() {
  static const Rule rule{
      .id = "relabelled-estimate",
      .family = "sources",
      .severity = Severity::warning,
      .summary = "A measured record repeats an estimate",
      .manual = R"(Reports a record that is not marked as an estimate, and has exactly the results of one that is,
for the same configuration. A cell that either leaves empty does not tell them apart.)",
      .why = R"(A site may publish one table twice, and say in only one copy that its numbers are estimates.)",
      .score = "0.9 where both come from one site, else 0.6.",
      .bad = {{"results.csv", R"(model,hardware,tok/s,provenance,source
Aster 31B,Kestrel,26,estimated,https://example.org/table.json
Aster 31B,Kestrel,26,sourced,https://example.org/table.csv
)"}},
      .good = {{"results.csv", R"(model,hardware,tok/s,provenance,source
Aster 31B,Kestrel,26,estimated,https://example.org/table.json
Aster 31B,Kestrel,24.7,sourced,https://example.com/review
)"}},
      .check = check,
  };
  return rule;
}

}  // namespace benchlint::rules::relabelled_estimate
