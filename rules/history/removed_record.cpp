#include <fmt/core.h>

#include "engine/context.h"
#include "text/wording.h"

namespace benchlint::rules::removed_record {
namespace {

const Document& document_of(Record record) {
  return *record.sheet->table.document;
}

std::size_t unread_rows(const std::vector<Problem>& problems) {
  std::size_t rows = 0;
  for (const Problem& problem : problems) rows += problem.rows;
  return rows;
}

// Records that are gone only because the change broke their syntax have a finding already.
bool are_only_broken(const Dataset& dataset, std::span<const Record> removed) {
  const std::string& path = document_of(removed.front()).path();
  const auto file =
      std::lower_bound(dataset.files.begin(), dataset.files.end(), path,
                       [](const DataFile& one, const std::string& wanted) { return one.document->path() < wanted; });
  if (file == dataset.files.end() || file->document->path() != path) return false;
  if (file->sheets.empty()) return !file->problems.empty();
  std::size_t unread = unread_rows(file->problems);
  for (const std::unique_ptr<Sheet>& sheet : file->sheets) unread += unread_rows(sheet->table.problems);
  return unread >= unread_rows(removed.front().sheet->table.problems) + removed.size();
}

// The records are of the earlier dataset, so the finding has their places and not the records themselves.
Finding describe_removal(std::span<const Record> removed) {
  const Record first = removed.front();
  Finding finding = finding_at(first.place(), "");
  finding.count = removed.size();
  for (const Record record : removed) {
    finding.identity += digest(record);
    if (record != first && finding.related.size() < most_related) {
      finding.related.push_back({record.place(), "removed: " + describe(record)});
    }
  }
  const std::string what = describe(first);
  finding.message = "this change removes " + counted(removed.size(), "record");
  if (!what.empty()) finding.message += (removed.size() == 1 ? ": " : ", starting with ") + what;
  finding.label = "as it was before the change";
  finding.help = "if that is not meant, restore the rows; the lines given are those before the change";
  finding.score = 0.2;
  return finding;
}

void check(Context& context) {
  if (context.history == nullptr) return;
  const std::vector<Record>& removed = context.history->removed;
  for (auto begin = removed.begin(); begin != removed.end();) {
    const auto end =
        std::find_if(begin, removed.end(), [&](Record record) { return &document_of(record) != &document_of(*begin); });
    if (!are_only_broken(context.dataset, {begin, end})) context.report(describe_removal({begin, end}));
    begin = end;
  }
}

constexpr std::string_view published = R"(model,hardware,tok/s,source
Aster 8B,Kestrel 16,41.3,https://bench.example.org/runs/1
Aster 3B,Kestrel 16,96.8,https://bench.example.org/runs/2
)";

}  // namespace

const Rule& rule() {
  static const Rule definition{
      .id = "removed-record",
      .family = "history",
      .severity = Severity::note,
      .needs_history = true,
      .summary = "A change deletes records",
      .manual = R"(Runs only with `--since` or `--staged`. It gives one finding for each file that lost records,
with the rows at the lines that they had before the change.)",
      .why = R"(A bad merge or an export that stopped early drops rows without a trace in the remaining data.)",
      .exceptions = R"(- the row was edited, sorted, or moved to another file of its dataset)",
      .score = "0.2: most removals are meant.",
      .bad = {{"results.csv", R"(model,hardware,tok/s,source
Aster 8B,Kestrel 16,41.3,https://bench.example.org/runs/1
)",
               published}},
      .good = {{"results.csv", R"(model,hardware,tok/s,source
Aster 3B,Kestrel 16,96.8,https://bench.example.org/runs/2
Aster 8B,Kestrel 16,41.3,https://bench.example.org/runs/1
)",
                published}},
      .check = check,
  };
  return definition;
}

}  // namespace benchlint::rules::removed_record
