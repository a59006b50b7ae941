#include "read/data_frames.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "read/rows.h"
#include "text/strings.h"

namespace benchlint {
namespace {

bool names_set_up(const std::string& label, const HeaderLookup& lookup) {
  const std::optional<KnownHeader> known = lookup(label);
  return known && known->kind != KnownHeader::Kind::number && !known->is_qualifier;
}

}  // namespace

std::size_t index_width(const Labels& row) {
  const auto width = static_cast<std::size_t>(std::find(row.begin(), row.end(), "") - row.begin());
  const bool has_shape = width < row.size() && width == count_filled(row) && !any_numeric(row);
  // "(size)" goes on from the header above it.
  return has_shape && !row[0].starts_with('(') ? width : 0;
}

bool names_known_index(const Labels& row, const HeaderLookup& lookup) {
  const std::span names(row.data(), index_width(row));
  return !names.empty() &&
         std::all_of(names.begin(), names.end(), [&](const std::string& name) { return names_set_up(name, lookup); });
}

void lift_index_names(std::vector<Labels>& header, bool has_spans, const HeaderLookup& lookup) {
  const Labels index = std::move(header.back());
  const std::size_t width = index_width(index);
  header.pop_back();
  Labels levels(header.size());
  for (std::size_t row = 0; row < header.size(); ++row) {
    for (std::string& corner : std::span(header[row]).first(width)) {
      if (!corner.empty()) levels[row] = std::exchange(corner, {});
    }
  }
  if (!has_spans) spread_rightwards(header);
  for (std::size_t row = 0; row < header.size(); ++row) {
    // A level such as "metric" adds nothing to words, but a bare 8 needs its "threads".
    if (levels[row].empty() || !(any_numeric(header[row]) || names_set_up(levels[row], lookup))) continue;
    for (std::string& label : header[row]) {
      if (!label.empty()) label = fmt::format("[{}={}]", levels[row], label);
    }
  }
  std::copy_n(index.begin(), width, header.back().begin());
}

bool is_row_of_types(const Labels& row, const Labels& names) {
  // "f16" and "int8" may also head columns of results, so one type must be of those that name no precision.
  constexpr std::string_view plain =
      R"(str|string|cat|object|bool|boolean|varchar|double|[iu]64|u?int64|bigint|integer|<\w+>)";
  static const Pattern telling{std::string(plain)};
  static const Pattern any(fmt::format(
      R"((?:{}|[iuf]\d+|u?int\d*|float\d*|u?(?:tiny|small|big|huge)int|enum|null|"null"|binary|blob|uuid|json|date|)"
      R"(time|interval|datetime|duration|timestamp[\w ]*|decimal|list|array|struct|map)(?:[\[(].*)?)",
      plain));
  if (row.size() != names.size() || row.size() < 2 || row.back().empty() || any_numeric(row)) return false;
  for (std::size_t index = 0; index < row.size(); ++index) {
    const bool is_left_out = row[index].empty() && (names[index].empty() || names[index] == "…");
    if (!is_left_out && !any.matches_all_of(row[index])) return false;
  }
  return std::any_of(row.begin(), row.end(), [](const std::string& type) { return telling.matches_all_of(type); });
}

}  // namespace benchlint
