// Tells which findings a change added, by matching each finding after it with one before it.
//
// Fingerprints will not do: a finding's words, and which record of a group it blames, shift when rows are sorted, moved
// or joined by others. So the records are paired first (pairing.cpp), and the findings are then matched through their
// records, by a list of tests from the strictest to the loosest. Each old finding can be claimed once. A finding that
// claims none is the change's, and if it stands on an old record, the changed records that it involves are its
// culprits.
#include "change/comparison.h"

#include <array>
#include <map>

#include "change/cells.h"
#include "change/old_findings.h"
#include "change/peers.h"

namespace benchlint {
namespace {

using By = OldFindings::By;
using Cluster = OldFindings::Cluster;

class FindingMatcher {
 public:
  FindingMatcher(const Change& change, const std::vector<Finding>& before, const Config& config)
      : change_(change), config_(config), old_(before) {}

  Comparison compare(const std::vector<Finding>& after) {
    // The strictest tests come first, so that an old finding is not claimed by a new one that resembles it.
    constexpr std::array tests{&FindingMatcher::is_the_same,          &FindingMatcher::is_on_the_same_record,
                               &FindingMatcher::has_only_moved,       &FindingMatcher::is_the_same_group,
                               &FindingMatcher::is_in_an_old_cluster, &FindingMatcher::has_a_new_name,
                               &FindingMatcher::is_only_regrouped,    &FindingMatcher::is_a_shifted_prediction};
    Comparison comparison{std::vector<bool>(after.size(), true), std::vector<std::vector<Record>>(after.size())};
    for (const auto is_old : tests) {
      for (std::size_t index = 0; index < after.size(); ++index) {
        if (comparison.is_added[index] && after[index].cause.document == nullptr && (this->*is_old)(after[index]))
          comparison.is_added[index] = false;
      }
    }
    for (std::size_t index = 0; index < after.size(); ++index) {
      if (comparison.is_added[index]) {
        claim_what_got_worse(after[index]);
        comparison.culprits[index] = culprits_of(after[index]);
      } else {
        comparison.culprits[index] = records_added_to_a_faulty_table(after[index]);
        comparison.is_added[index] = !comparison.culprits[index].empty();
      }
    }
    for (const Finding* gone : old_.unclaimed()) comparison.fixed += is_only_unchecked(*gone) ? 0 : 1;
    return comparison;
  }

 private:
  bool is_the_same(const Finding& finding) {
    if (finding.record) {
      return claim_on_record(finding, [&](const Finding& old) {
        return old.field == finding.field && (old.identity == finding.identity || old.message == finding.message);
      });
    }
    return !is_about_a_table(finding) && changed_records(finding).empty() &&
           claim(finding, By::identity, OldFindings::key(finding.rule, finding.identity),
                 [&](const Finding& old) { return origins_of(finding).contains(old.place.document); });
  }

  // Its words may count other rows, or follow the order of the columns.
  bool is_on_the_same_record(const Finding& finding) {
    if (!finding.record || (finding.others.empty() && !change_.is_untouched(finding.record))) return false;
    return claim_on_record(finding, [](const Finding&) { return true; });
  }

  bool has_only_moved(const Finding& finding) {
    if (finding.record || !changed_records(finding).empty()) return false;
    if (!is_about_a_table(finding)) {
      return claim(finding, By::line, OldFindings::line_key(finding), [](const Finding&) { return true; });
    }
    // Splitting a file repeats what was said of it, and joining two says it once.
    bool was_said = false;
    for (const Document* origin : origins_of(finding)) {
      was_said |= old_.share(By::document, OldFindings::key(finding.rule, origin), [&](const Finding& old) {
        return finding.severity <= old.severity && old.field == finding.field && old.kind == finding.kind;
      });
    }
    return was_said;
  }

