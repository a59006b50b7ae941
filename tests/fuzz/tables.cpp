// Bytes to tables, to a dataset, through every rule, into the reports.
// An input is one or two files. Each starts with a line that gives its extension, and a form feed parts them.
#include <algorithm>
#include <array>
#include <set>

#include "expectations/breaches.h"
#include "memory_tree.h"
#include "report/formats.h"
#include "rules/list.h"
#include "system/parallel.h"
#include "target.h"
#include "text/strings.h"
#include "triage/queue.h"

namespace benchlint::fuzz {
namespace {

void add_file(MemoryTree& tree, std::string_view part) {
  static constexpr std::array<std::string_view, 11> extensions{"csv", "tsv",  "json", "jsonl", "md",   "html",
                                                               "txt", "yaml", "rst",  "tex",   "ipynb"};
  std::size_t at = 0;
  const std::string_view first_line = take_line(part, at);
  const bool is_named = is_among(first_line, extensions);
  const std::string name = "a." + std::string(is_named ? first_line : "log");
  tree.files[tree.files.contains(name) ? "b" + name : name] = is_named ? part.substr(std::min(at, part.size())) : part;
}

void check_place(Place place) {
  require(place.document != nullptr, "a finding has a place");
  require(place.span.begin <= place.span.end && place.span.end <= place.document->text().size(),
          "a place lies within its file");
}

void check_findings(const std::vector<Finding>& findings) {
  std::set<std::uint64_t> fingerprints;
  for (const Finding& finding : findings) {
    check_place(finding.place);
    for (const Related& related : finding.related) check_place(related.place);
    require(!finding.message.empty(), "a finding has a message");
    require(finding.score >= 0 && finding.score <= 1, "a score is from 0 to 1");
    require(fingerprints.insert(finding.fingerprint).second, "a fingerprint is unique");
  }
}

void check_reports(const Report& report) {
  for (const ReportFormat& format : report_formats()) {
    const std::string text = format.write(report, {.all = true});
    require(is_valid_utf8(text), "a report is UTF-8");
    if (format.name == "html") continue;  // its script is long, and always the same
    require(std::none_of(text.begin(), text.end(), [](char c) { return is_ascii(c) && c < ' ' && c != '\n'; }),
            "a report holds no control character");
    require(!contains(text, "##["), "a report holds no command for a CI runner");
  }
}

void check_files(std::string_view input) {
  // Parsing the schemas for each input would take most of the time.
  static const Config config = load_config(MemoryTree(), {}, all_rules());
  static const std::vector<const Rule*> rules = [] {
    std::vector<const Rule*> all;
    for (const RuleSource source : all_rules()) all.push_back(&source());
    return all;
  }();
  static const Date today = parse_date("2026-12-25", DateOrder::unknown).date;
  set_thread_count(1);

  MemoryTree tree;
  const std::size_t feed = input.find('\f');
  add_file(tree, input.substr(0, feed));
  if (feed != std::string_view::npos) add_file(tree, input.substr(feed + 1));

  Corpus corpus = load({.paths = tree.walk(".")}, config, tree);
  Report report{.rules = rules,
                .findings = check(corpus, rules, config, tree, today, expectations::report_breaches).findings};
  check_findings(report.findings);
  fold(report.findings);
  check_findings(report.findings);
  report.review = std::make_shared<Review>();
  summarise(report, corpus);
  require(report.summary.records > 0 || report.summary.errors > 0, "no file passes unread");
  check_reports(report);
}

}  // namespace
}  // namespace benchlint::fuzz

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  benchlint::fuzz::check_files(benchlint::fuzz::text_of(data, size));
  return 0;
}
