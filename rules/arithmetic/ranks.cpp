#include "rules/arithmetic/ranks.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/doubts.h"
#include "engine/frequency.h"
#include "rules/arithmetic/explanation.h"
#include "text/wording.h"
#include "values/order.h"

namespace benchlint::rules::arithmetic {
namespace {

constexpr std::size_t fewest_ranked = 5;

struct Ranked {
  double rank;
  double score;  // higher is better
  std::uint32_t position;
};

// By rank. Empty if the ranks start again, as those of several groups do.
std::vector<Ranked> ranked_by(const Lines& lines, const Line& ranks, const Line& scores, double sign) {
  std::vector<Ranked> all;
  for (std::uint32_t position = 0; position < lines.length(); ++position) {
    const Figure rank = lines.at(ranks, position);
    const Figure score = lines.at(scores, position);
    if (!rank.is_number || !score.is_number) continue;
    all.push_back({rank.value, sign * score.value * (score.unit != nullptr ? score.unit->size : 1), position});
  }
  std::sort(all.begin(), all.end(), [](const Ranked& a, const Ranked& b) {
    return std::tie(a.rank, b.score, a.position) < std::tie(b.rank, a.score, b.position);
  });
  const auto is_shared = [](const Ranked& a, const Ranked& b) { return a.rank == b.rank && a.score != b.score; };
  if (all.size() < fewest_ranked || all.front().rank != 1 || all.front().score == all.back().score ||
      std::adjacent_find(all.begin(), all.end(), is_shared) != all.end()) {
    all.clear();
  }
  return all;
}

// The fewest rows without which the scores descend.
std::vector<Ranked> misranked(const std::vector<Ranked>& all) {
  std::vector<double> rising(all.size());
  std::ranges::transform(all, rising.begin(), [](const Ranked& each) { return -each.score; });
  const std::vector<bool> is_odd = out_of_order(rising);
  std::vector<Ranked> odd;
  std::ranges::copy_if(all, std::back_inserter(odd), [&](const Ranked& each) { return is_odd[&each - all.data()]; });
  return odd;
}

Finding explain_rank(const Lines& lines, const Line& ranks, const Line& scores, const std::vector<Ranked>& all,
                     const Ranked& odd) {
  const auto place =
      1 + std::count_if(all.begin(), all.end(), [&](const Ranked& any) { return any.score > odd.score; });
  const Cell own = lines.cell(ranks.index, odd.position);
  const Cell scored = lines.cell(scores.index, odd.position);
  const std::string score = lines.at(scores, odd.position).text();
  const std::string rank = lines.at(ranks, odd.position).text();
  Finding finding = finding_in(lines.grid, own);
  refer(finding, lines.grid, scored, scores.label);
  finding.message = fmt::format("{} is {}, but its {} of {} ranks {} of {}", in_quotes(ranks.label), rank,
                                in_quotes(scores.label), score, place, all.size());
  finding.label = fmt::format("expected {}", place);
  finding.help =
      fmt::format("the other ranks follow {}; check the score, then rank the rows again", in_quotes(scores.label));
  finding.score = 0.7;
  finding.evidence = {.kind = Evidence::Kind::sum,
                      .reference = static_cast<double>(place),
                      .headers = {"", scores.label, ranks.label},
                      .cells = {{{lines.label_at(odd.position)},
                                 {score, lines.grid.place(scored), Evidence::Entry::Mark::used},
                                 {rank, lines.grid.place(own), Evidence::Entry::Mark::odd}}},
                      .summary = fmt::format("the rank of {} = {}", score, place)};
  return finding;
}

}  // namespace

std::vector<Finding> check_ranks(const Lines& lines, const Line& ranks) {
  constexpr std::size_t most_scores = 16;
  std::vector<const Line*> near = lines.around(ranks);
  std::erase_if(near, [](const Line* line) { return line->is_rank || line->is_count; });
  near.resize(std::min(near.size(), most_scores));
  const Line* best = nullptr;
  std::vector<Ranked> ranked;
  std::vector<Ranked> odd;
  for (const Line* scores : near) {
    for (const double sign : {1.0, -1.0}) {
      std::vector<Ranked> all = ranked_by(lines, ranks, *scores, sign);
      if (all.empty()) continue;
      std::vector<Ranked> misses = misranked(all);
      // Of five random scores, three descend by chance.
      if (all.size() - misses.size() < fewest_ranked - 1 || is_too_common(misses.size(), all.size())) continue;
      if (best == nullptr || misses.size() < odd.size())
        std::tie(best, ranked, odd) = std::tuple(scores, std::move(all), std::move(misses));
    }
  }
  std::vector<Finding> found;
  const auto is_near_its_place = [&](const Finding& each, const Ranked& one) {
    return std::abs(each.evidence.reference - one.rank) <= 2;
  };
  std::size_t near_misses = 0;
  for (const Ranked& one : odd)
    near_misses += is_near_its_place(found.emplace_back(explain_rank(lines, ranks, *best, ranked, one)), one) ? 1 : 0;
  // Scores go together, so one of several may follow, to within a place or two, a ranking made by something else.
  for (Finding& finding : found) {
    finding.doubts.add(Doubt::few_witnesses,
                       near.size() > 1 && !best->sums_up() &&
                           ranked.size() < 2 * fewest_ranked * std::max<std::size_t>(near_misses, 1));
  }
  return found;
}

}  // namespace benchlint::rules::arithmetic