  // Another of its records is blamed now.
  bool is_the_same_group(const Finding& finding) {
    if (!finding.record || finding.others.empty() || !change_.before(finding.record)) return false;
    const std::vector<Record> changed = changed_records(finding);
    if (!changed.empty() && !cluster_of(finding)) return false;
    return claim(finding, By::identity, OldFindings::key(finding.rule, finding.identity),
                 [&](const Finding& old) { return changed.empty() || is_no_worse(finding, old, changed, config_); });
  }

  bool is_in_an_old_cluster(const Finding& finding) {
    const std::optional<Cluster> cluster = cluster_of(finding);
    if (!cluster || finding.severity > old_.worst_of(*cluster) || !changed_records(finding).empty()) return false;
    old_.claim(By::cluster, static_cast<std::uint64_t>(*cluster), [](const Finding&) { return true; });
    return true;
  }

  // Two records that disagreed become an outlier and its peers when a third sides with one, and the reverse.
  bool has_a_new_name(const Finding& finding) {
    if (finding.evidence.kind != Evidence::Kind::group || !finding.record) return false;
    if (!change_.is_untouched(finding.record)) return false;
    const Record usual = usual_record(finding, change_);
    if (!std::all_of(finding.others.begin(), finding.others.end(),
                     [&](Record other) { return change_.is_untouched(other) || agree(other, usual); })) {
      return false;
    }
    return claim(finding, By::group_member, OldFindings::key(nullptr, change_.before(finding.record)),
                 [&](const Finding& old) { return old.rule != finding.rule; });
  }

  // Splitting or joining files changes which records are compared, and what their likeness is called, but no record.
  bool is_only_regrouped(const Finding& finding) {
    if (!finding.record || finding.others.empty() || !change_.is_untouched(finding.record)) return false;
    const Record earlier = change_.before(finding.record);
    bool is_regrouped = false;
    for (const Record other : finding.others) {
      if (!change_.is_untouched(other)) return false;
      is_regrouped |= (other.sheet == finding.record.sheet) != (change_.before(other).sheet == earlier.sheet);
    }
    const std::uint64_t key = OldFindings::family_key(*finding.rule, earlier);
    const bool has_moved = earlier.sheet != finding.record.sheet;
    if (!is_regrouped && !(has_moved && old_.has(By::family_member, key))) return false;
    old_.claim(By::family_member, key, [](const Finding&) { return true; });
    return true;
  }

  // Any row that comes or goes moves the predictions for the others, and is no more at fault for that than they are.
  // So it is when new rows confirm a formula that an old row misses.
  bool is_a_shifted_prediction(const Finding& finding) {
    const auto is_of_same_old_row = [&](Record other) {
      return other.place().span == finding.record.place().span && change_.is_untouched(other);
    };
    const bool is_sum_of_own_row = finding.evidence.kind == Evidence::Kind::sum && finding.record &&
                                   std::ranges::all_of(finding.others, is_of_same_old_row);
    if ((finding.evidence.kind != Evidence::Kind::grid && !is_sum_of_own_row) || !change_.is_untouched(finding.record))
      return false;
    old_.claim(By::record, OldFindings::key(finding.rule, change_.before(finding.record)),
               [](const Finding&) { return true; });
    return true;
  }

  // A finding about numbers is not fixed while every line that it pointed at still stands.
  bool is_only_unchecked(const Finding& old) const {
    const RecordCell own = own_cell(old);
    if (own.column == nullptr || own.column->storage != Column::Storage::numbers || old.rule->family == "sources")
      return false;
    const auto stands = [&](const Related& related) { return change_.still_has(related.place); };
    return change_.still_has(old.place) && std::ranges::all_of(old.related, stands);
  }

  // What got worse was not fixed.
  void claim_what_got_worse(const Finding& finding) {
    const Record earlier = finding.record ? change_.before(finding.record) : Record{};
    if (earlier && old_.claim(By::record, OldFindings::key(finding.rule, earlier),
                              [&](const Finding& old) { return old.field == finding.field; })) {
      return;
    }
    if (const std::optional<Cluster> cluster = cluster_of(finding)) {
      old_.claim(By::cluster, static_cast<std::uint64_t>(*cluster), [](const Finding&) { return true; });
    }
  }

