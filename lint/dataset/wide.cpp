#include "dataset/wide.h"

#include <map>
#include <set>

#include "dataset/columns.h"
#include "dataset/headings.h"
#include "dataset/unknown.h"
#include "dataset/wide_headers.h"
#include "text/strings.h"

namespace benchlint {
namespace {

struct WideColumn {
  std::uint32_t index;
  WideHeader header;
};

// The columns whose cells in one row make one record.
using Bundle = std::vector<WideColumn>;

bool has_known_result(const Sheet& sheet) {
  return std::any_of(sheet.columns.begin(), sheet.columns.end(), [](const Column& column) {
    return column.known && column.field->role == Role::measurement && !column.field->supporting;
  });
}

bool names_a_field(const WideHeader& header) {
  return header.parts.size() > header.parts.count("");
}

// Beside a column that is headed by a known machine or model, "4090" is one too.
void name_like_neighbours(std::vector<WideColumn>& wide, const Schema& schema) {
  for (const Field& field : schema.fields) {
    const auto names_it = [&](const WideColumn& column) { return column.header.parts.contains(field.name); };
    if (!field.identifies || std::none_of(wide.begin(), wide.end(), names_it)) continue;
    for (WideColumn& column : wide) {
      const auto label = column.header.parts.find("");
      if (names_it(column) || label == column.header.parts.end()) continue;
      column.header.parts.emplace(field.name, label->second);
      column.header.parts.erase(label);
    }
  }
}

std::vector<WideColumn> find_wide_columns(const Sheet& sheet, const std::vector<Profile>& profiles) {
  const bool is_json = sheet.table.format == Format::json || sheet.table.format == Format::jsonl;
  const bool is_long = has_known_result(sheet);
  const Meaning above = is_long ? Meaning() : measurement_above(sheet.table, *sheet.schema);
  std::vector<WideColumn> wide;
  bool has_numbers = false;
  for (const Column& column : sheet.columns) {
    if (column.known || column.index >= profiles.size() || is_row_number(column)) continue;
    const Profile& profile = profiles[column.index];
    if (!profile.is_numeric() && profile.reasons < profile.texts.size()) continue;
    // Patterns take longer to compile than a small table to check, and a header of one plain word matches none.
    const std::string& text = sheet.header(column);
    if (is_long && (!has_digit(text) || is_json)) continue;
    if (sheet.schema->lexicon->choice(text) != nullptr) continue;
    WideHeader header = read_wide_header(sheet, text);
    const bool is_in_cells = header.measures.field == nullptr && above.field == nullptr && !is_long &&
                             (names_a_field(header) || has_digit(text));
    if (is_in_cells) {
      // "181 t/s" under "RTX 3090" says itself what it is.
      const std::vector<Meaning> own = sheet.schema->lexicon->meanings(profile.unit_text);
      if (!own.empty() && own.front().field->role == Role::measurement) header.measures = own.front();
    }
    if (header.measures.field == nullptr) {
      const bool is_setting = column.field->role != Role::measurement && !names_a_field(header) && !has_digit(text) &&
                              (wide.empty() || profile.texts.empty());
      const bool is_other_result = names_a_result(sheet, column) || column.field->role == Role::provenance;
      if (above.field == nullptr || is_setting || (is_other_result && !names_a_field(header))) continue;
      header.measures = above;
    } else if (!names_a_field(header) && !is_in_cells) {
      continue;  // "Foo tok/s" may be any rate
    }
    // Cells in another kind of unit, such as "92.9 %" among rates, measure something else.
    const Unit* own = sheet.schema->unit(profile.unit_text);
    const bool is_foreign = own == nullptr || !header.measures.field->accepts(*own);
    if (!profile.unit_text.empty() && !header.measures.field->unit.name.empty() && is_foreign) continue;
    has_numbers |= profile.is_numeric();
    wide.push_back({column.index, std::move(header)});
  }
  name_like_neighbours(wide, *sheet.schema);
  return has_numbers ? wide : std::vector<WideColumn>();
}

bool can_join(const Bundle& bundle, const WideHeader& header, bool needs_same_parts) {
  return std::all_of(bundle.begin(), bundle.end(), [&](const WideColumn& member) {
    const Meaning& other = member.header.measures;
    if (other.field == header.measures.field && other.statistic == header.measures.statistic) return false;
    if (needs_same_parts) return member.header.parts == header.parts;
    return std::all_of(header.parts.begin(), header.parts.end(), [&](const auto& part) {
      const auto found = member.header.parts.find(part.first);
      return found == member.header.parts.end() || found->second == part.second;
    });
  });
}

std::vector<Bundle> bundle_up(const std::vector<WideColumn>& wide) {
  // "pp512" and "tg128" alone are an ordinary row.
  Bundle all;
  while (all.size() < wide.size() && can_join(all, wide[all.size()].header, false)) all.push_back(wide[all.size()]);
  if (all.size() == wide.size()) return {all};
  std::vector<Bundle> bundles;
  std::map<std::map<std::string, std::string>, std::size_t> latest;
  for (const WideColumn& column : wide) {
    const auto [found, is_first] = latest.try_emplace(column.header.parts);
    if (is_first || !can_join(bundles[found->second], column.header, true)) {
      found->second = bundles.size();
      bundles.emplace_back();
    }
    bundles[found->second].push_back(column);
  }
  return bundles;
}

class Recaster {
 public:
  Recaster(Sheet& sheet, std::vector<Bundle> bundles) : sheet_(sheet), bundles_(std::move(bundles)) {}

