// A slip is one key in one record. A format that evolves shows new keys, several lost ones, or several new records
// that agree, and passes.
#include "expectations/key_checks.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "expectations/evidence.h"
#include "expectations/forms.h"
#include "text/wording.h"

namespace benchlint::expectations {
namespace {

using Weight = Breach::Weight;

// An object, or a table by its header.
struct Holder {
  std::uint32_t entry = 0;
  Span span;
  bool is_object = true;
};

// A key in one holder.
struct Use {
  std::uint32_t holder = 0;
  Span key;
  bool is_null = false;
};

struct Change {
  std::uint32_t key = 0;
  std::uint32_t holder = 0;
  Place place;              // of a new key, or of the holder that lacks one
  std::size_t writers = 0;  // that have a lost key
  bool is_uniform = false;  // all siblings have the same keys there
  bool ends_empty = false;  // the holder's last key has no value
};

// Of one file or record. A table counts as one, since it writes its header once.
struct Changes {
  std::vector<Change> lost;
  std::vector<Change> added;
};

class KeyChecker {
 public:
  KeyChecker(const Collection& collection, const std::vector<KeyFacts>& facts, bool has_base)
      : collection_(collection),
        facts_(facts),
        has_base_(has_base),
        is_table_(!collection.parts.front().table->has_keys()) {}

  std::vector<Breach> check() && {
    for (const Key& parent : collection_.keys) {
      if (std::ranges::any_of(parent.children, [&](std::uint32_t key) { return !collection_.keys[key].is_item; }))
        compare_holders(parent);
    }
    std::map<std::uint32_t, std::size_t> losers;
    for (const auto& [entry, changes] : changes_) {
      for (const std::uint32_t key : keys_in(changes.lost)) ++losers[key];
    }
    for (const auto& [entry, changes] : changes_) {
      const auto cut = std::ranges::find(changes.lost, true, &Change::ends_empty);
      if (cut != changes.lost.end()) {
        report_lost(entry, {cut, changes.lost.end()}, losers);
      } else if (!misspelt_.contains(entry) && changes.added.empty()) {
        report_lost(entry, changes.lost, losers);
      }
    }
    return std::move(breaches_);
  }

 private:
  static std::set<std::uint32_t> keys_in(const std::vector<Change>& changes) {
    std::set<std::uint32_t> keys;
    for (const Change& change : changes) keys.insert(change.key);
    return keys;
  }

  Age age_of(const Holder& holder) const {
    if (!is_table_) return collection_.entries[holder.entry].age;
    const Part& part = collection_.part_of(holder.entry);
    const bool is_old = std::ranges::any_of(part.entries, [](const Entry& row) { return row.age != Age::added; });
    return part.is_base ? Age::removed : is_old ? Age::kept : Age::added;
  }

  std::vector<Holder> holders_of(const Key& parent) {
    std::vector<Holder> holders;
    for (const Value& value : collection_.values_of(parent)) {
      const Part& part = collection_.part_of(value.entry);
      if (!is_table_) {
        holders.push_back({value.entry, value.span, value.kind == WrittenKind::object});
      } else if (table_holders_.try_emplace(collection_.entries[value.entry].part, holders.size()).second) {
        holders.push_back({value.entry, part.table->header_span});
      }
    }
    return holders;
  }

  std::vector<Use> uses_of(const Key& key) const {
    std::vector<Use> uses;
    if (!is_table_) {
      for (const Value& value : collection_.values_of(key))
        uses.push_back({value.holder, value.key, value.kind == WrittenKind::null && value.span.size() == 0});
      return uses;
    }
    for (const auto& [part, column] : key.columns) {
      if (const auto holder = table_holders_.find(part); holder != table_holders_.end())
        uses.push_back({holder->second, column->header_span});
    }
    return uses;
  }

  struct Usage {
    std::uint32_t key = 0;
    std::vector<bool> is_in;  // by holder; filled only for a key that a quarter of the siblings have
    std::size_t holders = 0;
    std::size_t writers = 0;
    bool is_kept = false;  // by some sibling that the change leaves
  };

  // The holders under one key, and the keys that they have.
  struct Survey {
    std::vector<Holder> holders;
    std::vector<Age> ages;
    std::size_t siblings = 0;
    std::size_t writers = 0;
    std::vector<Usage> common;
    std::vector<std::pair<std::uint32_t, Use>> rare;  // by key, in the holders that are checked
    std::vector<Use> last_uses;                       // by holder
    bool is_uniform = true;
  };

  bool is_subject(const Survey& survey, std::uint32_t holder) const {
    return survey.holders[holder].is_object && (!has_base_ || survey.ages[holder] == Age::added);
  }

  bool is_in_all(const Usage& usage, const Survey& survey) const {
    return has_base_ ? usage.holders == survey.siblings : is_nearly_all(usage.holders, survey.siblings);
  }

