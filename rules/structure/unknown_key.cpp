#include "engine/context.h"

namespace benchlint::rules::unknown_key {
namespace {

// Every finding is the breach of an expectation, which the engine reports under this rule.
void check(Context& context) {
  if (context.as_written.records.empty())
    context.idle("no file has siblings or an `expect` table to compare its keys with");
}

constexpr std::string_view closed = R"([[dataset]]
files = ["runs"]
closed = true

[dataset.expect]
model = { required = true }
avgTps = { type = "number" }
)";

}  // namespace

const Rule& rule() {
  static const Rule rule{
      .id = "unknown-key",
      .family = "structure",
      .summary = "A key or header is misspelt, or is not among those that a dataset lists",
      .manual = R"(Reports a key that no sibling has, and that is one slip from a key which they have and this record
lacks. In a dataset with `closed = true`, it reports every key that `expect` does not list. See
[expectations](expectations.md).)",
      .why = "Programs that read the data ignore a misspelt key, so its value is lost without an error.",
      .exceptions = R"(- the key is new and near none that is missing, since formats grow
- the change respells the key in the old records too
- several new records agree on another style or word, such as `avg_tps` for `avgTps`)",
      .fix = "Writes the key that was meant. It is unsafe, since the record then has another value.",
      .score = "1 under `closed = true`; 0.9 for a slip, and 0.5 for another letter or case.",
      .bad = {{"runs/a.json", "{\"model\": \"Aster 8B\", \"avgTsp\": 41.3}\n"}, {"benchlint.toml", closed}},
      .good = {{"runs/a.json", "{\"model\": \"Aster 8B\", \"avgTps\": 41.3}\n"}, {"benchlint.toml", closed}},
      .check = check,
  };
  return rule;
}

}  // namespace benchlint::rules::unknown_key
