#include <algorithm>

#include "engine/context.h"

namespace benchlint::rules::unknown_reference {
namespace {

// Every finding is the breach of an expectation, which the engine reports under this rule.
void check(Context& context) {
  if (std::ranges::none_of(context.options.expect, [](const DeclaredKey& key) { return key.in.has_value(); }))
    context.idle("no entry of `expect` has `in`");
}

constexpr std::string_view with_list = R"([[dataset]]
files = ["results.csv"]

[dataset.expect]
model = { in = { file = "models.csv", column = "name" } }
)";
constexpr std::string_view models = "name,licence\nAster 8B,open\nBirch 7B,closed\n";

}  // namespace

const Rule& rule() {
  static const Rule rule{
      .id = "unknown-reference",
      .family = "values",
      .summary = "A value is not in the file that lists those allowed",
      .manual = R"(Reports a value that is not under the header or key path that its `in` names. Values are compared as
they are written. See [expectations](expectations.md#declaring).)",
      .why = "A site that joins results to its list of models or machines drops the record, or shows it with no name.",
      .exceptions = "- the value is blank or null, which `required` forbids",
      .fix =
          "Where one listed value is a slip away, writes that. It is unsafe, since the list may be what is out of "
          "date.",
      .bad = {{"results.csv", "model,hardware,tok/s\nAtser 8B,Kestrel,41.3\n"},
              {"models.csv", models},
              {"benchlint.toml", with_list}},
      .good = {{"results.csv", "model,hardware,tok/s\nAster 8B,Kestrel,41.3\n"},
               {"models.csv", models},
               {"benchlint.toml", with_list}},
      .check = check,
  };
  return rule;
}

}  // namespace benchlint::rules::unknown_reference
