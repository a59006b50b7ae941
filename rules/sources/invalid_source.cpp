#include <fmt/core.h>

#include "engine/doubts.h"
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

void check(Context& context) {
  for (const Registry::Entry& entry : context.shared<Registry>().entries()) {
    if (entry.link.kind != Link::Kind::invalid) continue;
    context.report(explained(Registry::finding_at(entry, entry.url, "source"), entry.url.text, entry.link));
  }
  for (const UnusualLinks::Entry& entry : context.shared<UnusualLinks>().entries()) {
    const auto& [record, column, link, is_meant] = entry;
    if (link->kind != Link::Kind::invalid) continue;
    Finding finding = explained(finding_at(record, *column, link->fault), record.text(*column), *link);
    if (column->implied) {
      finding.doubts.add(Doubt::link_in_other_cell);
    } else if (!link->correction.empty() && record.cell(*column).kind != Cell::Kind::stored) {
      finding.fix = Fix{record, column, link->correction};
    }
    context.report(as_meant(std::move(finding), entry));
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
what only its author can open: `localhost`, a private address, a home folder.)",
      .why = R"(A reader must be able to open the source.)",
      .exceptions = R"(- the page no longer exists, since benchlint opens no connection)",
      .fix = R"(Where the scheme is misspelt or left out, writes the `https` URL. It is unsafe: nobody has opened
that address.)",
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
