#include "run/following.h"

#include <algorithm>

#include "change/blame.h"
#include "change/comparison.h"
#include "change/sides.h"
#include "run/review.h"
#include "system/failure.h"

namespace benchlint {
namespace {

struct GitBase {
  explicit GitBase(const std::string& since)
      : sides(repository, since.empty() ? head_as_base(repository) : merge_base_with(repository, since),
              Sides::After::work_tree) {}

  Repository repository;
  Sides sides;
};

std::shared_ptr<const Tree> base_for(const Request& request, const std::vector<std::string>& pages) {
  try {
    const auto base = std::make_shared<GitBase>(request.change ? request.change->since : "");
    // With no change to judge, a new page is compared with itself as it is before the first fix.
    for (const std::string& page : pages) {
      if (!request.change && base->sides.before().kind(page) == Tree::Entry::missing) base->sides.take_from_disk(page);
    }
    base->sides.prepare_to_read();
    return {base, &base->sides.before()};
  } catch (const Failure&) {
    if (request.change) throw;
    return {std::shared_ptr<void>(), &disk()};
  }
}

// Checks a run's files as a change to the base.
Comparison check_against(const std::shared_ptr<const Tree>& base, Run& now) {
  const std::shared_ptr<Run> then = configure_run(now.request, *base, now.tree);
  then->borrowed = base;
  then->request.inputs.may_be_empty = true;
  then->corpus = load(then->request.inputs, then->config, *base);
  check_run(*then);
  Change change(then->corpus);
  change.pair_with(now.corpus);
  check_run(now);
  now.borrowed = then;
  return compare_findings(change, then->checked.findings, now.checked.findings, now.config);
}

// Only what the change adds.
CheckedFiles check_as_change(const Request& request, const std::shared_ptr<const Tree>& base, const Tree& tree) {
  std::unique_ptr<Run> now = load_run(request, tree);
  const Comparison comparison = check_against(base, *now);
  now->checked.findings = added_findings(std::move(now->checked.findings), comparison);
  sort_findings(now->checked.findings);
  return checked_files_of(std::move(now));
}

// All findings, as a plain check gives them, but for those of the rules that follow edits.
CheckedFiles check_with_edits(const Request& request, const std::shared_ptr<const Tree>& base, const Tree& tree) {
  std::unique_ptr<Run> now = load_run(request, tree);
  check_run(*now);
  std::vector<Finding> plain = std::move(now->checked.findings);
  std::erase_if(plain, [](const Finding& finding) { return finding.rule->follows_edits; });
  check_against(base, *now);
  std::erase_if(now->checked.findings, [](const Finding& finding) { return !finding.rule->follows_edits; });
  std::ranges::move(plain, std::back_inserter(now->checked.findings));
  sort_findings(now->checked.findings);
  return checked_files_of(std::move(now));
}

}  // namespace

std::optional<Recheck> recheck_following_edits(const Request& request, const CheckedFiles& first) {
  std::vector<std::string> pages;
  for (const LoadedDataset& loaded : first.corpus->datasets) {
    for (const DataFile& file : loaded.dataset->files) {
      if (traits_of(file.format).is_for_the_eye) pages.push_back(file.document->path());
    }
  }
  if (pages.empty() && !request.change) return {};
  return [request, base = base_for(request, pages)](const Tree& tree) {
    return request.change ? check_as_change(request, base, tree) : check_with_edits(request, base, tree);
  };
}

}  // namespace benchlint
