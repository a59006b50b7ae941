#include "dataset/build.h"

#include <algorithm>
#include <array>
#include <unordered_map>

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

void add_sheet(Dataset& dataset, Sheet& sheet) {
  sheet.first = static_cast<RecordId>(dataset.rows);
  dataset.rows += sheet.size();
  dataset.sheets.push_back(&sheet);
  dataset.first_ids.push_back(sheet.first);
  for (Column& column : sheet.columns) {
    column.first_measured_cell = dataset.measured_cells;
    dataset.measured_cells += column.numbers.size();
  }
  if (sheet.sheets_of_rows.empty()) dataset.file_sheets.push_back(&sheet);
  for (std::size_t row = 0; row < sheet.sheets_of_rows.size(); ++row) {
    Sheet& own = *sheet.sheets_of_rows[row];
    dataset.file_sheets.push_back(&own);
    own.first = sheet[row].id();
    for (const Column* measured : own.measurements) {
      Column& column = own.columns[static_cast<std::size_t>(measured - own.columns.data())];
      // A file that was read before a change keeps its columns, which the shared sheet may read otherwise now.
      const Column* shared = sheet.find(column.field->id);
      const bool is_shared = shared != nullptr && shared->storage == Column::Storage::numbers;
      column.first_measured_cell = is_shared ? shared->first_measured_cell + row : dataset.measured_cells++;
    }
  }
}

// A shared sheet takes the place of its first file's.
void number_records(Dataset& dataset) {
  std::unordered_map<const Sheet*, Sheet*> shared_by;
  for (const SharedSheet& shared : dataset.shared_sheets) {
    for (const Sheet* own : shared.sheet->sheets_of_rows) shared_by.emplace(own, shared.sheet.get());
  }
  for (const DataFile& file : dataset.files) {
    for (const auto& sheet : file.sheets) {
      const auto shared = shared_by.find(sheet.get());
      if (shared == shared_by.end()) {
        add_sheet(dataset, *sheet);
      } else if (shared->second->sheets_of_rows.front() == sheet.get()) {
        add_sheet(dataset, *shared->second);
      }
    }
  }
}

void copy_originals_of_files(Sheet& shared) {
  for (std::size_t row = 0; row < shared.size(); ++row) {
    const Sheet& own = *shared.sheets_of_rows[row];
    if (!own.is_mirrored(0)) continue;
    shared.originals.resize(shared.size());
    shared.originals[row] = own.originals.front();
  }
}

}  // namespace

void read_data_file(DataFile& file, const FileFacts& facts, const ReadOptions& options) {
  const bool expects_results = facts.is_named || facts.is_declared;
  Reading reading = read_tables(
      *file.document, [&](std::string_view header) { return options.resolver.look_up(header); }, expects_results);
  file.format = reading.format;
  file.problems = std::move(reading.problems);
  file.is_kept_as_written = options.keeps_any_size || file.document->text().size() <= most_bytes_as_written;
  for (const Table& table : reading.tables) {
    if (file.is_kept_as_written && !table.has_keys() && !table.is_block && !table.columns.empty())
      file.written.push_back(copy_of(table));
  }
  ResolvedFile resolved = options.resolver.resolve(std::move(reading.tables), reading.format, facts);
  file.skipped_tables = std::move(resolved.skipped);
  for (const Table& table : file.skipped_tables) {
    std::copy_if(table.problems.begin(), table.problems.end(), std::back_inserter(file.problems),
                 [](const Problem& problem) { return problem.hides_results; });
  }
  for (ResolvedTable& table : resolved.tables) file.sheets.push_back(sheet_of(table, file.format, options.conventions));
  if (!expects_results && file.sheets.empty()) drop_foreign_problems(file);
}

std::unique_ptr<Dataset> build_dataset(std::vector<DataFile> files, std::vector<SharedSheet> shared_sheets) {
  auto dataset = std::make_unique<Dataset>();
  dataset->files = std::move(files);
  dataset->shared_sheets = std::move(shared_sheets);
  number_records(*dataset);
  find_mirrors(*dataset);
  for (const SharedSheet& shared : dataset->shared_sheets) copy_originals_of_files(*shared.sheet);
  keep_makers_apart(*dataset);
  dataset->origins = Origins(*dataset);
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
