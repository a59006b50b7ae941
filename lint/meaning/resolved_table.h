#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "read/table.h"
#include "schema/schema.h"

namespace benchlint {

// What a reading rests on, from the least sure to the surest.
enum class Basis : std::uint8_t {
  inferred,  // the likeliest of several senses
  stated,    // the labels say what it is, with no other sense
  learned,   // what the other records of a collection have always kept; only of a finding
  tool,      // the layout of a program that a built-in schema recognises
  declared,  // the config, or a schema that the user chose
};
std::string_view name_of(Basis basis);

// What the cells of one column are.
struct ColumnMeaning {
  const Field* field = nullptr;
  std::shared_ptr<const Field> own_field;  // holds a field that the schema does not list
  std::uint32_t index = 0;                 // in Table::columns
  bool known = true;                       // to the schema; otherwise the role is read off the header and the values
  bool is_checked = true;                  // enough is known of it to object to a cell
  bool is_result = false;                  // a measurement that makes a table a benchmark
  bool is_score = false;                   // it rates quality, on a scale of its own
  bool is_derived = false;                 // a ratio, a share or a difference of other numbers
  bool is_qualified = false;  // its label has words left over, so it may not be of the same run as its neighbours
  bool implied = false;       // made from a heading, a header or a link; the cells are not this field's own to fix
  bool averaged = false;      // the header says that it is a mean, or a median
  bool is_median = false;     // with no other statistic beside it, so that it stands for its field
  Unit unit;                  // that the cells are written in
  std::string unit_text;      // what most cells end in, where that is no unit that the schema knows
  Basis basis = Basis::stated;
  std::string reason;  // "from its header and the heading "Decode"", or "" where the header alone says it

  bool is_numeric() const { return field->type == Type::number || field->type == Type::integer; }
  // What a written number is multiplied by to be in the field's unit.
  double scale() const { return unit.name.empty() ? 1 : unit.size / field->unit.size; }
  // Row numbers are provenance that two copies of a record need not share.
  bool is_row_number() const { return field->role == Role::provenance && !field->compared; }
};

// A column as the file has it, before its cells were dealt out to records. Of a turned table, it is a row.
struct WrittenColumn {
  std::string header;
  Span header_span;
  std::vector<Cell> cells;  // by row, with the rows of totals
};

// A table whose rows are records, and what holds for all of them.
struct RecordTable {
  Table table;
  const Schema* schema = nullptr;
  Basis basis = Basis::stated;     // of its surest result, and so of its being a table of results at all
  bool is_strict = false;          // its schema was declared, so a cell holds a number and nothing else
  bool is_barely_results = false;  // it has times or measured numbers, and little to say that they are of a benchmark

  bool is_recast = false;  // its records are not the file's rows, as in a wide table, so none can be removed
  std::vector<WrittenColumn> written;  // may be empty where every cell stayed in its row and column
  // Hashes what stands above the table. Records of two tables are one configuration only if this agrees.
  std::uint64_t context = 0;
  // Not 0 for a table that does not say what was measured: hashes the table or file that its records are compared in.
  std::uint64_t scope = 0;

  std::size_t size() const { return table.rows.size(); }
  const std::string& header(const ColumnMeaning& column) const { return table.columns[column.index].header; }
};

struct ResolvedTable : RecordTable {
  std::vector<ColumnMeaning> columns;

  const ColumnMeaning* find(FieldId field) const;
  // Whether it has a column for every field that says what was measured.
  bool names_all_subjects() const;
  Cell cell(const ColumnMeaning& column, std::size_t row) const { return table.columns[column.index].cells[row]; }
  // Whether a cell holds nothing, or a placeholder such as N/A.
  bool is_blank(Cell cell) const;

  // Adds a column of empty cells, and returns its place in the table. It invalidates pointers to the columns.
  std::uint32_t add_column(ColumnMeaning column, std::string header, Span header_span);
  // The same, with one implied cell in every row.
  void add_constant(ColumnMeaning column, Cell cell, Span header_span);
  // A name that neither the schema nor a column has.
  std::string unused_name(std::string name) const;
};

// A table that gives no records.
struct SkippedTable : Table {
  bool looks_like_results = false;  // it has measured numbers, though nothing says what they are
};

// A field of the schema, or a statistic of one. The unit may be null.
ColumnMeaning known_column(const Field& field, const Unit* unit = nullptr, const std::string& statistic = {});
// One that the schema does not have.
ColumnMeaning own_column(Field field);
ColumnMeaning own_column(const std::string& name, Role role);

// A cell for text that stands at `span`, but is not the record's own to fix.
Cell implied_cell(Table& table, std::string_view text, Span span);

std::vector<WrittenColumn> as_written(const std::vector<TableColumn>& columns);

// "Load time (s)" gives "load_time_s".
std::string field_name_for(std::string_view header);

}  // namespace benchlint
