#include "rules/duplicates/twins.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>
#include <unordered_set>

#include "dataset/keys.h"
#include "dataset/row_ranges.h"
#include "rules/duplicates/digits.h"
#include "rules/repeats/trials.h"
#include "schema/lexicon.h"
#include "text/hash.h"

namespace benchlint::rules::duplicates {
namespace {

constexpr int digits_if_all_else_is_equal = 5;
constexpr int digits_whatever_else_differs = 9;

// From the typed columns alone. Few records share it, and only those have their quotes and notes read.
void key_values(const RowRange& range, const Dataset& dataset, std::uint64_t* keys) {
  const Sheet& sheet = *range.sheet;
  for (const Column* column : sheet.measurements) {
    const auto field = static_cast<std::uint64_t>(column->field->id);
    for (std::size_t row = range.begin; row < range.end; ++row) {
      const Number& number = column->numbers[row];
      if (number.is_readable()) keys[row] += mix(field, number_key(number.value)) | 1U;
    }
  }
  const std::vector<std::uint64_t> values(keys + range.begin, keys + range.end);
  add_label_keys(range, keys);
  for (std::size_t row = range.begin; row < range.end; ++row) {
    keys[row] = values[row - range.begin] == 0 || dataset.is_repeated(sheet[row]) ? 0 : keys[row] + sheet.scope;
  }
}

// What a second import of one run may well change.
bool is_incidental(const Column& column) {
  const FieldId id = column.field->id;
  return id == fields::id || id == fields::retrieved || id == fields::flags || column.is_row_number();
}

bool is_about_the_source(const Column& column) {
  return column.field->id == fields::source || column.field->id == fields::source_name;
}

struct Content {
  std::uint64_t rest = 0;       // all but the source
  std::uint64_t numbering = 0;  // its row or trial number
  std::uint64_t source = 0;     // 0 without a real one
  std::uint64_t id = 0;

  explicit Content(Record record) {
    for (const Column& column : record.sheet->columns) {
      if (column.field->id == fields::id) id = meaning_key(record, column);
      if (column.is_row_number()) numbering += meaning_key(record, column);
      if (!is_incidental(column) && !is_about_the_source(column)) rest += meaning_key(record, column);
    }
    const Column* link = record.sheet->find(fields::source);
    if (link != nullptr && !record.sheet->schema->lexicon->is(Word::placeholder, record.text(*link))) {
      source = meaning_key(record, *link);
    }
  }
};

// A column that only one of the two tables has says nothing.
bool agree_where_both_speak(Record record, Record other) {
  return std::all_of(record.sheet->columns.begin(), record.sheet->columns.end(), [&](const Column& column) {
    const Column* theirs = other.sheet->find(column.field->id);
    return theirs == nullptr || is_incidental(column) || is_about_the_source(column) ||
           meaning_key(record, column) == meaning_key(other, *theirs);
  });
}

// Runs that are as steady as these will now and then agree in every digit.
bool is_among_close_repeats(Record record, const Dataset& dataset) {
  constexpr double close = 0.01;
  constexpr std::size_t rows_each_side = 2;
  const Sheet& sheet = *record.sheet;
  if (sheet.table.aggregate) return true;
  const auto key_of = [&](Record each) { return dataset.keys[static_cast<std::size_t>(each.id())]; };
  const std::size_t end = std::min(sheet.size(), record.row + rows_each_side + 1);
  for (std::size_t row = record.row - std::min<std::size_t>(record.row, rows_each_side); row < end; ++row) {
    if (key_of(sheet[row]) != key_of(record)) continue;
    double widest = 0;
    for (const Column* column : sheet.measurements) {
      const double own = column->number(record.row).value;
      if (own != 0) widest = std::max(widest, std::abs(column->number(row).value / own - 1));
    }
    if (widest > 0 && widest < close) return true;
  }
  return false;
}

// Two runs easily share a number as short as 41, whoever reports them.
bool has_only_short_numbers(Record record) {
  return std::ranges::none_of(record.sheet->measurements, [&](const Column* column) {
    const Number& number = column->number(record.row);
    return number.is_readable() && number.value != 0 && printed_digits(number, *column) > free_digits;
  });
}

// A row of a wide table gives several records. This hashes the numbers of them all.
std::uint64_t key_of_row(Record record) {
  const Sheet& sheet = *record.sheet;
  const Span span = record.place().span;
  std::size_t row = record.row;
  while (row > 0 && sheet[row - 1].place().span == span) --row;
  std::uint64_t key = 0;
  for (; row < sheet.size() && sheet[row].place().span == span; ++row) {
    for (const Column* column : sheet.measurements) {
      if (column->numbers[row].is_readable()) key += mix(number_key(column->numbers[row].value), 0);
    }
  }
  return key;
}

// The sources that give several different runs of one configuration, as a post with five repeats does. Citing such a
// source does not say which run is meant.
class SourcesOfSeveralRuns {
 public:
  SourcesOfSeveralRuns(const Dataset& dataset, std::span<const std::uint64_t> values, const std::vector<Twin>& twins)
      : dataset_(dataset) {
    std::unordered_set<std::uint64_t> wanted;
    for (const Twin& twin : twins) {
      if (twin.proof == Twin::Proof::same_source) wanted.insert(configuration_of(twin.record));
    }
    std::unordered_map<std::uint64_t, std::uint64_t> first_values;
    for (std::size_t id = 0; !wanted.empty() && id < values.size(); ++id) {
      if (values[id] == 0 || !wanted.contains(dataset.keys[id])) continue;
      const std::uint64_t key = key_of(dataset[static_cast<RecordId>(id)]);
      if (first_values.try_emplace(key, values[id]).first->second != values[id]) several_.insert(key);
    }
  }

