#include "dataset/metrics.h"

#include <array>
#include <map>
#include <optional>

#include "dataset/columns.h"
#include "text/strings.h"
#include "values/number.h"

namespace benchlint {
namespace {

constexpr std::size_t most_metrics = 200;
constexpr std::array metric_headers{"metric",      "metrics",   "metric name", "measure",
                                    "measurement", "statistic", "statistics"};
constexpr std::array unit_headers{"unit", "units"};

bool names_a_measurement(const Schema& schema, std::string_view text) {
  const std::vector<Meaning> meanings = schema.lexicon->meanings(text);
  return !meanings.empty() && meanings.front().field->role == Role::measurement &&
         !meanings.front().field->unit.name.empty();
}

template <class Names>
std::optional<std::size_t> column_named(const Table& table, const Names& names) {
  for (std::size_t index = 0; index < table.columns.size(); ++index) {
    if (is_among(header_key(table.columns[index].header), names)) return index;
  }
  return std::nullopt;
}

std::string metric_of(const Table& table, std::size_t row, std::size_t names, std::optional<std::size_t> units) {
  std::string metric(trim(table.text(table.columns[names].cells[row])));
  const std::string unit = units ? table.text(table.columns[*units].cells[row]) : "";
  return unit.empty() ? metric : metric + " (" + unit + ")";
}

// Unlike the types and descriptions of a data dictionary, or a column of remarks.
bool gives_values(const Table& table, std::size_t index, const Schema& schema) {
  const PageArray<Cell>& cells = table.columns[index].cells;
  return std::any_of(cells.begin(), cells.end(), [&](Cell cell) {
    const std::string text = table.text(cell);
    const std::optional<Quantity> quantity = parse_quantity(text, DecimalMark::unknown);
    return (quantity && (quantity->unit.empty() || schema.unit(quantity->unit) != nullptr)) ||
           schema.lexicon->is(Word::reason, text);
  });
}

// "Generation" says too little, until the cell beside it says "41.3 tok/s".
bool names_one_with_its_cell(const Table& table, std::size_t row, const Schema& schema) {
  const std::string cell = table.text(table.columns[1].cells[row]);
  const std::optional<Quantity> quantity = parse_quantity(cell, DecimalMark::point);
  if (!quantity || quantity->unit.empty()) return false;
  const std::string metric = table.text(table.columns[0].cells[row]);
  return !schema.lexicon->phrase(metric).words.empty() &&
         names_a_measurement(schema, metric + " (" + std::string(quantity->unit) + ")");
}

bool lists_metrics(const Table& table, const Catalog& catalog, std::optional<std::size_t> units) {
  if (table.is_block || table.columns.size() < 2 || table.rows.size() > most_metrics || units == 0) return false;
  const Schema& schema = catalog.general();
  std::size_t known = 0;
  std::vector<std::string> seen;
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    std::string metric = metric_of(table, row, 0, units);
    if (is_among(metric, seen) && !metric.empty()) return false;
    if (names_a_measurement(schema, metric) || names_one_with_its_cell(table, row, schema)) ++known;
    seen.push_back(std::move(metric));
  }
  const std::string corner = header_key(table.columns.front().header);
  if (known < (corner.empty() || is_among(corner, metric_headers) ? 1 : 2)) return false;
  return std::none_of(table.columns.begin(), table.columns.end(),
                      [&](const TableColumn& column) { return names_a_measurement(schema, column.header); });
}

TableColumn& add_metric(std::vector<TableColumn>& columns, std::string header, Span span, std::size_t rows) {
  return columns.emplace_back(TableColumn{std::move(header), span, PageArray<Cell>(rows)});
}

}  // namespace

bool transpose_metrics(Table& table, const Catalog& catalog) {
  if (table.rows.empty() || table.rows.size() > most_metrics) return false;
  const std::optional<std::size_t> units = column_named(table, unit_headers);
  if (!lists_metrics(table, catalog, units)) return false;
  std::vector<std::size_t> values;
  bool are_statistics = true;
  for (std::size_t index = 1; index < table.columns.size(); ++index) {
    if (index == units || !gives_values(table, index, catalog.general())) continue;
    values.push_back(index);
    const Phrase phrase = catalog.general().lexicon->phrase(table.columns[index].header);
    are_statistics &= phrase.words.empty() && !phrase.statistic.empty();
  }
  if (values.empty()) return false;
  const bool is_one_record = are_statistics || values.size() == 1;
  std::vector<TableColumn> turned;
  PageArray<Span> rows;
  if (is_one_record) {
    rows.push_back({table.rows[0].begin, table.rows[table.rows.size() - 1].end});
  } else {
    TableColumn& labels = add_metric(turned, "column", table.columns.front().header_span, values.size());
    for (const std::size_t index : values) {
      labels.cells[rows.size()] = implied_cell(table, table.columns[index].header, table.columns[index].header_span);
      rows.push_back(table.columns[index].header_span);
    }
  }
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    const std::string metric = metric_of(table, row, 0, units);
    const Span span = table.span(table.columns.front().cells[row]);
    if (!are_statistics) add_metric(turned, metric, span, rows.size());
    for (std::size_t at = 0; at < values.size(); ++at) {
      const TableColumn& from = table.columns[values[at]];
      // A total has a mean and nothing else.
      if (are_statistics && is_blank(table, from.cells[row], catalog.general())) continue;
      if (are_statistics) add_metric(turned, metric + " " + from.header, span, 1);
      turned.back().cells[are_statistics ? 0 : at] = from.cells[row];
    }
  }
  table.columns = std::move(turned);
  table.rows = std::move(rows);
  table.is_block = is_one_record;
  table.declared.reset();
  return true;
}

std::size_t spread_metrics(Table& table, const Schema& schema) {
  const std::optional<std::size_t> names = column_named(table, metric_headers);
  const std::optional<std::size_t> values = names ? column_named(table, std::array{"value", "result"}) : std::nullopt;
  if (!names || !values || !schema.lexicon->meanings(table.columns[*values].header).empty()) return 0;
  const std::optional<std::size_t> units = column_named(table, unit_headers);
  std::vector<TableColumn> added;
  std::map<std::string, std::size_t> places;
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    const auto [place, is_new] = places.try_emplace(metric_of(table, row, *names, units), added.size());
    if (is_new && added.size() == most_metrics) return 0;
    if (is_new) add_metric(added, place->first, table.columns[*values].header_span, table.rows.size());
    added[place->second].cells[row] = table.columns[*values].cells[row];
  }
  // The metric's name stays, as configuration, so that a row of one metric is no repeat of another's.
  table.columns.erase(table.columns.begin() + static_cast<std::ptrdiff_t>(*values));
  std::move(added.begin(), added.end(), std::back_inserter(table.columns));
  return added.size();
}

}  // namespace benchlint
