#include <fmt/core.h>

#include <atomic>
#include <bit>
#include <cmath>
#include <set>

#include "dataset/prefetch.h"
#include "engine/context.h"
#include "engine/doubts.h"
#include "rules/duplicates/copied_runs.h"
#include "rules/duplicates/digits.h"
#include "rules/duplicates/meant_copies.h"
#include "rules/duplicates/shared_scores.h"
#include "rules/duplicates/twins.h"
#include "rules/repeats/authors.h"
#include "rules/repeats/comparison.h"
#include "text/hash.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint::rules::copied_measurement {
namespace {

using duplicates::free_digits;
using duplicates::is_telling;
using duplicates::printed_digits;
using duplicates::Shared;
using duplicates::shared_by;

bool is_named(Record record) {
  const std::vector<Field>& all = record.sheet->schema->fields;
  return std::all_of(all.begin(), all.end(),
                     [&](const Field& field) { return !field.identifies || !record.value(field.id).empty(); });
}

struct Difference {
  std::string clause;           // "" if the configurations need not differ
  bool is_in_labels = false;    // and not just in where they stand
  bool is_named_apart = false;  // their own cells name another model or machine
  bool is_in_known = false;     // in a field of the schema
  bool is_renamed = false;      // a label of one is that of the other, with a suffix
};

// "aster_distilled" of "aster"
bool is_variant_of(const std::string& name, const std::string& base) {
  return name.starts_with(base + '_') || name.starts_with(base + '-') || name.starts_with(base + ' ');
}

// A cell that only one of the two has proves nothing.
Difference difference(Record record, Record other, const Origins& origins) {
  const Kinship kinship = origins.kinship(*record.sheet, *other.sheet);
  // Tables of two kinds spell their settings in their own ways.
  if (kinship != Kinship::peers && !origins.name_different_things(record, other)) return {};
  std::vector<std::string> items;
  Difference how;
  for (const Column* column : record.sheet->configuration) {
    const Column* theirs = other.sheet->find(column->field->id);
    if (theirs == nullptr || column->storage != Column::Storage::labels || theirs->storage != Column::Storage::labels)
      continue;
    const Label& here = column->label(record.row);
    const Label& there = theirs->label(other.row);
    if (here.key == 0 || there.key == 0 || here.key == there.key || items.size() == 3) continue;
    // Nor do a heading and a file's name always name what a cell does.
    if (kinship != Kinship::peers && (column->implied || theirs->implied)) continue;
    // A second table may repeat a baseline under a fuller name: "Aster 7B (FP16)".
    if (record.sheet != other.sheet &&
        (here.text.starts_with(there.text + " (") || there.text.starts_with(here.text + " (")))
      continue;
    const bool may_have_variants = !column->known || column->field->identifies;
    how.is_renamed |= may_have_variants && repeats::holds_own_runs(*record.sheet) &&
                      (is_variant_of(here.text, there.text) || is_variant_of(there.text, here.text));
    how.is_named_apart |= !column->implied && column->field->identifies;
    how.is_in_labels |= !column->implied || record.sheet == other.sheet || origins.name_different_things(record, other);
    how.is_in_known |= column->known;
    items.push_back(fmt::format("{} is {}",
                                column->known ? column->field->name : in_quotes(record.sheet->header(*column)),
                                in_quotes(there.text)));
  }
  if (!items.empty()) {
    how.clause = "whose " + listed(items);
    return how;
  }
  if (record.sheet == other.sheet || (is_named(record) && is_named(other))) return {};
  if (kinship != Kinship::peers) return {};
  if (record.sheet->table.document != other.sheet->table.document) return {"in another file"};
  // A thread or a report quotes one log wherever it speaks of it.
  if (record.sheet->table.is_block || record.sheet->context == other.sheet->context) return {};
  return {"under another heading"};
}

// One network that was trained in two ways has one size and one speed.
bool differs_only_in_scores(Record record, Record other, const Shared& shared) {
  const auto differs = [&](const Column* column) {
    return column->is_score &&
           (!column->numbers[record.row].is_readable() || record.text(*column) != other.text(*column));
  };
  return record.sheet == other.sheet && std::ranges::none_of(shared.columns, &Column::is_score) &&
         std::ranges::any_of(record.sheet->measurements, differs);
}

Finding finding_for(Record record, Record other, const Shared& shared, const std::string& differs, double needed) {
  std::vector<std::string> titles;
  for (const Column* column : shared.columns) {
    if (titles.size() < 3) titles.push_back(title_of(repeats::reading_at(record, *column)));
  }
  if (shared.columns.size() > 3) titles.push_back(fmt::format("{} more", shared.columns.size() - 3));
  const Column& lead = *shared.columns.front();
  Finding finding = finding_at(record, lead);
  // A whole table that was copied is one mistake.
  finding.fold = Finding::Fold::alike;
  // The folded finding's ID is made from this, so it names each table by its content, and not by its records' numbers.
  const auto name_of_table = [](const Sheet& sheet) { return mix(digest(sheet[0]), sheet.context); };
  finding.kind = fmt::format("{} {} {}", name_of_table(*record.sheet), name_of_table(*other.sheet), differs);
  finding.identity = digest(record) + digest(other);
  finding.message =
      fmt::format("{} {} the same as at {}, {}; two runs do not agree in so many digits by chance", listed(titles),
                  shared.columns.size() == 1 ? "is" : "are", refer_to(other, record), differs);
  finding.label = "also at " + refer_to(other, record);
  finding.help = "one row was probably copied from the other; check both against their sources";
  finding.score = 0.95 - 0.45 * needed / shared.evidence;
  // Two columns may well give one run, as where it meets two targets.
  finding.doubts.add(Doubt::shown_again, record.sheet == other.sheet && record.place().span == other.place().span);
  relate(finding, other, other.place(*other.sheet->find(lead.field->id)), "the same measurements");
  return finding;
}

class Search {
 public:
  explicit Search(Context& context) : context_(context) {
    const auto records = static_cast<double>(context.dataset.records);
    needed_ = std::max(5.0, std::log10(std::max(1.0, records * (records - 1) / 2)) + 2);
  }

