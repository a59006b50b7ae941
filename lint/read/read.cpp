#include "read/read.h"

#include "read/csv/delimited.h"
#include "read/damage.h"
#include "read/html/html.h"
#include "read/json/json.h"
#include "read/latex/latex.h"
#include "read/notebook/notebook.h"
#include "read/page/page.h"
#include "read/rst/rst.h"
#include "read/sniff.h"
#include "read/text/set_up.h"
#include "read/workbook/workbook.h"
#include "read/yaml/yaml.h"
#include "system/paths.h"

namespace benchlint {
namespace {

void read_as_delimited(const Region& whole, DelimitedHead head, Surroundings& surroundings, Reading& reading) {
  reading.format = head.delimiter == '\t' ? Format::tsv : Format::csv;
  surroundings.add_tables(read_delimited(whole, std::move(head)));
}

// A page, a log, or a file whose name says nothing.
void read_as_text(const Region& whole, DelimitedHead head, Surroundings& surroundings, Reading& reading) {
  read_page(whole, PageStyle::text, surroundings);
  if (surroundings.empty() && head.titles.size() <= 1 && reads_as_header(head.names, whole.lookup)) {
    surroundings = {};
    read_as_delimited(whole, std::move(head), surroundings, reading);
  }
}

void read_by_content(const Region& whole, Sniffed sniffed, Surroundings& surroundings, Reading& reading) {
  reading.format = sniffed.format;
  switch (sniffed.format) {
    case Format::json: return surroundings.add_tables(read_json(whole.part(sniffed.start, whole.span.end)));
    case Format::html: return read_html(whole, surroundings);
    case Format::markdown: return read_page(whole, PageStyle::markdown, surroundings);
    case Format::yaml: return surroundings.add_tables(read_yaml(whole));
    case Format::rst: return read_rst(whole, surroundings);
    case Format::latex: return read_latex(whole, surroundings);
    case Format::csv: return read_as_delimited(whole, std::move(sniffed.head), surroundings, reading);
    default: return read_as_text(whole, std::move(sniffed.head), surroundings, reading);
  }
}

// One table of data formats, or tables of one format in a file with no telling name, say what the file is.
Format format_of(const Reading& reading, std::optional<Format> named) {
  const bool is_open = reading.format == Format::json || (reading.format == Format::text && named != Format::text);
  return is_open && !reading.tables.empty() ? reading.tables.front().format : reading.format;
}

Reading read_text(const Document& document, const HeaderLookup& lookup, bool expects_results) {
  const std::optional<Format> named = format_by_extension(document.path());
  if (named == Format::notebook) return read_notebook(document, lookup);
  const Region whole{document, lookup, Span::between(0, document.text().size()), expects_results};
  const bool goes_by_name = named == Format::yaml || named == Format::rst || named == Format::latex;
  Reading reading;
  Surroundings surroundings;
  read_by_content(whole, goes_by_name ? Sniffed{*named} : sniff(whole, named), surroundings, reading);
  reading.tables = surroundings.take();
  if (reading.format == Format::text) add_set_up_lines(whole, reading.tables);
  reading.format = format_of(reading, named);
  return reading;
}

// A table that was refused before it had a header would pass for one that holds no results.
void raise_refusals(Reading& reading) {
  std::erase_if(reading.tables, [&](Table& table) {
    const auto is_refusal = [](const Problem& problem) {
      return problem.kind == Problem::Kind::past_limit || problem.hides_results;
    };
    const bool is_refused = std::any_of(table.problems.begin(), table.problems.end(), is_refusal) ||
                            (table.format == Format::html && table.columns.empty());
    if (!table.rows.empty() || !is_refused) return false;
    std::move(table.problems.begin(), table.problems.end(), std::back_inserter(reading.problems));
    return true;
  });
}

// Conflict markers would have shown as broken or skipped rows, so a large file need not be searched for them again.
bool is_one_clean_table(const Document& document, const Reading& reading) {
  if (reading.tables.size() != 1) return false;
  const Table& table = reading.tables.front();
  const std::size_t lines = document.line(static_cast<std::uint32_t>(document.text().size()));
  return table.columns.size() > 1 && table.problems.empty() && table.skipped_rows == 0 && table.rows.size() > 1000 &&
         table.rows.size() + 2 >= lines;
}

}  // namespace

std::unique_ptr<Document> open_document(std::string path, Bytes bytes, std::string_view encoding) {
  if (is_workbook(path, bytes.view())) return open_workbook(std::move(path), std::move(bytes));
  return std::make_unique<Document>(std::move(path), std::move(bytes), encoding);
}

Reading read_tables(const Document& document, const HeaderLookup& lookup, bool expects_results) {
  if (is_json_schema(document)) return {.format = Format::json};
  const bool has_sheets = document.sheets() != nullptr;
  if (std::optional<Problem> problem = has_sheets ? std::nullopt : unreadable(document))
    return {.problems = {std::move(*problem)}};
  Reading reading = has_sheets ? read_workbook(document, lookup) : read_text(document, lookup, expects_results);
  raise_refusals(reading);
  if (!is_one_clean_table(document, reading)) report_conflicts(document, reading);
  report_bad_bytes(document, reading);
  for (Table& table : reading.tables) {
    std::stable_sort(table.problems.begin(), table.problems.end(),
                     [](const Problem& left, const Problem& right) { return left.span.begin < right.span.begin; });
  }
  return reading;
}

bool is_json_schema(const Document& document) {
  constexpr std::size_t opening = 1024;
  const std::string_view text = document.text().substr(0, opening);
  const std::size_t at = text.find("$schema");
  if (at == text.npos || !traits_of(format_by_extension(document.path()).value_or(Format::text)).has_keys) return false;
  static const Pattern dialect(R"(^\$schema["']?\s*:\s*["']?https?://json-schema\.org/)");
  return dialect.found_in(text.substr(at));
}

bool has_readable_extension(std::string_view path) {
  // Excel keeps a lock of this name beside a workbook that is open.
  return format_by_extension(path).has_value() && !file_name_of(path).starts_with("~$");
}

}  // namespace benchlint
