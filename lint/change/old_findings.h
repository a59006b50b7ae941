#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "engine/rule.h"

namespace benchlint {

// Whether a finding outside any record is about a whole table or file, and not about the text that it points at.
bool is_about_a_table(const Finding& finding);

// The findings before a change, by what a later finding could share with them. Each can be claimed once.
class OldFindings {
 public:
  // The findings of one rule that share records, directly or through others. Which record of a cluster is blamed, and
  // which are cited, can depend on their order.
  enum class Cluster : std::size_t {};
  enum class By : std::uint8_t { record, identity, line, document, cluster, group_member, family_member };

  explicit OldFindings(const std::vector<Finding>& findings);

  static std::uint64_t key(const Rule* rule, std::uint64_t detail);
  static std::uint64_t key(const Rule* rule, Record record);
  static std::uint64_t key(const Rule* rule, const Document* document);
  static std::uint64_t family_key(const Rule& rule, Record record);
  // For a finding outside any record: the same after its line has moved, or its columns have.
  static std::uint64_t line_key(const Finding& finding);

  // Claims the first unclaimed finding under the key that `fits` accepts.
  template <class Fits>
  bool claim(By by, std::uint64_t key, const Fits& fits) {
    const auto found = lists_.find(list_key(by, key));
    if (found == lists_.end()) return false;
    List& list = found->second;
    while (list.first_open < list.members.size() && claimed_[list.members[list.first_open]]) ++list.first_open;
    const std::size_t end = std::min(list.members.size(), list.first_open + most_tried);
    for (std::size_t at = list.first_open; at < end; ++at) {
      const std::size_t index = list.members[at];
      if (claimed_[index] || !fits(findings_[index])) continue;
      claimed_[index] = true;
      return true;
    }
    return false;
  }

  // Claims every finding under the key that `fits` accepts, whether or not another has. False if there is none.
  template <class Fits>
  bool share(By by, std::uint64_t key, const Fits& fits) {
    const auto found = lists_.find(list_key(by, key));
    if (found == lists_.end()) return false;
    bool any = false;
    for (const std::size_t index : found->second.members) {
      if (fits(findings_[index])) claimed_[index] = any = true;
    }
    return any;
  }

  bool has(By by, std::uint64_t key) const { return lists_.contains(list_key(by, key)); }
  std::optional<Cluster> cluster_of(const Rule* rule, Record record) const;
  Severity worst_of(Cluster cluster) const { return worst_[static_cast<std::size_t>(cluster)]; }
  std::vector<const Finding*> unclaimed() const;

 private:
  // Keeps a file of equal faults from costing the square of their number.
  static constexpr std::size_t most_tried = 256;

  struct List {
    std::vector<std::size_t> members;
    std::size_t first_open = 0;
  };

  static std::uint64_t list_key(By by, std::uint64_t key);
  void list(By by, std::uint64_t key, std::size_t index) { lists_[list_key(by, key)].members.push_back(index); }
  void find_clusters();

  const std::vector<Finding>& findings_;
  std::vector<bool> claimed_;
  std::unordered_map<std::uint64_t, List> lists_;
  std::unordered_map<std::uint64_t, std::size_t> clusters_;  // by key(rule, record)
  std::vector<Severity> worst_;
};

}  // namespace benchlint
