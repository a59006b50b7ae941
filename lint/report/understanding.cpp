#include "report/understanding.h"

#include <fmt/core.h>

#include <map>

#include "schema/lexicon.h"
#include "system/paths.h"
#include "text/strings.h"
#include "text/text_table.h"
#include "text/wording.h"

namespace benchlint {
namespace {

std::string shown_header(std::string_view header) {
  return header.empty() ? "(blank)" : printable(shortened(header, 64));
}

std::string place_of(const Table& table) {
  return printable(table.document->place_name(table.header_span.begin));
}

bool has_cells(const Sheet& sheet, const Column& column) {
  const PageArray<Cell>& cells = sheet.table.columns[column.index].cells;
  return std::any_of(cells.begin(), cells.end(), [](Cell cell) { return !cell.is_absent(); });
}

// Every cell of a column may have gone to other fields, whose rows then tell what became of it.
bool was_moved(const Sheet& sheet, const Column& column) {
  return !has_cells(sheet, column) && std::any_of(sheet.columns.begin(), sheet.columns.end(), [&](const Column& other) {
    return other.index > column.index && sheet.header(other) == sheet.header(column);
  });
}

// "  title: a, b, c", wrapped.
std::string header_list(std::string_view title, const std::vector<std::string>& headers) {
  constexpr std::size_t width = 100;
  std::string text = fmt::format("  {}:", title);
  std::size_t line_start = 0;
  for (const std::string& header : headers) {
    if (text.size() - line_start + header.size() > width) {
      line_start = text.size();
      text += "\n   ";
    }
    text += ' ' + header + ',';
  }
  text.back() = '\n';
  return text;
}

std::string column_lines(const Sheet& sheet) {
  TextRows rows;
  std::map<std::string, std::vector<std::string>> others;
  std::vector<bool> is_read(sheet.table.columns.size());
  for (const Column& column : sheet.columns) {
    is_read[column.index] = true;
    const std::string header = shown_header(sheet.header(column));
    if (!column.known && !column.implied && !column.is_result) {
      const bool is_chosen =
          sheet.schema->unknown_columns || sheet.schema->lexicon->choice(sheet.header(column)) != nullptr;
      const Role role = column.field->role;
      const std::string_view kind = role == Role::measurement ? "measurements that are not compared" : name_of(role);
      others[fmt::format("{}kept as {}", is_chosen ? "" : "unknown, and ", kind)].push_back(header);
    } else if (!was_moved(sheet, column)) {
      rows.push_back({column.implied ? "-" : header, shown_header(column.field->name), how_read(column)});
    }
  }
  for (std::size_t index = 0; index < is_read.size(); ++index) {
    if (!is_read[index]) others["ignored"].push_back(shown_header(sheet.table.columns[index].header));
  }
  std::string text = aligned(rows, "  ");
  for (const auto& [title, headers] : others) text += header_list(title, headers);
  return text;
}

std::string title_of(const Layout& layout) {
  const Sheet& first = *layout.sheets.front();
  std::size_t records = 0;
  for (const Sheet* sheet : layout.sheets) records += sheet->size();
  const std::size_t more = layout.sheets.size() - 1;
  return fmt::format("{}{}: {}, by the schema {}\n", place_of(first.table),
                     more == 0 ? "" : " and " + counted(more, "more table"), counted(records, "record"),
                     printable(first.schema->name));
}

std::string why_skipped(const SkippedTable& table) {
  std::vector<std::string> headers;
  headers.reserve(table.columns.size());
  for (const TableColumn& column : table.columns) headers.push_back(column.header);
  return (table.looks_like_results ? "nothing says what is measured in " : "no measurement among ") +
         printable(shortened(join(headers, ", "), 70));
}

void add_skipped(TextRows& rows, const DataFile& file) {
  const std::string path = printable(file.document->path());
  for (const SkippedTable& table : file.skipped_tables) rows.push_back({place_of(table), why_skipped(table)});
  if (file.sheets.empty() && file.skipped_tables.empty()) {
    rows.push_back({path, file.problems.empty() ? "no table" : printable(file.problems.front().message)});
  }
  for (const auto& sheet : file.sheets) {
    if (sheet->table.skipped_rows == 0) continue;
    rows.push_back({place_of(sheet->table),
                    counted(sheet->table.skipped_rows, "row") + " with no result, such as a title or a total"});
  }
  if (file.mirror_of != nullptr) {
    rows.push_back(
        {path, "mirrors " + printable(file.mirror_of->document->path()) + ", where its records are checked"});
  }
}

// A repository has too many files of other kinds to name each.
std::string unopened_kinds(const std::vector<std::string>& paths) {
  std::map<std::string, std::size_t> kinds;
  for (const std::string_view path : paths) {
    const std::string_view name = file_name_of(path);
    const std::size_t dot = name.rfind('.');
    ++kinds[dot == std::string_view::npos || dot == 0 ? std::string(name) : "*" + std::string(name.substr(dot))];
  }
  std::vector<std::string> parts;
  parts.reserve(kinds.size());
  for (const auto& [kind, count] : kinds) parts.push_back(count == 1 ? kind : fmt::format("{} ({})", kind, count));
  return printable(shortened(join(parts, ", "), 200));
}

}  // namespace

std::string_view name_of(Role role) {
  return role == Role::configuration ? "configuration" : role == Role::measurement ? "measurement" : "provenance";
}

std::string how_read(const Column& column) {
  const Field& field = *column.field;
  std::string how(name_of(field.role));
  if (column.averaged) how += ", an average";
  if (!field.unit.name.empty() && column.unit.size != field.unit.size) {
    how += fmt::format(", converted from {} to {}", column.unit.name, field.unit.name);
  } else if (field.role == Role::measurement && !column.unit.name.empty()) {
    how += ", in " + column.unit.name;
  }
  if (column.mark == DecimalMark::comma && column.is_numeric()) how += ", with decimal commas";
  if (column.implied && column.reason.empty()) how += ", taken from a heading, a header or another cell";
  how += fmt::format("; {}{}{}", name_of(column.basis), column.reason.empty() ? "" : " ", column.reason);
  return printable(how);
}

std::vector<Layout> layouts_of(const Corpus& corpus) {
  std::vector<Layout> layouts;
  std::map<std::string, std::size_t> places;
  for (const LoadedDataset& loaded : corpus.datasets) {
    for (const Sheet* sheet : loaded.dataset->file_sheets) {
      std::string columns = column_lines(*sheet);
      const auto [place, is_new] = places.try_emplace(sheet->schema->name + '\n' + columns, layouts.size());
      if (is_new) layouts.push_back({{}, std::move(columns)});
      layouts[place->second].sheets.push_back(sheet);
    }
  }
  return layouts;
}

std::string describe_reading(const Corpus& corpus) {
  std::string text;
  for (const Layout& layout : layouts_of(corpus)) text += title_of(layout) + layout.columns + '\n';
  TextRows skipped;
  for (const LoadedDataset& loaded : corpus.datasets) {
    for (const DataFile& file : loaded.dataset->files) add_skipped(skipped, file);
  }
  if (!corpus.unopened.empty()) {
    skipped.push_back({counted(corpus.unopened.size(), "other file"), unopened_kinds(corpus.unopened)});
  }
  return skipped.empty() ? text : text + "Skipped:\n" + aligned(skipped, "  ") + '\n';
}

std::string describe_idle_rules(const std::vector<IdleRule>& idle) {
  TextRows rows;
  for (const IdleRule& one : idle) rows.push_back({std::string(one.rule->id), printable(one.reason)});
  return rows.empty() ? "" : "Rules with nothing to work on:\n" + aligned(rows, "  ") + '\n';
}

}  // namespace benchlint
