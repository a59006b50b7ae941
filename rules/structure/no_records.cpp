#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/context.h"
#include "engine/doubts.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint::rules::no_records {
namespace {

std::string headers_of(const Table& table) {
  constexpr std::size_t most = 6;
  std::vector<std::string> headers;
  for (const TableColumn& column : table.columns) {
    if (headers.size() < most) headers.push_back(in_quotes(shortened(column.header, 30)));
  }
  if (table.columns.size() > most) headers.push_back(fmt::format("{} more", grouped(table.columns.size() - most)));
  return listed(headers);
}

Finding explain(const DataFile& file) {
  const Document& document = *file.document;
  Finding finding = finding_at({&document, {}}, document.path());
  const auto largest = std::max_element(
      file.skipped_tables.begin(), file.skipped_tables.end(), [](const SkippedTable& a, const SkippedTable& b) {
        return std::pair(a.looks_like_results, a.rows.size()) < std::pair(b.looks_like_results, b.rows.size());
      });
  if (!file.sheets.empty()) {
    finding.place = file.sheets.front()->header_place();
    finding.message = "the table has a header and no results";
    finding.help = "check that the program that wrote the file ran to its end";
  } else if (largest != file.skipped_tables.end() && !largest->columns.empty()) {
    finding.place.span = largest->header_span;
    finding.message = fmt::format("no column is a known measurement; the headers are {}", headers_of(*largest));
    finding.help =
        "say what they hold under [columns] in benchlint.toml (`benchlint init` writes one), or use --schema";
  } else if (trim(document.text()).empty()) {
    finding.message = "the file is empty";
    finding.help = "check that the program that wrote the file ran to its end";
  } else {
    finding.message = "the file holds no table of results";
    finding.help = "see `benchlint check --verbose` for what was skipped; exclude the file if it is not data";
  }
  return finding;
}

// Unless the file is blank, its results may only have moved, or taken a form that is not known.
Finding explain_change(const History::EmptyFile& empty) {
  const DataFile& file = *empty.file;
  Finding finding = explain(file);
  if (empty.like != nullptr) {
    finding.message =
        fmt::format("this new file gives no records, though {} beside it does", empty.like->document->path());
    finding.help = "check that the run did not crash; exclude the file if it is not meant to hold results";
  } else {
    finding.message = fmt::format("this file had {}, and now {}", counted(empty.lost, "record"), finding.message);
  }
  const bool is_blank = !file.sheets.empty() || trim(file.document->text()).empty();
  finding.doubts.add(Doubt::may_have_moved, empty.like != nullptr ? !empty.is_failed_run : !is_blank);
  return finding;
}

Finding without_numbers(const DataFile& file) {
  const Sheet& sheet = *file.sheets.front();
  Finding finding = finding_at(sheet.header_place(), file.document->path());
  finding.count = file.records();
  finding.message = fmt::format("the file has {}, and no result in it is a number", counted(file.records(), "record"));
  finding.help = "check that the program that wrote the file measured something";
  return finding;
}

// Among other results, a file may record a run that failed, if it says why. invalid-value reports other words.
void check_numbers(Context& context) {
  const std::vector<DataFile>& files = context.dataset.files;
  bool needs_answer = std::ranges::none_of(files, &DataFile::has_number);
  for (const DataFile& file : files) {
    if (file.records() == 0 || traits_of(file.format).is_page || file.has_number() || file.has_result(State::invalid))
      continue;
    if (std::exchange(needs_answer, false) || (file.named && !file.has_result(State::reason)))
      context.report(without_numbers(file));
  }
}

bool is_unexplained(const DataFile& file, const Context& context) {
  return file.is_silently_empty() && !context.as_written.has_records(*file.document) && !is_json_schema(*file.document);
}

bool could_hold_results(const DataFile& file) {
  return !file.sheets.empty() || std::ranges::any_of(file.skipped_tables, &SkippedTable::looks_like_results);
}

// To point at a file that has nothing like results would mislead.
Finding explain_folder(Context& context) {
  const Document& folder = context.attach(std::make_unique<Document>(".", Bytes(std::string())));
  Finding finding = finding_at({&folder, {}}, folder.path());
  finding.message =
      fmt::format("none of the {} holds a table of results", counted(context.dataset.files.size(), "file"));
  finding.help =
      "see `benchlint check --verbose` for what was skipped; results in images, scripts and sentences are not read";
  return finding;
}

void check(Context& context) {
  if (context.history != nullptr) {
    for (const History::EmptyFile& empty : context.history->empty_files) {
      if (!empty.file->named && is_unexplained(*empty.file, context)) context.report(explain_change(empty));
    }
  }
  for (const DataFile& file : context.dataset.files) {
    if (file.named && is_unexplained(file, context)) context.report(explain(file));
  }
  check_numbers(context);
  if (const DataFile* nearest = context.dataset.nearest_to_results;
      nearest != nullptr && context.as_written.records.empty()) {
    if (context.dataset.files.size() > 1 && !could_hold_results(*nearest))
      return context.report(explain_folder(context));
    Finding finding = explain(*nearest);
    if (context.dataset.files.size() > 1) finding.message = "no file gives a record; in this one, " + finding.message;
    context.report(std::move(finding));
  }
}

}  // namespace

const Rule& rule() {
  static const Rule rule{
      .id = "no-records",
      .family = "structure",
      .summary = "A file that should hold results gives none",
      .manual = R"(Fires for a file named on the command line or in a dataset that is empty, has a header and no
rows, has no column of measurements, or has only blanks and placeholders for results. It also fires for a dataset in
which no result is a number, and once for a run that finds no record at all. That finding is at a file with
something like results, or else at the folder, `.`.

With `--since` or `--staged`, it reports a file that the change leaves with no records, and a new one with none that
is like the results beside it, as the log of a crashed run is.)",
      .why = R"(A check that read nothing must not pass.)",
      .exceptions = R"(- the file was found by walking a folder, and others give records; it is counted as skipped)",
      .bad = {{"results.csv", "model,hardware,tok/s\n"}},
      .good = {{"results.csv", "model,hardware,tok/s\nAster 8B,Kestrel,41.3\n"}},
      .check = check,
  };
  return rule;
}

}  // namespace benchlint::rules::no_records
