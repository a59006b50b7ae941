#include <fmt/core.h>

#include <set>

#include "engine/doubts.h"
#include "engine/frequency.h"
#include "provenance/links.h"
#include "provenance/registry.h"
#include "schema/schema.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint::rules::missing_source {
namespace {

Finding lacking_link(const Context& context, Record record, const Column& column) {
  Finding finding = finding_at(record, column);
  finding.help = "link to the page, paper or log that gives the number";
  if (column.implied) {
    finding.place = record.place();
    finding.message = "this record has no link, though others in its table do";
    finding.doubts.add(Doubt::link_in_other_cell, !requires_source(context, *record.sheet));
  } else if (const std::string text = record.text(column); text.empty()) {
    finding.message = "the source is empty";
  } else {
    finding.message = fmt::format("the source is only {}, with no link", in_quotes(text));
  }
  return finding;
}

void report_lacking_column(Context& context, const Sheet& sheet) {
  context.check_records(sheet, [](Record record, std::vector<Finding>& found) {
    Finding& finding = found.emplace_back(finding_at(record, "column"));
    finding.field = "source";
    finding.message = "a source is required, and the table has no source column";
    finding.help = "add a source column with a URL, a DOI or a file of the repository";
  });
}

Finding unsourced_file(const DataFile& file) {
  Finding finding = finding_at(file.sheets.front()->header_place(), "no sources");
  finding.sheet = file.sheets.front().get();
  finding.fold = Finding::Fold::alike;
  finding.kind = "no sources";
  finding.doubts.add(Doubt::not_required);
  finding.score = 0.2;
  finding.field = "source";
  finding.count = file.records();
  finding.message = "nothing says where this file's numbers come from: it has no source column and no links";
  finding.help = "add a source column with a URL, a DOI or a file of the repository";
  return finding;
}

void check_registry(Context& context) {
  for (const Registry::Entry& entry : context.shared<Registry>().entries()) {
    if (entry.link.kind != Link::Kind::missing) continue;
    Finding finding = Registry::finding_at(entry, entry.url, "source");
    finding.message =
        fmt::format("the registry's entry {} has no url", in_quotes(entry.key.empty() ? entry.name.text : entry.key));
    finding.help = "give the address that the source's pages start with";
    context.report(std::move(finding));
  }
}

void check(Context& context) {
  check_registry(context);
  for (const UnusualLinks::Entry& entry : context.shared<UnusualLinks>().entries()) {
    if (entry.link->kind == Link::Kind::missing)
      context.report(as_meant(lacking_link(context, entry.record, *entry.column), entry));
  }
  // A contributor is not asked for a source that no file like theirs gives.
  std::set<std::pair<std::size_t, Format>> citing_kinds;
  const auto kind_of = [&](const Sheet& sheet) {
    return std::pair(context.dataset.origins[sheet].depth, context.dataset.origins[sheet].format);
  };
  for (const Sheet* sheet : context.dataset.sheets) {
    if (sheet->find(fields::source) != nullptr) citing_kinds.insert(kind_of(*sheet));
  }
  for (const DataFile& file : context.dataset.files) {
    bool settled = file.sheets.empty() || file.mirror_of != nullptr;
    for (const auto& sheet : file.sheets) {
      if (sheet->find(fields::source) != nullptr) {
        settled = true;
      } else if (requires_source(context, *sheet)) {
        report_lacking_column(context, *sheet);
        settled = true;
      }
    }
    if (settled) continue;
    const Sheet& first = *file.sheets.front();
    // A table whose rows are all broken has no old record, and no new one either.
    const bool is_new_file = file.records() > 0 && std::ranges::all_of(file.sheets, [&](const auto& sheet) {
                               return is_added(*sheet, context);
                             });
    if (!is_new_file || citing_kinds.contains(kind_of(first))) context.report(unsourced_file(file));
  }
}

}  // namespace

const Rule& rule() {
  static const Rule rule{
      .id = "missing-source",
      .family = "sources",
      .summary = "A record does not say where its numbers come from",
      .manual = R"(Reports a source cell that is empty, a placeholder such as `TODO`, or a bare label such as
`source` that lost its link when the table was pasted. The files with no source column and no links get one note for
the run. All are errors where the dataset has `require = ["source"]`, or its schema requires the field.)",
      .why = R"(A number that nobody can trace cannot be checked or corrected.)",
      .exceptions = R"(- a change adds a file with no sources, and no file of its format and depth has any)",
      .score = "1 for a record; 0.2 for a file.",
      .bad = {{"results.csv", R"(model,hardware,tok/s,source
Aster 1B,Kestrel,210.4,https://example.org/runs/1
Aster 3B,Kestrel,90.2,TODO
)"}},
      .good = {{"results.csv", R"(model,hardware,tok/s,source
Aster 1B,Kestrel,210.4,https://example.org/runs/1
Aster 3B,Kestrel,90.2,https://example.org/runs/2
)"}},
      .check = check,
  };
  return rule;
}

}  // namespace benchlint::rules::missing_source
