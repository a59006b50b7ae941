#include "expectations/learned.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "expectations/entry_checks.h"
#include "expectations/evidence.h"
#include "expectations/families.h"
#include "expectations/key_checks.h"
#include "expectations/key_paths.h"
#include "expectations/learning.h"
#include "expectations/value_checks.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint::expectations {
namespace {

using Cause = Breach::Cause;
using Weight = Breach::Weight;

void yield_to(const DeclaredKey& declared, Expectation& learned, KeyFacts& facts) {
  facts.is_declared |= declared.required.has_value();
  if (declared.type) {
    learned.forms.set();
    learned.unit.reset();
  }
  if (declared.required) {
    learned.allow(Form::blank);
    learned.allow(Form::null);
  }
  if (learned.usual == Form::number && (declared.min || declared.max || declared.above)) learned.least.reset();
  if (learned.usual == Form::date && declared.latest) learned.most.reset();
  if (declared.min_length || declared.max_length) learned.shortest = learned.longest = std::nullopt;
  if (declared.in || !declared.choices.empty()) learned.names.clear();
}

Weight lighter(Weight weight) {
  return weight == Weight::strong ? Weight::slight : Weight::faint;
}

void absorb(Breach& whole, Breach& part) {
  if (whole.finding.related.size() < most_related)
    whole.finding.related.push_back({part.finding.place, part.finding.message});
  whole.weight = std::max(whole.weight, part.weight);
  part.rule = {};
}

// Leaves one breach for each cause among those of one entry.
void merge_causes(std::span<Breach> breaches) {
  const auto first_of = [&](Cause cause) {
    const auto found = std::ranges::find(breaches, cause, &Breach::cause);
    return found == breaches.end() ? nullptr : &*found;
  };
  if (const Breach* cut = first_of(Cause::cut_off)) {
    for (Breach& breach : breaches) {
      if (&breach != cut) breach.rule = {};
    }
    return;
  }
  if (Breach* empty = first_of(Cause::no_results)) {
    for (Breach& breach : breaches) {
      if (&breach != empty && breach.weight != Weight::strong) breach.rule = {};
    }
    // The lost key says more.
    if (std::ranges::any_of(breaches,
                            [](const Breach& any) { return any.cause == Cause::lost_key && !any.rule.empty(); }))
      empty->rule = {};
  }
  Breach* text = first_of(Cause::text_for_number);
  Breach* number = first_of(Cause::number_for_text);
  if (text != nullptr && number != nullptr) {
    text->finding.message += fmt::format(", and {} holds a number", in_quotes(number->finding.field));
    text->finding.help = "two values have changed places, or the row has slid by one cell";
    absorb(*text, *number);
    text->weight = Weight::strong;
  }
  Breach* size = nullptr;
  for (Breach& breach : breaches) {
    if (breach.cause == Cause::size && (size == nullptr || breach.weight > size->weight)) size = &breach;
  }
  for (Breach& breach : breaches) {
    if (breach.cause == Cause::size && &breach != size) absorb(*size, breach);
  }
}

// With no base, the evidence is only that few records differ. True extremes are then too common for a size to be an
// alarm, and so are gaps among rows. What over half of a table's rows do is that table's own way.
void weigh_without_base(const Collection& collection, std::vector<Breach>& breaches) {
  using Way = std::tuple<std::uint32_t, std::string, std::string>;
  const auto way_of = [&](const Breach& breach) {
    return Way(collection.entries[breach.entry].part, breach.finding.field, breach.finding.kind);
  };
  std::map<Way, std::size_t> times;
  std::map<std::uint32_t, std::size_t> texts;
  std::set<std::uint32_t> with_numbers;
  for (const Breach& breach : breaches) {
    ++times[way_of(breach)];
    texts[breach.entry] += breach.cause == Cause::text_for_number ? 1 : 0;
    if (breach.cause == Cause::number_for_text) with_numbers.insert(breach.entry);
  }
  const bool are_files = collection.noun() == "file";
  for (Breach& breach : breaches) {
    if (breach.cause == Cause::size || (breach.cause == Cause::gap && !are_files))
      breach.weight = lighter(breach.weight);
    if (are_files) continue;
    // Words in several columns of numbers, and a number in none, are another table's header.
    if (breach.cause == Cause::text_for_number && texts[breach.entry] > 1 && !with_numbers.contains(breach.entry))
      breach.rule = {};
    if (2 * times[way_of(breach)] > collection.part_of(breach.entry).entries.size()) breach.rule = {};
  }
  std::erase_if(breaches, [](const Breach& breach) { return breach.rule.empty(); });
  // Many that are only unusual are one thing to look at.
  for (Breach& breach : breaches) {
    if (breach.weight == Weight::slight) breach.finding.fold = Finding::Fold::alike;
  }
}

void note_added(const Collection& collection, const KeyValues& seen, const Expectation& learned,
                std::map<std::uint32_t, AddedEntry>& added) {
  for (std::size_t index = 0; index < seen.values.size(); ++index) {
    const Value& value = seen.values[index];
    if (collection.entries[value.entry].age != Age::added || collection.part_of(value.entry).has_records ||
        !seen.looks[index].is_number()) {
      continue;
    }
    AddedEntry& entry = added.try_emplace(value.entry, AddedEntry{collection.place_of(value.entry)}).first->second;
    const bool has_range = learned.least && learned.most;
    entry.numbers.push_back({seen.key.path(), collection.text(value), has_range ? learned.siblings : 0,
                             learned.least.value_or(0), learned.most.value_or(0)});
  }
}

// An added entry with a key that is new, or a new word under a key that has few, may be another kind of benchmark.
void mark_new_kinds(const Collection& collection, const KeyValues& seen, const Expectation& learned,
                    std::vector<bool>& is_new_kind) {
  const bool has_few_names = !learned.names.empty() && 4 * learned.names.size() <= learned.siblings;
  if (learned.siblings > 0 && !has_few_names) return;
  for (const Value& value : seen.values) {
    if (collection.entries[value.entry].age == Age::added && !learned.names.contains(collection.text(value)))
      is_new_kind[value.entry] = true;
  }
}

// By its path and the names of its keys, before any value is looked at.
bool could_hold_results(const Collection& collection, const Context& context) {
  std::vector<const Key*> keys;
  for (const Key& key : std::span(collection.keys).subspan(1)) keys.push_back(&key);
  return is_named_by_config(*collection.parts.front().file, context) ||
         holds_results(collection, keys, context.history != nullptr, context.options.catalog->general());
}

void lighten(std::span<Breach> breaches) {
  for (Breach& breach : breaches) breach.weight = lighter(breach.weight);
}

LearnedChecks check_all(const Collection& collection, const Context& context) {
  LearnedChecks checks;
  const bool has_base = context.history != nullptr;
  const auto added_entries = static_cast<std::size_t>(std::ranges::count(collection.entries, Age::added, &Entry::age));
  if (collection.entries.size() - added_entries < few_siblings) return checks;
  const Schema& schema = context.options.catalog->general();
  std::vector<KeyFacts> facts(collection.keys.size());
  std::vector<const Key*> measured_keys;
  bool is_any_precise = false;
  Measurements measurements(collection);
  std::vector<bool> is_new_kind(collection.entries.size());
  std::map<std::uint32_t, AddedEntry> added;
  std::vector<Breach>& breaches = checks.breaches;
  const auto take = [&](std::vector<Breach> more) { std::ranges::move(more, std::back_inserter(breaches)); };
  for (std::size_t index = 1; index < collection.keys.size(); ++index) {
    const Key& key = collection.keys[index];
    if (key.columns.empty() && key.nodes.size() < few_siblings) {
      const auto is_added = [&](const Value& value) { return collection.entries[value.entry].age == Age::added; };
      if (std::ranges::all_of(key.nodes, is_added)) mark_new_kinds(collection, {key, key.nodes}, {}, is_new_kind);
      continue;
    }
    const KeyValues seen = look_at(collection, key, context.options, names_a_date(key, schema));
    Expectation learned = learn(collection, seen, schema, has_base, context.today);
    mark_new_kinds(collection, seen, learned, is_new_kind);
    facts[index] = {learned.usual == Form::number, learned.is_measurement(), learned.is_name};
    if (facts[index].is_measurement) {
      measured_keys.push_back(&key);
      is_any_precise |= learned.is_precise;
      measurements.add(seen);
      note_added(collection, seen, learned, added);
    }
    if (learned.is_precise && !facts[index].is_measurement) measurements.add_others(seen);
    if (2 * static_cast<std::size_t>(std::ranges::count(seen.looks, Form::notation, &Look::form)) > seen.looks.size())
      measurements.add_compounds(seen);
    for (const DeclaredKey& declared : context.options.expect) {
      if (is_path_of(declared.key, key)) yield_to(declared, learned, facts[index]);
    }
    std::vector<Breach> of_values = check_values(collection, seen, learned, has_base);
    // A key that most records lack is no part of their form, as the arguments of a model's answer are not.
    if (!has_base && 2 * learned.siblings < collection.entries.size()) lighten(of_values);
    take(of_values.empty() ? check_paths(collection, seen, learned, has_base) : std::move(of_values));
  }
  checks.holds_results = is_named_by_config(*collection.parts.front().file, context) ||
                         holds_results(collection, measured_keys, is_any_precise && has_base, schema);
  if (!checks.holds_results) return {};
  for (Breach& breach : breaches) {
    if (breach.cause == Cause::size && is_new_kind[breach.entry]) breach.weight = lighter(breach.weight);
  }
  if (!has_base) weigh_without_base(collection, breaches);
  if (!traits_of(collection.parts.front().file->format).is_page || collection.parts.front().tree)
    take(check_keys(collection, facts, has_base));
  take(measurements.copies(has_base));
  take(measurements.empty_files(has_base));

  std::ranges::stable_sort(breaches, {}, &Breach::entry);
  for (auto first = breaches.begin(); first != breaches.end();) {
    const auto last = std::find_if(first, breaches.end(), [&](const Breach& any) { return any.entry != first->entry; });
    merge_causes({first, last});
    first = last;
  }
  std::erase_if(breaches, [](const Breach& breach) { return breach.rule.empty() || breach.weight == Weight::faint; });
  for (auto& [entry, numbers] : added) checks.added.push_back(std::move(numbers));
  return checks;
}

// Whether a kept row has a text that is one slip from that of an added row.
std::vector<bool> rows_near(const Collection& collection, const std::vector<std::uint32_t>& added) {
  std::vector<bool> is_near(collection.entries.size());
  std::string scratch;
  for (const Key& key : collection.keys) {
    std::vector<const TableColumn*> columns(collection.parts.size());
    for (const auto& [part, column] : key.columns) columns[part] = column;
    std::set<std::string> texts;
    for (const std::uint32_t row : added) {
      const Entry& entry = collection.entries[row];
      if (columns[entry.part] != nullptr)
        texts.insert(collection.parts[entry.part].table->text(columns[entry.part]->cells[entry.index]));
    }
    for (const std::string& text : texts) {
      if (text.size() > longest_name || std::ranges::count_if(text, is_letter) < 2 || contains(text, "://")) continue;
      for (std::size_t row = 0; row < is_near.size(); ++row) {
        const Entry& entry = collection.entries[row];
        const Cell cell = columns[entry.part] == nullptr ? Cell() : columns[entry.part]->cells[entry.index];
        if (cell.kind <= Cell::Kind::quoted && (cell.size + 1U < text.size() || cell.size > text.size() + 1)) continue;
        const std::string_view other = collection.parts[entry.part].table->text(cell, scratch);
        if (other != text && is_slip(text, other)) is_near[row] = true;
      }
    }
  }
  return is_near;
}

// More siblings only allow more, so a few new rows that pass against a sample of a long table pass against all of it.
// The sample takes in the names that they may have misspelt.
std::optional<Collection> sample_of(const Collection& collection) {
  constexpr std::size_t sampled = 256;
  constexpr std::size_t most_added = 32;
  std::vector<std::uint32_t> added;
  for (std::uint32_t row = 0; row < collection.entries.size(); ++row) {
    if (collection.entries[row].age == Age::added) added.push_back(row);
  }
  // Only a table with records has copied-measurement's own search, which sees all its rows.
  const auto is_sheet = [](const Part& part) { return !part.tree && part.has_records; };
  if (collection.entries.size() < 8 * sampled || added.size() > most_added ||
      !std::ranges::all_of(collection.parts, is_sheet))
    return std::nullopt;
  const std::vector<bool> is_near = rows_near(collection, added);
  std::vector<std::uint32_t> rows;
  for (std::uint32_t row = 0; row < is_near.size(); ++row) {
    if (is_near[row] || collection.entries[row].age != Age::kept || row % (is_near.size() / sampled) == 0)
      rows.push_back(row);
  }
  return collection.only(rows);
}

}  // namespace

LearnedChecks check_learned(const Collection& collection, const Context& context) {
  if (!could_hold_results(collection, context)) return {};
  if (const std::optional<Collection> sample = context.history != nullptr ? sample_of(collection) : std::nullopt) {
    LearnedChecks checks = check_all(*sample, context);
    if (checks.breaches.empty()) return checks;
  }
  return check_all(collection, context);
}

}  // namespace benchlint::expectations
