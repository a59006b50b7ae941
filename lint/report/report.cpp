#include "report/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "system/paths.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint {
namespace {

void count_file(const DataFile& file, const AsWritten& as_written, Summary& summary) {
  const auto count_rows = [&](const std::vector<Problem>& problems) {
    for (const Problem& problem : problems) summary.skipped.rows += problem.rows;
  };
  const bool is_only_written = file.sheets.empty() && as_written.has_records(*file.document);
  ++(file.sheets.empty() && !is_only_written ? summary.skipped.files : summary.files);
  if (is_only_written) {
    summary.records += as_written.records.at(file.document.get());
  } else {
    summary.skipped.tables += file.skipped_tables.size();
  }
  count_rows(file.problems);
  for (const auto& sheet : file.sheets) {
    count_rows(sheet->table.problems);
    summary.skipped.captions += sheet->table.skipped_rows;
  }
}

void add_count(std::vector<std::string>& parts, std::size_t count, std::string_view noun, std::string_view rest = "") {
  if (count > 0) parts.push_back(counted(count, noun) + std::string(rest));
}

std::string checked_sentence(const Report& report) {
  const Summary& summary = report.summary;
  std::vector<std::string> found;
  add_count(found, summary.errors, "error");
  add_count(found, summary.warnings, "warning");
  add_count(found, summary.notes, "note");
  const std::string_view none = report.change ? "no new findings" : "no findings";
  return fmt::format("Checked {} in {}: {}.", counted(summary.records, "record"), counted(summary.files, "file"),
                     found.empty() ? std::string(none) : join(found, ", "));
}

// A wrong guess at the encoding garbles names without any finding, so the files are named.
void add_encodings(const Report& report, std::vector<std::string>& sentences) {
  constexpr std::size_t most_named = 3;
  std::map<std::string, std::vector<std::string>> paths;
  for (const DataFile* file : report.files) {
    const Encoding& encoding = file->document->encoding();
    if (encoding.is_utf8() || file->sheets.empty()) continue;
    const bool is_guess = encoding.mark.empty() && !encoding.is_from_config;
    paths[encoding.name + (is_guess ? "; if that is wrong, set `encoding` in the config" : "")].push_back(
        file->document->path());
  }
  for (auto& [encoding, names] : paths) {
    if (const std::size_t count = names.size(); count > most_named) {
      names.resize(most_named);
      names.back() = counted(count - most_named + 1, "more file");
    }
    sentences.push_back(fmt::format("Read {} as {}.", listed(names), encoding));
  }
}

}  // namespace

void summarise(Report& report, const Corpus& corpus) {
  Summary summary{
      .suppressed = report.summary.suppressed, .coverage = report.summary.coverage, .unclear = unclear_in(corpus)};
  report.corpus = &corpus;
  report.files.clear();
  summary.skipped.files = corpus.unopened.size();
  for (const LoadedDataset& loaded : corpus.datasets) {
    summary.records += loaded.dataset->records;
    summary.skipped.mirrored += loaded.dataset->rows - loaded.dataset->records;
    for (const DataFile& file : loaded.dataset->files) {
      report.files.push_back(&file);
      count_file(file, loaded.as_written, summary);
    }
  }
  std::stable_sort(report.files.begin(), report.files.end(), [](const DataFile* left, const DataFile* right) {
    return left->document->path() < right->document->path();
  });
  for (const Finding& finding : report.findings) {
    switch (finding.severity) {
      case Severity::error: ++summary.errors; break;
      case Severity::warning: ++summary.warnings; break;
      case Severity::note: ++summary.notes; break;
    }
    if (finding.verdict == Finding::Verdict::deferred) ++summary.deferred;
  }
  report.summary = summary;
}

bool fails(const Report& report, const Finding& finding) {
  return report.fail_on && finding.severity >= *report.fail_on && finding.verdict != Finding::Verdict::deferred;
}

bool fails(const Report& report) {
  return std::any_of(report.findings.begin(), report.findings.end(),
                     [&](const Finding& finding) { return fails(report, finding); });
}

std::vector<const Finding*> worst_first(const std::vector<Finding>& findings) {
  std::vector<const Finding*> order;
  order.reserve(findings.size());
  for (const Finding& finding : findings) order.push_back(&finding);
  const auto weight = [](const Finding* finding) {
    return std::tuple(finding->verdict != Finding::Verdict::deferred, finding->severity, finding->score);
  };
  std::stable_sort(order.begin(), order.end(),
                   [&](const Finding* left, const Finding* right) { return weight(left) > weight(right); });
  return order;
}

Location locate(Place place) {
  const Document& document = *place.document;
  const std::optional<CellAddress> first = document.cell_at(place.span.begin);
  if (!first) return {document.path(), document.position(place.span.begin), document.position(place.span.end)};
  const Position last = document.cell_at(place.span.end)->position;
  return {document.path(), first->position, {last.line, last.column + 1}, first->name(), first->is_hidden};
}

std::string Location::line_or_cell() const {
  return cell.empty() ? std::to_string(begin.line) : cell + (is_hidden ? " (hidden)" : "");
}

std::string Location::within_file() const {
  return cell.empty() ? fmt::format("{}:{}", begin.line, begin.column) : line_or_cell();
}

std::string message_in_review(const Finding& finding) {
  if (finding.cause.document == nullptr) return message_with_cell(finding);
  const Location where = locate(finding.place);
  return fmt::format("{}:{} was left behind: {}", path_in_repository(where.path), where.line_or_cell(),
                     finding.message);
}

std::string message_with_cell(const Finding& finding) {
  const Location at = locate(finding.place);
  return at.cell.empty() ? finding.message : at.line_or_cell() + ": " + finding.message;
}

std::vector<std::string> summary_sentences(const Report& report) {
  const Summary& summary = report.summary;
  if (report.change && !report.change->was_checked)
    return {
        fmt::format("Against {}: the change touches no results, so there are no new findings.", report.change->base)};
  std::vector<std::string> sentences{checked_sentence(report)};
  if (summary.coverage.numbers > 0) sentences.push_back(coverage_sentence(summary.coverage));
  if (!summary.coverage.left_out.empty()) sentences.push_back(left_out_sentence(summary.coverage));
  if (!summary.unclear.empty()) sentences.push_back(unclear_sentence(summary.unclear));

  std::vector<std::string> answered;
  add_count(answered, summary.deferred, "finding", " deferred (counted above, but not failing the run)");
  add_count(answered, summary.suppressed, "finding", " accepted (not counted)");
  if (!answered.empty()) sentences.push_back(fmt::format("Verdicts: {}.", listed(answered)));

  std::vector<std::string> skipped;
  add_count(skipped, summary.skipped.rows, "malformed row");
  add_count(skipped, summary.skipped.captions, "row", " of titles, notes or totals");
  add_count(skipped, summary.skipped.mirrored, "record", " that another file mirrors or restates");
  add_count(skipped, summary.skipped.tables, "table", " with no measurements");
  add_count(skipped, summary.skipped.files, "file", " with no records");
  if (!skipped.empty()) sentences.push_back(fmt::format("Skipped {}.", listed(skipped)));
  add_encodings(report, sentences);

  if (const auto& change = report.change) {
    sentences.push_back(fmt::format("Against {}: {} added, {} fixed, {} left as before.", change->base,
                                    counted(change->added, "finding"), grouped(change->fixed),
                                    grouped(change->unchanged)));
  }
  return sentences;
}

}  // namespace benchlint
