#include "rules/predictions/grid.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "dataset/keys.h"
#include "rules/names/model_size.h"
#include "rules/repeats/comparison.h"
#include "schema/names.h"
#include "text/hash.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint::predictions {
namespace {

constexpr std::size_t most_dimensions = 32;     // where more vary, no two rows differ in just one
constexpr double repeats_agree_within = 0.223;  // a factor of 1.25

// A page that gathers raw files is often the only place where they form a grid.
bool takes_part(Record record, const Dataset& dataset) {
  if (record.is_estimate()) return false;
  if (!dataset.restatements.is_copy(record)) return dataset.keys[static_cast<std::size_t>(record.id())] != 0;
  return dataset.origins[*record.sheet].is_page &&
         !dataset.origins[*dataset.restatements.of(record).front().original.sheet].is_page;
}

// Repeats are not held to a score or to a number that is not understood, but its table may still keep a ratio.
bool is_predicted(const Column& column, const Origin& origin) {
  if (repeats::is_compared(column)) return true;
  return !origin.is_logged && (origin.is_page || column.is_result) && column.storage == Column::Storage::numbers &&
         !column.is_derived && column.field->statistic.empty() &&
         (!column.known || column.field->unit.name.empty() || column.field->max <= 100);
}

Level level_for(const Label& label, const Column& column, const Schema& schema) {
  const Field& field = *column.field;
  Level level{.text = label.text};
  if (column.is_numeric()) {
    level.magnitude = label.number.is_comparable() ? std::max(label.number.value, 0.0) : 0;
    return level;
  }
  level.is_sparse = names::is_sparse(label.text, field, schema);
  if (const std::optional<names::SizedName> sized = names::sized_name(label.text, schema)) {
    level.magnitude = sized->billions;
    level.family = hash_text(sized->family);
  } else if (const std::optional<Printed> number = leading_number(label.text, DecimalMark::point);
             number && number->rest.empty()) {
    level.magnitude = std::max(number->value, 0.0);
  } else if (!field.identifies && !field.figures.empty()) {
    const Fact* fact = schema.facts->find(field, label.text);
    if (fact != nullptr) level.magnitude = fact->figures.at(field.figures.front());
  }
  return level;
}

using ColumnsBySheet = std::unordered_map<const Sheet*, const Column*>;

Dimension dimension_of(const Field* field, const ColumnsBySheet& columns, const std::vector<GridPoint>& points) {
  Dimension dimension{.field = field};
  std::unordered_map<std::uint64_t, std::uint32_t> indexes;
  dimension.level_of.reserve(points.size());
  for (const GridPoint& point : points) {
    const Record record = point.records.front();
    const Sheet& sheet = *record.sheet;
    const auto found = columns.find(&sheet);
    const Column* column = found == columns.end() ? nullptr : found->second;
    const Label* label =
        column != nullptr && column->storage == Column::Storage::labels ? &column->label(record.row) : nullptr;
    const std::uint64_t key = field == nullptr ? mix(sheet.context, sheet.scope) : label != nullptr ? label->key : 0;
    const auto [entry, is_new] = indexes.try_emplace(key, dimension.levels.size());
    dimension.level_of.push_back(entry->second);
    if (!is_new) continue;
    const bool has_heading = field == nullptr && !sheet.table.headings.empty();
    dimension.levels.push_back(label != nullptr ? level_for(*label, *column, *sheet.schema)
                                                : Level{.text = has_heading ? sheet.table.headings.back().text : ""});
  }
  return dimension;
}

void add_points(Grid& grid, std::span<const Sheet* const> sheets, const Dataset& dataset) {
  std::unordered_map<std::uint64_t, std::size_t> indexes;
  for (const Sheet* sheet : sheets) {
    std::vector<std::uint64_t> keys(sheet->size(), mix(sheet->context, sheet->scope));
    add_label_keys({sheet, 0, sheet->size()}, keys.data());
    for (std::size_t row = 0; row < sheet->size(); ++row) {
      if (!takes_part((*sheet)[row], dataset)) continue;
      const auto [entry, is_new] = indexes.try_emplace(keys[row], grid.points.size());
      if (is_new) grid.points.emplace_back();
      grid.points[entry->second].records.push_back((*sheet)[row]);
    }
  }
}

// Returns false if too many settings vary.
bool add_dimensions(Grid& grid, std::span<const Sheet* const> sheets) {
  std::map<FieldId, std::pair<const Field*, ColumnsBySheet>> fields{{FieldId{}, {}}};
  for (const Sheet* sheet : sheets) {
    for (const Column* column : sheet->configuration) {
      auto& [field, columns] = fields[column->field->id];
      if (field == nullptr) field = column->field;
      columns.try_emplace(sheet, column);
    }
  }
  for (const auto& [id, each] : fields) {
    Dimension dimension = dimension_of(each.first, each.second, grid.points);
    if (dimension.levels.size() > 1) grid.dimensions.push_back(std::move(dimension));
    if (grid.dimensions.size() > most_dimensions) return false;
  }
  const auto rank = [](const Dimension& each) {
    return std::pair(each.field == nullptr || !each.field->identifies, each.levels.size());
  };
  std::ranges::stable_sort(grid.dimensions, std::greater(), rank);
  for (std::size_t point = 0; point < grid.points.size(); ++point) {
    for (std::size_t index = 0; index < grid.dimensions.size(); ++index) {
      const Dimension& dimension = grid.dimensions[index];
      grid.points[point].key += grid.part(index, point);
      grid.points[point].is_sparse |= dimension.levels[dimension.level_of[point]].is_sparse;
    }
  }
  return true;
}

// A file's size changes with the model and the quantisation, so no two rows would differ in just one of those.
void mark_redundant_dimensions(Grid& grid) {
  for (std::size_t index = 0; index < grid.dimensions.size(); ++index) {
    std::unordered_set<std::uint64_t> keys;
    std::size_t point = 0;
    while (point < grid.points.size() && keys.insert(grid.points[point].key - grid.part(index, point)).second) ++point;
    if (point < grid.points.size()) continue;
    grid.dimensions[index].is_redundant = true;
    for (point = 0; point < grid.points.size(); ++point) grid.points[point].key -= grid.part(index, point);
  }
}

GridCell cell_of(const GridPoint& point, FieldId measure, const SetAside& aside) {
  thread_local std::vector<GridCell> runs;
  runs.clear();
  for (const Record record : point.records) {
    const Column* column = record.sheet->find(measure);
    if (column == nullptr || column->storage != Column::Storage::numbers ||
        !repeats::has_reading(record, *column, aside))
      continue;
    const repeats::Reading reading = repeats::reading_at(record, *column);
    runs.push_back({record, column, std::log(reading.value), std::log(reading.range.high / reading.value)});
  }
  std::ranges::stable_sort(runs, {}, &GridCell::value);
  return runs.empty() || runs.back().value - runs.front().value > repeats_agree_within ? GridCell()
                                                                                       : runs[runs.size() / 2];
}

}  // namespace

