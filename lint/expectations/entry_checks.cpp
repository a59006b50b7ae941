#include "expectations/entry_checks.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "expectations/evidence.h"
#include "text/hash.h"
#include "text/strings.h"
#include "text/wording.h"

namespace benchlint::expectations {
namespace {

std::string squeezed(std::string_view text) {
  std::string letters = lower(text);
  std::erase_if(letters, [](char c) { return !is_alphanumeric(c); });
  return letters;
}

}  // namespace

void Measurements::add(const KeyValues& seen) {
  constexpr int most_digits = 7;
  const std::uint64_t key = hash_text(seen.key.path());
  if (example_.empty()) example_ = seen.key.path();
  for (std::size_t index = 0; index < seen.values.size(); ++index) {
    const Look& look = seen.looks[index];
    Numbers& numbers = entries_[seen.values[index].entry];
    ++numbers.values;
    // A whole number in quotes is more often a code than a measurement.
    if (!look.is_number() || (look.form == Form::quoted_number && look.is_whole())) continue;
    const std::uint64_t hash = mix(0, std::bit_cast<std::uint64_t>(look.number));
    numbers.hash += mix(key, hash);
    const std::uint64_t bit = std::uint64_t{1} << (hash % 64);
    // One digit or two are shared by chance, and beyond seven they may all follow from a few.
    if ((numbers.seen & bit) == 0 && look.digits >= 3) {
      const int own =
          look.digits > most_digits ? digits_as_fraction(std::abs(look.number), 0, look.digits) : look.digits;
      numbers.digits += std::min(own, most_digits);
      numbers.fine_digits += look.is_whole() ? 0 : std::min(own, most_digits);
    }
    numbers.seen |= look.digits >= 3 ? bit : 0;
    if (look.digits <= numbers.most_digits) continue;
    numbers.most_digits = look.digits;
    numbers.longest = seen.values[index].span;
  }
}

void Measurements::add_compounds(const KeyValues& seen) {
  for (const Value& value : seen.values) entries_[value.entry].hash += hash_text(collection_.text(value));
}

void Measurements::add_others(const KeyValues& seen) {
  for (const Value& value : seen.values) entries_[value.entry].has_others = true;
}

std::vector<Breach> Measurements::copies(bool has_base) const {
  constexpr std::uint32_t fewest_digits = 9;
  const bool are_files = collection_.noun() == "file";
  // Rows of two files may be one table twice, as a summary is. Sorted so that an original comes before its copies.
  std::vector<std::tuple<std::uint64_t, int, std::uint32_t>> order;
  for (std::uint32_t entry = 0; entry < entries_.size(); ++entry) {
    if (entries_[entry].digits < fewest_digits) continue;
    const Part& part = collection_.part_of(entry);
    const std::uint64_t scope = are_files ? 0 : hash_text(part.file->document->path());
    const Age age = collection_.entries[entry].age;
    order.emplace_back(mix(entries_[entry].hash, scope), age == Age::removed ? 0 : age == Age::kept ? 1 : 2, entry);
  }
  std::ranges::sort(order);
  std::vector<Breach> breaches;
  for (auto first = order.begin(); first != order.end();) {
    const auto last =
        std::find_if(first, order.end(), [&](const auto& any) { return std::get<0>(any) != std::get<0>(*first); });
    const auto present = std::find_if(first, last, [](const auto& any) { return std::get<1>(any) > 0; });
    // As many as the base had are no new copies, though they were edited.
    const auto before = std::count_if(first, last, [](const auto& any) { return std::get<1>(any) < 2; });
    for (auto copy = present + std::min(last - present, has_base ? std::max<std::ptrdiff_t>(1, before) : 1);
         copy != last; ++copy) {
      const std::uint32_t entry = std::get<2>(*copy);
      const std::uint32_t original = std::get<2>(*present);
      // A page may show a row again in another table.
      const bool is_shown_again =
          traits_of(collection_.part_of(entry).file->format).is_page &&
          collection_.part_of(entry).table->header_span != collection_.part_of(original).table->header_span;
      if (!is_shown_again) breaches.push_back(copy_of(entry, original, has_base));
    }
    first = last;
  }
  return breaches;
}

Breach Measurements::copy_of(std::uint32_t entry, std::uint32_t original, bool has_base) const {
  constexpr std::uint32_t beyond_chance = 12;
  const Document* document = collection_.part_of(entry).table->document;
  const Place theirs{collection_.part_of(original).table->document, entries_[original].longest};
  Breach breach = breach_at(collection_, entry, {document, entries_[entry].longest}, "copied-measurement", "", "copy");
  breach.cause = Breach::Cause::copy;
  const bool is_old = collection_.entries[original].age == Age::kept;
  const std::uint32_t digits = has_base ? entries_[entry].digits : entries_[entry].fine_digits;
  if (collection_.noun() == "file" && digits >= beyond_chance && is_old) breach.weight = Breach::Weight::strong;
  Finding& finding = breach.finding;
  finding.identity = mix(finding.identity, entries_[entry].hash);
  finding.message =
      fmt::format("every measured number of this {} is that of {}", collection_.noun(),
                  theirs.document == document ? fmt::format("line {}", document->shown_line(theirs.span.begin))
                                              : theirs.document->path());
  finding.help = "if you started from a copy, put in the numbers of your own run";
  finding.related.push_back({theirs, "the same numbers"});
  finding.count = 2;
  return breach;
}

std::vector<Breach> Measurements::empty_files(bool has_base) const {
  std::vector<Breach> breaches;
  std::size_t siblings = 0;
  std::vector<std::uint32_t> empty;
  if (collection_.noun() != "file") return breaches;
  for (std::uint32_t entry = 0; entry < entries_.size(); ++entry) {
    const bool is_added = collection_.entries[entry].age == Age::added;
    if (entries_[entry].values == 0 && has_base && !is_added) return breaches;
    if (entries_[entry].values == 0) empty.push_back(entry);
    siblings += entries_[entry].values > 0 && !is_added ? 1 : 0;
  }
  if (siblings < (has_base ? few_siblings : enough_siblings * empty.size())) return breaches;
  // A file whose results have moved under new keys still has numbers there.
  std::vector<bool> has_new_keys(entries_.size());
  for (const Key& key : empty.empty() ? std::span<const Key>() : collection_.keys) {
    const auto is_empty = [&](const Value& value) { return entries_[value.entry].values == 0; };
    if (!std::ranges::all_of(key.nodes, is_empty)) continue;
    for (const Value& value : key.nodes) has_new_keys[value.entry] = true;
  }
  for (const std::uint32_t entry : empty) {
    if (has_new_keys[entry] || (!has_base && entries_[entry].has_others)) continue;
    Breach& breach =
        breaches.emplace_back(breach_at(collection_, entry, collection_.place_of(entry), "no-records", "", "empty"));
    breach.weight = Breach::Weight::strong;
    breach.cause = Breach::Cause::no_results;
    breach.finding.message = fmt::format("this file holds no results; {} have some, such as {}",
                                         the_others(collection_, siblings, true), in_quotes(example_));
    breach.finding.help = "check that the run did not crash";
  }
  return breaches;
}

std::vector<Breach> check_paths(const Collection& collection, const KeyValues& seen, const Expectation& learned,
                                bool has_base) {
  std::vector<Breach> breaches;
  if (!has_base || learned.names.size() < few_siblings || learned.siblings < enough_siblings ||
      collection.noun() != "file" || seen.values.size() > collection.entries.size()) {
    return breaches;
  }
  for (std::size_t index = 0; index < seen.values.size(); ++index) {
    const Value& value = seen.values[index];
    const std::string& path = collection.table_of(value).document->path();
    if (seen.looks[index].is_gap() || contains(squeezed(path), squeezed(collection.text(value)))) continue;
    if (collection.entries[value.entry].age != Age::added) return {};
    Breach& breach = breaches.emplace_back(breach_at(collection, seen.key, value, "label-mismatch", "path"));
    breach.finding.message =
        fmt::format("{} is {}, which is not in the file's path, as it is in {}", in_quotes(seen.key.name()),
                    in_quotes(collection.text(value)), the_others(collection, learned.siblings, true));
    breach.finding.help = "correct the value, or move the file";
  }
  return breaches;
}

}  // namespace benchlint::expectations