  // Groups the records by key_of(record), which is 0 for one that cannot reach the evidence needed.
  template <class KeyOf>
  void run(const KeyOf& key_of) {
    const Dataset& dataset = context_.dataset;
    PageArray<std::uint64_t> keys(dataset.rows);
    std::atomic<bool> any = false;
    for (const Sheet* sheet : dataset.sheets) {
      for_each_batch(sheet->size(), [&](Batch batch) {
        for (std::size_t row = batch.begin; row < batch.end; ++row) {
          const Record record = (*sheet)[row];
          const std::uint64_t key = dataset.is_repeated(record) ? 0 : key_of(record);
          if (key == 0) continue;
          keys[static_cast<std::size_t>(record.id())] = key;
          if (!any.load(std::memory_order_relaxed)) any = true;
        }
      });
    }
    if (!any) return;
    const Groups groups(keys.view(), 2);
    // In a large table many numbers are equal by chance. The threads weed those out.
    const auto suspects = collect_in_parallel<std::size_t>(groups.size(), [&](std::size_t index, auto& found) {
      prefetch_later_group(dataset, groups, index);
      if (may_hold_a_copy(groups[index])) found.push_back(index);
    });
    for (const std::size_t index : suspects) judge(groups[index]);
  }

  double needed() const { return needed_; }

 private:
  bool may_hold_a_copy(std::span<const RecordId> group) const {
    const Record first = context_.dataset[group.front()];
    if (first.is_estimate() || context_.is_new(first)) return true;  // then another is the original
    return std::any_of(group.begin() + 1, group.end(), [&](RecordId id) {
      return shared_by(context_.dataset[id], first, context_.aside()).evidence >= needed_;
    });
  }