  void run() {
    choose_records();
    old_ = std::move(sheet_.table.columns);
    sheet_.table.columns.clear();
    PageArray<Span> rows;
    for (const Origin& origin : origins_) rows.push_back(sheet_.table.rows[origin.row]);
    sheet_.table.rows = std::move(rows);
    std::set<std::uint32_t> wide;
    for (const Bundle& bundle : bundles_) {
      for (const WideColumn& column : bundle) wide.insert(column.index);
    }
    for (Column& column : std::exchange(sheet_.columns, {})) {
      if (!wide.contains(column.index)) keep(std::move(column));
    }
    for (std::size_t bundle = 0; bundle < bundles_.size(); ++bundle) {
      for (const WideColumn& column : bundles_[bundle]) spread(column, records_[bundle]);
    }
    sheet_.is_recast = bundles_.size() > 1;
  }

 private:
  struct Origin {
    std::uint32_t row;
    bool is_first;
  };

  // An empty cell of a grid is a run that nobody made. It is no record, and no fault.
  void choose_records() {
    records_.resize(bundles_.size());
    for (std::uint32_t row = 0; row < sheet_.size(); ++row) {
      bool is_first = true;
      for (std::size_t bundle = 0; bundle < bundles_.size(); ++bundle) {
        const bool is_empty =
            std::all_of(bundles_[bundle].begin(), bundles_[bundle].end(), [&](const WideColumn& column) {
              return is_blank(sheet_.table, sheet_.table.columns[column.index].cells[row], *sheet_.schema);
            });
        if (is_empty && bundles_.size() > 1) continue;
        records_[bundle].push_back(origins_.size());
        origins_.push_back({row, std::exchange(is_first, false)});
      }
      if (is_first) ++sheet_.table.skipped_rows;
    }
  }

  // A row's other measurements were taken once, so they go to one of its records, and so does its id.
  void keep(Column column) {
    const TableColumn& from = old_[column.index];
    const bool is_single = column.field->role == Role::measurement || column.field->id == fields::id;
    PageArray<Cell>& cells =
        sheet_.table.columns[add_column(sheet_, std::move(column), from.header, from.header_span)].cells;
    for (std::size_t record = 0; record < origins_.size(); ++record) {
      if (!is_single || origins_[record].is_first) cells[record] = from.cells[origins_[record].row];
    }
  }

  const Column& find_or_add(Column column, const std::string& header, Span header_span) {
    if (const Column* found = sheet_.find(column.field->id)) return *found;
    add_column(sheet_, std::move(column), header, header_span);
    return sheet_.columns.back();
  }

  void spread(const WideColumn& wide, const std::vector<std::size_t>& records) {
    const TableColumn& from = old_[wide.index];
    for (const auto& [name, text] : wide.header.parts) {
      if (name.empty() && label_.empty()) label_ = own_column(sheet_, "column", Role::configuration, 0).field->name;
      const Sheet alone{.schema = sheet_.schema};
      Column part =
          name.empty() ? own_column(alone, label_, Role::configuration, 0) : column_for({sheet_.schema->find(name)}, 0);
      part.implied = true;
      const std::string header = part.field->name;
      PageArray<Cell>& cells = sheet_.table.columns[find_or_add(std::move(part), header, from.header_span).index].cells;
      const Cell cell = implied_cell(sheet_.table, text, from.header_span);
      for (const std::size_t record : records) {
        if (is_blank(sheet_.table, cells[record], *sheet_.schema)) cells[record] = cell;
      }
    }
    Column own = column_for(wide.header.measures, 0);
    const Unit unit = own.unit;
    const std::string header = bundles_.size() > 1 ? own.field->name : from.header;
    const Column& target = find_or_add(std::move(own), header, from.header_span);
    for (const std::size_t record : records) {
      Cell cell = from.cells[origins_[record].row];
      if (const std::string text = sheet_.table.text(cell);
          unit.size != target.unit.size && !text.empty() && is_digit(text.back())) {
        cell = implied_cell(sheet_.table, text + " " + unit.name, sheet_.table.span(cell));
      }
      sheet_.table.columns[target.index].cells[record] = cell;
    }
  }

  Sheet& sheet_;
  std::vector<Bundle> bundles_;
  std::vector<TableColumn> old_;
  std::vector<Origin> origins_;                    // by record
  std::vector<std::vector<std::size_t>> records_;  // by bundle
  std::string label_;                              // the field for what fits no other
};

}  // namespace

bool recast_wide_table(Sheet& sheet, const std::vector<Profile>& profiles) {
  std::vector<WideColumn> wide = find_wide_columns(sheet, profiles);
  // A measurement that has a column of its own is not overwritten.
  std::erase_if(wide,
                [&](const WideColumn& column) { return sheet.find(column.header.measures.field->id) != nullptr; });
  if (wide.empty()) return false;
  Recaster(sheet, bundle_up(wide)).run();
  return true;
}

}  // namespace benchlint
