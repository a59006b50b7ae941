#include "run/policy.h"

#include <fmt/core.h>

#include <array>

#include "change/hiding.h"
#include "engine/selection.h"
#include "read/sniff.h"
#include "run/review.h"
#include "system/paths.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

std::set<std::string> data_paths(const Corpus& corpus) {
  std::set<std::string> paths;
  for (const LoadedDataset& loaded : corpus.datasets) {
    for (const DataFile& file : loaded.dataset->files) paths.insert(path_within(".", file.document->path()));
  }
  return paths;
}

// Records are paired by their cells, so most renames need no help. These do: the command line or the config knows
// only the new path. A file that merely moves in from outside the dataset is new to it.
std::unique_ptr<GitTree> follow_renames(const Run& after, const Sides& sides, const CheckedChange* base) {
  std::vector<std::string> new_operands;
  for (const std::string& path : after.request.inputs.paths) {
    if (sides.before().kind(path) == Tree::Entry::missing) new_operands.push_back(path_within(".", path) + '/');
  }
  if (new_operands.empty() && base == nullptr) return nullptr;
  const std::set<std::string> checked = base == nullptr ? std::set<std::string>() : data_paths(base->before->corpus);
  return sides.before_renamed([&](const std::string& old_path, const std::string& new_path) {
    return checked.contains(old_path) ||
           std::any_of(new_operands.begin(), new_operands.end(),
                       [&](const std::string& operand) { return (new_path + '/').starts_with(operand); });
  });
}

// The run has not read its data yet, and may not need to.
Corpus changed_pages_that_answer(const Run& run, const Sides& sides) {
  std::set<std::string> names = sides.changed();
  std::erase_if(names, [](const std::string& name) {
    return !traits_of(format_by_extension(name).value_or(Format::text)).is_page;
  });
  if (names.empty()) return {};
  const std::unique_ptr<GitTree> pages = sides.after().only(names);
  names.clear();
  for (const std::vector<Selection::File>& files : select_files(run.request.inputs, run.config, *pages).datasets) {
    for (const Selection::File& file : files) {
      if (contains(pages->read(file.path).view(), "benchlint:"))
        names.insert(sides.repository().name_of(file.path).value_or(""));
    }
  }
  return names.empty() ? Corpus() : load(run.request.inputs, run.config, *pages->only(names));
}

std::size_t records_in(const Corpus& corpus) {
  std::size_t records = 0;
  for (const LoadedDataset& loaded : corpus.datasets) records += loaded.dataset->records;
  return records;
}

std::ptrdiff_t leniency_of(std::string_view fail_on) {
  constexpr std::array<std::string_view, 4> levels{"note", "warning", "error", "never"};
  return std::find(levels.begin(), levels.end(), fail_on) - levels.begin();
}

}  // namespace

CheckedChange check_both_sides(std::unique_ptr<Run> after, const Sides& sides, const Tree& policy,
                               const CheckedChange* base) {
  CheckedChange checked{follow_renames(*after, sides, base), std::make_unique<Run>(), std::move(after)};
  Run& then = *checked.before;
  Run& now = *checked.after;
  then.request = now.request;
  const GitTree& before = checked.renamed ? *checked.renamed : sides.before();
  then.tree = &before;
  then.config = now.config;
  then.rules = now.rules;
  // The base is what is learned from, so nothing learned is held against it.
  then.config.fallback.learn = false;
  for (DatasetConfig& dataset : then.config.datasets) dataset.learn = false;
  const Verdicts verdicts = load_verdicts(policy, verdicts_path(now.config));
  then.corpus = load(then.request.inputs, then.config, before);
  check_run(then);
  review_run(then, verdicts, &policy);

  Change change(then.corpus);
  const auto is_unchanged = [&](const std::string& path) { return before.has_same_file(path, sides.after()); };
  now.corpus = load(now.request.inputs, now.config, sides.after(), change.unchanged_files(is_unchanged));
  change.pair_with(now.corpus);
  check_run(now);
  review_run(now, verdicts, &policy);
  std::erase_if(then.checked.findings, [&](const Finding& finding) {
    return finding.rule->id == "no-records" &&
           std::ranges::any_of(now.corpus.datasets, [&](const LoadedDataset& loaded) {
             return loaded.as_written.has_records(*finding.place.document);
           });
  });
  checked.comparison = compare_findings(change, then.checked.findings, now.checked.findings, now.config);
  return checked;
}

std::set<std::string> edited_policy_files(const Run& run, const Sides& sides) {
  std::vector<std::string> files = run.config.policy_files;
  files.push_back(verdicts_path(run.config));
  if (run.request.overrides.path.empty()) {
    // The other side may have a nearer config.
    if (const std::optional<std::string> nearest = sides.find_upward(std::string(config_name)))
      files.push_back(*nearest);
  }
  std::set<std::string> edited;
  for (const std::string& file : files) {
    if (sides.differ_in(file)) edited.insert(path_within(".", file));
  }
  for (const std::string& page : pages_with_new_comments(changed_pages_that_answer(run, sides), sides.before())) {
    edited.insert("the answers in " + path_within(".", page));
  }
  return edited;
}

std::vector<std::string> policy_effects(const CheckedChange& base, const CheckedChange& own) {
  const Run& strict = *base.after;
  const Run& lenient = *own.after;
  std::vector<std::string> clauses;

  std::vector<std::string> turned_off;
  for (const Rule* rule : strict.rules) {
    if (!is_among(rule, lenient.rules)) turned_off.emplace_back(rule->id);
  }
  if (!turned_off.empty()) clauses.push_back("turns off " + listed(turned_off));
  if (lenient.request.fail_on.empty() && leniency_of(lenient.config.fail_on) > leniency_of(strict.config.fail_on)) {
    clauses.push_back(fmt::format("moves fail_on from {} to {}", strict.config.fail_on, lenient.config.fail_on));
  }
  if (const std::size_t all = records_in(strict.corpus), left = records_in(lenient.corpus); left < all) {
    clauses.push_back(fmt::format("leaves {} unchecked", counted(all - left, "record")));
  }
  const Hidden hidden = hidden_findings(strict.checked.findings, base.comparison.is_added, lenient.checked.findings);
  clauses.push_back(hidden.findings == 0 ? "hides no finding" : "hides or softens " + describe(hidden));
  return clauses;
}

}  // namespace benchlint
