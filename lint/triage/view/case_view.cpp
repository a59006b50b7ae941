#include <algorithm>

#include "text/strings.h"
#include "text/wording.h"
#include "triage/view/views.h"

namespace benchlint {
namespace {

constexpr std::size_t most_rows = 12;
constexpr std::size_t longest_cell = 2000;
constexpr std::uint32_t excerpt_reach = 240;  // bytes on either side of a mark

bool encloses(Place outer, Place inner) {
  return outer.document == inner.document && outer.span.begin <= inner.span.begin && inner.span.end <= outer.span.end;
}

// The blamed records first, except in a series, which keeps its order. A folded finding shows some of its members.
std::vector<Record> rows_to_show(const Finding& finding) {
  std::vector<Record> rows;
  const auto add = [&](Record record) {
    if (record && rows.size() < most_rows && !is_among(record, rows)) rows.push_back(record);
  };
  for (const Finding& member : members_of(finding)) add(member.record);
  for (const Evidence::Point& point : finding.evidence.points) {
    if (point.odd) add(point.record);
  }
  for (const Record record : finding.others) add(record);
  for (const Evidence::Point& point : finding.evidence.points) add(point.record);
  if (finding.evidence.kind != Evidence::Kind::series) return rows;

  std::vector<Record> along;
  for (const Evidence::Point& point : finding.evidence.points) {
    if (std::erase(rows, point.record) > 0) along.push_back(point.record);
  }
  rows.insert(rows.begin(), along.begin(), along.end());
  return rows;
}

// The finding, or the member of it, that blames this record.
const Finding* blame_of(const Finding& finding, Record record) {
  const std::span<const Finding> members = members_of(finding);
  const auto found =
      std::find_if(members.begin(), members.end(), [&](const Finding& one) { return one.record == record; });
  return found == members.end() ? nullptr : &*found;
}

std::string_view mark_on(const Finding& finding, const Finding* blame, Record record, const Column& column) {
  if (record.cell(column).is_absent()) return blame != nullptr && blame->field == column.field->name ? "blamed" : "";
  const Place cell = record.place(column);
  if (blame != nullptr &&
      (blame->field == column.field->name || (blame->field.empty() && encloses(cell, blame->place)))) {
    return "blamed";
  }
  const std::vector<Related>& related = (blame == nullptr ? finding : *blame).related;
  const bool cited =
      std::any_of(related.begin(), related.end(), [&](const Related& one) { return encloses(cell, one.place); });
  return cited && !column.implied ? "cited" : "";
}

void write_cells(JsonWriter& json, const Finding& finding, const Finding* blame, Record record) {
  json.begin_array();
  for (const Column& column : record.sheet->columns) {
    const std::string text = record.text(column);
    const std::string_view mark = mark_on(finding, blame, record, column);
    if (text.empty() && mark.empty()) continue;
    const std::string& header = record.sheet->header(column);
    json.begin_array().value(column.field->name).value(shortened(text, longest_cell)).value(mark);
    json.value(column.implied || header == column.field->name ? "" : header).end_array();
  }
  json.end_array();
}

// The number of the blamed measurement or, when the quote lacks it or another field is blamed, those of all.
std::vector<Span> quoted_numbers(const Finding& finding, Record record, QuoteFinder& quotes) {
  std::vector<Span> spans;
  for (const Column* column : record.sheet->measurements) {
    const std::optional<QuotePlace> place = quotes.find(record, *column);
    if (place && column->field->name == finding.field) return {place->number};
    if (place) spans.push_back(place->number);
  }
  std::sort(spans.begin(), spans.end(), [](Span a, Span b) { return a.begin < b.begin; });
  return spans;
}

// As plain and marked parts in turn, since the page counts characters differently.
void write_quote(JsonWriter& json, const Finding& finding, Record record, QuoteFinder& quotes) {
  const std::string quote = record.value(fields::quote);
  json.begin_array();
  std::size_t at = 0;
  for (const Span span : quoted_numbers(finding, record, quotes)) {
    if (span.begin < at || span.end > quote.size()) continue;
    json.value(quote.substr(at, span.begin - at)).value(quote.substr(span.begin, span.size()));
    at = span.end;
  }
  if (!quote.empty()) json.value(shortened(quote.substr(at), longest_cell));
  json.end_array();
}

void write_row(JsonWriter& json, const Finding& finding, Record record, QuoteFinder& quotes) {
  const Finding* blame = blame_of(finding, record);
  json.begin_object().member("path", record.sheet->table.document->path()).member("line", record.line());
  json.member("blamed", blame != nullptr);
  write_cells(json.key("cells"), finding, blame, record);
  write_quote(json.key("quote"), blame == nullptr ? finding : *blame, record, quotes);
  json.end_object();
}

void write_excerpt(JsonWriter& json, Place place, std::string_view message) {
  const Document& document = *place.document;
  const std::string_view text = document.text();
  const auto whole_character = [&](std::uint32_t offset) {
    while (offset < text.size() && is_continuation(text[offset])) ++offset;
    return offset;
  };
  const Span line = document.line_around(place.span.begin);
  const std::uint32_t begin = std::clamp(place.span.begin, line.begin, line.end);
  const std::uint32_t end =
      whole_character(std::clamp(std::min(place.span.end, begin + 2 * excerpt_reach), begin, line.end));
  const std::uint32_t from = whole_character(begin - std::min(excerpt_reach, begin - line.begin));
  const std::uint32_t to = whole_character(std::min(line.end, end + excerpt_reach));
  json.begin_object().member("path", document.path()).member("line", document.line(begin)).member("message", message);
  json.key("parts").begin_array().value((from > line.begin ? "…" : "") + std::string(document.text({from, begin})));
  json.value(document.text({begin, end})).value(std::string(document.text({end, to})) + (to < line.end ? "…" : ""));
  json.end_array().end_object();
}

// The places that no record shows: a broken line, a header, a saved source.
void write_excerpts(JsonWriter& json, const Finding& finding, const std::vector<Record>& rows) {
  json.begin_array();
  if (rows.empty() && finding.place.document != nullptr) write_excerpt(json, finding.place, finding.label);
  std::size_t written = 0;
  for (const Related& related : finding.related) {
    const auto in_its_file = [&](Record record) { return record.sheet->table.document == related.place.document; };
    const auto holds_it = [&](Record record) { return encloses(record.place(), related.place); };
    const bool is_shown = rows.size() == most_rows ? std::any_of(rows.begin(), rows.end(), in_its_file)
                                                   : std::any_of(rows.begin(), rows.end(), holds_it);
    if (!is_shown && related.place.document != nullptr && ++written <= most_rows) {
      write_excerpt(json, related.place, related.message);
    }
  }
  json.end_array();
}

void write_points(JsonWriter& json, const std::vector<Evidence::Point>& points) {
  json.begin_array();
  for (const Evidence::Point& point : points) {
    json.begin_object().member("x", point.x).member("y", point.y);
    if (point.record) json.member("line", point.record.line()).member("odd", point.odd);
    json.end_object();
  }
  json.end_array();
}

void write_plot(JsonWriter& json, const Evidence& evidence) {
  using Kind = Evidence::Kind;
  json.begin_object();
  json.member("kind", evidence.kind == Kind::group ? "group" : evidence.kind == Kind::series ? "series" : "ceiling");
  if (const Field* measure = evidence.measure) {
    json.member("measure", measure->description.empty() ? measure->name : measure->description);
    json.member("unit", measure->unit.name);
  }
  if (evidence.axis != nullptr) json.member("axis", evidence.axis->name);
  json.member("reference", evidence.reference).member("summary", evidence.summary);
  write_points(json.key("points"), evidence.points);
  json.key("peers").begin_array();
  for (const std::vector<Evidence::Point>& peer : evidence.peers) write_points(json, peer);
  json.end_array().end_object();
}

void write_remedy(JsonWriter& json, const Finding& finding, Editor& editor) {
  const std::vector<const Finding*> fixable = fixable_members(finding);
  if (fixable.empty()) return;
  const Repair repair = editor.repair(fixable);
  const Fix& first = *(repair.fixed.empty() ? fixable : repair.fixed).front()->fix;
  json.key("fix").begin_object().member("count", repair.fixed.size()).member("line", first.record.line());
  json.member("safe", std::all_of(fixable.begin(), fixable.end(), [](const Finding* one) { return one->fix->safe; }));
  if (first.column != nullptr) {
    json.member("field", first.record.sheet->header(*first.column));
    json.member("from", shortened(first.record.text(*first.column), longest_cell)).member("to", first.text);
  }
  if (repair.fixed.empty()) json.member("refusal", repair.refused.front().cause);
  json.end_object();
}

}  // namespace

std::string case_view(const Finding& finding, CaseTools& tools) {
  const std::vector<Record> rows = rows_to_show(finding);
  JsonWriter json;
  json.begin_object().member("label", finding.label).member("help", finding.help).member("snippet", finding.snippet);
  json.member("count", std::max(finding.count, rows.size())).key("rows").begin_array();
  for (const Record record : rows) write_row(json, finding, record, tools.quotes);
  write_excerpts(json.end_array().key("excerpts"), finding, rows);
  if (finding.evidence.kind != Evidence::Kind::none && !finding.evidence.points.empty()) {
    write_plot(json.key("plot"), finding.evidence);
  }
  write_remedy(json, finding, tools.editor);
  return json.end_object().take();
}

}  // namespace benchlint