std::uint64_t Grid::part(std::size_t dimension, std::size_t point) const {
  return mix(dimension, dimensions[dimension].level_of[point]);
}

std::string Grid::label(std::size_t point, const Dimension* without) const {
  std::vector<std::string> parts;
  for (auto each = dimensions.rbegin(); each != dimensions.rend(); ++each) {
    const std::string& text = each->levels[each->level_of[point]].text;
    if (&*each != without && !each->is_redundant && !text.empty()) parts.push_back(shortened(text, 28));
  }
  return join(parts, ", ");
}

std::vector<std::vector<const Sheet*>> sheets_by_grid(Context& context) {
  const Dataset& dataset = context.dataset;
  std::vector<std::vector<const Sheet*>> grids;
  std::unordered_map<std::uint64_t, std::size_t> indexes;
  for (const Sheet* sheet : dataset.sheets) {
    const Origin& origin = dataset.origins[*sheet];
    const bool joins_other_files = sheet->scope == 0 && !origin.is_page;
    const std::uint64_t place = joins_other_files ? origin.marks_hash : hash_text(sheet->table.document->path());
    const auto [entry, is_new] = indexes.try_emplace(mix(origin.layout, place), grids.size());
    (is_new ? grids.emplace_back() : grids[entry->second]).push_back(sheet);
  }
  std::erase_if(grids, [&](const std::vector<const Sheet*>& sheets) {
    std::size_t records = 0;
    for (const Sheet* sheet : sheets) records += sheet->size();
    if (records > most_grid_records) {
      for (const Sheet* sheet : sheets) context.leave_out(*sheet);
    }
    return records < 2 || records > most_grid_records;
  });
  std::ranges::stable_partition(grids, [&](const auto& sheets) { return !dataset.origins[*sheets.front()].is_page; });
  return grids;
}

Grid grid_of(std::span<const Sheet* const> sheets, const Context& context) {
  Grid grid;
  for (const Column* column : sheets.front()->measurements) {
    if (is_predicted(*column, context.dataset.origins[*sheets.front()])) grid.measures.push_back(column->field->id);
  }
  if (grid.measures.empty()) return grid;
  add_points(grid, sheets, context.dataset);
  if (grid.points.size() < 2) return {};
  if (!add_dimensions(grid, sheets)) return {.has_too_many_dimensions = true};
  mark_redundant_dimensions(grid);
  grid.cells.reserve(grid.points.size() * grid.measures.size());
  for (const GridPoint& point : grid.points) {
    for (const FieldId measure : grid.measures) grid.cells.push_back(cell_of(point, measure, context.aside()));
  }
  return grid;
}

std::vector<std::vector<std::uint32_t>> lines_along(const Grid& grid, std::size_t dimension) {
  std::vector<std::uint64_t> keys(grid.points.size());
  for (std::size_t point = 0; point < keys.size(); ++point)
    keys[point] = mix(grid.points[point].key - grid.part(dimension, point), 0);
  return lines_by(keys);
}

std::vector<std::vector<std::uint32_t>> lines_by(const std::vector<std::uint64_t>& keys) {
  const Groups groups(keys, 2);
  std::vector<std::vector<std::uint32_t>> lines(groups.size());
  for (std::size_t line = 0; line < lines.size(); ++line) {
    for (const RecordId member : groups[line]) lines[line].push_back(static_cast<std::uint32_t>(member));
  }
  return lines;
}

}  // namespace benchlint::predictions
