#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <unordered_map>

#include "engine/context.h"
#include "engine/frequency.h"
#include "rules/names/linked_numbers.h"
#include "rules/names/model_size.h"
#include "schema/names.h"
#include "text/hash.h"
#include "text/strings.h"
#include "text/wording.h"
#include "values/words.h"

namespace benchlint::rules::label_mismatch {
namespace {

// A column with more labels than this was not typed by hand.
constexpr std::size_t most_labels = 500;
constexpr std::size_t longest_label = 80;
constexpr std::size_t fewest_confirming = 3;
constexpr double sizes_agree_within = 1.35;  // Gemma 7B has 8.5 billion parameters

bool is_typed(const Column& column) {
  return !column.implied && column.dictionary.size() > 2 && column.dictionary.size() <= most_labels;
}

// " aster 7 b q 4 0 ", so that a part is found only as whole words.
std::string spaced(std::string_view text) {
  return ' ' + join(name_words(text.substr(0, longest_label)), " ") + ' ';
}

enum class Agreement : std::uint8_t { silent, agrees, disagrees };

// Whether names bear out the cells of another column, such as a size or a quantisation.
class NameReader {
 public:
  NameReader(const Column& name, const Column& part, const Schema& schema) : name_(name), part_(part), schema_(schema) {
    for (const Label& label : part.dictionary) {
      // A bare number is in many a name by chance.
      const bool is_telling = has_digit(label.text) && std::ranges::any_of(label.text, is_letter);
      parts_.push_back(is_telling ? spaced(label.text) : "");
    }
  }

  Agreement of(std::size_t row) {
    if (parts_[part_.labels[row]].empty()) return Agreement::silent;
    const auto [entry, is_new] = known_.try_emplace({name_.labels[row], part_.labels[row]});
    if (is_new) entry->second = judge(name_.label(row), part_.label(row), parts_[part_.labels[row]]);
    return entry->second;
  }

 private:
  Agreement judge(const Label& name, const Label& part, const std::string& words) const {
    const std::string whole = spaced(name.text);
    // A second column of whole names may spell one in its own way.
    if (words.size() * 3 > whole.size() * 2) return Agreement::silent;
    if (contains(whole, words)) return Agreement::agrees;
    const std::string_view without_remark = std::string_view(part.text).substr(0, part.text.find('('));
    if (const auto size = names::sized_name(without_remark, schema_); size && size->family.empty()) {
      const auto named = names::sized_name(name.text, schema_);
      if (!named || names::is_sparse(name.text, *name_.field, schema_)) return Agreement::silent;
      const double ratio = named->billions / size->billions;
      return std::max(ratio, 1 / ratio) <= sizes_agree_within ? Agreement::agrees : Agreement::disagrees;
    }
    const auto is_named_instead = [&](const std::string& other) {
      return !other.empty() && other.size() * 3 <= whole.size() * 2 && contains(whole, other) &&
             !contains(words, other);
    };
    return std::ranges::any_of(parts_, is_named_instead) ? Agreement::disagrees : Agreement::silent;
  }