  Place place_in(const Holder& holder, Span span) const {
    return {collection_.part_of(holder.entry).table->document, span};
  }

  void add_key(std::uint32_t key, Survey& survey) const {
    const std::vector<Use> uses = uses_of(collection_.keys[key]);
    Usage usage = usage_of(key, uses, survey.holders, survey.ages);
    const bool is_rare = has_base_ ? usage.holders == 0 : 2 * usage.holders < survey.siblings;
    for (const Use& use : uses) {
      if (use.key.begin >= survey.last_uses[use.holder].key.begin) survey.last_uses[use.holder] = use;
      if (is_rare && is_subject(survey, use.holder)) survey.rare.emplace_back(key, use);
    }
    survey.is_uniform = survey.is_uniform && (usage.holders == 0 || is_in_all(usage, survey));
    if (usage.writers < few_siblings || 4 * usage.holders < survey.siblings || !usage.is_kept) return;
    usage.is_in.resize(survey.holders.size());
    for (const Use& use : uses) usage.is_in[use.holder] = true;
    survey.common.push_back(std::move(usage));
  }

  void note_new_keys(const Survey& survey) {
    // A holder with many new keys has another layout, and searching for each among the others would be quadratic.
    constexpr std::size_t most_new = 16;
    std::vector<std::size_t> new_keys(survey.holders.size());
    for (const auto& [key, use] : survey.rare) ++new_keys[use.holder];
    for (const auto& [key, use] : survey.rare) {
      const Holder& holder = survey.holders[use.holder];
      const Change change{key, use.holder, place_in(holder, use.key)};
      if (new_keys[use.holder] > most_new || !report_misspelt(holder.entry, change, survey.common, survey.writers))
        changes_[holder.entry].added.push_back(change);
    }
  }

  void note_lost_key(const Usage& usage, const Survey& survey) {
    for (std::uint32_t index = 0; index < survey.holders.size(); ++index) {
      if (usage.is_in[index] || !is_subject(survey, index)) continue;
      const Holder& holder = survey.holders[index];
      const Use& last = survey.last_uses[index];
      Place place = place_in(holder, holder.span);
      place.span = last.is_null ? last.key : first_line_of(*place.document, place.span);
      changes_[holder.entry].lost.push_back({usage.key, index, place, usage.writers, survey.is_uniform, last.is_null});
    }
  }

  void compare_holders(const Key& parent) {
    Survey survey{holders_of(parent)};
    std::set<std::uint32_t> writers;
    for (const Holder& holder : survey.holders) {
      survey.ages.push_back(age_of(holder));
      if (!holder.is_object || survey.ages.back() == Age::added) continue;
      ++survey.siblings;
      writers.insert(writers.end(), holder.entry);
    }
    survey.writers = writers.size();
    if (survey.writers < few_siblings) return;
    survey.last_uses.resize(survey.holders.size());
    for (const std::uint32_t key : parent.children) {
      if (!collection_.keys[key].is_item) add_key(key, survey);
    }
    note_new_keys(survey);
    for (const Usage& usage : survey.common) {
      if (is_in_all(usage, survey)) note_lost_key(usage, survey);
    }
  }

  static bool is_nearly_all(std::size_t some, std::size_t all) { return (all - some) * enough_siblings <= some; }

  static Usage usage_of(std::uint32_t key, const std::vector<Use>& uses, const std::vector<Holder>& holders,
                        const std::vector<Age>& ages) {
    Usage usage{key};
    const Use* last = nullptr;
    for (const Use& use : uses) {
      if (ages[use.holder] == Age::added || (last != nullptr && last->holder == use.holder)) continue;
      ++usage.holders;
      usage.writers += last == nullptr || holders[last->holder].entry != holders[use.holder].entry ? 1 : 0;
      usage.is_kept |= ages[use.holder] == Age::kept;
      last = &use;
    }
    return usage;
  }

  std::string_view noun() const { return is_table_ ? "file" : collection_.noun(); }

