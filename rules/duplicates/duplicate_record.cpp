#include <fmt/core.h>

#include "engine/doubts.h"
#include "rules/duplicates/twins.h"
#include "text/strings.h"

namespace benchlint::rules::duplicate_record {
namespace {

using duplicates::Twin;

// What stands between a row and the next, such as \midrule or a row that heads a section.
std::string gap_below(const Sheet& sheet, std::size_t row) {
  const std::uint32_t begin = sheet[row].place().span.end;
  std::string gap(sheet.table.document->text({begin, std::max(begin, sheet[row + 1].place().span.begin)}));
  std::erase_if(gap, is_space);
  return gap;
}

// A page is read a section at a time, so it shows its baseline again in each table, and in each block of one. Where
// nothing marks the blocks, the baseline is the first row.
bool is_baseline_shown_again(const Twin& twin, const Context& context) {
  const Sheet& sheet = *twin.record.sheet;
  if (!context.dataset.origins[sheet].is_page || sheet.is_strict || !context.options.files.empty()) return false;
  if (&sheet != twin.original.sheet) return true;
  const std::size_t first = std::min(twin.original.row, twin.record.row);
  const std::size_t last = std::max(twin.original.row, twin.record.row);
  if (last - first < 2 || twin.proof != Twin::Proof::digits) return false;
  if (first == 0 && last + 1 < sheet.size()) return true;
  for (std::size_t row = first + 1; row < last; ++row) {
    if (gap_below(sheet, row) != gap_below(sheet, first)) return true;
  }
  return false;
}

std::string_view reason(Twin::Proof proof) {
  if (proof == Twin::Proof::same_source) return "and the same source";
  return proof == Twin::Proof::same_id ? "and the same id" : "in more digits than two runs would share";
}

void check(Context& context) {
  for (const Twin& twin : context.shared<duplicates::Twins>().all) {
    if (twin.proof == Twin::Proof::none) continue;
    const Sheet& sheet = *twin.record.sheet;
    Finding finding = finding_for(twin);
    finding.message = fmt::format("this is the run of {} again: the same set-up and measurements, {}",
                                  refer_to(twin.original, twin.record), reason(twin.proof));
    finding.help = "remove one of the two";
    if (!sheet.is_recast && !sheet.table.is_block) finding.fix = Fix{.record = twin.record};
    const Document* other_file = twin.original.sheet->table.document;
    if (other_file != sheet.table.document) {
      // A submission that was filed twice is one mistake. With no id or source to go by, it may be a copy that is
      // meant.
      finding.fold = Finding::Fold::alike;
      finding.kind = sheet.table.document->path() + '\n' + other_file->path();
      if (twin.proof == Twin::Proof::digits && context.options.files.empty()) {
        const bool is_quoted_by_a_page =
            context.dataset.origins[sheet].is_page && sheet.size() > 1 && twin.record.row != twin.original.row;
        finding.doubts.add(Doubt::digits_alone);
        finding.doubts.add(Doubt::shown_again, is_quoted_by_a_page);
      }
    } else if (is_baseline_shown_again(twin, context)) {
      finding.doubts.add(Doubt::shown_again);
      finding.fix.reset();
    }
    for (const Column* column : sheet.measurements) blame(finding, twin.record, *column);
    context.report(std::move(finding));
  }
}

}  // namespace

const Rule& rule() {
  static const Rule rule{
      .id = "duplicate-record",
      .family = "duplicates",
      .summary = "One run is listed twice",
      .manual = R"(Two records are one run when they are equal but for their id, row number, flags and retrieval
date, and either cite the same source or agree in too many digits for chance. With very many digits, the date,
source and notes may differ too. The later record is reported, and the records that one file has from another are
one finding.)",
      .why = R"(A run that is listed twice counts double in every average, and looks as if someone had confirmed it.)",
      .exceptions = R"(- a page repeats its raw files, or the file is a translation or a site's copy: see
  `summary-mismatch`
- a shorter list of the same file picks from a longer one
- the rows are numbered trials, or differ by a footnote
- only a shared source ties them, and their numbers are as short as 41, or it gives other runs of the set-up too)",
      .fix = R"(Removes the later record. It is unsafe, since two runs can give the same numbers.)",
      .bad = {{"results.csv", R"(id,model,hardware,tok/s,source
r1,Aster 8B,Kestrel,41.37,https://example.org/runs/1
r2,Aster 8B,Kestrel,41.37,https://example.org/runs/1
)"}},
      .good = {{"results.csv", R"(id,model,hardware,tok/s,source
r1,Aster 8B,Kestrel,41.37,https://example.org/runs/1
r2,Aster 8B,Kestrel,40.92,https://example.org/runs/2
)"}},
      .check = check,
  };
  return rule;
}

}  // namespace benchlint::rules::duplicate_record