  const Column& name_;
  const Column& part_;
  const Schema& schema_;
  std::vector<std::string> parts_;  // by label
  std::map<std::pair<std::uint32_t, std::uint32_t>, Agreement> known_;
};

Finding against_row(Record record, const Column& name, const Column& part, std::size_t agreeing) {
  Finding finding = finding_at(record, part, name.label(record.row).text);
  finding.fold = Finding::Fold::alike;
  finding.message =
      fmt::format("{} is {}, but the row's {} is {}; in {} the two agree", in_quotes(record.sheet->header(part)),
                  in_quotes(record.text(part)), name.known ? name.field->description : "name",
                  in_quotes(record.text(name)), counted(agreeing, "other row"));
  finding.label = "not what the name says";
  finding.help = "check which of the two was measured; the row may have been copied from its neighbour";
  finding.score = 0.8;
  finding.related.push_back({record.place(name), "the name"});
  return finding;
}

// False if the sheet itself leaves nothing to report.
bool check_against_rows(const Sheet& sheet, const Column& name, const Column& part, Context& context) {
  constexpr std::size_t rows_to_try = 200;
  // A column of active parameters is not the size that a name gives.
  if (names::is_sparse(sheet.header(part), *part.field, *sheet.schema)) return false;
  NameReader reader(name, part, *sheet.schema);
  std::size_t agreeing = 0;
  std::vector<Record> odd;
  for (std::size_t row = 0; row < sheet.size() && (row < rows_to_try || agreeing > 0); ++row) {
    const Agreement agreement = reader.of(row);
    if (agreement == Agreement::disagrees && !sheet.is_mirrored(row)) odd.push_back(sheet[row]);
    agreeing += agreement == Agreement::agrees ? 1 : 0;
  }
  const std::uint64_t fact =
      mix(hash_text(sheet.table.document->path()), hash_text(name.field->name + '\n' + part.field->name));
  if (agreeing < fewest_confirming && !context.held_before(fact)) return false;
  context.remember(fact);
  std::vector<Finding> found;
  for (const Record record : odd) {
    if (!context.dataset.restatements.is_copy(record)) found.push_back(against_row(record, name, part, agreeing));
  }
  doubt_if_common(found, agreeing + odd.size(), context);
  context.report(std::move(found));
  return !odd.empty();
}

// The text, and the text without each of its letters in turn. Two texts that are one slip apart share one of these.
std::vector<std::string> without_a_letter(const std::string& text) {
  std::vector<std::string> forms{text};
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (is_letter(text[at])) forms.push_back(std::string(text).erase(at, 1));
  }
  return forms;
}

// One letter tells an H100 from an A100, and Q4_K_S from Q4_K_M. A slip is inside a word, and leaves its start alone.
bool is_slip_of(const std::string& rare, const std::string& usual) {
  const std::vector<std::string> ours = name_words(rare);
  const std::vector<std::string> theirs = name_words(usual);
  if (ours.size() != theirs.size()) return false;
  const auto [own, other] = std::ranges::mismatch(ours, theirs);
  if (own == ours.end() || !std::equal(own + 1, ours.end(), other + 1) || own->front() != other->front()) return false;
  if (own->size() != other->size()) return own->size() < other->size() ? other->size() >= 3 : other->size() >= 5;
  return other->size() >= 5 || std::ranges::is_permutation(*own, *other);
}

bool is_known_name(const Label& label, const Field& field, const Schema& schema) {
  if (field.type != Type::name) return false;
  return schema.facts->find(field, label.text) != nullptr ||
         (!field.identifies && field.form && field.form.found_in(label.text));
}

// By label: the usual one that it is a slip of, or 0. Empty if there is no slip.
std::vector<std::uint32_t> slips_in(const Column& column, const Schema& schema) {
  std::unordered_map<std::string, std::uint32_t> usual;
  const auto count_of = [&](std::uint32_t index) { return column.dictionary[index].count; };
  const auto forms_of = [&](std::uint32_t index) {
    return without_a_letter(lower(column.dictionary[index].text.substr(0, longest_label)));
  };
  std::uint32_t most = 0;
  for (std::uint32_t index = 1; index < column.dictionary.size(); ++index) {
    if (count_of(index) < 2) continue;
    most = std::max(most, count_of(index));
    for (const std::string& form : forms_of(index)) {
      std::uint32_t& held = usual.try_emplace(form, index).first->second;
      if (count_of(index) > count_of(held)) held = index;
    }
  }
  std::vector<std::uint32_t> slips;
  for (std::uint32_t index = 1; index < column.dictionary.size(); ++index) {
    const Label& label = column.dictionary[index];
    if (most < 2 * label.count) continue;
    for (const std::string& form : forms_of(index)) {
      const auto found = usual.find(form);
      if (found == usual.end()) continue;
      const std::uint32_t other = found->second;
      if (label.text.size() > longest_label || count_of(other) < 2 * label.count ||
          !is_slip_of(label.text, column.dictionary[other].text) || is_known_name(label, *column.field, schema))
        continue;
      slips.resize(column.dictionary.size());
      slips[index] = other;
    }
  }
  return slips;
}

std::uint64_t other_labels(Record record, const Column& without) {
  std::uint64_t key = 0;
  for (const Column* column : record.sheet->configuration)
    key = mix(key, column == &without ? 0 : column->label(record.row).key);
  return key;
}

// Whether another cell of the row has the word in which the label differs, as "ResNeXt-152" has for "resnext.md".
bool is_confirmed_by_row(Record record, const Column& column, const std::string& usual) {
  const std::vector<std::string> ours = name_words(column.label(record.row).text);
  const std::vector<std::string> theirs = name_words(usual);
  const std::string& word = *std::ranges::mismatch(ours, theirs).in1;
  return std::ranges::any_of(record.sheet->configuration, [&](const Column* other) {
    return other != &column && is_among(word, name_words(record.text(*other)));
  });
}

// False if the column has no slip.
bool check_slips(const Sheet& sheet, const Column& column, Context& context) {
  const std::vector<std::uint32_t> slips = slips_in(column, *sheet.schema);
  if (slips.empty()) return false;
  std::map<std::uint32_t, std::vector<Record>> rows;  // by label, for those that take part in a slip
  for (std::uint32_t index = 0; index < slips.size(); ++index) {
    if (slips[index] != 0) rows.insert({{index, {}}, {slips[index], {}}});
  }
  for (std::size_t row = 0; row < sheet.size(); ++row) {
    if (const auto found = rows.find(column.labels[row]); found != rows.end()) found->second.push_back(sheet[row]);
  }
  for (const auto& [index, records] : rows) {
    if (slips[index] == 0 || records.empty() || rows[slips[index]].empty()) continue;
    const Record record = records.front();
    const Record usual = rows[slips[index]].front();
    // A slip is typed once, and leaves a gap: beside a row with the usual name and the same set-up, it is another
    // thing.
    if (records.back().place(column).span != record.place(column).span || sheet.is_mirrored(record.row)) continue;
    if (is_confirmed_by_row(record, column, column.label(usual.row).text)) continue;
    const std::uint64_t set_up = other_labels(record, column);
    if (std::ranges::any_of(rows[slips[index]], [&](Record each) { return other_labels(each, column) == set_up; }))
      continue;
    Finding finding = finding_at(record, column);
    finding.fold = Finding::Fold::never;
    finding.message = fmt::format("{} is one letter from {}, which {} use", in_quotes(record.text(column)),
                                  in_quotes(usual.text(column)), counted(rows[slips[index]].size(), "row"));
    finding.label = "perhaps " + in_quotes(usual.text(column));
    finding.help = "correct the name if it is mistyped; as it is, the row is not grouped with the others";
    finding.score = 0.7;
    finding.fix = Fix{record, &column, usual.text(column)};
    finding.related.push_back({usual.place(column), "the usual name"});
    context.report(std::move(finding));
  }
  return true;
}

void check(Context& context) {
  for (const Sheet* sheet : context.dataset.sheets) {
    if (sheet->schema->is_tool_output) continue;
    const auto has_too_many = [](const Column* column) {
      return column->field->identifies && column->dictionary.size() > most_labels;
    };
    if (std::ranges::any_of(sheet->configuration, has_too_many)) context.leave_out(*sheet);
    if (context.was_idle_on(*sheet)) continue;
    bool has_doubts = names::check_linked_numbers(*sheet, context);
    for (const Column* column : sheet->configuration) {
      if (!is_typed(*column)) continue;
      if (!column->is_numeric()) has_doubts |= check_slips(*sheet, *column, context);
      // The first column of a page's table names its rows, whatever its header is.
      const bool names_rows = column->field->identifies ||
                              (column->index == 0 && !column->is_numeric() && context.dataset.origins[*sheet].is_page);
      for (const Column* part : sheet->configuration) {
        if (names_rows && part != column && !part->field->identifies && is_typed(*part))
          has_doubts |= check_against_rows(*sheet, *column, *part, context);
      }
    }
    if (!has_doubts) context.idle_on(*sheet);
  }
}

}  // namespace

