#include <fmt/core.h>

#include <map>

#include "engine/context.h"
#include "engine/doubts.h"

namespace benchlint::rules::syntax_error {
namespace {

// The broken row's text, so that its fingerprint survives a move. A minified file is one long line.
std::string_view judged_text(const Document& document, const Problem& problem) {
  constexpr std::size_t longest = 4096;
  if (document.text().empty()) return problem.message;
  const Span line = document.line_around(problem.span.begin);
  return document.text(line.size() <= longest ? line : problem.span);
}

void report_problems(Context& context, const Document& document, const std::vector<Problem>& problems,
                     const Sheet* sheet) {
  std::map<std::string_view, std::size_t> times;
  for (const Problem& problem : problems) ++times[problem.message];
  for (const Problem& problem : problems) {
    Finding finding = finding_at({&document, problem.span}, judged_text(document, problem));
    finding.message = problem.message;
    finding.help = problem.help;
    finding.count = std::max<std::size_t>(1, problem.rows);
    finding.sheet = sheet;
    finding.doubts.add(Doubt::still_readable, problem.is_note());
    if (times[problem.message] >= fewest_folded) {
      finding.fold = Finding::Fold::alike;
      finding.kind = fmt::format("{}\n{}\n{}", document.path(), problems.front().span.begin, problem.message);
    }
    context.report(std::move(finding));
  }
}

void check(Context& context) {
  for (const DataFile& file : context.dataset.files) {
    report_problems(context, *file.document, file.problems, nullptr);
    for (const auto& sheet : file.sheets) report_problems(context, *file.document, sheet->table.problems, sheet.get());
  }
}

}  // namespace

const Rule& rule() {
  static const Rule rule{
      .id = "syntax-error",
      .family = "structure",
      .summary = "A file or a row is malformed",
      .manual = R"(Reports what cannot be read: an unclosed quote, a row with too many or too few cells, broken
JSON, bytes that are no text, a merge conflict, or a file that is no table at all, such as a damaged workbook or a
Git LFS pointer. Five or more rows of a table with the same fault are shown as one finding.)",
      .why = R"(A broken row gives no record, because its cells may stand under the wrong headers. The rows after it
are still checked.)",
      .bad = {{"results.csv", "model,hardware,tok/s\nAster 8B,Kestrel,41.3\nAster 3B,Kestrel, 24 GB,90.2\n"}},
      .good = {{"results.csv", "model,hardware,tok/s\nAster 8B,Kestrel,41.3\nAster 3B,\"Kestrel, 24 GB\",90.2\n"}},
      .check = check,
  };
  return rule;
}

}  // namespace benchlint::rules::syntax_error
