#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "engine/doubts.h"
#include "rules/predictions/surprise.h"
#include "text/hash.h"

// Predicts each cell of a grid from rectangles: y(a, b) = y(a, b') × y(a', b) / y(a', b').
//
// A line is the cells that differ in one dimension only, or the measurements of one row. Each cell is paired with its
// few nearest partners in each of its lines. All pairs with the same two levels (b, b') are sorted by the partner's
// value, which puts each pair among the lines a' that are most like it. Where the ratios of those peers agree, they
// predict the cell. A cell is a surprise when all its predictions miss it on one side.
namespace benchlint::predictions {
namespace {

constexpr std::size_t partners_each_side = 3;
constexpr std::size_t most_peers = 4;
constexpr std::size_t fewest_peers_for_sure = 6;  // of all predictions together
constexpr double peers_agree_within = 0.405;      // a factor of 1.5
constexpr double small_step = 0.08;
constexpr double far = 0.693;          // 2
constexpr double not_near = 0.336;     // 1.4
constexpr double far_for_one = 0.916;  // 2.5: for a single prediction, or for a warning

struct Pair {
  std::uint64_t levels;
  double partner_value;
  double ratio;
  CellIndex cell;
  CellIndex partner;
};

struct Prediction {
  CellIndex cell = 0;
  CellIndex partner = 0;
  const Dimension* along = nullptr;
  double miss = 0;                  // the cell's value, less the prediction
  double spread = 0;                // of the peers' ratios
  bool is_kept_throughout = false;  // by nearly all lines, not only by the nearest
  bool is_odder = false;            // than its partner, each among its own kind
  std::uint8_t peer_count = 0;
  std::array<std::pair<CellIndex, CellIndex>, most_peers> peers{};
};

// The middle of the ratios and of the values in one bucket of pairs.
struct Usual {
  bool is_kept = false;
  double value = 0;
  double partner_value = 0;

  explicit Usual(std::span<const Pair> pairs) {
    std::vector<double> sorted;
    const auto sort_by = [&](const auto& of) {
      sorted.clear();
      for (const Pair& pair : pairs) sorted.push_back(of(pair));
      std::ranges::sort(sorted);
    };
    sort_by([](const Pair& pair) { return pair.partner_value + pair.ratio; });
    value = sorted[sorted.size() / 2];
    partner_value = pairs[pairs.size() / 2].partner_value;
    sort_by([](const Pair& pair) { return pair.ratio; });
    const std::size_t kept = sorted.size() - 1 - sorted.size() / 20;
    for (std::size_t first = 0; kept >= 3 && first + kept <= sorted.size(); ++first) {
      is_kept |= sorted[first + kept - 1] - sorted[first] <= peers_agree_within;
    }
  }
};

std::optional<Prediction> predict(std::span<const Pair> pairs, std::size_t own) {
  std::array<const Pair*, most_peers> nearest{};
  std::size_t count = 0;
  for (std::size_t low = own, high = own + 1; count < most_peers && (low > 0 || high < pairs.size());) {
    const double here = pairs[own].partner_value;
    const bool goes_down =
        high == pairs.size() || (low > 0 && here - pairs[low - 1].partner_value <= pairs[high].partner_value - here);
    nearest[count++] = &pairs[goes_down ? --low : high++];
  }
  std::span<const Pair*> peers(nearest.data(), count);
  std::ranges::stable_sort(peers, {}, &Pair::ratio);
  const auto spread = [](std::span<const Pair*> some) { return some.back()->ratio - some.front()->ratio; };
  // One of four may be wrong itself.
  if (count == most_peers && spread(peers) > peers_agree_within) {
    peers =
        spread(peers.first(count - 1)) < spread(peers.last(count - 1)) ? peers.first(count - 1) : peers.last(count - 1);
  }
  if (peers.size() < 2 || spread(peers) > peers_agree_within) return std::nullopt;
  const double ratio = (peers[(peers.size() - 1) / 2]->ratio + peers[peers.size() / 2]->ratio) / 2;
  Prediction prediction{.cell = pairs[own].cell,
                        .partner = pairs[own].partner,
                        .miss = pairs[own].ratio - ratio,
                        .spread = spread(peers)};
  for (const Pair* peer : peers) prediction.peers[prediction.peer_count++] = {peer->partner, peer->cell};
  return prediction;
}

class Predictor {
 public:
  explicit Predictor(const Grid& grid) : grid_(grid) {}

  // `level` hashes what a cell of the line has in common with those in its place in other lines.
  template <class LevelOf>
  void add_line(std::vector<CellIndex>& line, const LevelOf& level) {
    std::erase_if(line, [&](CellIndex cell) { return !grid_.cells[cell]; });
    for (std::size_t at = 0; at < line.size(); ++at) {
      const std::size_t end = std::min(line.size(), at + partners_each_side + 1);
      for (std::size_t other = at - std::min(at, partners_each_side); other < end; ++other) {
        const bool is_sparse = grid_.points[grid_.point_of(line[at])].is_sparse;
        if (other == at || is_sparse != grid_.points[grid_.point_of(line[other])].is_sparse) continue;
        const double partner_value = grid_.cells[line[other]].value;
        pairs_.push_back({mix(mix(level(line[at]), level(line[other])), is_sparse ? 1 : 0), partner_value,
                          grid_.cells[line[at]].value - partner_value, line[at], line[other]});
      }
    }
  }

