#include "rules/arithmetic/baselines.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "text/hash.h"

namespace benchlint::rules::arithmetic {
namespace {

using Flags = std::vector<bool>;
using Keys = std::vector<std::uint64_t>;

// A baseline is 1.00x or +0% of itself, says that it is one, or has no figure.
Flags marked_positions(const Lines& lines, const Line& target, bool with_blanks) {
  const double neutral = target.mark == Figure::Mark::percent && !target.has_signs ? 100 : target.is_ratio ? 1 : 0;
  Flags marked(lines.length());
  for (std::size_t position = lines.are_rows() ? 1 : 0; position < lines.length(); ++position) {
    const Figure figure = lines.at(target, position);
    if (figure.is_number) {
      marked[position] = figure.value == neutral || figure.value == 0;
    } else {
      const std::string text = lines.grid.sheet.table.text(lines.cell(target.index, position));
      marked[position] = with_blanks || lines.says(lines.words_of(text + ' ' + lines.label_at(position)), "baseline");
    }
  }
  return marked;
}

Baselines nearest_marked(const Flags& marked, bool looks_up) {
  Baselines baselines(marked.size());
  std::uint32_t last = no_baseline;
  for (std::size_t step = 0; step < marked.size(); ++step) {
    const std::size_t position = looks_up ? step : marked.size() - 1 - step;
    if (marked[position]) last = static_cast<std::uint32_t>(position);
    baselines[position] = last;
  }
  // A table's only baseline serves the rows on both sides of it.
  if (std::ranges::count(marked, true) == 1) std::ranges::fill(baselines, last);
  return baselines;
}

// The marked position among those with the same key, or else the first.
Baselines by_group(const Keys& keys, const Flags& marked) {
  std::unordered_map<std::uint64_t, std::uint32_t> heads;
  for (std::uint32_t position = 0; position < keys.size(); ++position) {
    std::uint32_t& head = heads.try_emplace(keys[position], position).first->second;
    if (marked[position] && !marked[head]) head = position;
  }
  Baselines baselines;
  for (const std::uint64_t key : keys) baselines.push_back(heads.at(key));
  return baselines;
}

// The columns before the results, in which a blank means "as above".
std::vector<Keys> label_columns(const Lines& lines, const Line& target) {
  constexpr std::size_t most_columns = 6;
  std::size_t end = std::min(target.index, most_columns);
  for (const Line& line : lines.all()) {
    if (line.piece == Piece::whole && line.index > 0 && (line.is_rate || line.is_time)) end = std::min(end, line.index);
  }
  std::vector<Keys> columns;
  std::string scratch;
  for (std::size_t column = 0; column < end && !lines.are_rows(); ++column) {
    Keys& keys = columns.emplace_back();
    for (std::size_t row = 0; row < lines.length(); ++row) {
      const std::string_view text = lines.grid.sheet.table.text(lines.cell(column, row), scratch);
      keys.push_back(row > 0 && (text.empty() || text == "-") ? keys.back() : mix(column, hash_text(text)));
    }
  }
  return columns;
}

}  // namespace

std::vector<std::shared_ptr<const Baselines>> possible_baselines(const Lines& lines, const Line& target) {
  constexpr std::size_t most_fixed = 8;
  const auto length = static_cast<std::uint32_t>(lines.length());
  const std::uint32_t first = lines.are_rows() ? 1 : 0;
  std::vector<std::shared_ptr<const Baselines>> all;
  const auto add = [&](Baselines baselines) {
    std::uint32_t position = 0;
    const auto is_idle = [&](std::uint32_t baseline) { return baseline == position++ || baseline == no_baseline; };
    if (std::all_of(baselines.begin(), baselines.end(), is_idle)) return;
    if (std::any_of(all.begin(), all.end(), [&](const auto& known) { return *known == baselines; })) return;
    all.push_back(std::make_shared<const Baselines>(std::move(baselines)));
  };
  const Flags marked = marked_positions(lines, target, false);
  const Flags unfilled = marked_positions(lines, target, true);
  add(nearest_marked(marked, true));
  add(Baselines(length, first));
  add(nearest_marked(unfilled, true));
  add(nearest_marked(marked, false));
  add(nearest_marked(unfilled, false));

  const std::vector<Keys> columns = label_columns(lines, target);
  Keys whole(length);
  for (const Keys& keys : columns) std::transform(keys.begin(), keys.end(), whole.begin(), whole.begin(), std::plus());
  for (const Keys& keys : columns) {
    add(by_group(keys, unfilled));
    Keys others(length);
    std::transform(whole.begin(), whole.end(), keys.begin(), others.begin(), std::minus());
    add(by_group(others, unfilled));
  }

  Baselines previous(length, no_baseline);
  std::iota(previous.begin() + 1, previous.end(), 0U);
  add(std::move(previous));
  std::size_t fixed = 0;
  for (std::uint32_t position = first; position < length && fixed < most_fixed; ++position) {
    if (!unfilled[position] && length > most_fixed) continue;
    add(Baselines(length, position));
    ++fixed;
  }
  return all;
}

}  // namespace benchlint::rules::arithmetic
