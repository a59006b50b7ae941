#include "rules/duplicates/stale_copies.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "dataset/number_index.h"
#include "read/rows.h"
#include "rules/repeats/comparison.h"
#include "rules/values/cells.h"
#include "system/paths.h"
#include "text/hash.h"
#include "text/wording.h"

namespace benchlint::rules::duplicates {
namespace {

using pages::StaleCopy;

constexpr std::size_t most_cells_shown = 8;

// The cells of a file's records, by where they start.
std::map<std::uint32_t, RecordCell> record_cells_of(const DataFile& file) {
  std::map<std::uint32_t, RecordCell> cells;
  for (const auto& sheet : file.sheets) {
    for (const Column& column : sheet->columns) {
      for (std::size_t row = 0; row < sheet->size() && !column.implied && column.field->role != Role::provenance;
           ++row) {
        if ((*sheet)[row].has(column))
          cells.try_emplace((*sheet)[row].place(column).span.begin, (*sheet)[row], &column);
      }
    }
  }
  return cells;
}

RecordCell cell_around(const StaleCopy& copy, const std::map<std::uint32_t, RecordCell>& cells) {
  const auto after = cells.upper_bound(copy.number.span.begin);
  if (after == cells.begin()) return {};
  const RecordCell cell = std::prev(after)->second;
  return cell.record.place(*cell.column).span.end >= copy.number.span.end ? cell : RecordCell();
}

std::string title_of(const pages::Move& move) {
  return move.index == 0 ? repeats::title_of({move.after, move.column})
                         : "number under " + in_quotes(move.after.sheet->header(*move.column));
}

// "Aster 8B, Kestrel", without the settings.
std::string subject_of(Record record) {
  std::vector<std::string> names;
  for (const Column* column : record.sheet->configuration) {
    if (column->field->identifies && record.has(*column)) names.push_back(record.text(*column));
  }
  if (!names.empty()) return join(names, ", ");
  // With no known name, a row goes by its first label.
  for (const Column& column : record.sheet->columns) {
    const bool is_label = column.field->role == Role::configuration && !column.implied && record.has(column);
    if (is_label && !looks_numeric(record.text(column))) return shortened(record.text(column), 48);
  }
  return describe(record);
}

Evidence beside_the_change(std::span<const StaleCopy> row) {
  const Place here = row.front().place();
  const Place there = row.front().move->place();
  const bool is_one_file = here.document == there.document;
  Evidence evidence{.kind = Evidence::Kind::restatement,
                    .measure = row.front().move->column->field,
                    .reference = row.front().move->now.value};
  evidence.headers = {"", is_one_file ? "here" : std::string(file_name_of(here.document->path())),
                      is_one_file ? "changed" : std::string(file_name_of(there.document->path()))};
  if (evidence.headers[1] == evidence.headers[2])
    evidence.headers = {"", here.document->path(), there.document->path()};
  for (const StaleCopy& copy : row.first(std::min(row.size(), most_cells_shown))) {
    const pages::Move& move = *copy.move;
    constexpr auto odd = Evidence::Entry::Mark::odd;
    evidence.cells.push_back(
        {{shortened(title_of(move), 40)},
         {std::string(copy.number.text), copy.place(), odd},
         {std::string(move.now.text), move.place(), odd, move.after, "", std::string(move.old.text)}});
  }
  return evidence;
}

// `what` says what still has the old value: "this cell".
void explain(Finding& finding, std::span<const StaleCopy> copies, std::string_view what) {
  const StaleCopy& copy = copies.front();
  const pages::Move& move = *copy.move;
  const Place cause = move.place();
  const std::string where = cause.document == copy.file->document.get()
                                ? fmt::format("line {}", cause.document->shown_line(cause.span.begin))
                                : cause.document->place_name(cause.span.begin);
  const std::string subject = subject_of(move.after);
  finding.message = fmt::format(
      "{} still has {}, but this change takes the {}{} from {} to {} at {}", what, copy.number.text, title_of(move),
      subject.empty() ? "" : " of " + shortened(subject, 48), move.old.text, move.now.text, where);
  if (copies.size() > 1)
    finding.message += fmt::format("; {} of the row stayed behind too", counted(copies.size() - 1, "more number"));
  finding.label = "left behind";
  finding.help = "the two agreed before; bring this one up to date, or check that the change is meant";
  finding.cause = cause;
  finding.identity = mix(finding.identity, hash_text(move.after.text(*move.column)));
  finding.fold = Finding::Fold::never;
  finding.score = 0.8;
  finding.evidence = beside_the_change(copies);
  relate(finding, move.after, cause, fmt::format("was {} before this change", move.old.text));
  for (const StaleCopy& each : copies) {
    std::optional<Fix> fix = each.fix();
    if (!fix) return finding.fix.reset();
    if (finding.fix) {
      finding.fix->further.push_back(std::move(*fix));
    } else {
      finding.fix = std::move(fix);
    }
  }
}

Finding finding_as_written(const StaleCopy& copy) {
  Finding finding = finding_at(copy.place(), copy.file->document->text(copy.around));
  finding.identity = mix(finding.identity, hash_text(copy.number.text));
  return finding;
}

Finding stale_row(std::span<const StaleCopy> row, const std::map<std::uint32_t, RecordCell>& cells) {
  const RecordCell first = cell_around(row.front(), cells);
  Finding finding = first.record ? finding_at(first.record, *first.column) : finding_as_written(row.front());
  explain(finding, row, "this row");
  for (const StaleCopy& copy : row) {
    if (const RecordCell cell = cell_around(copy, cells); cell.record) blame(finding, cell.record, *cell.column);
    if (&copy != &row.front() && finding.related.size() < most_related)
      finding.related.push_back({copy.place(), fmt::format("now {} in the changed row", copy.move->now.text)});
  }
  return finding;
}

}  // namespace

std::vector<Finding> stale_rows(std::span<const StaleCopy> cells) {
  std::vector<Finding> found;
  while (!cells.empty()) {
    const DataFile* file = cells.front().file;
    const std::map<std::uint32_t, RecordCell> record_cells = record_cells_of(*file);
    std::vector<Finding> of_file;
    while (!cells.empty() && cells.front().file == file) {
      const auto is_of_row = [&](const StaleCopy& copy) {
        return copy.file == file && copy.around == cells.front().around;
      };
      const auto size = static_cast<std::size_t>(std::ranges::find_if_not(cells, is_of_row) - cells.begin());
      of_file.push_back(stale_row(cells.first(size), record_cells));
      cells = cells.subspan(size);
    }
    std::ranges::move(with_one_cause(std::move(of_file)), std::back_inserter(found));
  }
  return found;
}

Finding stale_sentence(const StaleCopy& copy) {
  Finding finding = finding_as_written(copy);
  explain(finding, {&copy, 1}, "this sentence");
  return finding;
}

std::optional<Fix> fix_from_raw_file(const Restated& cell, Context& context) {
  const Origins& origins = context.dataset.origins;
  if (!origins[*cell.record.sheet].is_page || origins[*cell.original.sheet].is_page) return {};
  const Number copy = number_of(cell.record, *cell.own);
  const Number source = number_of(cell.original, *cell.column);
  // A file with no more digits than the page may have been made from it. Then an edit of the page is the newer word.
  const auto is_this_cell = [&](const pages::Move& move) { return move.column == cell.own; };
  if (source.rounding >= copy.rounding * 0.9 && !cell.original.sheet->schema->is_tool_output &&
      std::ranges::any_of(context.shared<pages::LeftBehind>().moves().of(cell.record), is_this_cell))
    return {};
  const Place place = cell.record.place(*cell.own);
  const std::vector<pages::WrittenNumber> numbers = context.shared<pages::Texts>().numbers_at(place);
  if (numbers.size() != (copy.has_spread ? 2U : 1U) || copy.value == 0 || source.state != State::valid) return {};
  const double scale = numbers.front().value / copy.value;
  const std::optional<std::string> text = pages::written_like(numbers.front(), source.value * scale);
  if (!text) return {};
  Fix fix{.text = *text, .place = {place.document, numbers.front().span}};
  if (!copy.has_spread) return fix;
  const std::optional<std::string> spread =
      pages::written_like(numbers.back(), cell.original.spread(*cell.column) * scale);
  if (!spread) return {};
  fix.further.push_back({.text = *spread, .place = {place.document, numbers.back().span}});
  return fix;
}

}  // namespace benchlint::rules::duplicates