  bool report_misspelt(std::uint32_t entry, const Change& added, const std::vector<Usage>& common,
                       std::size_t writers) {
    const Key& key = collection_.keys[added.key];
    const Usage* meant = nullptr;
    Typo typo = Typo::none;
    for (const Usage& usage : common) {
      if (usage.is_in[added.holder]) continue;
      const Typo this_one = typo_between(key.name(), collection_.keys[usage.key].name());
      if (this_one <= typo) continue;
      typo = this_one;
      meant = &usage;
    }
    if (meant == nullptr || (!has_base_ && 2 * meant->writers <= writers)) return false;
    // Several records that agree on another style, or on a word such as "gpu" for "cpu", mean it.
    std::set<std::uint32_t> agreeing;
    for (const Value& value : key.nodes) agreeing.insert(value.entry);
    if (typo != Typo::slip && agreeing.size() + key.columns.size() > 1) return false;

    const std::string& name = collection_.keys[meant->key].name();
    Breach breach = breach_at(collection_, entry, added.place, "unknown-key", key.path(), "misspelt");
    breach.weight = typo == Typo::slip ? Weight::strong : Weight::slight;
    const bool is_all = meant->writers + (has_base_ ? 0 : 1) == writers;
    const std::string others =
        fmt::format("{}{} have {}", is_all ? "all " : "", grouped(meant->writers), in_quotes(name));
    Finding& finding = breach.finding;
    finding.message = has_base_ || is_all
                          ? fmt::format("{} is in no other {}; {}", in_quotes(key.name()), noun(), others)
                          : fmt::format("{} is in few other {}s; {}", in_quotes(key.name()), noun(), others);
    finding.label = "did you mean " + in_quotes(name) + "?";
    finding.help = "correct the spelling";
    finding.fix = Fix{.text = name, .place = added.place};
    finding.evidence = keys_evidence(added, common, *meant);
    breaches_.push_back(std::move(breach));
    misspelt_.insert(entry);
    return true;
  }

  // The key, the one that it is near, and a few of their neighbours, each with the number of siblings that have it.
  Evidence keys_evidence(const Change& added, const std::vector<Usage>& common, const Usage& meant) const {
    using Mark = Evidence::Entry::Mark;
    constexpr std::ptrdiff_t around = 3;
    Evidence evidence{.kind = Evidence::Kind::keys, .headers = {"key", fmt::format("other {}s", noun()), "here"}};
    evidence.cells.push_back({{collection_.keys[added.key].name(), added.place, Mark::odd}, {"0"}, {"yes"}});
    const std::ptrdiff_t at = &meant - common.data();
    for (std::ptrdiff_t index = std::max<std::ptrdiff_t>(0, at - around);
         index < std::min(std::ssize(common), at + around + 1); ++index) {
      const Usage& usage = common[static_cast<std::size_t>(index)];
      evidence.cells.push_back({{collection_.keys[usage.key].name(), {}, index == at ? Mark::used : Mark::none},
                                {grouped(usage.writers)},
                                {usage.is_in[added.holder] ? "yes" : "no"}});
    }
    return evidence;
  }

  void report_lost(std::uint32_t entry, const std::vector<Change>& lost,
                   const std::map<std::uint32_t, std::size_t>& losers) {
    const Change& first = lost.front();
    const Key& key = collection_.keys[first.key];
    const std::set<std::uint32_t> keys = keys_in(lost);
    const std::string others =
        fmt::format("{} {}s have", (has_base_ ? "all " : "") + grouped(first.writers) + " other", noun());
    Breach breach = breach_at(collection_, entry, first.place, "missing-field", key.path(), "lost");
    breach.cause = Breach::Cause::lost_key;
    if (first.ends_empty) {
      breach.cause = Breach::Cause::cut_off;
      breach.weight = Weight::strong;
      breach.finding.message = fmt::format("this {} stops short: its last key has no value, and it lacks {} that {}",
                                           noun(), counted(keys.size(), "key"), others);
      breach.finding.help = "check that it was written or pasted whole";
      breaches_.push_back(std::move(breach));
      return;
    }
    if (keys.size() > 1 || facts_[first.key].is_declared || (has_base_ && losers.at(first.key) >= few_siblings)) return;
    // With this many siblings, a result or a name that none has ever left out is as good as required.
    constexpr std::size_t many = 20;
    const bool is_sure =
        (first.is_uniform && first.writers >= enough_siblings && facts_[first.key].is_number) ||
        (has_base_ && first.writers >= many && (facts_[first.key].is_measurement || facts_[first.key].is_name));
    breach.weight = is_sure && (!has_base_ || losers.at(first.key) == 1)   ? Weight::strong
                    : first.writers >= enough_siblings || first.is_uniform ? Weight::slight
                                                                           : Weight::faint;
    breach.finding.message =
        fmt::format("{} is missing; {} it", in_quotes(is_table_ ? key.name() : key.path()), others);
    breach.finding.help = "add it";
    for (const Change& change : std::span(lost).subspan(1, std::min(lost.size() - 1, most_related)))
      breach.finding.related.push_back({change.place, "missing here too"});
    breaches_.push_back(std::move(breach));
  }

  const Collection& collection_;
  const std::vector<KeyFacts>& facts_;
  bool has_base_;
  bool is_table_;
  std::map<std::uint32_t, std::uint32_t> table_holders_;  // by part
  std::map<std::uint32_t, Changes> changes_;              // by entry
  std::set<std::uint32_t> misspelt_;
  std::vector<Breach> breaches_;
};

}  // namespace

std::vector<Breach> check_keys(const Collection& collection, const std::vector<KeyFacts>& facts, bool has_base) {
  return KeyChecker(collection, facts, has_base).check();
}

}  // namespace benchlint::expectations