  // Turns the lines added so far into predictions.
  void finish(const Dimension* along) {
    std::ranges::sort(pairs_, {},
                      [](const Pair& pair) { return std::tuple(pair.levels, pair.partner_value, pair.cell); });
    for (std::size_t begin = 0, end = 0; begin < pairs_.size(); begin = end) {
      while (end < pairs_.size() && pairs_[end].levels == pairs_[begin].levels) ++end;
      if (end - begin < 3) continue;
      const std::span<const Pair> bucket = std::span(pairs_).subspan(begin, end - begin);
      const Usual usual(bucket);
      // Two measurements may keep a ratio in a few rows by chance.
      for (std::size_t own = 0; own < bucket.size() && (along != nullptr || usual.is_kept); ++own) {
        std::optional<Prediction> prediction = predict(bucket, own);
        if (!prediction || (along == nullptr && has_equal_peers(*prediction))) continue;
        prediction->along = along;
        prediction->is_kept_throughout = usual.is_kept;
        prediction->is_odder = std::abs(grid_.cells[prediction->cell].value - usual.value) >=
                               std::abs(bucket[own].partner_value - usual.partner_value);
        predictions.push_back(*prediction);
      }
    }
    pairs_.clear();
  }

  std::vector<Prediction> predictions;

 private:
  // Rows with the very same numbers keep every ratio, even that of a rate to its own reciprocal.
  bool has_equal_peers(const Prediction& prediction) const {
    const double first = grid_.cells[prediction.peers.front().first].value;
    return std::ranges::all_of(std::span(prediction.peers).first(prediction.peer_count),
                               [&](const auto& peer) { return grid_.cells[peer.first].value == first; });
  }

