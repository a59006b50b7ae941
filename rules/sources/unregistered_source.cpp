#include <fmt/core.h>

#include "provenance/citations.h"
#include "provenance/registry.h"
#include "text/wording.h"

namespace benchlint::rules::unregistered_source {
namespace {

void check(Context& context) {
  const Registry& registry = context.shared<Registry>();
  if (!registry.is_in_use()) return context.idle("the dataset names no registry");
  for (const CitedSource& source : cited_sources(context)) {
    if (source.is_file || registry.by_url(source.address) != nullptr) continue;
    std::vector<Record> records;
    std::copy_if(source.records.begin(), source.records.end(), std::back_inserter(records),
                 [&](Record record) { return registry.by_name(record.value(fields::source_name)) == nullptr; });
    if (records.empty()) continue;
    Finding finding = finding_about(source, records);
    finding.score = 0.3;
    finding.message = fmt::format("{} is not in the registry", shortened(source.address, 200));
    if (const std::string name = records.front().value(fields::source_name); !name.empty()) {
      finding.message += fmt::format(", and neither is the name {}", in_quotes(name));
    }
    finding.help =
        fmt::format("add an entry to {} whose url starts this one, or whose name is the record's source name",
                    context.options.registry);
    context.report(std::move(finding));
  }
}

}  // namespace

const Rule& rule() {
  constexpr std::string_view config = "[[dataset]]\nfiles = [\"results.csv\"]\nregistry = \"sources.json\"\n";
  constexpr std::string_view registry =
      R"({"forum": {"name": "The forum", "url": "https://example.org/forum", "retrieved": "2025-03-04"}}
)";
  static const Rule rule{
      .id = "unregistered-source",
      .family = "sources",
      .severity = Severity::warning,
      .summary = "A source is not in the dataset's registry",
      .manual = R"(A source is registered when an entry's `url` starts it, up to a slash or a query, or when an
entry's `name` or key is the record's `source_name`. The host's case, tracking parameters and a trailing slash do
not matter. There is one finding for each source.)",
      .why = R"(A registry lists the sources that a dataset draws on, with their names and terms.)",
      .exceptions = R"(- the source is a file of the repository)",
      .score = "0.3: the record may well be right.",
      .bad = {{"benchlint.toml", config},
              {"sources.json", registry},
              {"results.csv", "model,hardware,tok/s,source\nAster 3B,Kestrel,90.2,https://example.net/review\n"}},
      .good = {{"benchlint.toml", config},
               {"sources.json", registry},
               {"results.csv", "model,hardware,tok/s,source\nAster 3B,Kestrel,90.2,https://example.org/forum/12\n"}},
      .check = check,
  };
  return rule;
}

}  // namespace benchlint::rules::unregistered_source