  // Each record is held against one original: the first that a change did not bring.
  void judge(std::span<const RecordId> group) {
    std::vector<Record> records = duplicates::oldest_first(context_, group);
    std::erase_if(records, [](Record record) { return record.is_estimate(); });
    for (std::size_t index = 1; index < records.size(); ++index) {
      const Difference how = difference(records[index], records[0], context_.dataset.origins);
      const Shared shared = how.clause.empty() ? Shared{} : shared_by(records[index], records[0], context_.aside());
      // Two runs of one set-up may well hit the same tick of a timer, and then their other long numbers differ.
      if (shared.evidence < needed_ || (!how.is_in_known && shared.unshared >= shared.evidence)) continue;
      Finding finding = finding_for(records[index], records[0], shared, how.clause, needed_);
      const Origins& origins = context_.dataset.origins;
      finding.doubts.add(Doubt::variant, how.is_renamed || duplicates::may_be_filled_in(*records[index].sheet,
                                                                                        shared.columns, origins));
      finding.doubts.add(Doubt::variant,
                         duplicates::are_most_rows(records.size() - 1, records[index], records[0], context_));
      finding.doubts.add(Doubt::variant, differs_only_in_scores(records[index], records[0], shared));
      finding.doubts.add(Doubt::same_network, how.is_renamed && std::ranges::none_of(shared.columns, &Column::known));
      finding.doubts.add(
          Doubt::shown_again,
          (!how.is_in_labels && duplicates::may_be_quoted(records[index], records[0], origins)) ||
              (!how.is_named_apart && duplicates::are_unlike_logs(*records[index].sheet, *records[0].sheet, origins)));
      for (const Column* column : shared.columns) blame(finding, records[index], *column);
      context_.report(std::move(finding));
    }
  }

  Context& context_;
  double needed_;
};

std::uint64_t cell_key(const Column& column, const Number& number) {
  return mix(static_cast<std::uint64_t>(column.field->id), std::bit_cast<std::uint64_t>(number.value));
}

// The difference of two readings of a clock, such as 2.2224186286330223 s, is a whole number of its ticks, and fills
// only the first bits of a double. Only those can agree by chance.
int digits_of(const Number& number, const Column& column) {
  constexpr int most_bits = 36;
  const int printed = printed_digits(number, column);
  if (printed <= most_bits * 3 / 10 + 1) return printed;
  int exponent = 0;
  const double ticks = std::ldexp(std::frexp(std::abs(number.value) / column.scale(), &exponent), most_bits);
  if (std::abs(ticks - std::round(ticks)) > 1e-4) return printed;
  const int bits = most_bits - std::countr_zero(static_cast<std::uint64_t>(std::round(ticks)));
  return bits * 3 / 10 + 1;
}

void check_long_numbers(Context& context, Search& search) {
  std::atomic<bool> has_long_number = false;
  search.run([&](Record record) {
    std::uint64_t key = 0;
    int most = 0;
    for (const Column* column : record.sheet->measurements) {
      if (!is_telling(record, *column, context.aside())) continue;
      const int digits = digits_of(column->numbers[record.row], *column) - free_digits;
      if (digits >= search.needed() && !has_long_number.load(std::memory_order_relaxed)) has_long_number = true;
      key += cell_key(*column, column->numbers[record.row]);
      most += std::max(0, digits);
    }
    return most >= search.needed() ? key : 0;
  });
  if (!has_long_number) return;
  // One long number is enough, though the rest of the row was edited. Memory use and the columns that the schema does
  // not know may be the same for good reason, as a model's size or perplexity is.
  std::set<FieldId> alone;
  for (const Sheet* sheet : context.dataset.sheets) {
    for (const Column* column : sheet->measurements) {
      if (column->known && !column->field->supporting && repeats::is_compared(*column)) alone.insert(column->field->id);
    }
  }
  for (const FieldId field : alone) {
    search.run([&](Record record) -> std::uint64_t {
      const Column* column = record.sheet->find(field);
      if (column == nullptr || !is_telling(record, *column, context.aside())) return 0;
      const Number& number = column->numbers[record.row];
      return digits_of(number, *column) - free_digits >= search.needed() ? cell_key(*column, number) : 0;
    });
  }
}

void report_run(duplicates::CopiedRun run, double needed, Context& context) {
  const Origins& origins = context.dataset.origins;
  std::vector<Finding> found;
  bool differs_in_labels = true;
  std::size_t variants = 0;
  for (auto& [record, original, columns] : run.pairs) {
    if (context.is_new(original) && !context.is_new(record) && record.sheet == original.sheet)
      std::swap(record, original);
    const Difference how = difference(record, original, origins);
    const std::string& differs = how.clause;
    if (differs.empty() || context.aside().has(record, *columns.front())) return;
    differs_in_labels &= how.is_in_labels;
    // The same network, trained again, has its own scores and the same speed.
    variants += how.is_renamed || shared_by(record, original, context.aside()).unshared > 0 ? 1 : 0;
    Finding& finding = found.emplace_back(finding_for(record, original, {columns, run.digits}, differs, needed));
    for (const Column* column : columns) blame(finding, record, *column);
    finding.kind = fmt::format("run at {}", digest(run.pairs.front().record));
    finding.message = fmt::format(
        "{} in a row have the numbers of others, from {} on, {}; two sets of runs do not agree in so many by chance",
        counted(run.pairs.size(), "record"), refer_to(run.pairs.front().original, record), differs);
    finding.help = "these rows were probably pasted and not filled in; check both places against their sources";
  }
  // The tables of a page often share a few rows that they are compared with, and a tool's output is quoted whole.
  const Sheet& sheet = *run.pairs.front().record.sheet;
  if (!differs_in_labels && (run.pairs.size() < sheet.size() || sheet.schema->is_tool_output)) return;
  const duplicates::CopiedRun::Pair& first = run.pairs.front();
  Doubts doubts;
  doubts.add(Doubt::variant,
             2 * variants > run.pairs.size() || duplicates::may_be_filled_in(sheet, first.columns, origins));
  doubts.add(Doubt::variant, duplicates::are_most_rows(run.repeating_rows, first.record, first.original, context));
  doubts.add(Doubt::shown_again,
             !differs_in_labels && duplicates::may_be_quoted(first.record, first.original, origins));
  for (Finding& finding : found) finding.doubts.add(doubts);
  context.report(std::move(found));
}

void report_cell(const duplicates::CopiedRun::Pair& pair, Context& context) {
  const auto& [record, above, columns] = pair;
  const std::string differs = difference(record, above, context.dataset.origins).clause;
  if (differs.empty()) return;
  Finding finding = finding_for(record, above, {columns, 1}, differs, 1);
  finding.message =
      fmt::format("{} {} is the same as in the row above, {}, though their other numbers differ",
                  title_of(repeats::reading_at(record, *columns.front())), record.text(*columns.front()), differs);
  finding.help = "the row may have been copied, and this cell not filled in; check it against the source";
  finding.doubts.add(Doubt::few_witnesses);
  blame(finding);
  context.report(std::move(finding));
}

void check(Context& context) {
  Search search(context);
  check_long_numbers(context, search);
  for (const Sheet* sheet : context.dataset.sheets) duplicates::check_shared_scores(*sheet, context);
  const double needed = std::max(7.0, std::log10(static_cast<double>(context.dataset.rows) + 1) + 4);
  for (duplicates::CopiedRun& run : duplicates::copied_runs(context, needed))
    report_run(std::move(run), needed, context);
  for (const duplicates::CopiedRun::Pair& pair : duplicates::copied_cells(context)) report_cell(pair, context);
}

}  // namespace