  std::vector<Record> culprits_of(const Finding& finding) const {
    if (!finding.record || finding.cause.document != nullptr) return {};
    const std::vector<Record> changed = changed_records(finding);
    if (changed.empty() || changed.front() == finding.record) return {};
    return {most_suspect(finding, changed)};
  }

  // A table that lacks a required column has one finding, but each of its records has the fault.
  std::vector<Record> records_added_to_a_faulty_table(const Finding& finding) const {
    std::vector<Record> added;
    if (finding.record || finding.sheet == nullptr || finding.field.empty()) return added;
    if (finding.severity == Severity::note || finding.count != finding.sheet->size()) return added;
    for (std::size_t row = 0; row < finding.sheet->size(); ++row) {
      if (!change_.before((*finding.sheet)[row])) added.push_back((*finding.sheet)[row]);
    }
    return added;
  }

  template <class Fits>
  bool claim(const Finding& finding, By by, std::uint64_t key, const Fits& fits) {
    // A malformed stretch that swallows more rows is worse.
    const bool count_matters = !finding.record && !is_about_a_table(finding);
    return old_.claim(by, key, [&](const Finding& old) {
      return finding.severity <= old.severity && (!count_matters || finding.count <= old.count) && fits(old);
    });
  }

  template <class Fits>
  bool claim_on_record(const Finding& finding, const Fits& fits) {
    const Record earlier = change_.before(finding.record);
    if (!earlier || !has_same_cell(finding, finding.record)) return false;
    const std::vector<Record> changed = finding.others.empty() ? std::vector<Record>() : changed_records(finding);
    return claim(finding, By::record, OldFindings::key(finding.rule, earlier), [&](const Finding& old) {
      return fits(old) && (changed.empty() || is_no_worse(finding, old, changed, config_));
    });
  }

  bool has_same_cell(const Finding& finding, Record record) const {
    return change_.is_untouched(record) || same_cell(change_.before(record), record, field_id(finding.field));
  }

  std::optional<Cluster> cluster_of(const Finding& finding) const {
    if (finding.others.empty()) return std::nullopt;
    for (const Record other : finding.others) {
      if (const std::optional<Cluster> cluster = old_.cluster_of(finding.rule, change_.before(other))) return cluster;
    }
    return finding.record ? old_.cluster_of(finding.rule, change_.before(finding.record)) : std::nullopt;
  }

  // The records that the change brought into a finding, or altered in what it judges. Its own comes first.
  std::vector<Record> changed_records(const Finding& finding) const {
    const std::optional<Cluster> cluster = cluster_of(finding);
    const auto has_changed = [&](Record record) {
      if (change_.is_untouched(record)) return false;
      const Record earlier = change_.before(record);
      if (!earlier) return true;
      if (!cluster || old_.cluster_of(finding.rule, earlier) != cluster) return true;
      return !has_same_cell(finding, record) || (weighs_numbers(finding) && !same_measurements(earlier, record));
    };
    std::vector<Record> changed;
    if (finding.record && has_changed(finding.record)) changed.push_back(finding.record);
    // Joining the majority of an old dispute does not make it worse.
    const Record usual = cluster && changed.empty() ? usual_record(finding, change_) : Record{};
    std::copy_if(finding.others.begin(), finding.others.end(), std::back_inserter(changed),
                 [&](Record other) { return has_changed(other) && !agree(other, usual); });
    return changed;
  }

  const std::set<const Document*>& origins_of(const Finding& finding) {
    const auto [entry, is_first] = origins_.try_emplace(finding.place.document);
    if (is_first) entry->second = change_.origins(*finding.place.document);
    return entry->second;
  }

  const Change& change_;
  const Config& config_;
  OldFindings old_;
  std::map<const Document*, std::set<const Document*>> origins_;
};

}  // namespace

Comparison compare_findings(const Change& change, const std::vector<Finding>& before, const std::vector<Finding>& after,
                            const Config& config) {
  return FindingMatcher(change, before, config).compare(after);
}

}  // namespace benchlint
