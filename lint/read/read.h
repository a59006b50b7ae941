#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "read/table.h"
#include "text/pattern.h"

namespace benchlint {

// What the schemas say of a header: what the cells under it look like, and whether they are results.
struct KnownHeader {
  enum class Kind : std::uint8_t { text, number, integer, date, link };

  Kind kind = Kind::text;
  Pattern form;              // where the schema gives one: the usual values of a text column, such as Q4_K_M
  bool is_telltale = false;  // it means something only in some tool's results, and so points to them
  bool is_result = false;  // it names a measurement that makes a table a benchmark, as a rate does and a size does not
  bool has_other_words = false;  // beside those that the schemas know
  bool is_qualifier = false;     // alone it only qualifies a measurement, as a phase, a statistic or a scope does
};

// A reader knows no field, but to find a header among titles, or to split cells that run together, it must know
// a header when it sees one. Gives nothing for other text.
using HeaderLookup = std::function<std::optional<KnownHeader>(std::string_view header)>;

struct Reading {
  Format format = Format::text;
  std::vector<Table> tables;
  // What belongs to no table: the file is binary, too large or a Git LFS pointer, or has bad bytes.
  std::vector<Problem> problems;
};

// A data file as text: a workbook is unpacked. `encoding` is the config's, if it names one.
std::unique_ptr<Document> open_document(std::string path, Bytes bytes, std::string_view encoding = {});

// Never throws for what is in the document, which must outlive the result. With `expects_results`, JSON and YAML are
// not taken for a program's settings, so all their numbers and faults count.
Reading read_tables(const Document& document, const HeaderLookup& lookup, bool expects_results = false);

// A JSON Schema has the keys of results, with limits where the numbers would be.
bool is_json_schema(const Document& document);

// Whether a file found in a folder is worth opening, by its name.
bool has_readable_extension(std::string_view path);

}  // namespace benchlint