const Rule& rule() {
  static const Rule definition{
      .id = "copied-measurement",
      .family = "duplicates",
      .severity = Severity::warning,
      .summary = "Different configurations share measurements, with too many digits for chance",
      .manual = R"(Two different configurations have the same measurements, to more digits than two runs would
share. Each shared value counts with its digits beyond the first two, unless they come from another number: a
ten-digit rate that is 1000 over a three-digit latency has three. The sum must reach 5, and 2 + log10 of the number
of pairs of records. The finding is at the new or later row, and rows that were copied together are shown as one.

Short numbers count together. Neighbouring rows that repeat the speeds and times of others in the same order need
three distinct numbers, and 7 digits beyond the first of each. One cell of four digits that repeats the cell above
it is a note.

In a page, two rows that share all their scores, two or more of four digits, are a copy where they differ by 30% in
another figure that is no speed, such as their parameters.)",
      .why = R"(Usually a row was copied as a template, and its numbers were never replaced.)",
      .exceptions = R"(- the table restates another under the same names
- either record is an estimate)",
      .score = "0.95 − 0.45 × the digits needed / the digits shared.",
      .bad = {{"results.csv",
               "model,hardware,tps,pp_tps\nAster 7B,Kestrel,41.287,1733.904\nBirch 8B,Kestrel,41.287,1733.904\n"}},
      .good = {{"results.csv", "model,hardware,tps,pp_tps\nAster 7B,Kestrel,38.5,1700\nBirch 8B,Kestrel,38.5,1700\n"}},
      .check = check,
  };
  return definition;
}

}  // namespace benchlint::rules::copied_measurement
