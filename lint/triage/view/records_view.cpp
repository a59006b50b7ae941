#include <fmt/format.h>
#include <fmt/ranges.h>

#include <deque>

#include "provenance/links.h"
#include "text/strings.h"
#include "text/wording.h"
#include "triage/view/facets.h"
#include "triage/view/views.h"
#include "values/number.h"

namespace benchlint {
namespace {

constexpr std::size_t longest_value = 2000;

// One column of the view. Each sheet that has it adds a run of cells, as numbers of its distinct texts.
struct ViewColumn {
  std::string name;
  std::string_view role;
  std::string unit;
  bool numeric = false;
  Numbering texts;
  std::vector<std::string> runs;
};

// Sheets that write a field in different units must still sort together.
std::string shown_value(Record record, const Column& column) {
  if (column.is_numeric() && column.storage != Column::Storage::text && column.number(record.row).is_readable()) {
    const Number& number = column.number(record.row);
    const bool converted = !column.unit.name.empty() && column.unit.name != column.field->unit.name;
    const bool is_long = number.last_place < -6;
    return (converted || is_long ? print_short(number.value, 6) : print_at(number.value, number.last_place)) +
           (number.is_bound ? "+" : "");
  }
  return record.has(column) ? shortened(record.text(column), longest_value) : "";
}

bool has_source(Record record, const SourceFiles& files) {
  const std::string text = record.value(fields::source);
  return is_plain_url(text) || read_link(text, *record.sheet->schema, files).kind != Link::Kind::missing;
}

class RecordColumns {
 public:
  explicit RecordColumns(const Corpus& corpus) : facets_(corpus), numbers_(corpus) {}

  void add(const Sheet& sheet) {
    is_counted_.resize(sheet.size());
    for (std::size_t row = 0; row < sheet.size(); ++row) is_counted_[row] = numbers_.is_counted(sheet[row]);
    const std::vector<std::string>& facets = facets_.names();
    for (std::size_t facet = 0; facet < facets.size(); ++facet) {
      fill(column(facets[facet], "facet"), sheet, [&](Record record) { return facets_.value(record, facet); });
    }
    for (const Column* own : sheet.configuration) {
      if (!is_among(own->field->name, facets)) add_cells(sheet, *own, "configuration");
    }
    for (const Column* own : sheet.measurements) add_cells(sheet, *own, "measurement");
    for (const FieldId field : {fields::provenance, fields::flags, fields::date, fields::source}) {
      if (const Column* own = sheet.find(field)) add_cells(sheet, *own, "provenance");
    }
    if (sheet.find(fields::source) != nullptr) {
      const SourceFiles files(disk(), sheet.table.document->path(), ".");
      fill(column("sourced", "provenance"), sheet,
           [&](Record record) { return has_source(record, files) ? "yes" : ""; });
    }
    if (const Column* quote = sheet.find(fields::quote)) {
      fill(column("quote", "provenance"), sheet, [&](Record record) { return record.has(*quote) ? "yes" : ""; });
    }
    fill(column("path", "place"), sheet, [&](Record) { return sheet.table.document->path(); });
    if (const Document& document = *sheet.table.document; document.sheets() != nullptr) {
      fill(column("cell", "place"), sheet, [&](Record record) {
        const std::optional<CellAddress> cell = document.cell_at(record.place().span.begin);
        return cell ? cell->name() : "";
      });
    }
    add_run(lines_, sheet,
            [](Record record) { return record.sheet->table.document->shown_line(record.place().span.begin); });
  }

  std::string json() const {
    JsonWriter json;
    json.begin_object().member("size", numbers_.size()).key("lines").raw("[" + join(lines_, ",") + "]");
    json.key("columns").begin_array();
    for (const ViewColumn& column : columns_) {
      json.begin_object().member("name", column.name).member("role", column.role).member("unit", column.unit);
      json.member("numeric", column.numeric).key("texts").begin_array();
      for (const std::string& text : column.texts.texts()) json.value(text);
      json.end_array().key("runs").raw("[" + join(column.runs, ",") + "]").end_object();
    }
    return json.end_array().end_object().take();
  }

 private:
  ViewColumn& column(const std::string& name, std::string_view role) {
    for (ViewColumn& known : columns_) {
      if (known.name == name && known.role == role) return known;
    }
    return columns_.emplace_back(ViewColumn{.name = name, .role = role});
  }

  template <class NumberOf>
  void add_run(std::vector<std::string>& runs, const Sheet& sheet, const NumberOf& number_of) const {
    std::vector<std::uint32_t> cells(sheet.size());
    for (std::size_t row = 0; row < sheet.size(); ++row) cells[row] = is_counted_[row] ? number_of(sheet[row]) : 0;
    runs.push_back(fmt::format("[{},[{}]]", numbers_(sheet[0]), fmt::join(cells, ",")));
  }

  template <class TextOf>
  void fill(ViewColumn& target, const Sheet& sheet, const TextOf& text_of) const {
    add_run(target.runs, sheet, [&](Record record) { return target.texts(text_of(record)); });
  }

  void add_cells(const Sheet& sheet, const Column& own, std::string_view role) {
    ViewColumn& target = column(own.field->name, role);
    target.unit = own.field->unit.name;
    target.numeric = own.is_numeric();
    fill(target, sheet, [&](Record record) { return shown_value(record, own); });
  }

  Facets facets_;
  RecordNumbers numbers_;
  std::deque<ViewColumn> columns_;
  std::vector<std::string> lines_;
  std::vector<bool> is_counted_;  // by row, of the sheet that is being added
};

}  // namespace

std::string records_view(const Corpus& corpus) {
  RecordColumns columns(corpus);
  for (const Sheet* sheet : sheets_in(corpus)) columns.add(*sheet);
  return columns.json();
}

}  // namespace benchlint
