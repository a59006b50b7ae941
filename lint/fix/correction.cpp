#include "fix/correction.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "fix/cell_type.h"
#include "fix/editor.h"
#include "fix/files/overlay.h"
#include "fix/read_back.h"
#include "schema/catalog.h"
#include "system/failure.h"
#include "text/strings.h"
#include "verdicts/verdicts.h"

namespace benchlint {
namespace {

[[noreturn]] void refuse_correction(Place cell, std::string_view cause) {
  throw Failure(fmt::format("{} is not corrected: {}", cell.document->place_name(cell.span.begin), cause));
}

// By its record where it is in one, so that a file which mirrors the record is corrected too.
Fix fix_of_cell(const DataFile& file, Span span) {
  for (const std::unique_ptr<Sheet>& sheet : file.sheets) {
    for (const Column& column : sheet->columns) {
      for (std::size_t row = 0; row < sheet->size() && !column.implied; ++row) {
        const Cell cell = (*sheet)[row].cell(column);
        if (!cell.is_absent() && sheet->table.span(cell) == span) return {.record = (*sheet)[row], .column = &column};
      }
    }
  }
  return {.place = {file.document.get(), span}};
}

bool is_of_wrong_type(Place cell, const std::vector<Finding>& findings) {
  return std::ranges::any_of(findings, [&](const Finding& finding) {
    return finding.rule->id == "invalid-value" && finding.place.span.begin == cell.span.begin &&
           finding.place.document->path() == cell.document->path();
  });
}

Fix fix_for_value(Place cell, std::string_view value, const CheckedFiles& checked, Editor& editor) {
  if (cell.document->sheets() != nullptr) refuse_correction(cell, "a workbook is never written");
  const DataFile* file = editor.file_at(cell.document->path());
  if (file == nullptr || file->document->text() != cell.document->text())
    refuse_correction(cell, "the file on disk is not the one that was checked");
  const Document* document = file->document.get();
  Fix fix = fix_of_cell(*file, cell.span);
  const CellType type =
      fix.record ? CellType(fix.record, *fix.column)
                 : CellType(editor.as_written(document), fix.place, editor.options_for(document).catalog->general(),
                            !is_of_wrong_type(cell, checked.findings));
  fix.text = value;
  fix.drops_quotes = type.needs_bare(value);
  // The person means the cell as it is written, so the value goes to every record that shares it, as a safe fix does.
  fix.safe = true;
  if (const std::string objection = type.objection_to(value); !objection.empty()) refuse_correction(cell, objection);
  return fix;
}

std::vector<Finding> unaccepted(const CheckedFiles& checked, const Verdicts& verdicts, const Tree& tree) {
  std::vector<Finding> findings = checked.findings;
  apply_verdicts(verdicts, *checked.corpus, tree, findings);
  return findings;
}

}  // namespace

// A correction adds no line, so a finding that stays keeps its line, its rule and its field.
void compare_corrected(const CheckedFiles& old_files, const CheckedFiles& new_files, const Tree& tree,
                       Correction& correction) {
  const Verdicts verdicts = load_verdicts(disk(), old_files.verdicts_path);
  const std::vector<Finding> before = unaccepted(old_files, verdicts, disk());
  std::vector<Finding> after = unaccepted(new_files, verdicts, tree);
  correction = {.files = std::move(correction.files), .corrected = new_files.corpus};
  using Address = std::tuple<std::string_view, std::uint32_t, const Rule*, std::string_view>;
  const auto address_of = [](const Finding& finding) {
    const auto [document, span] = finding.place;
    return Address{document->path(), document->line(span.begin), finding.rule, finding.field};
  };
  std::multimap<std::pair<Address, std::string_view>, const Finding*> gone;
  for (const Finding& finding : before) gone.insert({{address_of(finding), finding.message}, &finding});
  std::erase_if(after, [&](const Finding& finding) {
    const auto same = gone.find({address_of(finding), finding.message});
    if (same == gone.end()) return false;
    gone.erase(same);
    return true;
  });
  for (Finding& finding : after) {
    const auto earlier = gone.lower_bound({address_of(finding), ""});
    const bool stays = earlier != gone.end() && earlier->first.first == address_of(finding);
    if (stays) gone.erase(earlier);
    (stays ? correction.altered : correction.caused).push_back(std::move(finding));
  }
  for (const auto& [key, finding] : gone) correction.cleared.push_back(*finding);
  for (std::vector<Finding>* findings : {&correction.cleared, &correction.altered, &correction.caused}) fold(*findings);
}

Correction plan_correction(const CheckedFiles& checked, const Recheck& recheck, std::span<const Place> cells,
                           std::string_view value, bool only_shows) {
  Editor editor(*checked.corpus, only_shows ? Editor::Guard() : obstacle_to_writing);
  std::vector<Finding> requests(cells.size());
  std::vector<const Finding*> asked;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    requests[at].place = cells[at];
    requests[at].fix = fix_for_value(cells[at], trim(value), checked, editor);
    asked.push_back(&requests[at]);
  }
  const Repair repair = editor.repair(asked);
  if (!repair.refused.empty()) refuse_correction(repair.refused.front().finding->place, repair.refused.front().cause);

  Correction correction{.files = rewrites_of(repair.edits)};
  std::erase_if(correction.files, [](const Rewrite& file) { return file.before.view() == file.after.view(); });
  if (correction.files.empty()) refuse_correction(cells.front(), "the cell says that already");
  Overlay overlay(disk());
  overlay.add(correction.files);
  const CheckedFiles next = recheck(overlay);
  Editor corrected(*next.corpus);
  for (const Rewrite& file : correction.files) {
    const bool has_same_records =
        repair.rewordings.empty() &&
        !misread_records(*editor.file_at(file.path), repair.changes, corrected.file_at(file.path));
    if (!has_same_records && !reads_back_as_written(file.path, repair, editor, corrected))
      refuse_correction(cells.front(), "the value would alter the table's shape, or not read back as it was typed");
  }
  compare_corrected(checked, next, overlay, correction);
  // Not every cell has a type until it is read among the others.
  if (is_of_wrong_type(cells.front(), correction.caused) || is_of_wrong_type(cells.front(), correction.altered))
    refuse_correction(cells.front(), "the value is not of the cell's type");
  return correction;
}

}  // namespace benchlint