const Rule& rule() {
  static const Rule definition{
      .id = "label-mismatch",
      .family = "names",
      .severity = Severity::warning,
      .summary = "A name disagrees with its own row, or is one slip from the name that its neighbours use",
      .manual = R"(- The names of a table hold the value of another column, such as a size or a quantisation, in
  three rows or more, and this row's name holds another.
- A label is typed once, and is one letter from one that other rows use.
- Other rows agree with a number in their links, such as `ep200`, `80k` or `resnet50`, and this row's link names
  another. It is a warning where most rows agree, and three or more.)",
      .why = R"(A row that was copied and half edited keeps a label of the old one, and a mistyped one leaves its
group.)",
      .exceptions = R"(- two sizes differ by at most a third, since names round them
- the letter starts a word, the label is a known name, another cell of the row spells it so too, or a row has the
  usual label with the same set-up)",
      .fix = R"(Writes the usual label for a mistyped one. It is unsafe, because the rare one may be meant.)",
      .score = "0.8 for a name against its row, 0.7 for a slip, and 0.6 for a link.",
      .bad = {{"results.csv",
               "model,size,tok/s\naster-2b,2B,88.4\naster-7b,7B,37.2\nbirch-3b,7B,70.6\nbirch-13b,13B,20.9\n"}},
      .good = {{"results.csv",
                "model,size,tok/s\naster-2b,2B,88.4\naster-7b,7B,37.2\nbirch-3b,3B,70.6\nbirch-13b,13B,20.9\n"}},
      .check = check,
  };
  return definition;
}

}  // namespace benchlint::rules::label_mismatch
