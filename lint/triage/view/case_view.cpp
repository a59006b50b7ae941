#include <algorithm>
#include <array>
#include <set>

#include "engine/doubts.h"
#include "text/strings.h"
#include "text/wording.h"
#include "triage/view/units.h"
#include "triage/view/views.h"
#include "triage/view/written_rows.h"

namespace benchlint {
namespace {

constexpr std::size_t most_rows = 12;
constexpr std::size_t longest_cell = 2000;
constexpr std::uint32_t excerpt_reach = 240;  // bytes on either side of a mark

bool encloses(Place outer, Place inner) {
  return outer.document == inner.document && outer.span.begin <= inner.span.begin && inner.span.end <= outer.span.end;
}

// The points of a series that lie nearest to the blamed one, in their order.
std::span<const Evidence::Point> points_near_blame(const Finding& finding) {
  const std::span<const Evidence::Point> points = finding.evidence.points;
  const auto blamed = std::ranges::find(points, finding.record, &Evidence::Point::record);
  if (finding.evidence.kind != Evidence::Kind::series || blamed == points.end() || points.size() <= most_rows)
    return points;
  const auto centre = static_cast<std::size_t>(blamed - points.begin());
  return points.subspan(std::min(centre - std::min(centre, most_rows / 2), points.size() - most_rows), most_rows);
}

// The blamed records first, except in a series, which keeps its order. A folded finding shows some of its members.
std::vector<Record> rows_to_show(const Finding& finding) {
  std::vector<Record> rows;
  const auto add = [&](Record record) {
    if (record && rows.size() < most_rows && !is_among(record, rows)) rows.push_back(record);
  };
  const bool is_series = finding.evidence.kind == Evidence::Kind::series;
  const std::span<const Evidence::Point> points = points_near_blame(finding);
  for (const Finding& member : members_of(finding)) add(member.record);
  for (const Evidence::Point& point : points) {
    if (point.odd || is_series) add(point.record);
  }
  for (const Record record : finding.others) add(record);
  for (const Evidence::Point& point : points) add(point.record);
  if (!is_series) return rows;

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

// The fields that some row writes in a unit other than the field's, which the message and the plot are in.
std::set<FieldId> converted_fields(const std::vector<Record>& rows) {
  std::set<FieldId> fields;
  for (const Record record : rows) {
    for (const Column* column : record.sheet->measurements) {
      if (is_in_other_unit(record, *column)) fields.insert(column->field->id);
    }
  }
  return fields;
}

void write_cells(JsonWriter& json, const Finding& finding, const Finding* blame, Record record,
                 const std::set<FieldId>& converted) {
  json.begin_array();
  for (const Column& column : record.sheet->columns) {
    const std::string text =
        converted.contains(column.field->id) ? text_with_unit(record, column) : record.text(column);
    const std::string_view mark = mark_on(finding, blame, record, column);
    if (text.empty() && mark.empty()) continue;
    const std::string& header = record.sheet->header(column);
    json.begin_array().value(column.field->name).value(shortened(text, longest_cell)).value(mark);
    json.value(column.implied || header == column.field->name ? "" : header);
    if (!mark.empty() && !record.cell(column).is_absent()) json.value(record.place(column).span.begin);
    json.end_array();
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

void write_row(JsonWriter& json, const Finding& finding, Record record, const std::set<FieldId>& converted,
               QuoteFinder& quotes) {
  const Finding* blame = blame_of(finding, record);
  write_position(json.begin_object(), blame == nullptr ? record.place() : blame->place);
  json.member("blamed", blame != nullptr);
  write_cells(json.key("cells"), finding, blame, record, converted);
  write_quote(json.key("quote"), blame == nullptr ? finding : *blame, record, quotes);
  json.end_object();
}

// The fields in which some record of a finding, shown or not, differs from the first.
void write_differing(JsonWriter& json, const Finding& finding, const std::vector<Record>& rows) {
  std::set<std::string> fields;
  const auto compare = [&](Record record) {
    if (!record) return;
    for (const auto& [one, other] : {std::pair(record, rows.front()), std::pair(rows.front(), record)}) {
      for (const Column& column : one.sheet->columns) {
        if (fields.contains(column.field->name)) continue;
        const Column* theirs = other.sheet->find(column.field->id);
        if (one.text(column) != (theirs == nullptr ? "" : other.text(*theirs))) fields.insert(column.field->name);
      }
    }
  };
  json.begin_array();
  if (rows.size() == most_rows) {
    for (const Finding& member : members_of(finding)) compare(member.record);
    for (const Record record : finding.others) compare(record);
    for (const Evidence::Point& point : finding.evidence.points) compare(point.record);
  }
  for (const std::string& field : fields) json.value(field);
  json.end_array();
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
  write_position(json.begin_object().member("message", message), place);
  json.key("parts").begin_array().value((from > line.begin ? "…" : "") + std::string(document.text({from, begin})));
  json.value(document.text({begin, end})).value(std::string(document.text({end, to})) + (to < line.end ? "…" : ""));
  json.end_array().end_object();
}

// The places that no record shows: a broken line, a header, a saved source.
void write_excerpts(JsonWriter& json, const Finding& finding, const std::vector<Record>& rows,
                    const Evidence& written) {
  const auto is_among_written = [&](Place place) {
    return std::ranges::any_of(written.cells, [&](const std::vector<Evidence::Entry>& row) {
      return std::ranges::any_of(row, [&](const Evidence::Entry& entry) { return encloses(entry.place, place); });
    });
  };
  json.begin_array();
  const bool has_no_record = rows.empty() || (!finding.record && finding.folded.empty() && written.cells.empty());
  if (has_no_record && finding.place.document != nullptr && !is_among_written(finding.place))
    write_excerpt(json, finding.place, finding.label);
  std::size_t count = 0;
  for (const Related& related : finding.related) {
    const auto in_its_file = [&](Record record) { return record.sheet->table.document == related.place.document; };
    const auto holds_it = [&](Record record) { return encloses(record.place(), related.place); };
    const bool is_shown = rows.size() == most_rows ? std::any_of(rows.begin(), rows.end(), in_its_file)
                                                   : std::any_of(rows.begin(), rows.end(), holds_it);
    if (!is_shown && related.place.document != nullptr && !is_among_written(related.place) && ++count <= most_rows) {
      write_excerpt(json, related.place, related.message);
    }
  }
  json.end_array();
}

void write_points(JsonWriter& json, const std::vector<Evidence::Point>& points) {
  json.begin_array();
  for (const Evidence::Point& point : points) {
    json.begin_object().member("x", point.x).member("y", point.y);
    if (point.odd) json.member("odd", true);
    if (point.record) write_position(json, point.record.place());
    json.end_object();
  }
  json.end_array();
}

std::string_view name_of_picture(Evidence::Kind kind) {
  switch (kind) {
    case Evidence::Kind::group: return "group";
    case Evidence::Kind::series: return "series";
    case Evidence::Kind::ceiling: return "ceiling";
    case Evidence::Kind::range: return "range";
    case Evidence::Kind::sum: return "sum";
    case Evidence::Kind::grid: return "grid";
    case Evidence::Kind::keys: return "keys";
    default: return "restatement";
  }
}

void write_plot(JsonWriter& json, const Evidence& evidence) {
  json.begin_object().member("kind", name_of_picture(evidence.kind));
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

// The members "headers" and "cells".
void write_entries(JsonWriter& json, const Finding& finding, const Evidence& evidence) {
  constexpr std::array<std::string_view, 3> marks{"", "used", "odd"};
  json.key("headers").begin_array();
  for (const std::string& header : evidence.headers) json.value(header);
  json.end_array().key("cells").begin_array();
  for (const std::vector<Evidence::Entry>& row : evidence.cells) {
    json.begin_array();
    for (const Evidence::Entry& entry : row) {
      json.begin_object().member("text", shortened(entry_text(finding, entry), longest_cell));
      json.member("mark", marks.at(static_cast<std::size_t>(entry.mark)));
      if (!entry.earlier.empty()) json.member("earlier", shortened(entry.earlier, longest_cell));
      if (entry.place.document != nullptr) {
        write_position(json.key("place").begin_object(), entry.place);
        json.member("offset", entry.place.span.begin).end_object();
      }
      json.end_object();
    }
    json.end_array();
  }
  json.end_array();
}

void write_worked_table(JsonWriter& json, const Finding& finding) {
  const Evidence& evidence = finding.evidence;
  json.begin_object().member("kind", name_of_picture(evidence.kind));
  json.member("reference", evidence.reference).member("summary", evidence.summary);
  if (evidence.measure != nullptr && mixes_units(finding)) json.member("unit", evidence.measure->unit.name);
  write_entries(json, finding, evidence);
  json.end_object();
}

void write_remedy(JsonWriter& json, const Finding& finding, Editor& editor) {
  const std::vector<const Finding*> fixable = fixable_members(finding);
  if (fixable.empty()) return;
  const Repair repair = editor.repair(fixable);
  const Finding& shown = *(repair.fixed.empty() ? fixable : repair.fixed).front();
  const Fix& first = *shown.fix;
  std::size_t cells = 0;
  for (const Finding* fixed : repair.fixed) cells += 1 + fixed->fix->further.size();
  json.key("fix").begin_object().member("count", cells);
  write_position(json, first.where());
  json.member("safe", std::all_of(fixable.begin(), fixable.end(), [](const Finding* one) { return one->fix->safe; }));
  if (!first.removes_record()) {
    const std::vector<Target> targets = targets_of(shown, editor);
    const Target target = targets.empty() ? Target() : targets.front();
    json.member("field", target.header).member("from", shortened(target.text, longest_cell)).member("to", first.text);
  }
  if (repair.fixed.empty()) json.member("refusal", repair.refused.front().cause);
  json.end_object();
}

}  // namespace

std::string case_view(const Finding& finding, CaseTools& tools) {
  const std::vector<Record> rows = rows_to_show(finding);
  JsonWriter json;
  json.begin_object().member("label", finding.label).member("help", finding.help).member("snippet", finding.snippet);
  json.key("doubts").begin_array();
  for (const Doubt doubt : finding.doubts) json.value(entry_of(doubt).when);
  json.end_array();
  json.member("count", std::max(finding.count, rows.size())).key("rows").begin_array();
  const std::set<FieldId> converted = converted_fields(rows);
  for (const Record record : rows) write_row(json, finding, record, converted, tools.quotes);
  write_differing(json.end_array().key("differing"), finding, rows);
  json.member("isSample", finding.count > finding.others.size() + members_of(finding).size());
  const Finding& first = members_of(finding).front();
  const Evidence written = written_rows_of(first, tools.editor);
  if (!written.cells.empty()) {
    write_entries(json.key("written").begin_object(), first, written);
    json.end_object();
  }
  write_excerpts(json.key("excerpts"), finding, rows, written);
  if (finding.evidence.kind != Evidence::Kind::none && !finding.evidence.points.empty()) {
    write_plot(json.key("plot"), finding.evidence);
  }
  if (!finding.evidence.cells.empty()) write_worked_table(json.key("worked"), finding);
  write_remedy(json, finding, tools.editor);
  write_targets(json.key("targets"), tools.is_read_only ? std::vector<Target>() : targets_of(finding, tools.editor));
  return json.end_object().take();
}

}  // namespace benchlint
