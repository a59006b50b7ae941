#include <fmt/core.h>

#include <array>

#include "dataset/keys.h"
#include "engine/context.h"
#include "text/hash.h"
#include "text/strings.h"
#include "text/wording.h"
#include "values/slip.h"
#include "values/words.h"

namespace benchlint::rules::mirror_mismatch {
namespace {

// An export may round, and each format has its own way to write a list, a truth value and a number.
bool say_the_same(Record record, const Column& column, Record original, const Column& theirs) {
  std::string scratch;
  std::string other_scratch;
  const std::string_view ours = record.has(column) ? record.text(column, scratch) : "";
  const std::string_view other = original.has(theirs) ? original.text(theirs, other_scratch) : "";
  if (ours == other) return true;
  if (ours.starts_with('[') || other.starts_with('[')) return header_words(ours) == header_words(other);
  if (ours.empty() || other.empty() || column.field->type == Type::name) return false;
  if (meaning_key(record, column) == meaning_key(original, theirs)) return true;
  const Number* number = record.number(column.field->id);
  const Number* other_number = original.number(column.field->id);
  if (number != nullptr && other_number != nullptr && number->is_readable() && other_number->is_readable()) {
    return likeness(number->interval(), other_number->interval()) == Likeness::same;
  }
  const std::optional<Printed> left = leading_number(ours, DecimalMark::point);
  const std::optional<Printed> right = leading_number(other, DecimalMark::point);
  if (left && right && left->rest.empty() && right->rest.empty()) return left->value == right->value;
  return is_among(lower(ours), std::array{"true", "false"}) && equal_ignoring_case(ours, other);
}

std::string shown(Record record, const Column& column) {
  return record.has(column) ? in_quotes(record.text(column)) : "empty";
}

void compare(Record record, Record original, std::vector<Finding>& found) {
  std::optional<Finding> finding;
  std::vector<std::string> more;
  for (const Column& column : record.sheet->columns) {
    const Column* theirs = original.sheet->find(column.field->id);
    if (theirs == nullptr || say_the_same(record, column, original, *theirs)) continue;
    if (finding) {
      more.push_back(column.field->name);
      continue;
    }
    finding = finding_at(record, column);
    finding->identity = mix(finding->identity, hash_text(shown(original, *theirs)));
    finding->message = fmt::format("{} is {} here, and {} at {}", column.field->name, shown(record, column),
                                   shown(original, *theirs), refer_to(original, record));
    relate(*finding, original, original.place(*theirs), "the same record");
  }
  if (!finding) return;
  if (!more.empty()) finding->message += fmt::format("; {} also differ{}", listed(more), more.size() == 1 ? "s" : "");
  finding->help = "the two files hold one dataset; correct the wrong one, or export it again";
  found.push_back(std::move(*finding));
}

Finding lone_record(Record record, const DataFile& other) {
  Finding finding = finding_at(record, other.document->path());
  const std::string id = record.value(fields::id);
  finding.message = fmt::format("{} is not in {}, which holds the same dataset",
                                id.empty() ? "this record" : "the record " + in_quotes(id), other.document->path());
  finding.help = "add it there, or export the file again";
  return finding;
}

void check_mirror(Context& context, const DataFile& copy) {
  std::vector<bool> is_copied(context.dataset.rows);
  for (const auto& sheet : copy.sheets) {
    for (const Record original : sheet->originals) {
      if (original) is_copied[static_cast<std::size_t>(original.id())] = true;
    }
    if (sheet->find(fields::id) == nullptr) continue;
    context.report(collect_in_parallel<Finding>(sheet->size(), [&](std::size_t row, std::vector<Finding>& found) {
      if (sheet->is_mirrored(row)) {
        compare((*sheet)[row], sheet->originals[row], found);
      } else {
        found.push_back(lone_record((*sheet)[row], *copy.mirror_of));
      }
    }));
  }
  for (const auto& sheet : copy.mirror_of->sheets) {
    if (sheet->find(fields::id) == nullptr) continue;
    context.check_records(*sheet, [&](Record record, std::vector<Finding>& found) {
      if (!is_copied[static_cast<std::size_t>(record.id())]) found.push_back(lone_record(record, copy));
    });
  }
}

void check(Context& context) {
  bool has_mirror = false;
  for (const DataFile& file : context.dataset.files) {
    if (file.mirror_of == nullptr) continue;
    has_mirror = true;
    check_mirror(context, file);
  }
  if (!has_mirror) context.idle("no file is an export of another");
}

}  // namespace

const Rule& rule() {
  static const Rule rule{
      .id = "mirror-mismatch",
      .family = "duplicates",
      .summary = "Two files hold one dataset, and differ",
      .manual = R"(Two files mirror each other when they have one name, two formats and mostly the same ids. Their
records are then checked and counted once, and this rule reports each that differs between them or is missing from
one.)",
      .why = R"(Many projects publish their records as both CSV and JSON, and edit only one.)",
      .exceptions = R"(- one file leaves a column out altogether, or rounds a number)",
      .bad = {{"records.csv", "id,model,hardware,tps\nr1,Aster 3B,Kestrel,90.2\n"},
              {"records.json", R"([{"id": "r1", "model": "Aster 3B", "hardware": "Kestrel", "tps": 92.0}]
)"}},
      .good = {{"records.csv", "id,model,hardware,tps\nr1,Aster 3B,Kestrel,90.2\n"},
               {"records.json", R"([{"id": "r1", "model": "Aster 3B", "hardware": "Kestrel", "tps": 90.2}]
)"}},
      .check = check,
  };
  return rule;
}

}  // namespace benchlint::rules::mirror_mismatch
