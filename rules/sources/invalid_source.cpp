#include <fmt/core.h>

#include <map>
#include <set>

#include "engine/doubts.h"
#include "pages/lost_files.h"
#include "provenance/links.h"
#include "provenance/registry.h"
#include "text/wording.h"

namespace benchlint::rules::invalid_source {
namespace {

Finding explained(Finding finding, std::string_view text, const Link& link) {
  finding.message = fmt::format("the source {} {}", in_quotes(text), link.fault);
  finding.help = link.help;
  return finding;
}

Finding lost_file(const pages::LostFile& lost) {
  const auto [record, column] = lost.cell;
  Finding finding = record ? finding_at(record, *column) : finding_at(lost.place, lost.target);
  finding.message = fmt::format("the link to {} leads nowhere: it {}", in_quotes(lost.target), lost.absence.fault);
  finding.help = lost.absence.help;
  finding.doubts.add(Doubt::link_in_other_cell);
  finding.fold = Finding::Fold::alike;
  finding.kind = lost.place.document->path() + '\n' + lost.absence.fault;
  return finding;
}

void check(Context& context) {
  std::map<std::pair<const Document*, std::uint32_t>, const pages::LostFile*> by_place;
  const std::vector<pages::LostFile> lost = pages::lost_files(context);
  for (const pages::LostFile& file : lost) by_place[{file.place.document, file.place.span.begin}] = &file;
  std::set<const pages::LostFile*> claimed;
  for (const Registry::Entry& entry : context.shared<Registry>().entries()) {
    if (entry.link.kind != Link::Kind::invalid) continue;
    context.report(explained(Registry::finding_at(entry, entry.url, "source"), entry.url.text, entry.link));
  }
  for (const UnusualLinks::Entry& entry : context.shared<UnusualLinks>().entries()) {
    const auto& [record, column, link, is_meant] = entry;
    if (link->kind != Link::Kind::invalid) continue;
    Finding finding = explained(finding_at(record, *column, link->fault), record.text(*column), *link);
    // A link to a data file is meant as a source, wherever it stands.
    const auto next = by_place.lower_bound({finding.place.document, finding.place.span.begin});
    const bool is_to_data = next != by_place.end() && next->first.first == finding.place.document &&
                            next->first.second < finding.place.span.end && next->second->target == record.text(*column);
    if (is_to_data) claimed.insert(next->second);
    if (column->implied) {
      finding.doubts.add(Doubt::link_in_other_cell);
    } else if (!link->correction.empty() && record.cell(*column).kind != Cell::Kind::stored) {
      finding.fix = Fix{record, column, link->correction};
    }
    context.report(is_to_data ? std::move(finding) : as_meant(std::move(finding), entry));
  }
  for (const pages::LostFile& file : lost) {
    if (!claimed.contains(&file)) context.report(lost_file(file));
  }
}

}  // namespace

const Rule& rule() {
  static const Rule rule{
      .id = "invalid-source",
      .family = "sources",
      .summary = "A source is not something that a reader can open",
      .manual = R"(A source is a URL, a DOI, an arXiv identifier, or a file in the repository. A path is looked up
from the data file's folder, the config's folder and the top of the repository. The rule reports anything else, and
what only its author can open: `localhost`, a private address, a home folder.

It also reports a link to a data file or folder that is not there: anywhere in a page of results, and in any column of
a data file in which most paths lead to a file. It names the cause where that is `.gitignore` or the letter case.)",
      .why = R"(A reader must be able to open the source.)",
      .exceptions = R"(- the page no longer exists, since benchlint opens no connection
- a path stands in a code span, or leads into a submodule)",
      .fix = R"(Where the scheme is misspelt or left out, writes the `https` URL. In a column of sources, writes a
path in its file's letter case. It is unsafe: nobody has opened that address.)",
      .bad = {{"results.csv", R"(model,hardware,tok/s,source
Aster 1B,Kestrel,210.4,https://example.org/runs/1
Aster 3B,Kestrel,90.2,http://localhost:8080/runs/2
)"}},
      .good = {{"results.csv", R"(model,hardware,tok/s,source
Aster 1B,Kestrel,210.4,https://example.org/runs/1
Aster 3B,Kestrel,90.2,doi:10.1000/182
)"}},
      .check = check,
  };
  return rule;
}

}  // namespace benchlint::rules::invalid_source
