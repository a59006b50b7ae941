#include <fmt/core.h>

#include "engine/context.h"
#include "text/wording.h"

namespace benchlint::rules::record_count {
namespace {

// Broken rows count: they have findings of their own.
std::size_t rows_written(const Table& table) {
  std::size_t rows = table.rows.size();
  for (const Problem& problem : table.problems) rows += problem.rows;
  return rows;
}

// The records of a wide table share their lines, and its author may have counted either.
std::size_t lines_written(const Sheet& sheet) {
  std::size_t lines = 0;
  for (std::size_t row = 0; row < sheet.size(); ++row) {
    if (row == 0 || sheet[row].line() != sheet[row - 1].line()) ++lines;
  }
  return lines;
}

Finding explain(const Sheet& sheet, const DeclaredCount& declared) {
  const std::size_t rows = rows_written(sheet.table);
  Finding finding = finding_at({sheet.table.document, declared.span}, fmt::format("{} {}", declared.count, rows));
  finding.sheet = &sheet;
  finding.message = fmt::format("the file declares {} but holds {}", counted(declared.count, "record"), grouped(rows));
  finding.label = fmt::format("{} read", grouped(rows));
  finding.help = rows < declared.count ? "check whether the file was cut short; if it is whole, correct the count"
                                       : "correct the count, unless rows were added by mistake";
  return finding;
}

void check(Context& context) {
  bool any = false;
  for (const DataFile& file : context.dataset.files) {
    std::size_t in_file = 0;
    for (const auto& sheet : file.sheets) in_file += rows_written(sheet->table);
    for (const auto& sheet : file.sheets) {
      const std::optional<DeclaredCount>& declared = sheet->table.declared;
      if (!declared) continue;
      any = true;
      const std::size_t count = declared->count;
      if (count == rows_written(sheet->table) || count == in_file) continue;
      if (!sheet->is_recast || count != lines_written(*sheet)) context.report(explain(*sheet, *declared));
    }
  }
  if (!any) context.idle("no file declares how many records it has");
}

}  // namespace

const Rule& rule() {
  static const Rule rule{
      .id = "record-count",
      .family = "structure",
      .severity = Severity::warning,
      .summary = "A file's declared count is not the number of its records",
      .manual = R"(Compares a count that a file states, such as `"count": 76` beside a JSON array or "76 records"
above a table, with the rows that it has.)",
      .why = R"(A difference means that the file was cut short, or edited without its count.)",
      .bad = {{"results.json",
               "{\"count\": 2, \"records\": [\n"
               "  {\"model\": \"Aster 8B\", \"hardware\": \"Kestrel\", \"tps\": 41.3}\n]}\n"}},
      .good = {{"results.json",
                "{\"count\": 1, \"records\": [\n"
                "  {\"model\": \"Aster 8B\", \"hardware\": \"Kestrel\", \"tps\": 41.3}\n]}\n"}},
      .check = check,
  };
  return rule;
}

}  // namespace benchlint::rules::record_count
