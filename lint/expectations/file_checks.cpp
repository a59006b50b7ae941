#include "expectations/file_checks.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>
#include <unordered_set>

#include "expectations/evidence.h"
#include "expectations/neighbourhoods.h"
#include "read/damage.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint::expectations {
namespace {

// Whether the problem is of the one row that leaves the last column empty, which then may have lost another cell.
bool is_only_short_row(const Table& table, const Problem& problem) {
  if (table.columns.empty() || table.rows.size() <= enough_siblings) return false;
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    if (table.columns.back().cells[row].is_empty() != (table.rows[row] == problem.span)) return false;
  }
  return std::ranges::count(table.rows, problem.span) == 1;
}

class FileChecker {
 public:
  FileChecker(const std::vector<WrittenFile>& files, const std::vector<const Collection*>& results, bool has_base)
      : files_(files), has_base_(has_base) {
    for (const Collection* collection : results) {
      for (const Part& part : collection->parts) (part.is_changed ? new_members_ : members_).insert(path_of(part.file));
    }
    for (const WrittenFile& written : files) {
      if (!written.is_base) continue;
      for (const Part& part : written.parts) {
        for (const Problem& problem : part.table->problems) old_problems_.insert(key_of(*part.table, problem));
      }
      old_paths_.insert(path_of(written.file));
    }
  }

  void check_rows(const Part& part, std::vector<Breach>& breaches) const {
    for (const Problem& problem : part.table->problems) {
      if (old_problems_.contains(key_of(*part.table, problem))) continue;
      if (problem.is_note() && !(has_base_ && is_only_short_row(*part.table, problem))) continue;
      Breach& breach = breaches.emplace_back(breach_of(*part.table->document, problem));
      if (problem.is_note()) breach.weight = Breach::Weight::slight;
    }
  }

  void check_file(const WrittenFile& written, std::vector<Breach>& breaches) {
    const std::string& path = path_of(written.file);
    const bool was_member = has_base_ && members_.contains(path);
    if (!written.tree || (has_base_ ? new_members_ : members_).contains(path) ||
        (old_paths_.contains(path) && !was_member))
      return;
    const Counts around = count_around(path);
    if (!was_member &&
        (around.members < (has_base_ ? few_siblings : enough_siblings) || 3 * around.members < 2 * around.files))
      return;
    const Document& document = *written.file->document;
    const WrittenTree& tree = *written.tree;
    const Span whole = Span::between(0, document.text().size() + 1);
    if (!tree.table.problems.empty()) {
      if (old_problems_.contains(key_of(tree.table, tree.table.problems.front()))) return;
      // What is wrong with the whole file, such as being a Git LFS pointer, is the cause.
      const Problem problem = unreadable(document).value_or(tree.table.problems.front());
      breaches.emplace_back(breach_of(document, problem)).finding.as_written = whole;
      return;
    }
    const bool is_empty = tree.nodes.size() <= 1;
    const bool is_only_stranger = around.members >= enough_siblings && around.members == around.files && has_base_;
    if (!written.file->sheets.empty() || (!is_empty && !is_only_stranger)) return;
    Breach& breach =
        breaches.emplace_back(Breach{"no-records", is_empty ? Breach::Weight::strong : Breach::Weight::slight});
    breach.finding =
        finding_at({&document, is_empty ? Span() : first_line_of(document, tree.nodes.front().span)}, "stranger");
    breach.finding.as_written = whole;
    breach.finding.message =
        was_member && is_empty
            ? "this file had results, and now is empty"
            : fmt::format("this file {} the {} of results beside it",
                          is_empty ? "is empty, unlike" : "has few of the keys of", counted(around.members, "file"));
    breach.finding.help = "check that the run did not crash; exclude the file if it is not meant to hold results";
  }

 private:
  struct Counts {
    std::size_t files = 0;
    std::size_t members = 0;
  };

  static const std::string& path_of(const DataFile* file) { return file->document->path(); }

  // Without its path, since a file that moves takes its faults along.
  static std::string key_of(const Table& table, const Problem& problem) {
    return std::string(trim(table.document->text(problem.span)));
  }

  Counts count_around(const std::string& path) {
    if (!neighbourhoods_) {
      neighbourhoods_.emplace();
      for (const WrittenFile& written : files_) {
        if (!written.is_changed) neighbourhoods_->add(*written.file, members_.contains(path_of(written.file)));
      }
    }
    for (const Neighbourhood* around : neighbourhoods_->around(path)) {
      if (around->files >= few_siblings) return {around->files, around->results.size()};
    }
    return {};
  }

  const std::vector<WrittenFile>& files_;
  bool has_base_;
  std::unordered_set<std::string_view> members_;  // paths, before any change
  std::unordered_set<std::string_view> new_members_;
  std::set<std::string_view> old_paths_;  // of the files that the change edits or removes
  std::set<std::string> old_problems_;
  std::optional<Neighbourhoods> neighbourhoods_;  // made for the first file that is no member
};

}  // namespace

Breach breach_of(const Document& document, const Problem& problem) {
  Breach breach{"syntax-error", Breach::Weight::strong};
  breach.finding = finding_at({&document, problem.span}, document.text(problem.span));
  breach.finding.message = problem.message;
  breach.finding.help = problem.help;
  breach.finding.as_written = problem.span;
  return breach;
}

std::vector<Breach> check_files(const std::vector<WrittenFile>& files, const std::vector<const Collection*>& results,
                                bool has_base) {
  std::vector<Breach> breaches;
  if (results.empty()) return breaches;
  FileChecker checker(files, results, has_base);
  for (const Collection* collection : results) {
    for (const Part& part : collection->parts) {
      // With no base, a collection adds nothing to what the rule itself says of a table that gives records.
      if (has_base ? part.is_changed : !part.has_records && (part.tree || has_numbers(*part.table)))
        checker.check_rows(part, breaches);
    }
  }
  for (const WrittenFile& written : files) {
    if (!written.is_base && (written.is_changed || !has_base)) checker.check_file(written, breaches);
  }
  return breaches;
}

}  // namespace benchlint::expectations
