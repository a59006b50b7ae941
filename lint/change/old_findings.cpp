#include "change/old_findings.h"

#include <bit>
#include <numeric>

#include "text/hash.h"

namespace benchlint {

bool is_about_a_table(const Finding& finding) {
  const Span span = finding.place.span;
  if (span.end == 0) return true;
  if (finding.sheet == nullptr) return false;
  const Span header = finding.sheet->table.header_span;
  return span.begin >= header.begin && span.end <= header.end;
}

OldFindings::OldFindings(const std::vector<Finding>& findings) : findings_(findings), claimed_(findings.size()) {
  for (std::size_t index = 0; index < findings.size(); ++index) {
    const Finding& finding = findings[index];
    list(By::identity, key(finding.rule, finding.identity), index);
    if (finding.record) {
      list(By::record, key(finding.rule, finding.record), index);
    } else if (is_about_a_table(finding)) {
      list(By::document, key(finding.rule, finding.place.document), index);
    } else {
      list(By::line, line_key(finding), index);
    }
    if (!finding.record) continue;
    const auto list_member = [&](Record record) {
      if (!finding.others.empty()) list(By::family_member, family_key(*finding.rule, record), index);
      if (finding.evidence.kind == Evidence::Kind::group) list(By::group_member, key(nullptr, record), index);
    };
    list_member(finding.record);
    std::for_each(finding.others.begin(), finding.others.end(), list_member);
  }
  find_clusters();
}

void OldFindings::find_clusters() {
  std::vector<std::size_t> parents(findings_.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto root = [&](std::size_t index) {
    while (parents[index] != index) index = parents[index] = parents[parents[index]];
    return index;
  };
  for (std::size_t index = 0; index < findings_.size(); ++index) {
    const Finding& finding = findings_[index];
    if (finding.others.empty()) continue;
    const auto link = [&](Record record) {
      const std::size_t first = clusters_.try_emplace(key(finding.rule, record), index).first->second;
      const std::size_t joined = root(first);
      parents[root(index)] = joined;
    };
    if (finding.record) link(finding.record);
    for (const Record other : finding.others) link(other);
  }
  for (auto& [record, cluster] : clusters_) cluster = root(cluster);
  worst_.resize(findings_.size(), Severity::note);
  for (std::size_t index = 0; index < findings_.size(); ++index) {
    if (findings_[index].others.empty()) continue;
    const std::size_t cluster = root(index);
    list(By::cluster, cluster, index);
    worst_[cluster] = std::max<Severity>(worst_[cluster], findings_[index].severity);
  }
}

std::uint64_t OldFindings::key(const Rule* rule, std::uint64_t detail) {
  return mix(mix(0, std::bit_cast<std::uintptr_t>(rule)), detail);
}

std::uint64_t OldFindings::key(const Rule* rule, Record record) {
  if (record.sheet->is_mirrored(record.row)) record = record.sheet->originals[record.row];
  return mix(key(rule, std::bit_cast<std::uintptr_t>(record.sheet)), record.row);
}

std::uint64_t OldFindings::key(const Rule* rule, const Document* document) {
  return key(rule, std::bit_cast<std::uintptr_t>(document));
}

std::uint64_t OldFindings::family_key(const Rule& rule, Record record) {
  return mix(key(nullptr, record), hash_text(rule.family));
}

std::uint64_t OldFindings::line_key(const Finding& finding) {
  constexpr std::size_t reach = 4096;  // a whole file may be one line
  const std::string_view text = finding.place.document->text();
  const std::size_t at = std::min<std::size_t>(finding.place.span.begin, text.size());
  const std::string_view left = text.substr(at - std::min(at, reach), std::min(at, reach));
  const std::string_view right = text.substr(at, reach);
  std::uint64_t bytes = 0;
  for (const std::string_view part :
       {left.substr(left.find_last_of("\r\n") + 1), right.substr(0, right.find_first_of("\r\n"))}) {
    for (const char c : part) bytes += mix(1, static_cast<unsigned char>(c));
  }
  return key(finding.rule, bytes);
}

std::uint64_t OldFindings::list_key(By by, std::uint64_t key) {
  return mix(static_cast<std::uint64_t>(by), key);
}

std::optional<OldFindings::Cluster> OldFindings::cluster_of(const Rule* rule, Record record) const {
  if (!record) return std::nullopt;
  const auto found = clusters_.find(key(rule, record));
  if (found == clusters_.end()) return std::nullopt;
  return Cluster{found->second};
}

std::vector<const Finding*> OldFindings::unclaimed() const {
  std::vector<const Finding*> left;
  for (std::size_t index = 0; index < findings_.size(); ++index) {
    if (!claimed_[index]) left.push_back(&findings_[index]);
  }
  return left;
}

}  // namespace benchlint
