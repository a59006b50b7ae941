#include "expectations/breaches.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/doubts.h"
#include "expectations/append_only.h"
#include "expectations/declared.h"
#include "expectations/file_checks.h"
#include "expectations/learned.h"

namespace benchlint::expectations {
namespace {

void mark_as_declared(Breach& breach, const Context& context) {
  Finding& finding = breach.finding;
  finding.basis = Basis::declared;
  if (breach.declared == nullptr) return;
  if (!breach.declared->message.empty())
    finding.message += (finding.message.ends_with('?') ? " " : "; ") + breach.declared->message;
  finding.help += fmt::format("{}{}:{} asks for this", finding.help.empty() ? "" : "; ", context.config.path,
                              breach.declared->line);
}

void mark_as_learned(Breach& breach, bool has_base) {
  Finding& finding = breach.finding;
  finding.basis = Basis::learned;
  const bool is_strong = breach.weight == Breach::Weight::strong;
  finding.score = is_strong ? 0.9 : 0.5;
  finding.doubts.add(Doubt::sometimes_meant, !is_strong);
  finding.doubts.add(Doubt::no_base, !has_base);
  finding.doubts.add(Doubt::only_unusual, !has_base && !is_strong);
  if (has_base && breach.rule != "syntax-error")
    finding.help += "; if it is meant, a maintainer can accept it with `benchlint triage`";
}

void count_checked(const Part& part, AsWritten& account) {
  if (part.is_base || part.entries.empty()) return;
  std::size_t& records = account.records[part.file->document.get()];
  records = std::max(records, part.entries.size());
}

}  // namespace

Breaches::Breaches(Context& context) {
  const DatasetConfig& options = context.options;
  const bool has_base = context.history != nullptr;
  if ((!options.learn || context.is_test_data) && !options.has_declarations()) return;
  const std::vector<WrittenFile> files = written_files(context);
  DeclaredChecks declared = check_declared(files, context);
  context.as_written.notices = std::move(declared.notices);
  for (const Part& part : declared.checked) count_checked(part, context.as_written);
  breaches_ = std::move(declared.breaches);

  std::vector<Collection> collections;
  if (options.learn || (options.append_only && has_base)) {
    for (std::vector<Part>& family : families_of(files)) collections.emplace_back(std::move(family));
  }
  if (options.append_only && has_base) {
    std::vector<const DataFile*> broken;
    for (const WrittenFile& written : files) {
      if (written.is_changed && written.tree && !written.tree->table.problems.empty()) broken.push_back(written.file);
    }
    std::ranges::move(check_append_only(collections, broken), std::back_inserter(breaches_));
  }
  for (Breach& breach : breaches_) mark_as_declared(breach, context);
  if (!options.learn) return;

  for (const DataFile& file : context.dataset.files) {
    if (has_base || file.is_kept_as_written) continue;
    for (const auto& sheet : file.sheets) context.coverage.leave_out("learning", *sheet);
  }
  const std::size_t first_learned = breaches_.size();
  std::vector<LearnedChecks> learned(collections.size());
  parallel_for(collections.size(),
               [&](std::size_t index) { learned[index] = check_learned(collections[index], context); });
  std::vector<const Collection*> results;
  for (std::size_t index = 0; index < collections.size(); ++index) {
    if (!learned[index].holds_results) continue;
    results.push_back(&collections[index]);
    for (const Part& part : collections[index].parts) count_checked(part, context.as_written);
    std::ranges::move(learned[index].breaches, std::back_inserter(breaches_));
    std::ranges::move(learned[index].added, std::back_inserter(context.as_written.added));
  }
  std::ranges::move(check_files(files, results, has_base), std::back_inserter(breaches_));
  for (Breach& breach : std::span(breaches_).subspan(first_learned)) mark_as_learned(breach, has_base);
}

void Breaches::report(Context& context, std::string_view rule) const {
  for (const Breach& breach : breaches_) {
    if (breach.rule == rule) context.report(breach.finding);
  }
}

void report_breaches(Context& context, std::string_view rule) {
  context.shared<Breaches>().report(context, rule);
}

}  // namespace benchlint::expectations
