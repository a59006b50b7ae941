#include <fmt/core.h>

#include <array>
#include <unordered_map>

#include "dataset/identities.h"
#include "dataset/logged.h"
#include "dataset/prefetch.h"
#include "dataset/settings.h"
#include "engine/context.h"
#include "engine/doubts.h"
#include "rules/repeats/authors.h"
#include "schema/schema.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint::rules::misplaced_value {
namespace {

// Without a branch, so that the compiler does many bytes at once: it runs over all the notes of a dataset.
bool may_hold(std::string_view text, std::string_view word) {
  if (word.size() < 2) return true;
  const auto folded = [](char c) { return static_cast<unsigned char>(c | 0x20); };
  const unsigned char first = folded(word[0]);
  const unsigned char second = folded(word[1]);
  // Blocks of one size, the last overlapping, are what the compiler turns into vector code.
  constexpr std::size_t block = 16;
  if (text.size() <= block) return true;
  unsigned char any = 0;
  for (std::size_t at = 0; at + 1 < text.size(); at += block) {
    const char* bytes = text.data() + std::min(at, text.size() - block - 1);
    for (std::size_t lane = 0; lane < block; ++lane) {
      any |= static_cast<unsigned char>(static_cast<int>(folded(bytes[lane]) == first) &
                                        static_cast<int>(folded(bytes[lane + 1]) == second));
    }
  }
  return any != 0;
}

// Where text has the word and then the number, as in "tg32" or "tg 32"; else "".
std::string_view mention_in(std::string_view text, std::string_view word, std::string_view number) {
  for (std::size_t at = text.find(number); at != std::string_view::npos; at = text.find(number, at + 1)) {
    const std::string_view rest = text.substr(at + number.size());
    const bool goes_on = !rest.empty() && (is_alphanumeric(rest[0]) ||
                                           (rest.size() > 1 && contains(".,", rest.substr(0, 1)) && is_digit(rest[1])));
    std::size_t end = at;
    while (end > 0 && at - end < 3 && contains(" =:", text.substr(end - 1, 1))) --end;
    if (goes_on || end < word.size()) continue;
    const std::size_t begin = end - word.size();
    if (equal_ignoring_case(text.substr(begin, word.size()), word) &&
        (begin == 0 || !is_alphanumeric(text[begin - 1]))) {
      return text.substr(begin, at + number.size() - begin);
    }
  }
  return {};
}

// Whether the notes or the quote give the number for the field that it stands in, too.
bool is_confirmed(Record record, const Field& field, const std::string& number) {
  const std::string text = record.value(fields::notes) + "\n" + record.value(fields::quote);
  const auto gives = [&](const std::string& word) { return !mention_in(text, word, number).empty(); };
  const std::vector<StatedSetting> stated = settings_in(text, *record.sheet->schema);
  const std::string* value = value_of(field.name, stated);
  return (value != nullptr && *value == number) || gives(field.name) ||
         std::any_of(field.headers.begin(), field.headers.end(), gives) ||
         std::any_of(field.cues.begin(), field.cues.end(), gives);
}

void check_mentions(const Sheet& sheet, const Column& column, const Misplacement& sign, Context& context) {
  const Field& home = *sheet.schema->find(sign.belongs);
  const Column* home_column = sheet.find(home.id);
  const std::array<const Column*, 2> texts{sheet.find(fields::notes), sheet.find(fields::quote)};
  if (texts[0] == nullptr && texts[1] == nullptr) return;
  context.check_records(sheet, [&](Record record, std::vector<Finding>& found) {
    const Number& value = column.number(record.row);
    if (!value.is_comparable() || value.value <= 1 || (home_column != nullptr && record.has(*home_column))) return;
    std::string scratch;
    for (const Column* source : texts) {
      if (source != nullptr) prefetch_later_cell(sheet, *source, record.row);
      const std::string_view text = source == nullptr ? "" : record.text(*source, scratch);
      for (const std::string& word : sign.after) {
        if (text.empty() || !may_hold(text, word)) continue;
        const std::string number = print_short(value.value, 12);
        const std::string_view mention = mention_in(text, word, number);
        if (mention.empty() || is_confirmed(record, *column.field, number)) continue;
        Finding finding = finding_at(record, column, sign.belongs);
        finding.message =
            fmt::format("{} {} looks like the {}: {} in the {} gives that number", column.field->description, number,
                        home.description, in_quotes(mention), source->field->name);
        finding.label = "belongs in " + home.name;
        finding.help = fmt::format("move it to {}; as it is, the row is compared with the wrong ones", home.name);
        finding.score = 0.8;
        finding.related.push_back({record.place(*source), in_quotes(mention)});
        return found.push_back(std::move(finding));
      }
    }
  });
}

// The records for which a sign's relation holds. A cell that another finding blames is no sign of anything.
std::vector<Record> records_showing(const Misplacement& sign, const Relation& relation, const Sheet& sheet,
                                    const SetAside& aside) {
  if (!BoundRelation(relation, sheet).is_complete()) return {};
  std::vector<std::vector<Record>> parts(Batch::count(sheet.size()));
  for_each_batch(sheet.size(), [&](Batch batch) {
    BoundRelation when(relation, sheet);
    std::optional<BoundRelation> unless;
    if (sign.unless) unless.emplace(*sign.unless, sheet);
    for (std::size_t row = batch.begin; row < batch.end; ++row) {
      const auto is_blamed = [&](const Column* column) { return column != nullptr && aside.has(sheet[row], *column); };
      if (sheet.is_mirrored(row) || !when.load(sheet[row]) || !when.can_hold()) continue;
      if (std::any_of(when.columns().begin(), when.columns().end(), is_blamed)) continue;
      if (unless && unless->is_complete() && unless->load(sheet[row]) && unless->can_hold()) continue;
      parts[batch.index].push_back(sheet[row]);
    }
  });
  std::vector<Record> records;
  for (const std::vector<Record>& part : parts) records.insert(records.end(), part.begin(), part.end());
  return records;
}

// Whether two records of the file, beside the `suspects`, have the larger number under the same field.
bool is_often_above(const Dataset& dataset, const Document* file, FieldId field, FieldId other, std::size_t suspects) {
  std::size_t above = 0;
  for (const Sheet* sheet : dataset.sheets) {
    for (std::size_t row = 0; sheet->table.document == file && row < sheet->size(); ++row) {
      const Number* own = (*sheet)[row].number(field);
      const Number* theirs = (*sheet)[row].number(other);
      if (own != nullptr && theirs != nullptr && theirs->is_comparable() && own->value > theirs->value) ++above;
    }
  }
  return above >= suspects + 2;
}

void check_relation(const Sheet& sheet, const Column& column, const Misplacement& sign, const Relation& relation,
                    Context& context) {
  const Field& home = *sheet.schema->find(sign.belongs);
  const Column* other = sheet.find(home.id);
  const std::vector<Record> records = records_showing(sign, relation, sheet, context.aside());
  const bool is_habit =
      !records.empty() && repeats::holds_own_runs(sheet) &&
      is_often_above(context.dataset, sheet.table.document, column.field->id, home.id, records.size());
  for (const Record record : records) {
    const bool swapped = other != nullptr && record.has(*other);
    Finding finding = finding_at(record, column, sign.belongs);
    finding.message = swapped ? fmt::format("{} {} and {} {} look swapped, since {}", column.field->description,
                                            record.text(column), home.description, record.text(*other), relation.text())
                              : fmt::format("{} {} looks like the {}, since {}", column.field->description,
                                            record.text(column), home.description, relation.text());
    finding.label = "belongs in " + home.name;
    finding.help = "check which column the source gives each number for";
    finding.score = 0.7;
    const bool is_marked =
        repeats::is_marked_by_author(record, column) || (swapped && repeats::is_marked_by_author(record, *other));
    if (repeats::holds_own_runs(sheet)) {
      finding.doubts.add(Doubt::borne_out, is_habit);
      finding.doubts.add(Doubt::marked_by_author, is_marked);
      finding.doubts.add(Doubt::logged, has_more_digits_than_typed(sheet, column));
    }
    if (swapped) finding.related.push_back({record.place(*other), "belongs in " + column.field->name});
    blame(finding);
    if (swapped) blame(finding, record, *other);
    context.report(std::move(finding));
  }
}

// By label of `here`: whether that text is rare here and usual in `there`. Empty if none is.
std::vector<bool> strangers(const Column& here, const Column& there) {
  std::unordered_map<std::string_view, std::uint32_t> counts;
  for (const Label& label : there.dictionary) counts.emplace(label.text, label.count);
  std::vector<bool> strange;
  for (const Label& label : here.dictionary) {
    const auto found = counts.find(label.text);
    strange.push_back(label.state == State::valid && found != counts.end() && found->second > label.count);
  }
  return is_among(true, strange) ? strange : std::vector<bool>();
}

void check_swapped_names(const Sheet& sheet, const Column& left, const Column& right, Context& context) {
  const std::vector<bool> in_left = strangers(left, right);
  const std::vector<bool> in_right = in_left.empty() ? in_left : strangers(right, left);
  if (in_right.empty()) return;
  context.check_records(sheet, [&](Record record, std::vector<Finding>& found) {
    if (!in_left[left.labels[record.row]] || !in_right[right.labels[record.row]]) return;
    Finding finding = finding_at(record, left, right.field->name);
    finding.message = fmt::format("{} and {} look swapped: in the other rows, {} is a {} and {} a {}",
                                  left.field->description, right.field->description, in_quotes(record.text(left)),
                                  right.field->description, in_quotes(record.text(right)), left.field->description);
    finding.label = "belongs in " + right.field->name;
    finding.help = "exchange the two cells";
    finding.score = 0.95;
    finding.related.push_back({record.place(right), "belongs in " + left.field->name});
    found.push_back(std::move(finding));
  });
}

void check(Context& context) {
  for (const Sheet* sheet : context.dataset.sheets) {
    for (const Misplacement& sign : sheet->schema->misplacements) {
      const Column* column = sheet->find(field_id(sign.field));
      if (column == nullptr || !column->is_numeric() || column->storage == Column::Storage::text) continue;
      if (!sign.after.empty()) check_mentions(*sheet, *column, sign, context);
      if (sign.when) check_relation(*sheet, *column, sign, *sign.when, context);
    }
    const auto is_name = [](const Column* column) {
      return column->field->type == Type::name && column->storage == Column::Storage::labels && !column->implied;
    };
    for (const Column* left : sheet->configuration) {
      for (const Column* right : sheet->configuration) {
        if (is_name(left) && is_name(right) && left->field->name > right->field->name) {
          check_swapped_names(*sheet, *left, *right, context);
        }
      }
    }
  }
}

}  // namespace

const Rule& rule() {
  static const Rule definition{
      .id = "misplaced-value",
      .family = "names",
      .severity = Severity::warning,
      .summary = "A value belongs in another column",
      .manual = R"(- The notes or the quote give the number for another field, as with batch size 32 beside `tg32`,
  and that field is empty.
- The numbers make sense only the other way round, as with a decode rate far above the prefill rate.
- Two names each stand in the column that the other rows use for the other.

A schema declares the first two with `[[misplaced]]`.)",
      .why = R"(A value in the wrong column is well formed, so nothing else objects to it, and it puts the row among
the wrong neighbours.)",
      .score =
          "0.95 for two swapped names, 0.8 when the row's own text gives the number for another field, and 0.7 "
          "when only the sizes of its numbers suggest it.",
      .bad = {{"results.csv", "model,hardware,batch,tps,notes\nAster 8B,Kestrel,32,41.2,tg32 on an idle machine\n"}},
      .good = {{"results.csv",
                "model,hardware,tg_tokens,tps,notes\nAster 8B,Kestrel,32,41.2,tg32 on an idle machine\n"}},
      .check = check,
  };
  return definition;
}

}  // namespace benchlint::rules::misplaced_value
