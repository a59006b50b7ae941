#include "cli/fixes.h"

#include <fmt/core.h>
#include <unistd.h>

#include "cli/console.h"
#include "fix/files/diff.h"
#include "fix/fixer.h"
#include "run/following.h"
#include "run/review.h"
#include "system/failure.h"
#include "text/wording.h"

namespace benchlint {
namespace {

constexpr std::size_t most_refusals_told = 10;

std::string headline_of(const FixPlan& plan, std::string_view verb) {
  std::string text = "Found nothing to fix.";
  if (plan.unsafe_left > 0 || !plan.refused.empty())
    text = plan.refused.empty() ? "Found no safe fix." : "Could make no fix.";
  if (plan.fixed > 0)
    text = fmt::format("{} {} in {}.", verb, counted(plan.fixed, "finding"), counted(plan.data_files, "file"));
  if (plan.unsafe_left == 0) return text;
  return fmt::format("{} --unsafe-fixes would fix {}{}; see how with --diff --unsafe-fixes.", text,
                     grouped(plan.unsafe_left), plan.fixed > 0 ? " more" : "");
}

std::vector<std::string> sentences_about(const FixPlan& plan, std::string_view verb) {
  std::vector<std::string> sentences{headline_of(plan, verb)};
  if (plan.files.size() > plan.data_files) {
    sentences.push_back(fmt::format("Verdicts in {} follow the fixed records.", plan.files.back().path));
  }
  for (std::size_t index = 0; index < std::min(plan.refused.size(), most_refusals_told); ++index) {
    sentences.push_back(plan.refused[index] + '.');
  }
  if (plan.refused.size() > most_refusals_told) {
    sentences.push_back(
        fmt::format("{} more must be fixed by hand.", grouped(plan.refused.size() - most_refusals_told)));
  }
  return sentences;
}

void refuse_reports_with_diff(const Arguments& arguments) {
  if (arguments.has("statistics")) throw Failure("--diff prints a patch, and --statistics counts; give one of them");
  if (arguments.has("output") || arguments.value("format", "text") != "text") {
    throw Failure("--diff prints a patch and writes nothing, so it takes no --format or --output");
  }
}

}  // namespace

std::vector<Option> fix_options() {
  return {
      {"fix", "", "Apply the safe fixes, then report what is left"},
      {"diff", "", "Print the fixes as a patch for git apply, and write nothing"},
      {"unsafe-fixes", "", "With --fix or --diff: also the fixes that change a number or a flag, or remove a row"},
  };
}

void print_patch(std::span<const Rewrite> files) {
  std::string patch;
  for (const Rewrite& rewrite : files) patch += unified_diff(rewrite, patch_name(rewrite.path));
  print(isatty(STDOUT_FILENO) != 0 ? printable_patch(patch) : patch);
}

std::vector<std::string> apply_fix_options(const Arguments& arguments, const Request& request) {
  const bool only_shows = arguments.has("diff");
  const bool unsafe = arguments.has("unsafe-fixes");
  if (!only_shows && !arguments.has("fix")) {
    if (unsafe) throw Failure("--unsafe-fixes only chooses the fixes; add --fix to apply them, or --diff to see them");
    return {};
  }
  if (only_shows) refuse_reports_with_diff(arguments);
  refuse_standard_input(request, only_shows ? "--diff" : "--fix");
  Recheck recheck = recheck_for(request);
  CheckedFiles first = recheck(disk());
  if (std::optional<Recheck> following =
          unsafe || request.change ? recheck_following_edits(request, first) : std::nullopt) {
    recheck = std::move(*following);
    first = recheck(disk());
  }
  const FixPlan plan = plan_fixes(first, recheck, {.unsafe = unsafe, .only_shows = only_shows});
  if (only_shows) {
    print_patch(plan.files);
  } else {
    write_rewrites(plan.files);
  }
  return sentences_about(plan, only_shows ? "The patch fixes" : "Fixed");
}

}  // namespace benchlint