  bool has(Record record) const { return several_.contains(key_of(record)); }

 private:
  std::uint64_t configuration_of(Record record) const { return dataset_.keys[static_cast<std::size_t>(record.id())]; }
  std::uint64_t key_of(Record record) const { return mix(configuration_of(record), Content(record).source); }

  const Dataset& dataset_;
  std::unordered_set<std::uint64_t> several_;
};

// `trusts_source` is false where the source has other runs of the configuration too.
std::optional<Twin> judge(Record record, Record original, const Context& context, bool trusts_source = true) {
  if (record.is_estimate() != original.is_estimate() || context.dataset.origins.may_repeat(record, original))
    return std::nullopt;
  if (record.sheet == original.sheet && record.sheet->is_recast && key_of_row(record) != key_of_row(original))
    return {};
  Twin twin{record, original, Twin::Proof::none, shared_by(record, original, context.aside()).evidence};
  if (!record.sheet->table.aggregate && repeats::are_trials(std::array{original, record})) {
    return twin.digits >= digits_whatever_else_differs ? std::optional(twin) : std::nullopt;
  }
  const bool is_equal = agree_where_both_speak(record, original);
  const bool needs_few =
      is_equal && !(record.sheet == original.sheet && is_among_close_repeats(record, context.dataset));
  if (twin.digits >= (needs_few ? digits_if_all_else_is_equal : digits_whatever_else_differs))
    twin.proof = Twin::Proof::digits;
  const Content ours(record);
  const Content theirs(original);
  // Under different headings, they may be of different set-ups that happen to be as fast.
  const bool is_alike = is_equal && record.sheet->context == original.sheet->context;
  if (is_alike && ours.id != 0 && ours.id == theirs.id && record.sheet == original.sheet)
    twin.proof = Twin::Proof::same_id;
  if (is_alike && trusts_source && !has_only_short_numbers(record) && ours.source != 0 && ours.source == theirs.source)
    twin.proof = Twin::Proof::same_source;
  return is_alike || twin.proof != Twin::Proof::none ? std::optional(twin) : std::nullopt;
}

// Each record is set against the first that is most like it, never against all.
void pair_up(const std::vector<Record>& members, const Context& context, std::vector<Twin>& found) {
  std::unordered_map<std::uint64_t, Record> firsts;
  for (const Record record : members) {
    const Content content(record);
    const std::uint64_t alike = mix(content.rest, record.sheet->context);
    std::optional<Twin> twin;
    const std::uint64_t cited = mix(alike, content.source);
    for (const std::uint64_t key : {mix(cited, content.numbering), cited, alike, std::uint64_t{0}}) {
      const auto [first, is_first] = firsts.try_emplace(key, record);
      if (!is_first && !twin) twin = judge(record, first->second, context);
    }
    if (twin) found.push_back(*twin);
  }
}

}  // namespace

Twins::Twins(Context& context) {
  PageArray<std::uint64_t> keys(context.dataset.rows);
  for_each_row_range(context.dataset, [&](const RowRange& range) {
    key_values(range, context.dataset, keys.data() + static_cast<std::size_t>(range.sheet->first));
  });
  const Groups groups(keys.view(), 2);
  all = collect_in_parallel<Twin>(groups.size(), [&](std::size_t group, std::vector<Twin>& found) {
    pair_up(oldest_first(context, groups[group]), context, found);
  });
  const SourcesOfSeveralRuns sources(context.dataset, keys.view(), all);
  for (Twin& twin : all) {
    if (twin.proof == Twin::Proof::same_source && sources.has(twin.record))
      twin = judge(twin.record, twin.original, context, false).value_or(twin);
  }
}

std::vector<Record> oldest_first(const Context& context, std::span<const RecordId> members) {
  std::vector<Record> records;
  records.reserve(members.size());
  for (const RecordId id : members) records.push_back(context.dataset[id]);
  std::stable_partition(records.begin(), records.end(), [&](Record record) { return !context.is_new(record); });
  return records;
}

Finding finding_for(const Twin& twin) {
  Finding finding = finding_at(twin.record);
  finding.fold = Finding::Fold::never;
  // Sorting may swap the two, and they may be spelt differently.
  finding.identity += digest(twin.original);
  finding.label = "repeats " + refer_to(twin.original, twin.record);
  relate(finding, twin.original, twin.original.place(), "the earlier record");
  return finding;
}

}  // namespace benchlint::rules::duplicates
