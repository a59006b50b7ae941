#include "dataset/build.h"

#include <algorithm>
#include <array>

#include "dataset/keys.h"
#include "dataset/makers.h"
#include "dataset/mirrors.h"
#include "meaning/shape/cells.h"
#include "read/written.h"
#include "system/paths.h"
#include "text/strings.h"

namespace benchlint {
namespace {

constexpr std::size_t most_bytes_as_written = std::size_t{4} << 20;

std::unique_ptr<Sheet> typed(ResolvedTable& resolved, Format format, Conventions conventions) {
  auto sheet = std::make_unique<Sheet>();
  for (const ColumnMeaning& meaning : resolved.columns) {
    Column& column = sheet->columns.emplace_back(Column{meaning});
    column.is_strict = resolved.is_strict;
    column.is_data_result = column.is_result && !traits_of(format).is_page;
  }
  for (const Column& column : sheet->columns) sheet->by_field.emplace_back(column.field->id, &column);
  std::ranges::sort(sheet->by_field);
  static_cast<RecordTable&>(*sheet) = std::move(static_cast<RecordTable&>(resolved));
  type_columns(*sheet, conventions);
  return sheet;
}

// A column of numbers may hold "tg128" in a few of a million rows. Typing finds those at no further cost.
std::unique_ptr<Sheet> sheet_of(ResolvedTable& resolved, Format format, Conventions conventions) {
  std::unique_ptr<Sheet> sheet = typed(resolved, format, conventions);
  std::vector<FieldId> faulty;
  for (const Split& split : sheet->schema->splits) {
    const Column* column = sheet->find(field_id(split.from));
    const bool has_words = column != nullptr && column->is_numeric() && column->has_faults;
    if (has_words && !is_among(column->field->id, faulty)) faulty.push_back(column->field->id);
  }
  if (faulty.empty()) return sheet;
  static_cast<RecordTable&>(resolved) = std::move(static_cast<RecordTable&>(*sheet));
  bool has_changed = false;
  for (const FieldId field : faulty) has_changed |= split_numeric_cells(resolved, field);
  if (has_changed) return typed(resolved, format, conventions);
  static_cast<RecordTable&>(*sheet) = std::move(static_cast<RecordTable&>(resolved));
  return sheet;
}

// A folder holds much that is no benchmark, such as settings in JSON with comments. Its faults are not ours to
// report, unless they may hide results. A spreadsheet or a notebook that cannot be read at all is worth a note.
void drop_foreign_problems(DataFile& file) {
  const bool is_table = file.skipped_tables.empty() && traits_of(file.format).spelling == Spelling::delimited;
  if (is_table) return;
  const bool holds_tables = is_among(lower(extension_of(file.document->path())),
                                     std::array{".csv", ".tsv", ".xlsx", ".xlsm", ".ods", ".ipynb"});
  if (!holds_tables || !file.skipped_tables.empty())
    std::erase_if(file.problems, [](const Problem& problem) { return !problem.hides_results; });
  for (Problem& problem : file.problems) {
    if (!problem.hides_results) problem.kind = Problem::Kind::harmless;
  }
}

}  // namespace

DataFile read_data_file(std::unique_ptr<Document> document, const FileFacts& facts, const Resolver& resolver,
                        Conventions conventions, bool keeps_any_size) {
  const bool expects_results = facts.is_named || facts.is_declared;
  Reading reading = read_tables(
      *document, [&](std::string_view header) { return resolver.look_up(header); }, expects_results);
  const bool is_kept = keeps_any_size || document->text().size() <= most_bytes_as_written;
  std::vector<Table> written;
  for (const Table& table : reading.tables) {
    if (is_kept && !table.has_keys() && !table.is_block && !table.columns.empty()) written.push_back(copy_of(table));
  }
  ResolvedFile resolved = resolver.resolve(std::move(reading.tables), reading.format, facts);
  DataFile file{std::move(document), facts.is_named, reading.format, std::move(reading.problems)};
  file.skipped_tables = std::move(resolved.skipped);
  file.is_kept_as_written = is_kept;
  file.written = std::move(written);
  for (const Table& table : file.skipped_tables) {
    std::copy_if(table.problems.begin(), table.problems.end(), std::back_inserter(file.problems),
                 [](const Problem& problem) { return problem.hides_results; });
  }
  for (ResolvedTable& table : resolved.tables) file.sheets.push_back(sheet_of(table, file.format, conventions));
  if (!expects_results && file.sheets.empty()) drop_foreign_problems(file);
  return file;
}

std::unique_ptr<Dataset> build_dataset(std::vector<DataFile> files) {
  auto dataset = std::make_unique<Dataset>();
  dataset->files = std::move(files);
  for (const DataFile& file : dataset->files) {
    for (const auto& sheet : file.sheets) {
      sheet->first = static_cast<RecordId>(dataset->rows);
      dataset->rows += sheet->size();
      dataset->sheets.push_back(sheet.get());
      dataset->first_ids.push_back(sheet->first);
      for (Column& column : sheet->columns) {
        column.first_measured_cell = dataset->measured_cells;
        dataset->measured_cells += column.numbers.size();
      }
    }
  }
  find_mirrors(*dataset);
  keep_makers_apart(dataset->files);
  dataset->origins = Origins(dataset->files);
  dataset->restatements = Restatements(*dataset);
  dataset->records = dataset->rows - dataset->restatements.copies();
  for (const Sheet* sheet : dataset->sheets) {
    for (const Record original : sheet->originals) dataset->records -= original ? 1 : 0;
  }
  dataset->keys = configuration_keys(*dataset);
  dataset->groups = Groups(dataset->keys.view(), 2);
  return dataset;
}

}  // namespace benchlint