  const Grid& grid_;
  std::vector<Pair> pairs_;
};

// Levels with no magnitude are ordered by their values, so that a cell's partners are those most like it.
std::vector<double> order_of_levels(const Grid& grid, const Dimension& dimension, std::size_t measure) {
  std::vector<double> sums(dimension.levels.size());
  std::vector<double> counts(dimension.levels.size(), 1e-9);
  for (std::size_t point = 0; point < grid.points.size(); ++point) {
    const GridCell& cell = grid.cells[grid.cell_at(point, measure)];
    sums[dimension.level_of[point]] += cell.value;
    counts[dimension.level_of[point]] += cell ? 1 : 0;
  }
  const bool is_ordered = std::ranges::all_of(dimension.levels, [](const Level& level) { return level.magnitude > 0; });
  for (std::size_t level = 0; level < sums.size(); ++level) {
    sums[level] = is_ordered ? dimension.levels[level].magnitude : sums[level] / counts[level];
  }
  return sums;
}

void predict_measure(const Grid& grid, std::size_t measure,
                     const std::vector<std::vector<std::vector<std::uint32_t>>>& lines, Predictor& predictor) {
  std::vector<CellIndex> cells;
  for (std::size_t index = 0; index < grid.dimensions.size(); ++index) {
    const Dimension& dimension = grid.dimensions[index];
    if (lines[index].size() < 3) continue;
    const std::vector<double> order = order_of_levels(grid, dimension, measure);
    const auto level = [&](CellIndex cell) { return dimension.level_of[grid.point_of(cell)]; };
    for (const std::vector<std::uint32_t>& line : lines[index]) {
      cells.clear();
      for (const std::uint32_t point : line) cells.push_back(grid.cell_at(point, measure));
      std::ranges::sort(cells, {}, [&](CellIndex cell) { return std::pair(order[level(cell)], level(cell)); });
      predictor.add_line(cells, level);
    }
    predictor.finish(&dimension);
  }
}

bool is_met(const Prediction& prediction) {
  return std::abs(prediction.miss) < not_near;
}

// A slip does not land on the values of all its partners in one line: the setting makes no difference to that line.
bool is_on_flat_line(const std::vector<Prediction>& all, const Grid& grid) {
  std::map<const Dimension*, std::pair<std::size_t, std::size_t>> lines;  // partners that are level, and all
  for (const Prediction& each : all) {
    auto& [level, partners] = lines[each.along];
    level += std::abs(grid.cells[each.cell].value - grid.cells[each.partner].value) < small_step ? 1 : 0;
    ++partners;
  }
  return std::ranges::any_of(
      lines, [](const auto& line) { return line.second.first > 1 && line.second.first == line.second.second; });
}

std::optional<Surprise> surprise_from(std::vector<Prediction> all, const Grid& grid) {
  const GridCell& cell = grid.cells[all.front().cell];
  const double side = all.front().miss > 0 ? 1 : -1;
  const auto excess = [&](const Prediction& each) {
    return side * each.miss - cell.slack - grid.cells[each.partner].slack;
  };
  std::ranges::stable_sort(all, {}, excess);
  const Prediction& middle = all[all.size() / 2];
  const bool is_far = all.size() > 1 ? excess(all.front()) >= not_near && excess(all[all.size() / 4]) >= far
                                     : excess(middle) >= far_for_one && middle.is_kept_throughout && middle.is_odder;
  // Where the peers keep their ratio almost exactly, a small step off it stands out.
  const auto is_off = [&](const Prediction& each) { return excess(each) >= std::max(small_step, 10 * each.spread); };
  const auto is_firm = [](const Prediction& each) { return each.peer_count >= 3 && each.is_kept_throughout; };
  const bool stands_out = std::ranges::all_of(all, is_off) &&
                          std::ranges::count_if(all, is_firm) >= std::max<std::ptrdiff_t>(2, std::ssize(all) - 1);
  const bool stands_far_out =
      all.size() == 1 && is_firm(middle) && is_off(middle) && excess(middle) >= peers_agree_within;
  if (!is_far && !stands_out && !(stands_far_out && middle.is_odder)) return std::nullopt;
  std::size_t peers = 0;
  std::set<const Dimension*> subjects;
  for (const Prediction& each : all) {
    peers += each.peer_count;
    if (each.along != nullptr && each.along->field != nullptr && each.along->field->identifies)
      subjects.insert(each.along);
  }
  Surprise surprise{.cell = middle.cell,
                    .along = middle.along,
                    .expected = cell.value - middle.miss,
                    .excess = excess(all[all.size() / 4]),
                    .predictions = all.size(),
                    .crosses_subjects = subjects.size() > 1,
                    .shown = {middle.partner, middle.cell}};
  surprise.doubts.add(Doubt::slight, !is_far || excess(middle) < far_for_one);
  surprise.doubts.add(Doubt::few_witnesses,
                      all.size() == 1 || peers < fewest_peers_for_sure || is_on_flat_line(all, grid));
  for (const auto& [partner, peer] : std::span(middle.peers).first(middle.peer_count))
    surprise.shown.insert(surprise.shown.end(), {partner, peer});
  return surprise;
}

}  // namespace

std::vector<Surprise> surprises_by_ratio(const Grid& grid, Coverage& coverage) {
  Predictor across(grid);
  std::vector<CellIndex> row;
  for (std::size_t point = 0; point < grid.points.size(); ++point) {
    row.clear();
    for (std::size_t measure = 0; measure < grid.measures.size(); ++measure)
      row.push_back(grid.cell_at(point, measure));
    across.add_line(row, [&](CellIndex cell) { return cell % grid.measures.size(); });
  }
  across.finish(nullptr);
  std::ranges::stable_sort(across.predictions, {}, &Prediction::cell);

  std::vector<std::vector<std::vector<std::uint32_t>>> lines(grid.dimensions.size());
  std::vector<bool> has_line(grid.points.size());
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (!grid.dimensions[index].is_redundant) lines[index] = lines_along(grid, index);
    for (const std::vector<std::uint32_t>& line : lines[index]) {
      for (const std::uint32_t point : line) has_line[point] = true;
    }
  }
  std::vector<Surprise> surprises;
  for (std::size_t measure = 0; measure < grid.measures.size(); ++measure) {
    Predictor down(grid);
    predict_measure(grid, measure, lines, down);
    std::ranges::stable_sort(down.predictions, {}, &Prediction::cell);
    const std::size_t before = surprises.size();
    std::size_t cells = 0;
    std::size_t met = 0;
    for (std::size_t point = 0; point < grid.points.size(); ++point) {
      const CellIndex cell = grid.cell_at(point, measure);
      const auto by_rows = std::ranges::equal_range(down.predictions, cell, {}, &Prediction::cell);
      const auto by_columns = std::ranges::equal_range(across.predictions, cell, {}, &Prediction::cell);
      std::vector<Prediction> all(by_rows.begin(), by_rows.end());
      if (all.size() < 2) all.insert(all.end(), by_columns.begin(), by_columns.end());
      cells += grid.cells[cell] && (!all.empty() || has_line[point]) ? 1 : 0;
      met += std::ranges::any_of(all, is_met) ? 1 : 0;
      if (all.empty()) continue;
      coverage.add(grid.cells[cell].record, *grid.cells[cell].column, Witness::neighbour);
      std::optional<Surprise> surprise = surprise_from(std::move(all), grid);
      if (!surprise) continue;
      // When the row's other numbers moved with it, the run was really that slow or fast, or is mislabelled.
      surprise->doubts.add(Doubt::borne_out, std::ranges::any_of(by_columns, is_met));
      surprises.push_back(std::move(*surprise));
    }
    // Ratios predict nothing in a table where many other cells, which no one fault explains, are not as predicted.
    if (cells > met + (surprises.size() - before) + 1 + cells / 6) {
      for (Surprise& surprise : std::span(surprises).subspan(before)) surprise.doubts.add(Doubt::few_witnesses);
    }
  }
  return surprises;
}

}  // namespace benchlint::predictions
