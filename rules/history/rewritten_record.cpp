#include <fmt/core.h>

#include <cmath>
#include <map>

#include "engine/context.h"
#include "text/hash.h"
#include "text/strings.h"
#include "text/wording.h"
#include "values/slip.h"

namespace benchlint::rules::rewritten_record {
namespace {

// Stored flags are computed from the measurements, so they say nothing of where those came from.
bool has_new_provenance(Record record, Record other) {
  return std::any_of(record.sheet->columns.begin(), record.sheet->columns.end(), [&](const Column& column) {
    const Field& field = *column.field;
    return field.role == Role::provenance && field.id != fields::flags &&
           replace_all(record.value(field.id), "\r", "") != replace_all(other.value(field.id), "\r", "");
  });
}

// Printing a number with more or fewer digits, or in another unit, does not alter it.
bool is_altered(const Number& before, const Number& after) {
  if (!before.is_readable()) return false;
  if (!after.is_readable()) return after.state == State::empty || after.state == State::reason;
  return likeness(before.interval(), after.interval()) != Likeness::same;
}

std::string shown(Record record, const Column& column) {
  const std::string text = shortened(record.text(column), 40);
  if (text.empty()) return "nothing";
  return column.unit.name.empty() || !is_digit(text.back()) ? text : text + ' ' + column.unit.name;
}

std::optional<Finding> judge(const History::Edit& edit) {
  if (edit.has_new_surroundings) return std::nullopt;
  std::optional<Finding> finding;
  std::vector<std::string> changes;
  for (const Column* column : edit.after.sheet->measurements) {
    const Column* earlier = edit.before.sheet->find(column->field->id);
    if (earlier == nullptr || !earlier->is_numeric() || !column->is_numeric()) continue;
    if (!is_altered(earlier->number(edit.before.row), column->number(edit.after.row))) continue;
    const std::string was = shown(edit.before, *earlier);
    changes.push_back(fmt::format("{} from {} to {}", column->field->name, was, shown(edit.after, *column)));
    if (finding) {
      finding->related.push_back({edit.after.place(*column), "was " + was});
    } else {
      finding = finding_at(edit.after, *column);
      finding->label = "was " + was;
      finding->identity = mix(finding->identity, digest(edit.before));
    }
  }
  if (!finding || has_new_provenance(edit.after, edit.before) || has_new_provenance(edit.before, edit.after)) {
    return std::nullopt;
  }
  finding->message = fmt::format("this change alters {}, and nothing of the record's provenance", listed(changes));
  finding->help = "if it was measured again, give the new date or source; if it is a correction, say so in the notes";
  finding->score = 0.5;
  return finding;
}

void check(Context& context) {
  if (context.history == nullptr) return;
  const std::vector<History::Edit>& edits = context.history->edits;
  auto findings = collect_in_parallel<Finding>(edits.size(), [&](std::size_t index, std::vector<Finding>& found) {
    if (std::optional<Finding> finding = judge(edits[index])) found.push_back(std::move(*finding));
  });
  // Many in one file have one cause: it was written again.
  std::map<const Document*, std::size_t> counts;
  for (const Finding& finding : findings) ++counts[finding.place.document];
  for (Finding& finding : findings) {
    if (counts[finding.place.document] < fewest_folded) continue;
    finding.fold = Finding::Fold::alike;
    finding.kind = finding.place.document->path();
  }
  context.report(std::move(findings));
}

constexpr std::string_view published = R"(id,model,hardware,tok/s,date,source
r1,Aster 8B,Kestrel 16,41.3,2026-03-02,https://bench.example.org/runs/1
)";

}  // namespace

const Rule& rule() {
  static const Rule definition{
      .id = "rewritten-record",
      .family = "history",
      .severity = Severity::warning,
      .needs_history = true,
      .summary = "A change alters a published measurement and nothing of its provenance",
      .manual = R"(Runs only with `--since` or `--staged`. It gives the old and the new value of each measurement
that the change altered or emptied, in a record whose date, source, quote, notes and other provenance stayed as they
were. Five or more in one file are shown as one.)",
      .why = R"(Readers may have cited the old number. A new run has a new date or source, so a number that changes
alone is often a slip.)",
      .exceptions = R"(- the number only has more or fewer digits or another unit, or fills an empty cell
- the text around the table changes too, such as a tool's `build:` line or a word on the correction)",
      .score = "0.5: the edit may be a correction.",
      .bad = {{"results.csv", R"(id,model,hardware,tok/s,date,source
r1,Aster 8B,Kestrel 16,47.3,2026-03-02,https://bench.example.org/runs/1
)",
               published}},
      .good = {{"results.csv", R"(id,model,hardware,tok/s,date,source
r1,Aster 8B,Kestrel 16,47.3,2026-04-11,https://bench.example.org/runs/9
)",
                published}},
      .check = check,
  };
  return definition;
}

}  // namespace benchlint::rules::rewritten_record
