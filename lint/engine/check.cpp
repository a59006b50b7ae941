#include <algorithm>

#include "engine/fingerprints.h"
#include "engine/in_files.h"
#include "engine/judge.h"
#include "engine/run.h"

namespace benchlint {
namespace {

// A finding is large, so the order is worked out on these.
struct SortKey {
  const Document* document;
  std::uint32_t offset;
  Finding* finding;
};

bool comes_before(const SortKey& left, const SortKey& right) {
  if (left.document != right.document) {
    const int order = left.document->path().compare(right.document->path());
    if (order != 0) return order < 0;
  }
  if (left.offset != right.offset) return left.offset < right.offset;
  return left.finding->rule != right.finding->rule && left.finding->rule->id < right.finding->rule->id;
}

void add_keys(std::span<Finding> findings, std::vector<SortKey>& keys) {
  for (Finding& finding : findings) keys.push_back({finding.place.document, finding.place.span.begin, &finding});
}

std::vector<Finding> moved_in_order(const std::vector<SortKey>& keys) {
  std::vector<Finding> sorted;
  sorted.reserve(keys.size());
  for (const SortKey& key : keys) sorted.push_back(std::move(*key.finding));
  return sorted;
}

// A cell that spans rows, or labels a row of a wide table, belongs to several records and is wrong only once.
bool says_the_same(const SortKey& left, const SortKey& right) {
  const Finding& first = *left.finding;
  const Finding& second = *right.finding;
  return left.document == right.document && first.place.span == second.place.span && first.rule == second.rule &&
         first.record && second.record && first.message == second.message &&
         first.record.place().span != first.place.span;
}

}  // namespace

void sort_findings(std::vector<Finding>& findings) {
  std::vector<SortKey> keys;
  add_keys(findings, keys);
  if (std::is_sorted(keys.begin(), keys.end(), comes_before)) return;
  std::stable_sort(keys.begin(), keys.end(), comes_before);
  findings = moved_in_order(keys);
}

void stamp(std::span<Finding> findings, const Rule& rule, const Config& config) {
  const Judge judge(rule, config);
  for (Finding& finding : findings) judge.weigh(finding);
  set_fingerprints(findings, config.folder);
}

Checked check(Corpus& corpus, std::span<const Rule* const> rules, const Config& config, const Tree& tree, Date today,
              BreachReporter report_breaches, const std::function<void(std::string_view step)>& progress) {
  std::vector<std::vector<Finding>> found;
  std::vector<std::string> reasons(rules.size());
  std::vector<bool> has_worked(rules.size());
  CoverageCounts coverage;
  for (LoadedDataset& loaded : corpus.datasets) {
    if (loaded.dataset->files.empty() && !loaded.history) continue;
    Context context(*loaded.dataset, *loaded.options, config, tree, today, loaded.history ? &*loaded.history : nullptr);
    context.idle_sheets = std::move(loaded.idle_sheets);
    context.is_test_data = loaded.is_test_data;
    const std::size_t first = found.size();
    for (std::size_t index = 0; index < rules.size(); ++index) {
      const Rule& rule = *rules[index];
      if (rule.check == nullptr || is_off_for(*loaded.options, rule, config)) continue;
      if (progress) progress(rule.id);
      reasons[index] = context.apply(rule, report_breaches, found.emplace_back());
      if (reasons[index].empty()) has_worked[index] = true;
    }
    for (std::vector<Finding>& part : std::span(found).subspan(first)) {
      context.drop_outranked(part);
      move_into_files(part, *loaded.dataset);
    }
    drop_twins_of_breaches(std::span(found).subspan(first));
    loaded.as_written = std::move(context.as_written);
    loaded.held = context.take_held();
    coverage += context.coverage.count();
    if (loaded.history) loaded.coverage = std::make_unique<Coverage>(std::move(context.coverage));
    loaded.idle_sheets = std::move(context.idle_sheets);
    for (auto& file : context.take_attachments()) loaded.attachments.push_back(std::move(file));
  }
  std::vector<SortKey> keys;
  for (std::vector<Finding>& part : found) add_keys(part, keys);
  std::stable_sort(keys.begin(), keys.end(), comes_before);
  keys.erase(std::unique(keys.begin(), keys.end(), says_the_same), keys.end());
  Checked checked{.findings = moved_in_order(keys), .coverage = coverage};
  set_fingerprints(checked.findings, config.folder);
  for (std::size_t index = 0; index < rules.size(); ++index) {
    if (!has_worked[index] && !reasons[index].empty()) checked.idle.push_back({rules[index], reasons[index]});
  }
  return checked;
}

}  // namespace benchlint
